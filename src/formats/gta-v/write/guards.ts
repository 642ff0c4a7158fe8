// Where squares must not be written.

import { PathpackError } from "../../../base/errors.js";
import { folderOf, joinPath } from "../../../base/file-names.js";
import { squareNumberIn } from "../../../gta/v/model/grid.js";
import type { Host, OutputFile } from "../../format.js";
import type { Layer } from "../read/layers.js";
import { formNamedBy, formOfFile } from "./destinations.js";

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
