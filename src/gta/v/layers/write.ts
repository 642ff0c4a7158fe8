// Where squares are written, and where they must not be.

import { type Advice, PathpackError } from "../../../base/errors.js";
import { baseName, folderOf, joinPath } from "../../../base/file-names.js";
import type { Host, OutputFile } from "../../../base/host.js";
import { listSome, plural } from "../../../base/wording.js";
import { newErrorIn } from "../check/check.js";
import { linkToValues, nodeToValues, readGtaVPathsIpl, writeGtaVPathsIpl } from "../ipl/paths-ipl.js";
import { gtaVStreetHash } from "../model/fields.js";
import { AREA_COUNT, ISLAND_OFFSET, squareNumberIn } from "../model/grid.js";
import type { YndNetwork } from "../model/network.js";
import type { GtaVPathList } from "../model/path-list.js";
import type { YndContent, YndNode, YndSquare } from "../model/square.js";
import { writeYndXml } from "../xml/to-ynd-xml.js";
import { readYnd } from "../ynd/from-ynd.js";
import { asInXml, sameContent, writeYnd } from "../ynd/to-ynd.js";
import { type Layer, type Mod, modsOf, refuseUnread, type SquareFile, winningFiles } from "./load.js";
import { squarePathsIn } from "./merge-record.js";
import { findPathFiles, readSquare, type SquareReading } from "./read-files.js";
import { unknownStreetIn } from "./streets.js";

const formOfFile = ({ form }: SquareFile): SquareForm => (form === "ynd" ? "ynd" : "xml");

function formNamedBy(path: string): SquareForm | "ipl" | undefined {
  return /\.(ynd|xml|ipl)$/i.exec(path)?.[1].toLowerCase() as SquareForm | "ipl" | undefined;
}

/** The form that an output's ending asks for; undefined for a folder. Refuses a name that promises something else. */
export function outputFormOf(output: string): SquareForm | "ipl" | undefined {
  if (/^paths\.xml$/i.test(baseName(output))) {
    throw new PathpackError("usage", "paths.xml can only be read", {
      advice: (spell) => `for .ynd.xml files, name a folder; convert takes ${spell({ option: "form", value: "xml" })}`,
    });
  }
  return formNamedBy(output);
}

interface Writing extends Sources {
  formOf(square: YndSquare): SquareForm;
}

/** Into the one file that `output` names, or else under their own names into that folder. */
export async function filesAt(output: string, squares: readonly YndSquare[], writing: Writing): Promise<OutputFile[]> {
  const named = outputFormOf(output);
  if (named === "ipl")
    throw new PathpackError("usage", "this writes squares", { hint: "convert makes a paths.ipl of them" });
  const isFolder = !named && output !== "-";
  if (!isFolder && squares.length > 1)
    throw new PathpackError("usage", `this makes ${plural(squares.length, "square")}, so -o must name a folder`);
  return Promise.all(
    squares.map((square) => {
      const form = named ?? writing.formOf(square);
      if (isFolder) return squareFile(joinPath(output, squareFileName(square, form)), square, form, writing);
      if ((squareNumberIn(output) ?? square.area) % AREA_COUNT === square.area)
        return squareFile(output, square, form, writing);
      const reason = `the game knows a square by its file's name, and this is square ${square.number}`;
      throw new PathpackError("usage", reason, { file: output });
    }),
  );
}

/** Without `output`, in the last layer: over a square's own file if it is there, otherwise in the mod that needs it. */
export async function patchedFiles(
  changed: readonly YndSquare[],
  layers: readonly Layer[],
  output: string | undefined,
  host: Host,
): Promise<OutputFile[]> {
  const sources = winningFiles(layers);
  const last = layers[layers.length - 1];
  const own = winningFiles([last]);
  if (output !== undefined) {
    const [usual] = [...own.values(), ...sources.values()];
    // One file in and one file out is a copy, even when nothing changed.
    const isCopy = changed.length === 0 && sources.size === 1 && (output === "-" || formNamedBy(output));
    const squares = isCopy ? [...sources.values()].map(({ square }) => square) : changed;
    const formOf = ({ number }: YndSquare): SquareForm => formOfFile(sources.get(number) ?? usual);
    return filesAt(output, squares, { formOf, layers, host });
  }
  if (own.size === 0) refuseUnread([last]);
  const lastFolder = await host.realPath(last.folder);
  const files: OutputFile[] = [];
  for (const square of changed) {
    const source = sources.get(square.number);
    // Files that were named one by one in the same folder are one layer.
    if (source && (own.has(square.number) || (await host.realPath(folderOf(source.path))) === lastFolder)) {
      for (const file of [source, ...source.copies])
        files.push(await squareFile(file.path, square, formOfFile(file), { layers, host }, file));
      continue;
    }
    const [neighbour] = modNeeding(square, changed, last, sources).squares.values();
    const [folder, form] = [folderOf(neighbour.path), formOfFile(neighbour)];
    const path = joinPath(folder, squareFileName(square, form));
    if ((await host.list(folder))?.some((name) => name.toLowerCase() === baseName(path))) {
      const details = { file: path, hint: "give its whole folder as the last input" };
      throw new PathpackError("refused", "the edit would replace this file, which was not given", details);
    }
    files.push(await squareFile(path, square, form, { layers, host }));
  }
  return files;
}

/** Of the layer's mods, the one whose square this one's links had to follow; or else the only one that was edited. */
function modNeeding(
  square: YndSquare,
  changed: readonly YndSquare[],
  { mods, folder }: Layer,
  sources: ReadonlyMap<number, SquareFile>,
): Mod {
  const readable = mods.filter(({ squares }) => squares.size > 0);
  // A server's only road mod is no more related to an edit than one of many.
  if (readable.length === 1 && (readable[0].isNamed || !readable[0].isResource)) return readable[0];
  const ownerOf = (number: number): Mod | undefined => readable.findLast(({ squares }) => squares.has(number));
  const before = ({ number }: YndSquare): readonly YndNode[] => sources.get(number)?.square.content.nodes ?? [];
  const recordsOf = (nodes: readonly YndNode[]): Map<string, number> =>
    new Map(nodes.flatMap(({ x, y, z, links }) => links.map((link) => [JSON.stringify([x, y, z, link]), link.area])));
  const [old, now] = [recordsOf(before(square)), recordsOf(square.content.nodes)];
  const areas = [...old, ...now].flatMap(([key, area]) => (old.has(key) === now.has(key) ? [] : area));
  const followed = new Set(areas.map((area) => ownerOf(area + (square.isIsland ? ISLAND_OFFSET : 0))));
  const withoutIds = (nodes: readonly YndNode[]): string =>
    JSON.stringify(nodes, (key, value) => (key === "id" ? 0 : value));
  const isEdited = (own: YndSquare): boolean => withoutIds(before(own)) !== withoutIds(own.content.nodes);
  const edited = new Set(changed.flatMap((own) => (ownerOf(own.number) && isEdited(own) ? [ownerOf(own.number)] : [])));
  const mod = readable.findLast((own) => followed.has(own)) ?? (edited.size === 1 ? [...edited][0] : undefined);
  if (mod) return mod;
  throw new PathpackError("ambiguous", `square ${square.number} changes, and belongs to none of the mods here`, {
    file: folder,
    hint: "name the mod that should get it as the last input, or write to a new folder",
  });
}

// Where squares must not be written.

/** What an earlier edit left in the output folder is shipped with the new squares, and may hold other ids. */
export async function refuseStaleSquares(
  output: string,
  changed: readonly YndSquare[],
  networks: readonly YndNetwork[],
  reading: SquareReading,
): Promise<void> {
  const stale: YndSquare[] = [];
  for (const path of changed.length === 0 ? [] : await squarePathsIn(output, reading.host)) {
    if (changed.some(({ number }) => number === squareNumberIn(path))) continue;
    const [found] = await findPathFiles({ path, isFolder: false, files: [await reading.host.open(path)] });
    stale.push(await readSquare(found, reading, {}));
  }
  for (const network of stale.length === 0 ? [] : networks) {
    const [alone, withStale] = [changed, [...changed, ...stale]].map((squares) =>
      network.with(squares.filter(({ isIsland }) => isIsland === network.isIsland)),
    );
    const error = newErrorIn(alone, withStale);
    if (!error) continue;
    const names = listSome(
      stale.map(({ fileName }) => fileName),
      4,
    );
    throw new PathpackError(
      "refused",
      `this holds ${names} from before, which would give the error ${error.rule} at ${error.node}`,
      {
        file: output,
        advice: (spell) =>
          `write to an empty folder; or to add to the earlier edit, give this one as the last input, with ${spell({ option: "inPlace" })}`,
      },
    );
  }
}

/** A folder is read with all that is below it, so an output inside one can give it a square twice. */
export async function noteSecondCopies(files: readonly OutputFile[], last: Layer, host: Host): Promise<void> {
  if (!last.isFolder) return;
  const root = joinPath(await host.realPath(last.folder), "");
  for (const { path } of files) {
    const first = winningFiles([last]).get(squareNumberIn(path) ?? -1);
    if (!first || formOfFile(first) !== formNamedBy(path)) continue;
    const target = await host.realPath(path);
    if (!target.startsWith(root) || target === (await host.realPath(first.path))) continue;
    const twins = `${first.path} and ${path}`;
    host.note(`the output is inside the input, which then holds both ${twins}`);
    return;
  }
}

export async function refuseLowerLayers(
  files: readonly OutputFile[],
  layers: readonly Layer[],
  host: Host,
): Promise<void> {
  const folders = await Promise.all(layers.map(({ folder }) => host.realPath(folder)));
  const lower = layers.filter((_, index) => folders[index] !== folders.at(-1));
  const advice: Advice = (spell) =>
    `choose a folder outside it; only the last input can be edited, with ${spell({ option: "inPlace" })}`;
  await refuseInside(files, lower, host, "a lower layer", advice);
}

/** By real paths, so that neither a link nor another spelling gets round it. */
export async function refuseInside(
  files: readonly OutputFile[],
  inputs: readonly Pick<Layer, "folder" | "isFolder">[],
  host: Host,
  what: string,
  advice: Advice,
): Promise<void> {
  const roots = await Promise.all(inputs.map(({ folder }) => host.realPath(folder)));
  for (const { path } of inputs.length === 0 ? [] : files.filter((file) => file.path !== "-")) {
    const target = await host.realPath(path);
    const hit = inputs.find(({ isFolder }, index) =>
      isFolder ? target.startsWith(joinPath(roots[index], "")) : folderOf(target) === roots[index],
    );
    if (hit)
      throw new PathpackError("refused", `this is in ${hit.folder}, ${what}, which is never written to`, {
        file: path,
        advice,
      });
  }
}

// Each file is read back from the disk, and compared with what was meant, before it takes its place.

export type SquareForm = "ynd" | "xml";

function squareFileName({ fileName }: YndSquare, form: SquareForm): string {
  return form === "xml" ? `${fileName}.xml` : fileName;
}

export interface Sources {
  /** A .ynd.xml among them gives its text to the square that is written in its place. */
  layers: readonly Layer[];
  host: Host;
}

async function squareFile(
  path: string,
  square: YndSquare,
  form: SquareForm,
  sources: Sources,
  original = winningFiles(sources.layers).get(square.number),
): Promise<OutputFile> {
  const { codecs } = sources.host;
  const { number } = square;
  if (form === "ynd") {
    refuseUnknownStreets([square], sources.layers);
    return {
      path,
      content: writeYnd(square, { codecs }),
      async verify(staged) {
        const { content } = readYnd(await staged.read(0, staged.size), {
          number,
          codecs,
          maxSize: Number.POSITIVE_INFINITY,
        });
        expectSame(path, sameContent(content, square.content));
      },
    };
  }
  // A display name stays only in the file that had it. Elsewhere the hash is written, which can always be read back.
  const texts = allFiles(sources.layers).flatMap(({ streetNames }) => [...streetNames]);
  const names = new Map([
    ...texts.filter(([hash, text]) => gtaVStreetHash(text) === hash),
    ...(original?.streetNames ?? []),
  ]);
  return {
    path,
    content: await xmlOf(square, names, original, sources.host),
    async verify(staged) {
      const { readYndXml } = await import("../xml/from-ynd-xml.js");
      const { content } = await readYndXml(staged, { number });
      // A display name reads back as the hash of its text, so streets are compared by name where they have one.
      const byName = ({ nodes, ...rest }: YndContent): YndContent => ({
        ...rest,
        nodes: nodes.map((node) =>
          names.has(node.street) ? { ...node, street: gtaVStreetHash(names.get(node.street) as string) } : node,
        ),
      });
      expectSame(path, sameContent(byName(content), asInXml(byName(square.content))));
    },
  };
}

const allFiles = (layers: readonly Layer[]): SquareFile[] =>
  modsOf(layers).flatMap(({ squares }) => [...squares.values()]);

export function refuseUnknownStreets(squares: readonly YndSquare[], layers: readonly Layer[]): void {
  const error = unknownStreetIn(squares, allFiles(layers));
  if (error) throw error;
}

async function xmlOf(
  square: YndSquare,
  displayNames: ReadonlyMap<number, string>,
  original: SquareFile | undefined,
  host: Host,
): Promise<Uint8Array | string> {
  if (original?.form !== "ynd-xml") return writeYndXml(square, { displayNames });
  const { rewriteYndXml } = await import("../xml/rewrite-ynd-xml.js");
  const file = await host.open(original.path);
  return rewriteYndXml(await file.read(0, file.size), square, { displayNames });
}

export function iplFile(path: string, list: GtaVPathList, original?: Uint8Array): OutputFile {
  const values = ({ nodes, links }: GtaVPathList): string =>
    JSON.stringify([nodes.map(nodeToValues), links.map(linkToValues)]);
  return {
    path,
    content: writeGtaVPathsIpl(list, { original }),
    async verify(staged) {
      const read = readGtaVPathsIpl(await staged.read(0, staged.size), { maxLines: staged.size });
      expectSame(path, values(read) === values(list));
    },
  };
}

function expectSame(file: string, same: boolean): void {
  if (!same)
    throw new PathpackError("corrupt", "the new file does not read back as what was meant", {
      file,
      hint: "nothing was replaced; please report it",
    });
}
