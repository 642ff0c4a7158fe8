// Where squares are written, and where they must not be.

import { PathpackError } from "../../base/errors.js";
import { baseName, folderOf, joinPath } from "../../base/file-names.js";
import { plural } from "../../base/wording.js";
import { AREA_COUNT, squareNumberIn } from "../../gta/v/model/grid.js";
import type { YndSquare } from "../../gta/v/model/square.js";
import type { Host, OutputFile } from "../format.js";
import type { Layer, SquareFile } from "./layers.js";
import { type SquareForm, squareFile, squareFileName } from "./output-files.js";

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
  if (/\.((nd|geo)?json|csv|html?|svg)$/i.test(output)) {
    throw new PathpackError("usage", "this command writes the game's forms: .ynd, .ynd.xml or .ipl", {
      file: output,
      hint: "decode writes JSON and CSV, and view draws maps",
    });
  }
  return formNamedBy(output);
}

/** Into the one file that `output` names, or else under their own names into that folder. */
export function filesAt(
  output: string,
  squares: readonly YndSquare[],
  formFor: (square: YndSquare) => SquareForm,
  { codecs }: Host,
): OutputFile[] {
  const named = outputFormOf(output);
  if (named === "ipl")
    throw new PathpackError("usage", "patch writes squares", { hint: "convert makes a paths.ipl of them" });
  if (!named && output !== "-") {
    return squares.map((square) =>
      squareFile(joinPath(output, squareFileName(square, formFor(square))), square, formFor(square), codecs),
    );
  }
  if (squares.length > 1)
    throw new PathpackError("usage", `this makes ${plural(squares.length, "square")}, so -o must name a folder`);
  return squares.map((square) => {
    if ((squareNumberIn(output) ?? square.area) % AREA_COUNT !== square.area) {
      throw new PathpackError(
        "usage",
        `the game knows a square by its file's name, and this is square ${square.number}`,
        { file: output },
      );
    }
    return squareFile(output, square, named ?? formFor(square), codecs);
  });
}

/** Without `output`, in the last layer: over a square's own file if it is there, otherwise beside that layer's files. */
export async function patchedFiles(
  changed: readonly YndSquare[],
  layers: readonly Layer[],
  output: string | undefined,
  host: Host,
): Promise<OutputFile[]> {
  const sources = new Map(layers.flatMap(({ squares }) => [...squares]));
  const sourceOf = ({ number }: YndSquare): SquareFile => sources.get(number) as SquareFile;
  if (output !== undefined) {
    // One file in and one file out is a copy, even when nothing changed.
    const isCopy = changed.length === 0 && sources.size === 1 && (output === "-" || formNamedBy(output));
    const squares = isCopy ? [...sources.values()].map(({ square }) => square) : changed;
    const files = filesAt(output, squares, (square) => formOfFile(sourceOf(square)), host);
    const others = (await host.list(output))?.filter(
      (name) => squareNumberIn(name) !== undefined && !files.some(({ path }) => baseName(path) === name),
    );
    if (others?.length)
      host.note(
        `${output} also holds ${plural(others.length, "square")} from before, such as ${others[0]}, whose links may not match`,
      );
    return files;
  }
  const last = layers[layers.length - 1];
  const [neighbour] = last.squares.values();
  const folder = folderOf(neighbour.path);
  const realFolder = await host.realPath(folder);
  const present = new Set((await host.list(folder))?.map((name) => name.toLowerCase()));
  const files: OutputFile[] = [];
  for (const square of changed) {
    const source = sourceOf(square);
    // Files that were named one by one in the same folder are one layer.
    if (last.squares.has(square.number) || (await host.realPath(folderOf(source.path))) === realFolder) {
      files.push(squareFile(source.path, square, formOfFile(source), host.codecs));
      continue;
    }
    const name = squareFileName(square, formOfFile(neighbour));
    if (present.has(name)) {
      const details = { file: joinPath(folder, name), hint: "give its whole folder as the last input" };
      throw new PathpackError("refused", "the edit would replace this file, which was not given", details);
    }
    files.push(squareFile(joinPath(folder, name), square, formOfFile(neighbour), host.codecs));
  }
  return files;
}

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
    host.note(`the output is inside the input, which cannot be read again while it holds both ${twins}`);
    return;
  }
}

async function realPath(path: string, host: Host): Promise<string> {
  return (await host.realPath(path)).replaceAll("\\", "/");
}

/** By real paths, so that neither a link nor another spelling gets round it. */
export async function refuseLowerLayers(
  files: readonly OutputFile[],
  layers: readonly Layer[],
  host: Host,
): Promise<void> {
  const folders = await Promise.all(layers.map(({ folder }) => realPath(folder, host)));
  const lower = layers
    .map((layer, index) => ({ layer, root: folders[index] }))
    .filter(({ root }) => root !== folders.at(-1));
  if (lower.length === 0) return;
  for (const { path } of files.filter((file) => file.path !== "-")) {
    const target = await realPath(path, host);
    const hit = lower.find(({ layer, root }) =>
      layer.isFolder ? target.startsWith(joinPath(root, "")) : folderOf(target) === root,
    );
    if (!hit) continue;
    const hint = "choose a folder outside it; only the last input can be edited, with --in-place";
    throw new PathpackError("refused", `this is in ${hit.layer.folder}, a lower layer, which is never written to`, {
      file: path,
      hint,
    });
  }
}
