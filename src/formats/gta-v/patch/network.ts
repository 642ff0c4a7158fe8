import { plural } from "../../../base/wording.js";
import { YndEditor } from "../../../gta/v/edit/editor.js";
import { selector } from "../../../gta/v/edit/selection.js";
import { AREA_COUNT } from "../../../gta/v/model/grid.js";
import type { YndNetwork } from "../../../gta/v/model/network.js";
import type { Edit, Request } from "../../format.js";
import { parseInteger } from "../../options.js";
import type { Layer } from "../read/layers.js";
import { patchedFiles } from "../write/destinations.js";
import { importedSquares, movedNodes, refuseNewErrors, refuseUnseenBreaks } from "./export.js";
import { editNetwork } from "./nodes.js";
import { patchRequest, summarised, unusedSelections } from "./request.js";

export async function patchNetworks(
  networks: readonly YndNetwork[],
  layers: readonly Layer[],
  output: string | undefined,
  request: Request,
): Promise<Edit> {
  const { options, host } = request;
  const wanted = patchRequest(options);
  const newSquares = (options.list("new-squares") ?? []).map(
    (text) => parseInteger("new-squares", text, 0, 2047) % AREA_COUNT,
  );
  const imported = wanted.paths === undefined ? [] : await importedSquares(wanted.paths, networks, request);
  const changed = new Map(imported.map((square) => [square.number, square]));
  const changes = imported.map(({ number }) => `replaced square ${number}`);
  const remarks: string[] = [];
  for (const original of networks) {
    const own = imported.filter(({ isIsland }) => isIsland === original.isIsland);
    const editor = new YndEditor(original.with(own), { newSquares });
    if (wanted.repair) editor.repair();
    for (const address of own.flatMap((square) => movedNodes(original, square))) {
      editor.measureLinks(address);
      editor.changes.push(`measured the links of node ${original.nameOf(address)} anew, as it has moved`);
    }
    const added = editNetwork(editor, original, networks, wanted);
    const result = editor.finish();
    for (const square of own) refuseUnseenBreaks(original, square);
    if (own.length > 0) refuseNewErrors(original, result.network);
    for (const square of result.changed) changed.set(square.number, square);
    for (const line of editor.changes) changes.push(line);
    for (const line of editor.warnings) remarks.push(line);
    for (const [index, address] of added) {
      const now = result.addressOf(address);
      if (now) remarks.push(`new:${index + 1} is node ${original.nameOf(now)}`);
    }
  }
  const nodes =
    wanted.change && !wanted.nodes
      ? networks.flatMap(({ squares }) => squares).flatMap(({ content }) => content.nodes)
      : undefined;
  for (const note of nodes ? unusedSelections(wanted, (selection) => nodes.some(selector(selection))) : [])
    host.note(note);
  const names = [...changed.keys()].sort((a, b) => a - b);
  const where = names.length > 0 ? ` in ${plural(names.length, "square")}: ${names.join(", ")}` : "";
  const report = [...changes, ...remarks, `${summarised(changes).at(-1)}${where}`];
  return { report, files: await patchedFiles([...changed.values()], layers, output, host) };
}
