import type { Finding, Severity } from "../../../base/finding.js";
import { plural } from "../../../base/wording.js";
import { finding, type GroupRule } from "../findings.js";
import { GROUP_SIZE, type GroupGame, type GroupNode, type PathGroup, tiedSlot } from "../group.js";
import { widthCap } from "./build-graph.js";

type Problem = [severity: Severity, rule: GroupRule, message: string];

const MOST_LANES = 4;
const RANK = { internal: 0, external: 1, null: 2 };

/** The rules that the games assume of one group, and never enforce. */
export function checkGroup(group: PathGroup, file: string, game: GroupGame, attached: boolean): Finding[] {
  const findings: Finding[] = [];
  const report = (line: number | undefined, problems: Iterable<Problem>): void => {
    for (const [severity, rule, message] of problems) findings.push(finding(severity, rule, { file, line }, message));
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
  if (modelId < 0) yield ["error", "bad-model", `an attached group needs a model id of 0 or more, not ${modelId}`];
  const internals = nodes.filter(({ type }) => type === "internal").length;
  const externals = nodes.filter(({ type }) => type === "external").length;
  if (kind !== "pedestrian" && internals > 1 && externals !== 2) {
    const shape = `${internals} internal nodes and ${plural(externals, "external")}`;
    yield ["warning", "group-shape", `${shape}; the game expects two externals here, but only logs it`];
  }
}

function* linkProblems(nodes: readonly GroupNode[], slot: number): Generator<Problem> {
  const { type, next } = nodes[slot];
  if (slot > 0 && RANK[nodes[slot - 1].type] > RANK[type]) {
    const order = "internal nodes come first, then externals, then nulls";
    yield ["error", "slot-order", `slot ${slot} is ${type} and slot ${slot - 1} is ${nodes[slot - 1].type}; ${order}`];
  }
  if (next < -1 || next >= GROUP_SIZE) yield ["error", "bad-next", `next is ${next}, not -1 or a slot from 0 to 11`];
  else if (nodes[next]?.type === "null") yield ["error", "bad-next", `next names slot ${next}, which is a null node`];
  else if (type === "internal") {
    if (next === slot) yield ["warning", "self-link", `slot ${slot} is linked with itself`];
  } else if (nodes[next]?.type === "external") {
    yield ["error", "bad-next", `an external's next must name an internal node, but slot ${next} is external`];
  } else if (tiedSlot(nodes, slot) < 0) {
    yield ["error", "untied-external", `the external in slot ${slot} names no internal node, and none names it`];
  } else {
    const ties = nodes.filter((node, other) => node.type === "internal" && (node.next === slot || other === next));
    const used = `only the link with slot ${tiedSlot(nodes, slot)} is used`;
    if (ties.length > 1) yield ["warning", "external-links", `this external has ${ties.length} links; ${used}`];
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
    yield ["error", "bad-lanes", `lanes are ${left}, ${right}; an external needs at least one, and no negative count`];
  }
  if (game === "vc") {
    const cap = widthCap(kind, attached);
    if (width > cap) yield ["warning", "width-capped", `the game cuts this width of ${width} to ${cap}`];
    return;
  }
  const twin = nodes.findIndex((node) => node.type !== "null" && node.x === x && node.y === y);
  if (twin < slot) yield ["warning", "same-position", `slots ${twin} and ${slot} have the same x and y`];
}

function* oddValues({ kind }: PathGroup, node: GroupNode, game: GroupGame): Generator<Problem> {
  const { type, speed = 0, flags = 0, spawnRate = 1, left, right, extra } = node;
  const odd = (message: string): Problem => ["warning", "odd-value", message];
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
