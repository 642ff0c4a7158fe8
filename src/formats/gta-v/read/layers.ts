import { checkLimit } from "../../../base/byte-source.js";
import { PathpackError } from "../../../base/errors.js";
import { displayName, folderOf } from "../../../base/file-names.js";
import { plural, quote } from "../../../base/wording.js";
import type { YndSquare } from "../../../gta/v/model/square.js";
import type { ReadYndXmlOptions } from "../../../gta/v/xml/from-ynd-xml.js";
import { inflatedSize } from "../../../gta/v/ynd/rsc7.js";
import type { Input, Request } from "../../format.js";
import type { Limits } from "../settings.js";
import type { PathFile } from "./find-files.js";
import { readSquare } from "./read-square.js";
import { type Home, homeFinder } from "./resources.js";
import { Truncations } from "./truncations.js";

export interface SquareFile extends Pick<PathFile, "form"> {
  path: string;
  square: YndSquare;
}

/** A file in a folder that could not be read. `check`, `patch`, `route` and `view` go on without it. */
export interface UnreadFile {
  path: string;
  error: PathpackError;
  /** Escrowed, or an archive: nothing is wrong with it. */
  isSealed: boolean;
}

/** The files of one mod. */
export interface Resource extends Home {
  /** By number. */
  squares: Map<number, SquareFile>;
  unread: UnreadFile[];
}

/** One input. Its squares replace those of the layers before it. */
export interface Layer {
  /** The input itself, or the folder that a single file is in. */
  folder: string;
  isFolder: boolean;
  /** In order of path, after any loose files. Here too a later one's squares replace an earlier one's. */
  resources: Resource[];
  /** Those that win, by number. */
  squares: Map<number, SquareFile>;
  /** Street names that its .ynd.xml files give as text. */
  streetTexts: ReadonlySet<string>;
}

export function refuseUnread(layers: readonly Layer[]): void {
  const [first, ...more] = layers.flatMap(({ resources }) => resources).flatMap(({ unread }) => unread);
  if (first)
    throw more.length === 0 ? first.error : first.error.with({ hint: "check lists every file that cannot be read" });
}

/** A square that one input has twice may be a backup, unless it is in resources. Gives a note about those. */
export function refuseLooseCopies(layers: readonly Layer[]): string[] {
  const notes: string[] = [];
  for (const { resources, squares, folder } of layers) {
    let hidden = 0;
    for (const { isResource, squares: own } of resources) {
      for (const [number, source] of own) {
        const winner = squares.get(number) ?? source;
        if (winner !== source && !isResource) throw secondCopy(winner.path, source);
        if (winner !== source) hidden++;
      }
    }
    if (hidden > 0)
      notes.push(`in ${folder}, later resources replace ${plural(hidden, "square")} of earlier ones; check lists them`);
  }
  return notes;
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

export async function loadLayer(input: Input, files: readonly PathFile[], request: Request): Promise<Layer> {
  const { host } = request;
  const homeOf = homeFinder(input);
  const homes = new Map<string, Resource>();
  const streetTexts = new Set<string>();
  const truncations = new Truncations();
  const exports = new Set<string>();
  const binaries = new Set(files.filter(({ form }) => form === "ynd").map(({ file }) => file.path.toLowerCase()));
  for (const found of files) {
    const { file, form, sealed } = found;
    const home = homeOf(file.path);
    const resource: Resource = homes.get(home.folder) ?? { ...home, squares: new Map(), unread: [] };
    homes.set(home.folder, resource);
    const isExport = form === "ynd-xml" && binaries.has(file.path.toLowerCase().replace(/\.xml$/, ""));
    const listeners: ReadYndXmlOptions = {
      onStreetText: (text) => streetTexts.add(text),
      onTruncated: (line) => truncations.add(`${displayName(file.path)}:${line}`),
    };
    try {
      if (sealed) throw sealed;
      const square = isExport ? undefined : await readSquare(found, request, listeners);
      const other = square && resource.squares.get(square.number);
      if (other?.form === form) throw secondCopy(file.path, other);
      if (!square || other) exports.add(form === "ynd" && other ? other.path : file.path);
      if (square && (!other || form === "ynd")) resource.squares.set(square.number, { path: file.path, form, square });
    } catch (error) {
      if (!input.isFolder || !(error instanceof PathpackError) || error.code === "limit") throw error;
      resource.unread.push({ path: file.path, error, isSealed: sealed !== undefined });
    }
  }
  const resources = [...homes.values()].sort((a, b) => Number(a.isResource) - Number(b.isResource));
  const squares = new Map<number, SquareFile>();
  for (const resource of resources) {
    for (const [number, source] of resource.squares) {
      // An export in a folder of its own is no mod either.
      const isExport =
        !resource.isResource &&
        source.form !== "ynd" &&
        resources.some((other) => other.squares.get(number)?.form === "ynd");
      if (!isExport) squares.set(number, source);
      else if (resource.squares.delete(number)) exports.add(source.path);
    }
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
  const folder = input.isFolder ? input.path : folderOf(input.path);
  return { folder, isFolder: input.isFolder, resources, squares, streetTexts };
}

function secondCopy(file: string, { path, square }: SquareFile): PathpackError {
  const hint = "move one away, or give them as separate inputs, the one that wins last";
  return new PathpackError("ambiguous", `this and ${path} are both square ${square.number}`, { file, hint });
}
