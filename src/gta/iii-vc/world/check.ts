import { type SpellOption, spellOption } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { formatCount, plural, quote } from "../../../base/wording.js";
import type { PathSectionFile } from "../files/read-file.js";
import { finding, type GroupRule, type SourceLine } from "../findings.js";
import { type GraphName, groupKey } from "../group.js";
import { checkGroup } from "./check-group.js";
import { type GroupGraph, groupGraphComponents, type WorldPoint } from "./graph.js";
import { type GroupLimits, measureGroupLimits } from "./limits.js";
import { nearMissesOf } from "./near-miss.js";
import { isAttached } from "./place.js";
import { checkWorld, type GroupWorld, hasForeignPaths, readingFindings } from "./world.js";

const HEIGHT_GAP = 2;

/** Everything about the files, their groups, the limits and the graphs. */
export function checkGroupWorld(world: GroupWorld, raised: Partial<GroupLimits> = {}): Finding[] {
  checkWorld(world);
  return worldFindings(world, raised, spellOption);
}

export function worldFindings(world: GroupWorld, raised: Partial<GroupLimits>, spell: SpellOption): Finding[] {
  const { game } = world;
  const files = [...new Set(world.files)];
  const reading = files.flatMap((file) => readingFindings(file, game));
  // A group that could not be read leaves a hole, and the open ends around it are not faults of their own.
  const graphs: GraphName[] = reading.some(({ severity }) => severity === "error") ? [] : ["vehicle", "pedestrian"];
  return [
    ...reading,
    ...world.findings,
    ...files.flatMap((file) =>
      (hasForeignPaths(file, game) ? [] : file.groups).flatMap((group) =>
        checkGroup(group, file.name, game, game === "iii" || isAttached(game, file, group)),
      ),
    ),
    ...repeatedGroups(world),
    ...misnamedModels(files),
    ...limitFindings(world, raised, spell),
    ...graphs.flatMap((name) => [...joinFindings(world[name], name), ...islands(world[name])]),
  ];
}

export function* limitFindings(
  world: GroupWorld,
  raised: Partial<GroupLimits>,
  spell: SpellOption,
): Generator<Finding> {
  for (const { name, counts, limit, used, excess } of measureGroupLimits(world, raised)) {
    for (const { where, value } of excess) {
      const need =
        name === "model-ids" ? `model id ${value - 1} is not below` : `${formatCount(value)} ${counts} exceed`;
      const message = `${need} the game's limit of ${formatCount(limit)}; with a limit adjuster, give ${spell({ option: name, limit: name, value: used })}`;
      // Stock Vice City has four lanes on water, so the game lives with it.
      yield name === "lanes"
        ? finding("warning", "too-many-lanes", where, message)
        : finding("error", "over-limit", where, message);
    }
  }
}

/** The games go by the id alone, so a wrong name is the only sign of a wrong id. */
function* misnamedModels(files: readonly PathSectionFile[]): Generator<Finding> {
  const names = new Map(files.flatMap(({ models }) => [...models]));
  for (const { name: file, groups } of files) {
    for (const { modelId, modelName, line } of groups) {
      const name = names.get(modelId);
      if (!name || !modelName || name.toLowerCase() === modelName.toLowerCase()) continue;
      const message = `model ${modelId} is ${quote(name)}, not ${quote(modelName)}; the game goes by the id`;
      yield finding("warning", "model-name", { file, line }, message);
    }
  }
}

function* repeatedGroups({ placed }: GroupWorld): Generator<Finding> {
  const seen = new Map<string, SourceLine>();
  for (const { group, file, placement, positions } of placed) {
    if (group.nodes[0].type === "null") continue;
    const where = placement ?? { file, line: group.line };
    const key = placement ? `${group.kind} ${group.modelId} ${JSON.stringify(positions)}` : groupKey(group);
    const first = seen.get(key);
    if (!first) seen.set(key, where);
    else
      yield finding(
        "warning",
        "duplicate-group",
        where,
        `the same ${group.kind} group is already here, from ${at(first)}`,
      );
  }
}

function* joinFindings(graph: GroupGraph, name: GraphName): Generator<Finding> {
  const { nodes, links, openExternals } = graph;
  const misses = nearMissesOf(graph);
  for (const external of openExternals) {
    const miss = misses.get(external);
    const near = miss ? `; it misses ${at(miss.other)} by ${miss.distance.toFixed(1)} units` : "";
    yield warn("open-external", external, `this ${name} external meets no other, so the path ends before it${near}`);
  }
  for (const { from, to, join, lanesForward, lanesBackward } of links) {
    if (!join) {
      const message = `the link with line ${nodes[to].line} gets no lanes, since none reach it from a join`;
      if (lanesForward === 0 && lanesBackward === 0) yield warn("laneless-link", nodes[from], message);
      continue;
    }
    const { earlier, later } = join;
    if (name === "vehicle" && (earlier.left !== later.right || earlier.right !== later.left)) {
      const theirs = `${earlier.left}, ${earlier.right} at ${at(earlier)}`;
      const used = `the game takes ${lanesForward} in and ${lanesBackward} out here`;
      yield warn("lane-mismatch", later, `lanes ${later.left}, ${later.right} do not mirror ${theirs}; ${used}`);
    }
    const gap = Math.abs(earlier.position.z - later.position.z);
    if (gap > HEIGHT_GAP)
      yield warn("height-gap", later, `joined with ${at(earlier)}, ${gap.toFixed(1)} units apart in height`);
    if (nodes[from].kind !== nodes[to].kind)
      yield warn("mixed-join", later, `road and water join here, with ${at(earlier)}`);
  }
}

function* islands(graph: GroupGraph): Generator<Finding> {
  const mainlands = new Set<string>();
  for (const members of groupGraphComponents(graph)) {
    const first = graph.nodes[members[0]];
    const message = `an island of ${plural(members.length, "node")} is cut off from the largest ${first.kind} network`;
    if (mainlands.has(first.kind)) yield warn("island", first, message);
    mainlands.add(first.kind);
  }
  for (const node of graph.removedNodes) yield warn("island", node, "this node has no link, so the game removes it");
}

function warn(rule: GroupRule, point: WorldPoint, message: string): Finding {
  const { x, y, z } = point.position;
  const shown = [x, y, z].map((value) => value.toFixed(1)).join(", ");
  const placed = point.placement ? `, placed by ${at(point.placement)}` : "";
  return { ...finding("warning", rule, point, `${message} (at ${shown}${placed})`), position: [x, y, z] };
}

function at({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}
