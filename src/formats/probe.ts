// The start of a file, and the files that are easily handed over by mistake. Naming one says more than a failed read.

import { chunksOf } from "../base/byte-source.js";
import { startsWithAscii, viewOf } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { baseName, displayName } from "../base/file-names.js";
import { kindOfDll } from "../dotnet/image.js";
import { peekText } from "../text/decode-text.js";
import { NATIVE_HINT } from "./csharp/signatures.js";
import type { InputFile, Probe } from "./format.js";

const PROBE_SIZE = 1 << 16;

export async function probeOf(file: InputFile): Promise<Probe> {
  const head = await file.read(0, PROBE_SIZE);
  return { name: baseName(file.path), head, text: peekText(head) };
}

interface OtherKind {
  /** As in "this is a PNG picture". */
  readonly what: string;
  readonly hint?: string;
  fits(probe: Probe, size: number): boolean;
}

const ONE_WAY = "pathpack writes that for other programs; encode and patch --paths take back JSON, NDJSON and CSV";
const UNPACK = "unpack it first";

function bySignature(what: string, signature: string, hint?: string): OtherKind {
  return { what, hint, fits: ({ head }) => startsWithAscii(head, signature) };
}

function byText(what: string, pattern: RegExp, hint?: string): OtherKind {
  return { what, hint, fits: ({ text }) => pattern.test(text) };
}

const OTHER_KINDS: readonly OtherKind[] = [
  {
    what: "one of San Andreas's compiled node files",
    hint: "pathpack reads the paths of GTA III, Vice City and V",
    fits: isSanAndreasNodes,
  },
  byText("GeoJSON", /^\s*\{[^[]*("type"\s*:\s*"Feature(Collection)?"|"features"\s*:\s*\[)/, ONE_WAY),
  bySignature("a Parquet file", "PAR1", ONE_WAY),
  byText("a web page", /^\s*<(!doctype html|html)\b/i, "a download that failed often leaves one"),
  byText("an SVG picture", /^\s*(<\?xml[^>]*>\s*)?<svg\b/),
  byText("a Git LFS pointer", /^version https:\/\/git-lfs/, "git lfs pull fetches the file that it stands for"),
  {
    what: "a workbook",
    hint: "save the sheet as CSV",
    fits: ({ head, text }) =>
      startsWithAscii(head, "PK\x03\x04") &&
      /^.{26,30}(\[Content_Types\]|_rels\/|docProps\/|xl\/|mimetypeapplication)/s.test(text),
  },
  bySignature("an old Office file", "\xd0\xcf\x11\xe0\xa1\xb1", "save the sheet as CSV"),
  bySignature("a gzip archive", "\x1f\x8b\x08", UNPACK),
  bySignature("a 7-Zip archive", "7z\xbc\xaf\x27\x1c", UNPACK),
  bySignature("a RAR archive", "Rar!\x1a\x07", UNPACK),
  bySignature("an xz archive", "\xfd7zXZ\0", UNPACK),
  bySignature("a Zstandard archive", "\x28\xb5\x2f\xfd", UNPACK),
  bySignature("an .img archive of San Andreas", "VER2"),
  bySignature("a binary .ipl of San Andreas", "bnry", "those hold no paths"),
  bySignature("a save of the first Cities: Skylines", "CRAP", "pathpack reads the saves of Cities: Skylines II"),
  bySignature("a PNG picture", "\x89PNG"),
  bySignature("a JPEG picture", "\xff\xd8\xff\xe0"),
  bySignature("a JPEG picture", "\xff\xd8\xff\xe1"),
  bySignature("a PDF document", "%PDF-"),
  bySignature("a Windows shortcut", "L\0\0\0\x01\x14\x02\0\0\0\0\0\xc0", "give the file that it leads to"),
  bySignature("a Mac's record of another file's attributes", "\0\x05\x16\x07", "give the file without ._ in its name"),
  { what: "a native program or DLL", fits: ({ head }) => kindOfDll(head) === "native", hint: NATIVE_HINT },
];

/** Throws if the file is of a kind that is known, and is no input. */
export function refuseOtherKind(file: InputFile, probe: Probe): void {
  const kind = OTHER_KINDS.find(({ fits }) => fits(probe, file.size));
  if (!kind) return;
  const details = { file: displayName(file.path), hint: kind.hint };
  throw new PathpackError("unsupported", `this is ${kind.what}, which pathpack does not read`, details);
}

/** Not for a raw file, where zeros are empty buffers. */
export async function refuseZeros(file: InputFile, { head }: Probe): Promise<void> {
  if (head[0] !== 0) return;
  for await (const chunk of chunksOf(file)) if (chunk.some((byte) => byte !== 0)) return;
  throw new PathpackError("corrupt", "this file is not recognised: it holds nothing but zeros", {
    file: displayName(file.path),
    hint: "a crash or a power cut during saving leaves such a file; look for a backup or an autosave",
  });
}

// It has no signature. It starts with five counts, of which the first is the sum of the next two.
function isSanAndreasNodes({ name, head }: Probe, size: number): boolean {
  if (head.length < 20) return false;
  const [nodes, vehicle, pedestrian, navigation, links] = [0, 4, 8, 12, 16].map((at) =>
    viewOf(head).getUint32(at, true),
  );
  if (nodes !== vehicle + pedestrian) return false;
  return /^nodes\d+\b.*\.dat$/i.test(name) || (nodes > 0 && size === 1172 + 28 * nodes + 14 * navigation + 8 * links);
}
