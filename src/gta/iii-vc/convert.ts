import { PathpackError } from "../../base/errors.js";
import { floatToBits, formatFloatBits } from "../../base/float.js";
import { listSome, plural } from "../../base/wording.js";
import { readPathSections } from "./files/read-file.js";
import { encodePathSection } from "./files/write-file.js";
import { FILE_UNITS, type GroupNode, nullGroupNode, type PathGroup } from "./group.js";
import type { PlacedGroup } from "./world/graph.js";
import { buildGroupWorld, checkWorld, type GroupWorld } from "./world/world.js";

export interface ViceCityConversion {
  /** An .ipl of detached groups. */
  readonly bytes: Uint8Array;
  /** What Vice City builds from those bytes. */
  readonly world: GroupWorld;
  /** What did not carry over, a sentence each. */
  readonly losses: string[];
}

const LISTED_LINES = 5;

/** Each placement of a GTA III group becomes a detached group, in load order, so that the same externals meet. */
export function convertToViceCity(source: GroupWorld, name = "paths.ipl"): ViceCityConversion {
  checkWorld(source);
  if (source.game !== "iii")
    throw new PathpackError("unsupported", "only GTA III paths convert, and these are Vice City's");
  if (source.placed.length === 0) {
    const hint = "give the .ipl files with the .ide files, or gta3.dat";
    throw new PathpackError("refused", "no group is placed, so there is nothing to convert", { hint });
  }
  const bytes = encodePathSection(source.placed.map(detach), "vc");
  const file = readPathSections(bytes, { name, role: "ipl", maxLines: Number.POSITIVE_INFINITY });
  const world = buildGroupWorld([file], { maxPlacedGroups: source.placed.length });
  return { bytes, world, losses: [...laneLosses(source, world), ...fieldLosses(source)] };
}

function detach({ group, positions }: PlacedGroup): PathGroup {
  const nodes = group.nodes.map(({ type, next, cross, left, right }, slot): GroupNode => {
    if (type === "null") return nullGroupNode("vc");
    const { x, y, z } = positions[slot];
    const kept = { type, next, cross: usesCross(group, slot) ? cross : 0, left, right };
    return { ...nullGroupNode("vc"), ...kept, x: toFileUnits(x), y: toFileUnits(y), z: toFileUnits(z) };
  });
  return { kind: group.kind, modelId: -1, nodes };
}

function toFileUnits(coordinate: number): number {
  return Number(formatFloatBits(floatToBits(coordinate * FILE_UNITS)));
}

// Vice City would obey the marks that GTA III ignores.
function usesCross({ kind, nodes }: PathGroup, slot: number): boolean {
  return kind === "pedestrian" && nodes[slot].type === "internal" && nodes[nodes[slot].next]?.type === "internal";
}

/** Found by building both worlds, whose links are in the same order. */
function* laneLosses(source: GroupWorld, { vehicle }: GroupWorld): Generator<string> {
  const changed = vehicle.links.filter(({ lanesForward, lanesBackward }, index) => {
    const old = source.vehicle.links[index];
    return lanesForward !== old.lanesForward || lanesBackward !== old.lanesBackward;
  });
  const laneless = changed.filter((link) => link.lanesForward === 0 && link.lanesBackward === 0);
  const inherited = changed.filter((link) => link.lanesForward !== 0 || link.lanesBackward !== 0);
  for (const [links, effect] of [
    [laneless, "no join passes lanes on to them, which means 1 each way in GTA III and none in Vice City"],
    [inherited, "Vice City passes lanes on further from a join than GTA III"],
  ] as const) {
    if (links.length === 0) continue;
    const lines = [...new Set(links.map(({ from }) => vehicle.nodes[from].line))];
    const listed = listSome(lines, LISTED_LINES);
    yield `lane counts of ${plural(links.length, "link")}: ${effect} (output lines ${listed})`;
  }
}

function* fieldLosses({ files, placed }: GroupWorld): Generator<string> {
  const count = (test: (node: GroupNode, group: PathGroup, slot: number) => boolean): number =>
    placed.reduce(
      (sum, { group }) =>
        sum + group.nodes.filter((node, slot) => node.type !== "null" && test(node, group, slot)).length,
      0,
    );
  const widths = count(({ width }) => width !== 0);
  if (widths > 0) yield `the width of ${plural(widths, "node")}, which GTA III ignores: now 0`;
  const marks = count(({ cross }, group, slot) => cross !== 0 && !usesCross(group, slot));
  if (marks > 0) yield `${plural(marks, "crossing mark")} that GTA III ignores: now 0`;
  const used = new Set(placed.map(({ group }) => group));
  const unused = [...new Set(files)].flatMap(({ groups }) => groups).filter((group) => !used.has(group));
  if (unused.length > 0) yield `${plural(unused.length, "group")} that nothing places`;
  yield "model ids and names: the paths no longer move with their models";
}
