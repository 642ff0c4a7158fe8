// Reads the inputs as layers of squares. Each layer holds one mod or many.

import { checkLimit, readWhole } from "../../../base/byte-source.js";
import { startsWithAscii } from "../../../base/bytes.js";
import { attempt, PathpackError, withDetails } from "../../../base/errors.js";
import { baseName, displayName, folderOf } from "../../../base/file-names.js";
import type { Host, Input, InputFile } from "../../../base/host.js";
import { plural, quote } from "../../../base/wording.js";
import { peekText } from "../../../text/decode-text.js";
import { MAX_LINES } from "../../exact-text.js";
import { ISLAND_OFFSET, isUnderIsland, squareNumberLike } from "../model/grid.js";
import { GTA_V_SIZE_LIMITS } from "../model/limits.js";
import { type YndNetwork, yndNetworks } from "../model/network.js";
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

/** A layer for each input; or the only file, if it is a whole network. */
export async function openLayers(inputs: readonly Input[], reading: SquareReading): Promise<Layer[] | PathFile> {
  const { limits, host } = reading;
  const layers: Layer[] = [];
  const files: PathFile[][] = [];
  for (const input of inputs) files.push(await findPathFiles(input));
  await checkTotalSize(files.flat(), limits);
  for (const [index, input] of inputs.entries()) {
    const found = files[index];
    const squares = found.filter(({ form }) => isSquareForm(form));
    const lists = found.filter(({ form }) => !isSquareForm(form));
    if (squares.length > 0) {
      for (const { file } of lists) host.note(`passed over ${file.path}, since the folder also holds squares`);
      layers.push(await loadLayer(input, squares, reading));
    } else if (inputs.length === 1 && lists.length === 1) return lists[0];
    else {
      const details = { file: displayName(lists[0].file.path), hint: "give it alone, or convert it to .ynd first" };
      throw new PathpackError("usage", "a paths.ipl or paths.xml is a whole network, and cannot be layered", details);
    }
  }
  if (layers.every(({ squares }) => squares.size === 0)) refuseUnread(layers);
  return layers;
}

/** The mainland first. */
export function chosenNetworks(squares: readonly YndSquare[], name: SquareReading["network"]): YndNetwork[] {
  const networks = yndNetworks(squares).filter(({ isIsland }) => !name || isIsland === (name === "island"));
  if (networks.length > 0) return networks;
  throw new PathpackError("not-found", `the input has no squares${name ? ` of the ${name}` : ""}`);
}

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
async function checkTotalSize(files: readonly PathFile[], limits: Limits): Promise<void> {
  let total = 0;
  for (const { file, bytes } of files) {
    const size = inflatedSize(bytes ?? (await file.read(0, 16)));
    // One that is too large by itself is reported by name, when it is read.
    if (size <= limits["ynd-size"]) total += size;
  }
  const bytes = Math.max(limits["total-size"], limits["ynd-size"]);
  checkLimit("the inflated data of all squares", total, { name: "total-size", bytes });
}

async function loadLayer(input: Input, files: readonly PathFile[], reading: SquareReading): Promise<Layer> {
  const { host } = reading;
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
      const square = isExport ? undefined : await readSquare(found, reading, listeners);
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

// Which of the given files hold paths, and in which form.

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

const isSquareForm = (form: GtaVForm): boolean => form === "ynd" || form === "ynd-xml";

/** In a folder the name decides what is looked at, so that backups and models, sealed or not, are passed over. */
async function findPathFiles({ path, isFolder, files }: Input): Promise<PathFile[]> {
  const found: PathFile[] = [];
  for (const file of files) {
    const name = baseName(file.path);
    if (isFolder && !SQUARE_NAME.test(name) && !LIST_NAME.test(name) && !isArchiveName(name)) continue;
    const head = await file.read(0, HEAD_SIZE);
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

// A FiveM server keeps each mod in a folder of its own, a resource. One input can hold many.

const MANIFEST_NAME = /^(fxmanifest|__resource)\.lua$/i;

export interface Home {
  readonly folder: string;
  /** Whether it has a manifest or a `stream` folder. Otherwise it is just the folder that a file is in. */
  readonly isResource: boolean;
}

/** Gives the home of any file of this input. */
function homeFinder({ files, path: root, isFolder }: Input): (path: string) => Home {
  const manifests = new Set(
    files.filter(({ path }) => MANIFEST_NAME.test(baseName(path))).map(({ path }) => folderOf(path)),
  );
  const depth = (path: string): number => path.split(/[\\/]/).filter((step) => step !== "" && step !== ".").length;
  return (path) => {
    const above = [folderOf(path)];
    for (let steps = isFolder ? depth(above[0]) - depth(root) : 0; steps > 0; steps--)
      above.push(folderOf(above[above.length - 1]));
    const stream = above.findLast((folder) => baseName(folder).toLowerCase() === "stream");
    const resource = above.find((folder) => manifests.has(folder)) ?? (stream && folderOf(stream));
    return { folder: resource ?? above[0], isResource: resource !== undefined };
  };
}

/** Only a file's name tells Cayo Perico's squares from the sea that the mainland has there. */
async function readSquare(found: PathFile, reading: SquareReading, listeners: ReadYndXmlOptions): Promise<YndSquare> {
  const square = await readAsNamed(found, reading, listeners);
  const { number, origin } = square;
  if (square.isIsland || !isUnderIsland(number) || squareNumberLike(found.file.path, number) !== undefined)
    return square;
  const network = reading.network;
  if (network === "island") return new YndSquare(number + ISLAND_OFFSET, square.content, origin);
  const guess = `${origin.file} is taken for the mainland's ${square.fileName}, since its name has no number`;
  if (!network) reading.host.note(`${guess}; --network island makes it Cayo Perico's`);
  return square;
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
