import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { checkYndNetwork } from "../../gta/v/check/check-network.js";
import { YndEditor } from "../../gta/v/edit/editor.js";
import { ISLAND_OFFSET } from "../../gta/v/model/grid.js";
import { YndNetwork } from "../../gta/v/model/network.js";
import type { YndAddress, YndNode, YndSquare } from "../../gta/v/model/square.js";
import { sameContent } from "../../gta/v/ynd/to-ynd.js";
import type { Edit, Request } from "../format.js";
import { badValue } from "../options.js";
import { patchedFiles } from "./destinations.js";
import type { Layer } from "./layers.js";
import { emptyRegion, patchRequest, summarised } from "./patch-request.js";
import { readExport } from "./read-export.js";

export async function patchNetworks(
  networks: readonly YndNetwork[],
  layers: readonly Layer[],
  output: string | undefined,
  request: Request,
): Promise<Edit> {
  const { options, host } = request;
  const { remove, regions, set, clear, repair, paths } = patchRequest(options);
  const removals = new Map(
    remove.map((text) => parseRemoval(text, networks)).map((removal) => [JSON.stringify(removal), removal]),
  );
  const imported = paths === undefined ? [] : await importedSquares(paths, networks, request);
  const changed = new Map(imported.map((square) => [square.number, square]));
  const changes = [imported.map(({ number }) => `replaced square ${number}`)];
  const unusedRegions = new Set(regions);
  for (const [index, original] of networks.entries()) {
    const own = imported.filter(({ isIsland }) => isIsland === original.isIsland);
    const editor = new YndEditor(new YndNetwork([...original.squares, ...own]));
    if (repair) editor.repair();
    for (const removal of removals.values()) if (removal.network === index) editor.removeNode(removal);
    for (const region of regions) if (editor.setFlags(region, { set, clear }) > 0) unusedRegions.delete(region);
    const result = editor.finish();
    for (const square of own) refuseUnseenBreaks(original, square);
    if (own.length > 0) refuseNewErrors(original, result.network);
    for (const square of result.changed) changed.set(square.number, square);
    changes.push(editor.changes);
  }
  for (const region of unusedRegions) host.note(emptyRegion(region));
  const report = summarised(changes.flat());
  const names = [...changed.values()].sort((a, b) => a.number - b.number).map(({ number }) => number);
  if (names.length > 0) report.push(`${report.pop()} in ${plural(names.length, "square")}: ${names.join(", ")}`);
  return { report, files: await patchedFiles([...changed.values()], layers, output, host) };
}

/** A number from 1024 up is Cayo Perico's. So is a plain area, when that is the only network. */
function parseRemoval(text: string, networks: readonly YndNetwork[]): YndAddress & { network: number } {
  const [number, id] = /^(\d{1,4}):(\d{1,5})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (id === undefined) throw badValue("remove-node", text, "AREA:ID, such as 489:12");
  const island = number >= ISLAND_OFFSET ? networks.findIndex(({ isIsland }) => isIsland) : -1;
  return island < 0 ? { network: 0, area: number, id } : { network: island, area: number - ISLAND_OFFSET, id };
}

/** The squares of an export that differ from the input's. */
async function importedSquares(path: string, networks: readonly YndNetwork[], request: Request): Promise<YndSquare[]> {
  const paths = await readExport(await request.host.open(path), request);
  if (!("squares" in paths))
    throw new PathpackError("usage", "this is the export of a paths.ipl or paths.xml, and has no squares", {
      file: path,
    });
  return paths.squares.filter(({ number, area, isIsland, content }) => {
    const network = networks.find((candidate) => candidate.isIsland === isIsland);
    const before = network?.square(area);
    if (before) return !sameContent(before.content, content);
    throw new PathpackError("refused", `square ${number} is not in the input`, {
      file: path,
      hint: "encode writes new squares",
    });
  });
}

/** A check cannot see into a square that was not given, which goes on linking to the ids that it knows. */
function refuseUnseenBreaks(network: YndNetwork, { area, content }: YndSquare): void {
  const outward = (nodes: readonly YndNode[] = []): Map<string, number> =>
    new Map(
      nodes.flatMap(({ links }, id) =>
        links
          .filter((link) => network.lacks(link.area))
          .map((link) => [`${network.nameOf({ area, id })} -> ${network.nameOf(link)}`, link.area] as const),
      ),
    );
  const [before, after] = [outward(network.square(area)?.content.nodes), outward(content.nodes)];
  const changed = [...before, ...after].find(([name]) => before.has(name) !== after.has(name));
  if (!changed) return;
  const [name, other] = changed;
  const reason = `the edit ${before.has(name) ? "removes or renumbers" : "adds"} the link ${name}, and nodes${network.numberOf(other)}.ynd was not given`;
  throw new PathpackError("refused", reason, { hint: "give the whole map as the first input" });
}

// Ids in an export are taken as they stand, so an edit by hand can break the links of other squares.
function refuseNewErrors(before: YndNetwork, after: YndNetwork): void {
  const [known, found] = [before, after].map((network) =>
    checkYndNetwork(network).filter(({ severity }) => severity === "error"),
  );
  const seen = new Set(known.map(({ rule, node }) => `${rule} ${node}`));
  const fresh = found.find(({ rule, node }) => !seen.has(`${rule} ${node}`));
  if (!fresh) return;
  const reason = `the edited squares would bring a new error, ${fresh.rule}${fresh.node ? ` at ${fresh.node}` : ""}: ${fresh.message}`;
  throw new PathpackError("refused", reason, {
    hint: "--remove-node keeps ids in step; encode writes an export as it stands",
  });
}
