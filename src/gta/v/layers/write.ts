// Where squares are written, and where they must not be.

import { PathpackError } from "../../../base/errors.js";
import { baseName, folderOf, joinPath } from "../../../base/file-names.js";
import type { Host, OutputFile } from "../../../base/host.js";
import { plural } from "../../../base/wording.js";
import { linkToValues, nodeToValues, readGtaVPathsIpl, writeGtaVPathsIpl } from "../ipl/paths-ipl.js";
import { AREA_COUNT, squareNumberIn } from "../model/grid.js";
import type { GtaVPathList } from "../model/path-list.js";
import type { YndSquare } from "../model/square.js";
import { writeYndXml } from "../xml/to-ynd-xml.js";
import { readYnd } from "../ynd/from-ynd.js";
import { sameContent, writeYnd } from "../ynd/to-ynd.js";
import { type Layer, refuseUnread, type SquareFile } from "./load.js";

// Where squares are written.

const formOfFile = ({ form }: SquareFile): SquareForm => (form === "ynd" ? "ynd" : "xml");

function formNamedBy(path: string): SquareForm | "ipl" | undefined {
  return /\.(ynd|xml|ipl)$/i.exec(path)?.[1].toLowerCase() as SquareForm | "ipl" | undefined;
}

/** The form that an output's ending asks for; undefined for a folder. Refuses a name that promises something else. */
export function outputFormOf(output: string): SquareForm | "ipl" | undefined {
  if (/^paths\.xml$/i.test(baseName(output))) {
    throw new PathpackError("usage", "paths.xml can only be read", {
      hint: "for .ynd.xml files, name a folder; convert takes --form xml",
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

export async function noteOlderSquares(output: string, files: readonly OutputFile[], host: Host): Promise<void> {
  const isOlder = (name: string): boolean =>
    squareNumberIn(name) !== undefined && !files.some(({ path }) => baseName(path) === name);
  const older = (await host.list(output))?.filter(isOlder) ?? [];
  if (older.length === 0) return;
  host.note(
    `${output} also holds ${plural(older.length, "square")} from before, such as ${older[0]}, whose links may not match`,
  );
}

/** Without `output`, in the last layer: over a square's own file if it is there, otherwise beside that layer's files. */
export async function patchedFiles(
  changed: readonly YndSquare[],
  layers: readonly Layer[],
  output: string | undefined,
  host: Host,
): Promise<OutputFile[]> {
  const sources = new Map(layers.flatMap(({ squares }) => [...squares]));
  const sourceOf = ({ number }: YndSquare): SquareFile | undefined => sources.get(number);
  const last = layers[layers.length - 1];
  const [neighbour] = [...last.squares.values(), ...sources.values()];
  if (output !== undefined) {
    // One file in and one file out is a copy, even when nothing changed.
    const isCopy = changed.length === 0 && sources.size === 1 && (output === "-" || formNamedBy(output));
    const squares = isCopy ? [...sources.values()].map(({ square }) => square) : changed;
    const files = await filesAt(output, squares, {
      formOf: (square) => formOfFile(sourceOf(square) ?? neighbour),
      layers,
      host,
    });
    await noteOlderSquares(output, files, host);
    return files;
  }
  if (last.squares.size === 0) refuseUnread([last]);
  const folder = folderOf(neighbour.path);
  const realFolder = await host.realPath(folder);
  const present = new Set((await host.list(folder))?.map((name) => name.toLowerCase()));
  const files: OutputFile[] = [];
  for (const square of changed) {
    const source = sourceOf(square);
    // Files that were named one by one in the same folder are one layer.
    if (source && (last.squares.has(square.number) || (await host.realPath(folderOf(source.path))) === realFolder)) {
      files.push(await squareFile(source.path, square, formOfFile(source), { layers, host }));
      continue;
    }
    const name = squareFileName(square, formOfFile(neighbour));
    if (present.has(name)) {
      const details = { file: joinPath(folder, name), hint: "give its whole folder as the last input" };
      throw new PathpackError("refused", "the edit would replace this file, which was not given", details);
    }
    files.push(await squareFile(joinPath(folder, name), square, formOfFile(neighbour), { layers, host }));
  }
  return files;
}

// Where squares must not be written.

/** A folder is read with all that is below it, so an output inside one can give it a square twice. */
export async function noteSecondCopies(files: readonly OutputFile[], last: Layer, host: Host): Promise<void> {
  if (!last.isFolder) return;
  const root = joinPath(await realPath(last.folder, host), "");
  for (const { path } of files) {
    const first = last.squares.get(squareNumberIn(path) ?? -1);
    if (!first || formOfFile(first) !== formNamedBy(path)) continue;
    const target = await realPath(path, host);
    if (!target.startsWith(root) || target === (await realPath(first.path, host))) continue;
    const twins = `${first.path} and ${path}`;
    host.note(`the output is inside the input, which then holds both ${twins}`);
    return;
  }
}

async function realPath(path: string, host: Host): Promise<string> {
  return (await host.realPath(path)).replaceAll("\\", "/");
}

export async function refuseLowerLayers(
  files: readonly OutputFile[],
  layers: readonly Layer[],
  host: Host,
): Promise<void> {
  const folders = await Promise.all(layers.map(({ folder }) => realPath(folder, host)));
  const lower = layers.filter((_, index) => folders[index] !== folders.at(-1));
  const hint = "choose a folder outside it; only the last input can be edited, with --in-place";
  await refuseInside(files, lower, host, "a lower layer", hint);
}

/** By real paths, so that neither a link nor another spelling gets round it. */
export async function refuseInside(
  files: readonly OutputFile[],
  inputs: readonly Pick<Layer, "folder" | "isFolder">[],
  host: Host,
  what: string,
  hint: string,
): Promise<void> {
  const roots = await Promise.all(inputs.map(({ folder }) => realPath(folder, host)));
  for (const { path } of inputs.length === 0 ? [] : files.filter((file) => file.path !== "-")) {
    const target = await realPath(path, host);
    const hit = inputs.find(({ isFolder }, index) =>
      isFolder ? target.startsWith(joinPath(roots[index], "")) : folderOf(target) === roots[index],
    );
    if (hit)
      throw new PathpackError("refused", `this is in ${hit.folder}, ${what}, which is never written to`, {
        file: path,
        hint,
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

async function squareFile(path: string, square: YndSquare, form: SquareForm, sources: Sources): Promise<OutputFile> {
  const { codecs } = sources.host;
  const { number } = square;
  if (form === "ynd") {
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
  return {
    path,
    content: await xmlOf(square, sources),
    async verify(staged) {
      const { readYndXml } = await import("../xml/from-ynd-xml.js");
      const { content } = await readYndXml(staged, { number });
      const nodes = square.content.nodes.map((node) => (node.reserved ? { ...node, reserved: undefined } : node));
      expectSame(path, sameContent(content, { ...square.content, tag: 0, reserved: undefined, nodes }));
    },
  };
}

async function xmlOf(square: YndSquare, { layers, host }: Sources): Promise<Uint8Array | string> {
  const streetNames = layers.flatMap(({ streetTexts }) => [...streetTexts]);
  const source = layers.flatMap(({ squares }) => squares.get(square.number) ?? []).at(-1);
  if (source?.form !== "ynd-xml") return writeYndXml(square, { streetNames });
  const { rewriteYndXml } = await import("../xml/rewrite-ynd-xml.js");
  const file = await host.open(source.path);
  return rewriteYndXml(await file.read(0, file.size), square, { streetNames });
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
