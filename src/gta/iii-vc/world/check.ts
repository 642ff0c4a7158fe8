// The rules about a world: its files, its limits, its joins, and each group by itself.

import { type SpellOption, spellOption } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { formatCount, plural, quote } from "../../../base/wording.js";
import type { PathSectionFile } from "../files/read-file.js";
import { finding, type GroupRule, type SourceLine } from "../findings.js";
import {
  GROUP_SIZE,
  type GraphName,
  type GroupGame,
  type GroupNode,
  groupKey,
  type PathGroup,
  tiedSlot,
} from "../group.js";
import { widthCap } from "./build-graph.js";
import { type GroupGraph, groupGraphComponents, type WorldPoint } from "./graph.js";
import { nearMissesOf } from "./join.js";
import { type GroupLimits, measureGroupLimits } from "./limits.js";
import { checkWorld, type GroupWorld, hasForeignPaths, isAttached, readingFindings } from "./world.js";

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
      yield finding(name === "lanes" ? "too-many-lanes" : "over-limit", where, message);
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
      yield finding("model-name", { file, line }, message);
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
    else yield finding("duplicate-group", where, `the same ${group.kind} group is already here, from ${at(first)}`);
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
  return { ...finding(rule, point, `${message} (at ${shown}${placed})`), position: [x, y, z] };
}

function at({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}

type Problem = [rule: GroupRule, message: string];

const MOST_LANES = 4;
const RANK = { internal: 0, external: 1, null: 2 };

/** The rules that the games assume of one group, and never enforce. */
function checkGroup(group: PathGroup, file: string, game: GroupGame, attached: boolean): Finding[] {
  const findings: Finding[] = [];
  const report = (line: number | undefined, problems: Iterable<Problem>): void => {
    for (const [rule, message] of problems) findings.push(finding(rule, { file, line }, message));
  };
  report(group.line, headerProblems(group, attached));
  group.nodes.forEach((node, slot) => {
    if (node.type === "null") return;
    report(node.line, linkProblems(group.nodes, slot));
    report(node.line, valueProblems(group, slot, game, attached));
    report(node.line, oddValues(group, node, game));
  });
  return findings;
}

function* headerProblems({ kind, modelId, nodes }: PathGroup, attached: boolean): Generator<Problem> {
  if (!attached) return;
  if (modelId < 0) yield ["bad-model", `an attached group needs a model id of 0 or more, not ${modelId}`];
  const internals = nodes.filter(({ type }) => type === "internal").length;
  const externals = nodes.filter(({ type }) => type === "external").length;
  if (kind !== "pedestrian" && internals > 1 && externals !== 2) {
    const shape = `${internals} internal nodes and ${plural(externals, "external")}`;
    yield ["group-shape", `${shape}; the game expects two externals here, but only logs it`];
  }
}

function* linkProblems(nodes: readonly GroupNode[], slot: number): Generator<Problem> {
  const { type, next } = nodes[slot];
  if (slot > 0 && RANK[nodes[slot - 1].type] > RANK[type]) {
    const order = "internal nodes come first, then externals, then nulls";
    yield ["slot-order", `slot ${slot} is ${type} and slot ${slot - 1} is ${nodes[slot - 1].type}; ${order}`];
  }
  if (next < -1 || next >= GROUP_SIZE) yield ["bad-next", `next is ${next}, not -1 or a slot from 0 to 11`];
  else if (nodes[next]?.type === "null") yield ["bad-next", `next names slot ${next}, which is a null node`];
  else if (type === "internal") {
    if (next === slot) yield ["self-link", `slot ${slot} is linked with itself`];
  } else if (nodes[next]?.type === "external") {
    yield ["bad-next", `an external's next must name an internal node, but slot ${next} is external`];
  } else if (tiedSlot(nodes, slot) < 0) {
    yield ["untied-external", `the external in slot ${slot} names no internal node, and none names it`];
  } else {
    const ties = nodes.filter((node, other) => node.type === "internal" && (node.next === slot || other === next));
    const used = `only the link with slot ${tiedSlot(nodes, slot)} is used`;
    if (ties.length > 1) yield ["external-links", `this external has ${ties.length} links; ${used}`];
  }
}

function* valueProblems(
  { kind, nodes }: PathGroup,
  slot: number,
  game: GroupGame,
  attached: boolean,
): Generator<Problem> {
  const { type, x, y, width, left, right } = nodes[slot];
  if (type === "external" && kind !== "pedestrian" && (left < 0 || right < 0 || left + right === 0)) {
    yield ["bad-lanes", `lanes are ${left}, ${right}; an external needs at least one, and no negative count`];
  }
  if (game === "vc") {
    const cap = widthCap(kind, attached);
    if (width > cap) yield ["width-capped", `the game cuts this width of ${width} to ${cap}`];
    return;
  }
  const twin = nodes.findIndex((node) => node.type !== "null" && node.x === x && node.y === y);
  if (twin < slot) yield ["same-position", `slots ${twin} and ${slot} have the same x and y`];
}

function* oddValues({ kind }: PathGroup, node: GroupNode, game: GroupGame): Generator<Problem> {
  const { type, speed = 0, flags = 0, spawnRate = 1, left, right, extra } = node;
  const odd = (message: string): Problem => ["odd-value", message];
  if (speed < 0 || speed > 2) yield odd(`speed is ${speed}; the game knows 0, 1 and 2`);
  // San Andreas has flags of its own.
  if ((flags < 0 || flags > 15) && extra === undefined)
    yield odd(`flags is ${flags}; the game knows 1, 2, 4 and 8, and their sums`);
  if (spawnRate < 0 || spawnRate > 1) yield odd(`the spawn rate is ${spawnRate}; it runs from 0 to 1`);
  // Vice City's externals have a limit, with a rule of its own.
  const hasLimit = game === "vc" && type === "external";
  if (kind !== "pedestrian" && !hasLimit && Math.max(left, right) > MOST_LANES) {
    yield odd(`lanes are ${left}, ${right}; stock Vice City never has more than ${MOST_LANES} each way`);
  }
}
