import { type ByteSource, sourceOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { quote, toHex } from "../../base/wording.js";
import { decodeText, peekText, textEncodingOf } from "../../text/decode-text.js";
import { withEntries } from "../rewrite.js";
import { checkSaveArgument, type Save } from "../save.js";
import { entriesEnding, type PackageEntry } from "./package.js";

// Other assets, such as prefabs, may be named inside the city's data, so they keep their ids.
const RENEWED = /\.(SaveGameData|MapData|SaveGameMetadata|MapMetadata|Texture)\.cid$/i;
const ID_LENGTH = 32;

export interface SaveCopy {
  save: Save;
  /** For the `.cok.cid` file beside the package. Undefined for a bare stream, which has no ids. */
  packageId: string | undefined;
}

/** The game finds assets by id, so a copy needs its own to sit beside the original. */
export async function withFreshIds(save: Save): Promise<SaveCopy> {
  checkSaveArgument(save);
  if (!save.package) return { save, packageId: undefined };
  const { dataEntry, metadataEntry } = save.package;
  const replacements = new Map<PackageEntry, ByteSource>();
  const metadata = metadataEntry && new Uint8Array(await readSmall(metadataEntry));
  for (const entry of entriesEnding(save.package, RENEWED)) {
    const old = peekText(await readSmall(entry)).trim();
    if (!/^[0-9a-f]{32}$/i.test(old)) throw cannotRenew(`${quote(entry.name)} does not hold an id`);
    const fresh = newId();
    const mentioned = metadata && replaceId(metadata, old, fresh);
    // Only the preview is in the metadata. A packed prefab names the other textures, by ids that must stay.
    if (!mentioned && /\.Texture\.cid$/i.test(entry.name)) continue;
    replacements.set(entry, sourceOf(new TextEncoder().encode(fresh)));
    if (mentioned === false && entry.name === `${dataEntry.name}.cid`) {
      throw cannotRenew("the metadata does not name the city's data by its id, so a copy would load the original");
    }
  }
  if (metadataEntry && metadata) replacements.set(metadataEntry, sourceOf(metadata));
  return { save: await withEntries(save, replacements), packageId: newId() };
}

function newId(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(ID_LENGTH / 2)));
}

/** In the bytes, since the spelling of a reference is not established and the rest must not change. */
function replaceId(metadata: Uint8Array, old: string, fresh: string): boolean {
  if (textEncodingOf(metadata) !== "utf-8") return false;
  const matches = [...new TextDecoder("latin1").decode(metadata).matchAll(new RegExp(old, "gi"))];
  for (const { index } of matches) metadata.set(new TextEncoder().encode(fresh), index);
  return matches.length > 0;
}

function readSmall({ name, stored, data }: PackageEntry): Promise<Uint8Array> {
  if (!stored || data.size > MAX_METADATA_SIZE) throw cannotRenew(`${quote(name)} is compressed or too large`);
  return data.read(0, data.size);
}

function cannotRenew(why: string): PathpackError {
  return new PathpackError("refused", `the copy cannot be given fresh ids: ${why}`, {
    advice: (spell) =>
      `${spell({ option: "keepIds" })} writes it with the same ids; do not keep that copy beside the original`,
  });
}

export const MAX_METADATA_SIZE = 16 * 2 ** 20;

/** The package's JSON metadata, in which every key is optional. Empty if there is none, or it does not parse. */
export async function readMetadata(save: Save): Promise<Record<string, unknown>> {
  checkSaveArgument(save);
  const entry = save.package?.metadataEntry;
  if (!entry?.stored || entry.data.size > MAX_METADATA_SIZE) return {};
  const bytes = await entry.data.read(0, entry.data.size);
  try {
    return { ...JSON.parse(decodeText(bytes)) };
  } catch {
    return {};
  }
}
