// Finds which of the given files hold paths, and reads one square in either form.

import { checkLimit, readWhole } from "../../../base/byte-source.js";
import { startsWithAscii } from "../../../base/bytes.js";
import { attempt, PathpackError } from "../../../base/errors.js";
import { baseName, displayName, inFile } from "../../../base/file-names.js";
import type { Host, Input, InputFile } from "../../../base/host.js";
import { plural } from "../../../base/wording.js";
import { peekText } from "../../../text/decode-text.js";
import { MAX_LINES } from "../../exact-text.js";
import { ISLAND_OFFSET, isUnderIsland, squareNumberLike } from "../model/grid.js";
import { GTA_V_SIZE_LIMITS } from "../model/limits.js";
import { YndSquare } from "../model/square.js";
import { formOf, type GtaVForm, isArchiveName, refuseSealed } from "../signatures.js";
import type { ReadYndXmlOptions } from "../xml/from-ynd-xml.js";
import { readYnd } from "../ynd/from-ynd.js";
import { inflatedSize } from "../ynd/rsc7.js";

export const GTA_V_INPUT_LIMITS = { ...GTA_V_SIZE_LIMITS, "total-size": 128 * 2 ** 20, "input-lines": MAX_LINES };
type Limits = typeof GTA_V_INPUT_LIMITS;

export interface SquareReading {
  readonly host: Host;
  readonly limits: Limits;
  /** The only network that is wanted. */
  readonly network?: "mainland" | "island";
}

const HEAD_SIZE = 1 << 16;
const SQUARE_NAME = /\.ynd(\.xml)?$/i;
const LIST_NAME = /\.(ipl|xml)$/i;

export interface PathFile {
  file: InputFile;
  form: GtaVForm;
  /** The whole file, if it was small enough to be read while looking. */
  bytes?: Uint8Array;
  /** Why it cannot be read, if it is escrowed or an archive. */
  sealed?: PathpackError;
}

export const isSquareForm = (form: GtaVForm): boolean => form === "ynd" || form === "ynd-xml";

/** In a folder the name decides what is looked at, so that backups and models, sealed or not, are passed over. */
export async function findPathFiles({ path, isFolder, files }: Input): Promise<PathFile[]> {
  const found: PathFile[] = [];
  for (const file of files) {
    const name = baseName(file.path);
    if (isFolder && !SQUARE_NAME.test(name) && !LIST_NAME.test(name) && !isArchiveName(name)) continue;
    // An archive can be huge, and its name says all.
    const head = isFolder && isArchiveName(name) ? new Uint8Array(0) : await file.read(0, HEAD_SIZE);
    const isResource = startsWithAscii(head, "RSC7");
    const form = isResource ? "ynd" : formOf(name, head, peekText(head));
    if (isFolder && !form && !isArchiveName(name)) continue;
    const refusal = isResource ? undefined : attempt(() => refuseSealed(head, name));
    const sealed = refusal instanceof PathpackError ? refusal.with({ file: displayName(file.path) }) : undefined;
    if (sealed && !isFolder) throw sealed;
    // Without a form, the user named the format, and the reader's own error says the most.
    found.push({ file, form: form ?? fallbackForm(name), bytes: head.length === file.size ? head : undefined, sealed });
  }
  if (found.length > 0) return found;
  throw new PathpackError("not-found", "this folder holds no .ynd, .ynd.xml, paths.ipl or paths.xml", { file: path });
}

function fallbackForm(name: string): GtaVForm {
  return /\.xml$/i.test(name) ? "paths-xml" : /\.ipl$/i.test(name) ? "paths-ipl" : "ynd";
}

/** Before any is inflated: every square stays in memory, and a few kilobytes can stand for megabytes. */
export async function checkTotalSize(files: readonly PathFile[], limits: Limits): Promise<void> {
  let total = 0;
  for (const { file, bytes } of files) {
    const size = inflatedSize(bytes ?? (await file.read(0, 16)));
    // One that is too large by itself is reported by name, when it is read.
    if (size <= limits["ynd-size"]) total += size;
  }
  const bytes = Math.max(limits["total-size"], limits["ynd-size"]);
  checkLimit("the inflated data of all squares", total, { name: "total-size", bytes });
}

/** Only a file's name tells Cayo Perico's squares from the sea that the mainland has there. */
export async function readSquare(
  found: PathFile,
  reading: SquareReading,
  listeners: ReadYndXmlOptions,
): Promise<YndSquare> {
  const square = await readAsNamed(found, reading, listeners);
  const { number, origin } = square;
  if (square.isIsland || !isUnderIsland(number) || squareNumberLike(found.file.path, number) !== undefined)
    return square;
  const network = reading.network;
  if (network === "island") return new YndSquare(number + ISLAND_OFFSET, square.content, origin);
  if (network) return square;
  throw new PathpackError("ambiguous", "without a number in its name, this may be the mainland's or Cayo Perico's", {
    file: origin.file,
    advice: (spell) =>
      `name it nodes${number} or nodes${number + ISLAND_OFFSET}, or give ${["mainland", "island"].map((value) => spell({ option: "network", value })).join(" or ")}`,
  });
}

async function readAsNamed(
  { file, form, bytes }: PathFile,
  { limits, host: { codecs } }: SquareReading,
  listeners: ReadYndXmlOptions,
): Promise<YndSquare> {
  const name = displayName(file.path);
  if (form === "ynd-xml") {
    const { readYndXml } = await import("../xml/from-ynd-xml.js");
    return readYndXml(bytes ?? file, { file: name, maxSize: limits["text-size"], ...listeners });
  }
  const maxSize = limits["ynd-size"];
  const whole = bytes ?? (await inFile(file.path, () => readWhole(file, { name: "ynd-size", bytes: maxSize })));
  return readYnd(whole, { file: name, codecs, maxSize });
}

/** Coordinates that were typed finer than a .ynd holds. */
export class Truncations {
  private count = 0;
  private first: string | undefined;

  add(place: string): void {
    this.count++;
    this.first ??= place;
  }

  tell(host: Host): void {
    if (this.count === 0) return;
    const what = `${plural(this.count, "coordinate")}, such as at ${this.first}`;
    host.note(`cut ${what}: a .ynd holds steps of 1/4 m across and 1/32 m in height`);
  }
}
