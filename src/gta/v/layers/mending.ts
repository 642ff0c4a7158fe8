// When a repair of layers does harm, and which findings it mends otherwise.

import { attempt, PathpackError } from "../../../base/errors.js";
import type { Finding, Rule } from "../../../base/finding.js";
import { checkYndNetwork } from "../check/check.js";
import { GTA_V_RULE_TABLE } from "../check/rules.js";
import { YndEditor } from "../edit/editor.js";
import { AREA_COUNT } from "../model/grid.js";
import { YndNetwork } from "../model/network.js";
import type { YndAddress } from "../model/square.js";
import { type Conflict, describeMissing, HOW_TO_GET_THE_MAP, mapOf, squaresMissingFrom } from "./conflicts.js";
import { filesOf, type Layer, modsOf } from "./load.js";

/** Most of what breaks on a server is in the game's own squares around each mod, and cannot be seen without them. */
export function serverWithoutMap(layers: readonly Layer[]): PathpackError | undefined {
  const mods = modsOf(layers);
  const missing = mods.length > 1 && mods[0].isResource && !mapOf(layers) ? squaresMissingFrom(mods) : [];
  if (missing.length === 0) return undefined;
  const reason = `several mods are repaired only over the game's own map, and this input ${describeMissing(missing)}`;
  return new PathpackError("refused", reason, { hint: HOW_TO_GET_THE_MAP });
}

/** The first conflict of a mod that ships one of these squares. A repair there cuts the roads to the hidden square. */
export function conflictAt(numbers: Iterable<number>, conflicts: readonly Conflict[]): Conflict | undefined {
  const wanted = new Set(numbers);
  return conflicts.find(({ loser, winner }) =>
    [loser, winner].some((mod) => [...filesOf(mod).keys()].some((number) => wanted.has(number))),
  );
}

/** The network's findings that a repair mends. It is tried, since it can be refused or lack a square that it needs. */
export function mendedAmong(
  findings: readonly Finding[],
  network: YndNetwork,
  layers: readonly Layer[],
  conflicts: readonly Conflict[],
): Finding[] {
  const rules: Readonly<Record<string, Rule>> = GTA_V_RULE_TABLE;
  const mendable = findings.filter(({ rule }) => rules[rule].mend);
  const areaByFile = new Map(network.squares.map(({ origin, fileName, area }) => [origin.file ?? fileName, area]));
  const areaOf = ({ file = "" }: Finding): number => areaByFile.get(file) as number;
  const addressOf = (finding: Finding): YndAddress => ({
    area: areaOf(finding),
    id: Number(String(finding.node).split(":")[1]),
  });
  const touched = mendable.flatMap((finding) => [
    areaOf(finding),
    ...(network.node(addressOf(finding))?.links.map(({ area }) => area) ?? []),
  ]);
  const numbers = touched.map((area) => network.numberOf(area));
  if (mendable.length === 0 || conflictAt(numbers, conflicts) || serverWithoutMap(layers)) return [];

  const editor = new YndEditor(surroundings(network, touched));
  const result = attempt(() => {
    editor.repair();
    return editor.finish();
  });
  // Without the map, a road may be cut that a repair with it would keep.
  if (result instanceof PathpackError || (editor.cuts.length > 0 && !mapOf(layers))) return [];
  const left = new Set(checkYndNetwork(result.network).map(({ rule, node, file }) => `${rule} ${node ?? file}`));
  return mendable.filter((finding) => {
    const now = finding.node === undefined ? undefined : result.addressOf(addressOf(finding));
    return !left.has(`${finding.rule} ${now ? network.nameOf(now) : finding.file}`);
  });
}

/** These areas and those that they link to, with the squares that they replaced. */
function surroundings(network: YndNetwork, centre: readonly number[]): YndNetwork {
  const areas = new Set(centre);
  for (const area of [...areas].filter((own) => own < AREA_COUNT))
    for (const { links } of network.square(area)?.content.nodes ?? []) for (const link of links) areas.add(link.area);
  const versions = [...areas].flatMap((area) => [...network.below(area).toReversed(), network.square(area) ?? []]);
  return new YndNetwork(versions.flat(), network.isIsland);
}
