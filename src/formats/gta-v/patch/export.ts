// `patch --paths`: squares from an edited JSON export.

import { PathpackError } from "../../../base/errors.js";
import { checkYndNetwork } from "../../../gta/v/check/check-network.js";
import { matchNodes, placeOf, versionOf } from "../../../gta/v/model/match-nodes.js";
import type { YndNetwork } from "../../../gta/v/model/network.js";
import type { YndAddress, YndNode, YndSquare } from "../../../gta/v/model/square.js";
import { sameContent } from "../../../gta/v/ynd/to-ynd.js";
import type { Request } from "../../format.js";
import { readExport } from "../read/read-export.js";

/** The squares of an export that differ from the input's. */
export async function importedSquares(
  path: string,
  networks: readonly YndNetwork[],
  request: Request,
): Promise<YndSquare[]> {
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

/** The nodes that the export has at another place. One that keeps its id and its links can have gone any distance. */
export function movedNodes(network: YndNetwork, square: YndSquare): YndAddress[] {
  const before = network.square(square.area) ?? square;
  const earlier = new Map([...matchNodes(versionOf(before), versionOf(square))].map(([old, now]) => [now, old]));
  return square.content.nodes.flatMap((node, id) => {
    const old = earlier.get(node) ?? before.content.nodes[id];
    return old && placeOf(old) !== placeOf(node) ? [{ area: square.area, id }] : [];
  });
}

/** A check cannot see into a square that was not given, which goes on linking to the ids that it knows. */
export function refuseUnseenBreaks(network: YndNetwork, { area, content }: YndSquare): void {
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
export function refuseNewErrors(before: YndNetwork, after: YndNetwork): void {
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
