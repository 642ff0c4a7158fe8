// Where squares are written.

import { PathpackError } from "../../../base/errors.js";
import { baseName, folderOf, joinPath } from "../../../base/file-names.js";
import { plural } from "../../../base/wording.js";
import { AREA_COUNT, squareNumberIn } from "../../../gta/v/model/grid.js";
import type { YndSquare } from "../../../gta/v/model/square.js";
import type { Host, OutputFile } from "../../format.js";
import { type Layer, refuseUnread, type SquareFile } from "../read/layers.js";
import { type Sources, type SquareForm, squareFile, squareFileName } from "./output-files.js";

export const formOfFile = ({ form }: SquareFile): SquareForm => (form === "ynd" ? "ynd" : "xml");

export function formNamedBy(path: string): SquareForm | "ipl" | undefined {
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
