import { checkLimit, readWhole } from "../../base/byte-source.js";
import { PathpackError, withDetails } from "../../base/errors.js";
import { displayName, folderOf } from "../../base/file-names.js";
import { plural, quote } from "../../base/wording.js";
import type { YndSquare } from "../../gta/v/model/square.js";
import type { ReadYndXmlOptions } from "../../gta/v/xml/from-ynd-xml.js";
import { readYnd } from "../../gta/v/ynd/from-ynd.js";
import { inflatedSize } from "../../gta/v/ynd/rsc7.js";
import type { Host, Input } from "../format.js";
import type { PathFile } from "./find-files.js";
import type { Limits } from "./settings.js";
import { Truncations } from "./truncations.js";

export interface SquareFile extends Pick<PathFile, "form"> {
  path: string;
  square: YndSquare;
}

/** One input. Its squares replace those of the layers before it. */
export interface Layer {
  /** The input itself, or the folder that a single file is in. */
  folder: string;
  isFolder: boolean;
  /** By number. */
  squares: Map<number, SquareFile>;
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

export async function loadLayer(input: Input, files: readonly PathFile[], limits: Limits, host: Host): Promise<Layer> {
  const squares = new Map<number, SquareFile>();
  const streetTexts = new Set<string>();
  const truncations = new Truncations();
  const exports = new Set<string>();
  const binaries = new Set(files.filter(({ form }) => form === "ynd").map(({ file }) => file.path.toLowerCase()));
  for (const found of files) {
    const { file, form } = found;
    const isExport = form === "ynd-xml" && binaries.has(file.path.toLowerCase().replace(/\.xml$/, ""));
    const listeners: ReadYndXmlOptions = {
      onStreetText: (text) => streetTexts.add(text),
      onTruncated: (line) => truncations.add(`${displayName(file.path)}:${line}`),
    };
    const square = isExport ? undefined : await readSquare(found, limits, host, listeners);
    const other = square && squares.get(square.number);
    if (other?.form === form) {
      throw new PathpackError("ambiguous", `this and ${other.path} are both square ${square?.number}`, {
        file: file.path,
        hint: "move one away, or give their folders as separate inputs, the one that wins last",
      });
    }
    if (!square || other) exports.add(form === "ynd" && other ? other.path : file.path);
    if (square && (!other || form === "ynd")) squares.set(square.number, { path: file.path, form, square });
  }
  if (exports.size > 0) {
    host.note(
      `passed over ${plural(exports.size, ".ynd.xml file")} whose square is also there as a .ynd, such as ${[...exports][0]}`,
    );
  }
  if (streetTexts.size > 0) {
    const names = `${plural(streetTexts.size, "street name")}, such as ${quote([...streetTexts][0])}`;
    host.note(
      `could not derive the hash of ${names}: the text was hashed as a label, which is wrong for a display name`,
    );
  }
  truncations.tell(host);
  return { folder: input.isFolder ? input.path : folderOf(input.path), isFolder: input.isFolder, squares };
}

async function readSquare(
  { file, form, bytes }: PathFile,
  limits: Limits,
  { codecs }: Host,
  listeners: ReadYndXmlOptions,
): Promise<YndSquare> {
  const name = displayName(file.path);
  if (form === "ynd-xml") {
    const { readYndXml } = await import("../../gta/v/xml/from-ynd-xml.js");
    return readYndXml(bytes ?? file, { file: name, maxSize: limits["text-size"], ...listeners });
  }
  try {
    const maxSize = limits["ynd-size"];
    return readYnd(bytes ?? (await readWhole(file, { name: "ynd-size", bytes: maxSize })), {
      file: name,
      codecs,
      maxSize,
    });
  } catch (error) {
    throw withDetails(error, { file: name });
  }
}
