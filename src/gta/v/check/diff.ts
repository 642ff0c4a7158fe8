// Compares two networks, in either form.

import { plural, toHex } from "../../../base/wording.js";
import { matchBy } from "../../match.js";
import {
  type GtaVLink,
  type GtaVNode,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVNodeKind,
  TEXT_NODE_FLAGS,
} from "../model/fields.js";
import { type GtaVPosition, quantisePosition } from "../model/grid.js";
import { sameAddress, YndNetwork } from "../model/network.js";
import { checkPathList, type GtaVPathList, isDangling } from "../model/path-list.js";
import { describeHeightMap, heightMapsOf, type YndNode, type YndSquare } from "../model/square.js";

export type GtaVDifference = {
  change: "added" | "removed" | "changed" | "renumbered";
  message: string;
  /** As the first network names it, unless only the second has it. */
  node?: string;
  square?: number;
};

type Matches = Map<ComparableNode, ComparableNode>;

/**
 * Nodes are matched by position, so a removed node is one difference, and not one for each id that it shifts.
 * A list and a network are compared on the fields that both have.
 */
export function* diffGtaVPaths(a: YndNetwork | GtaVPathList, b: YndNetwork | GtaVPathList): Generator<GtaVDifference> {
  for (const [name, paths] of Object.entries({ a, b })) if (!(paths instanceof YndNetwork)) checkPathList(paths, name);
  const mixed = a instanceof YndNetwork !== b instanceof YndNetwork;
  if (a instanceof YndNetwork && b instanceof YndNetwork) yield* diffSquares(a, b);
  if (!(a instanceof YndNetwork || b instanceof YndNetwork)) {
    for (const text of changedFields(listFields(a), listFields(b))) yield { change: "changed", message: text };
  }
  const [before, after] = [a, b].map((side) =>
    side instanceof YndNetwork ? ofNetwork(side, mixed) : ofList(side, mixed),
  );
  const matches: Matches = new Map();
  matchBy(after, before, ({ kind, position }) => kind + position, matches);
  matchBy(after, before, ({ kind, name }) => kind + name, matches);

  const renumbered = new Map<string, number>();
  for (const node of before) {
    const twin = matches.get(node);
    const say = (change: GtaVDifference["change"], text: string): GtaVDifference => ({
      change,
      node: node.name,
      message: `node ${node.name}: ${text}`,
    });
    if (!twin) {
      yield say("removed", `removed, at ${node.position}`);
      continue;
    }
    if (node.position !== twin.position) yield say("changed", `moved from ${node.position} to ${twin.position}`);
    for (const text of changedFields(node.fields, twin.fields)) yield say("changed", text);
    for (const [change, text] of diffLinks(node.links, twin.links, matches)) yield say(change, text);
    const where = a instanceof YndNetwork ? `square ${node.name.split(":")[0]}: ` : "";
    if (!mixed && node.name !== twin.name) renumbered.set(where, (renumbered.get(where) ?? 0) + 1);
  }
  const matched = new Set(matches.values());
  for (const { name, position } of after.filter((node) => !matched.has(node))) {
    yield { change: "added", node: name, message: `node ${name}: added, at ${position}` };
  }
  for (const [where, count] of renumbered)
    yield { change: "renumbered", message: `${where}${plural(count, "node")} renumbered` };
}

function* diffLinks(
  before: ComparableLink[],
  after: ComparableLink[],
  matches: Matches,
): Generator<[GtaVDifference["change"], string]> {
  const name = ({ target }: ComparableLink): string => `link to ${typeof target === "string" ? target : target.name}`;
  const left = [...after];
  const take = (link: ComparableLink, exactly: boolean): ComparableLink | undefined => {
    const wanted = typeof link.target === "string" ? link.target : matches.get(link.target);
    const isTwin = ({ target, fields }: ComparableLink): boolean =>
      // Where one side lacks the target's square, only its address can be compared.
      (target === wanted || (typeof target !== typeof link.target && name({ target, fields }) === name(link))) &&
      (!exactly || changedFields(link.fields, fields).length === 0);
    const index = left.findIndex(isTwin);
    return index < 0 ? undefined : left.splice(index, 1)[0];
  };
  for (const link of before.filter((candidate) => !take(candidate, true))) {
    const twin = take(link, false);
    if (twin) yield ["changed", `${name(link)}: ${changedFields(link.fields, twin.fields).join(", ")}`];
    else yield ["removed", `${name(link)} removed`];
  }
  for (const link of left) yield ["added", `${name(link)} added`];
}

function* diffSquares(a: YndNetwork, b: YndNetwork): Generator<GtaVDifference> {
  for (const area of new Set([...a.squares, ...b.squares].map((square) => square.area))) {
    const [before, after, square] = [a.square(area), b.square(area), a.numberOf(area)];
    const change = !before ? "added" : !after ? "removed" : "changed";
    const texts = before && after ? changedFields(squareFields(before), squareFields(after)) : [change];
    if (texts.length > 0) yield { change, square, message: `square ${square}: ${texts.join(", ")}` };
  }
}

// Not the runtime tag, which says only what wrote the file.
function squareFields({ content: { vehicleNodes, pedestrianNodes, junctions, references } }: YndSquare): Fields {
  return { vehicleNodes, pedestrianNodes, junctions: junctions.length, references: references.length };
}

function listFields(list: GtaVPathList): Fields {
  const sections = (list.otherSections ?? []).filter(({ lines }) => lines.length > 0);
  return {
    "dangling links": list.links.filter((link) => isDangling(list, link)).length,
    ...Object.fromEntries(sections.map(({ name, lines }) => [`section ${name}`, lines.join(" / ")])),
  };
}

function changedFields(before: Fields, after: Fields): string[] {
  const texts: string[] = [];
  const describe = (key: string): number => texts.push(`${key} ${before[key] ?? "none"} -> ${after[key] ?? "none"}`);
  for (const key in before) if (before[key] !== after[key]) describe(key);
  for (const key in after) if (!(key in before) && after[key] !== undefined) describe(key);
  return texts;
}

// Either form of a network, reduced to what a comparison looks at.

export type Fields = Record<string, string | number | undefined>;

export interface ComparableLink {
  /** A node, or the name of one that is not there. */
  target: ComparableNode | string;
  fields: Fields;
}

export interface ComparableNode {
  name: string;
  kind: string;
  position: string;
  fields: Fields;
  links: ComparableLink[];
}

/** `sharedOnly` leaves out what only one of the two forms can hold. */
function ofNetwork(network: YndNetwork, sharedOnly: boolean): ComparableNode[] {
  const nodes = new Map<YndNode | undefined, ComparableNode>();
  const heightMaps = new Map(network.squares.map((square) => [square, heightMapsOf(square.content)]));
  network.forEachNode((node, address, square) => {
    const entry = comparable(network.nameOf(address), node, node, sharedOnly);
    nodes.set(node, entry);
    if (sharedOnly) return;
    const { group, heuristic, deadEnd, reserved } = node;
    Object.assign(entry.fields, {
      group,
      heuristic,
      deadEnd,
      reserved: reserved && toHex(reserved),
      "stated address": sameAddress(node, address) ? undefined : `${node.area}:${node.id}`,
      "height map": heightMaps.get(square)?.get(address.id)?.map(describeHeightMap)[0],
    });
  });
  for (const [node, entry] of nodes) {
    for (const link of node?.links ?? []) {
      const { length, tilt, tiltFalloff, deadEnd } = link;
      const fields = Object.assign(linkFields(link), sharedOnly ? {} : { length, tilt, tiltFalloff, deadEnd });
      entry.links.push({ target: nodes.get(network.node(link)) ?? network.nameOf(link), fields });
    }
  }
  return [...nodes.values()];
}

function ofList(list: GtaVPathList, sharedOnly: boolean): ComparableNode[] {
  const nodes = list.nodes.map((node, index) => {
    const entry = comparable(`${index}`, node, sharedOnly ? quantisePosition(node) : node, sharedOnly);
    const { unused2, unused10, densityFraction } = node;
    if (!sharedOnly) Object.assign(entry.fields, { unused2, unused10, densityFraction });
    return entry;
  });
  for (const link of list.links) {
    const { source, target, lanesForward, lanesBack } = link;
    const reverse = { ...link, lanesForward: lanesBack, lanesBack: lanesForward };
    nodes[source]?.links.push({ target: nodes[target] ?? `${target}`, fields: linkFields(link) });
    nodes[target]?.links.push({ target: nodes[source] ?? `${source}`, fields: linkFields(reverse) });
  }
  return nodes;
}

function comparable(name: string, node: GtaVNode, { x, y, z }: GtaVPosition, sharedOnly: boolean): ComparableNode {
  const { speed, special, density, street } = node;
  const flags = gtaVNodeFlagSet.names(sharedOnly ? node.flags & TEXT_NODE_FLAGS : node.flags).join("|") || undefined;
  const fields = { flags, speed, special, density, street };
  return { name, kind: gtaVNodeKind(node), position: `(${x}, ${y}, ${z})`, fields, links: [] };
}

function linkFields({ lanesForward, lanesBack, width, flags }: GtaVLink): Fields {
  return { lanesForward, lanesBack, width, flags: flags === 0 ? undefined : gtaVLinkFlagSet.names(flags).join("|") };
}
