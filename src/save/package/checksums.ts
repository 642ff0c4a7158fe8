import { type ByteSource, chunksOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { hexDigits, quote } from "../../base/wording.js";
import type { Save } from "../save.js";
import type { SaveCodecs } from "../stream/codecs.js";
import type { SavePackage } from "./package.js";

const knownErrors = new WeakMap<Save, PathpackError[]>();

export async function checksumOf(source: ByteSource, { crc32 }: SaveCodecs): Promise<number> {
  let checksum = 0;
  for await (const chunk of chunksOf(source)) checksum = crc32(chunk, checksum);
  return checksum;
}

/** An error for each stored entry whose CRC-32 is wrong. It is the only checksum that a save has. */
export async function checksumErrors(
  savePackage: SavePackage | undefined,
  codecs: SaveCodecs,
): Promise<PathpackError[]> {
  const errors: PathpackError[] = [];
  for (const { name, stored, data, crc32, dataOffset } of savePackage?.entries ?? []) {
    const found = stored ? await checksumOf(data, codecs) : crc32;
    if (found === crc32) continue;
    errors.push(
      new PathpackError("bad-checksum", `the entry ${quote(name)} does not match its ZIP checksum`, {
        offset: dataOffset,
        expected: hexDigits(crc32, 8),
        found: hexDigits(found, 8),
      }),
    );
  }
  return errors;
}

/** The same, read once for each save. */
export async function checksumErrorsOf(save: Save): Promise<PathpackError[]> {
  const errors = knownErrors.get(save) ?? (await checksumErrors(save.package, save.codecs));
  knownErrors.set(save, errors);
  return errors;
}

/** Rewriting a damaged package would give the damage a valid checksum. */
export async function refuseIfDamaged(save: Save): Promise<void> {
  const [error] = await checksumErrorsOf(save);
  if (error) throw error.with({ hint: "the file is damaged, and editing it would hide that; use an earlier copy" });
}

/** For a save whose checksums we have just worked out ourselves. */
export function markIntact(save: Save): Save {
  knownErrors.set(save, []);
  return save;
}
