// What a merge leaves beside its squares, so that merging again can tell what that would lose.

import CRC32 from "crc-32";
import * as v from "valibot";
import { readWhole } from "../../../base/byte-source.js";
import { baseName, inFile, joinPath } from "../../../base/file-names.js";
import type { Host, OutputFile } from "../../../base/host.js";
import { listSome } from "../../../base/wording.js";
import { decodeText } from "../../../text/decode-text.js";
import { parseJson, validated } from "../../../text/json.js";
import { squareNumberIn } from "../model/grid.js";
import { writeYnd } from "../ynd/to-ynd.js";
import { type Mod, ownSquares } from "./load.js";
import { fileIn } from "./server.js";

const RECORD_NAME = "pathpack-merge.json";
const RECORD_LIMIT = { name: "merge-record", bytes: 1 << 24 };

/** CRC-32 by file name. */
const checksums = v.record(v.string(), v.number());
const recordSchema = v.object({
  format: v.literal("pathpack-merge"),
  version: v.literal(1),
  mods: v.array(v.object({ name: v.string(), files: checksums })),
  files: checksums,
});
type Checksums = v.InferOutput<typeof checksums>;
export type MergeRecord = v.InferOutput<typeof recordSchema>;

/** A mod by its name, without its folder: the record is shipped to others. */
export function recordedMod(mod: Mod, isMerged: (number: number) => boolean): MergeRecord["mods"][number] {
  const squares = ownSquares(mod).filter(({ number }) => isMerged(number));
  const files = squares.map((square) => [square.fileName, checksumOf(writeYnd(square))]);
  return { name: mod.name, files: Object.fromEntries(files) };
}

export function recordFile(folder: string, mods: MergeRecord["mods"], squares: readonly OutputFile[]): OutputFile {
  const record: MergeRecord = { format: "pathpack-merge", version: 1, mods, files: checksumsOf(squares) };
  return { path: joinPath(folder, RECORD_NAME), content: `${JSON.stringify(record, null, 2)}\n`, hasFixedName: true };
}

export const recordPathIn = (folder: string, host: Host): Promise<string | undefined> =>
  fileIn(folder, [RECORD_NAME], host);

export function parseMergeRecord(bytes: Uint8Array): MergeRecord {
  return validated(recordSchema, parseJson(decodeText(bytes)));
}

export function readMergeRecord(path: string, host: Host): Promise<MergeRecord> {
  return inFile(path, async () => parseMergeRecord(await readWhole(await host.open(path), RECORD_LIMIT)));
}

/** The paths of the squares in a folder. */
export async function squarePathsIn(folder: string, host: Host): Promise<string[]> {
  const names = (await host.list(folder)) ?? [];
  return names.filter((name) => squareNumberIn(name) !== undefined).map((name) => joinPath(folder, name));
}

/**
 * What an earlier output may hold the only copy of: the edits of a mod that no longer supplies its squares, and any
 * square that is neither as that merge wrote it nor as this one will.
 */
export async function onlyCopiesIn(
  earlier: { readonly record: MergeRecord | undefined; readonly paths: readonly string[] },
  now: { readonly mods: MergeRecord["mods"]; readonly squares: readonly OutputFile[] },
  host: Host,
): Promise<string[]> {
  const losses = (earlier.record?.mods ?? []).flatMap(({ name, files }) => {
    const names = Object.keys(files);
    const isRenamed = now.mods.some((mod) => names.every((file) => mod.files[file] === files[file]));
    const gone = names.filter((file) => !now.mods.some((mod) => mod.name === name && Object.hasOwn(mod.files, file)));
    return isRenamed || gone.length === 0
      ? []
      : [`the edits of ${name}, which no longer supplies ${listSome(gone, 4)}`];
  });
  const [recorded, written] = [earlier.record?.files ?? {}, checksumsOf(now.squares)];
  const foreign: string[] = [];
  for (const path of earlier.paths) {
    const [file, name] = [await host.open(path), baseName(path)];
    if (![recorded[name], written[name]].includes(checksumOf(await file.read(0, file.size)))) foreign.push(name);
  }
  const origin = earlier.record ? "changed or added since that merge" : "of unknown origin";
  return foreign.length === 0 ? losses : [...losses, `${listSome(foreign, 4)}, ${origin}`];
}

function checksumsOf(squares: readonly OutputFile[]): Checksums {
  return Object.fromEntries(
    squares.map(({ path, content }) => [baseName(path), checksumOf(content as Uint8Array | string)]),
  );
}

function checksumOf(content: Uint8Array | string): number {
  return (typeof content === "string" ? CRC32.str(content) : CRC32.buf(content)) >>> 0;
}
