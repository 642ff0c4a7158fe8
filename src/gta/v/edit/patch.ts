// Makes a whole list of edits, whose nodes are named as text, to the mainland and Cayo Perico.

import { PathpackError } from "../../../base/errors.js";
import { describeError, newErrorIn } from "../check/check.js";
import { type GtaVLink, GtaVNodeFlags, gtaVNodeKind } from "../model/fields.js";
import { type GtaVPosition, ISLAND_OFFSET, yndAreaAt } from "../model/grid.js";
import { matchNodes, nodeVersionOf, placeKeyOf } from "../model/match-nodes.js";
import type { YndNetwork } from "../model/network.js";
import type { YndAddress, YndNode, YndSquare } from "../model/square.js";
import type { RoadCut } from "../repair/repair.js";
import { sameContent } from "../ynd/to-ynd.js";
import { YndEditor } from "./editor.js";
import type { GtaVNodeChange, GtaVSelection } from "./selection.js";

/** `number` is the one in the name of the node's file. */
type ExistingNode = { number: number; id: number };
/** `added` counts the nodes that the same patch adds, from 0. */
export type NodeName = ExistingNode | { added: number };

/** Squares name a node by a `NodeName`, and a list by its index. */
export interface NodeEdits<Name> {
  repair: boolean;
  add: GtaVPosition[];
  move: { node: Name; to: GtaVPosition }[];
  /** Chains of nodes. */
  link: Name[][];
  unlink: Name[][];
  linkFields: Partial<GtaVLink>;
  remove: Name[];
  /** The nodes to change: those of `nodes`, if it is there, that `selection` lets pass. */
  nodes?: Name[];
  selection: GtaVSelection;
  /** Undefined if nothing is selected. */
  change?: GtaVNodeChange;
}

export interface NetworkPatch extends NodeEdits<NodeName> {
  /** Areas that have no file in the game, where a node may start one. */
  newSquares: number[];
  /** Whole squares that replace the networks' own, before the other edits. */
  imported: readonly YndSquare[];
}

export interface PatchedNetworks {
  changed: YndSquare[];
  /** A line for each change. */
  changes: string[];
  remarks: string[];
  cuts: RoadCut[];
}

export function patchNetworks(networks: readonly YndNetwork[], wanted: NetworkPatch): PatchedNetworks {
  const { imported, newSquares } = wanted;
  const changed = new Map(imported.map((square) => [square.number, square]));
  const changes = imported.map(({ number }) => `replaced square ${number}`);
  const [remarks, cuts]: [string[], RoadCut[]] = [[], []];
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
    for (const cut of editor.cuts) cuts.push(cut);
    for (const [index, address] of added) {
      const now = result.addressOf(address);
      if (now) remarks.push(`new:${index + 1} is node ${original.nameOf(now)}`);
    }
  }
  return { changed: [...changed.values()].sort((a, b) => a.number - b.number), changes, remarks, cuts };
}

// The edits of `patch` that name nodes, handed to the editor.

/** Makes the edits that belong to this network. Gives the added nodes, by their place among all that were asked for. */
function editNetwork(
  editor: YndEditor,
  network: YndNetwork,
  networks: readonly YndNetwork[],
  wanted: NetworkPatch,
): Map<number, YndAddress> {
  /** A new node belongs where the road that it continues does, and is like the node that it starts from. */
  const anchors = wanted.add
    .map((_, index) => anchorOf(index, wanted.link))
    .map((name) => name && locate(name, networks));
  const added = new Map<number, YndAddress>();
  for (const [index, position] of wanted.add.entries()) {
    const anchor = anchors[index];
    const home =
      anchor?.network ??
      networks.find((candidate) => candidate.square(yndAreaAt(position.x, position.y))) ??
      networks[0];
    if (home === network)
      added.set(index, editor.addNode({ ...position, ...likeNode(anchor && network.node(anchor.address)) }));
  }
  /** Empty if the node is in the other network. */
  const find = (name: NodeName): YndAddress[] => {
    if ("added" in name) return [added.get(name.added) ?? []].flat();
    const found = locate(name, networks);
    return found.network === network ? [found.address] : [];
  };
  const pairs = (chains: NodeName[][]): [YndAddress, YndAddress][] =>
    chains.flatMap((chain) => {
      const nodes = chain.flatMap(find);
      if (nodes.length > 0 && nodes.length < chain.length)
        throw new PathpackError("usage", "no link may join Cayo Perico and the mainland");
      return nodes.slice(1).map((to, index): [YndAddress, YndAddress] => [nodes[index], to]);
    });
  const unique = (names: NodeName[]): YndAddress[] => [
    ...new Map(names.flatMap(find).map((address) => [network.nameOf(address), address])).values(),
  ];

  for (const { node, to } of wanted.move) for (const address of find(node)) editor.moveNode(address, to);
  for (const [from, to] of pairs(wanted.unlink)) editor.removeLink(from, to);
  for (const [from, to] of pairs(wanted.link)) editor.addLink(from, to, wanted.linkFields);
  for (const address of unique(wanted.remove)) editor.removeNode(address);
  if (wanted.change)
    editor.changeNodes(editor.select(wanted.selection, wanted.nodes && unique(wanted.nodes)), wanted.change);
  return added;
}

interface Located {
  network: YndNetwork;
  address: YndAddress;
}

/** A number from 1024 up is Cayo Perico's. So is a plain area, when that is the only network. */
function locate({ number, id }: ExistingNode, networks: readonly YndNetwork[]): Located {
  const island = number >= ISLAND_OFFSET ? networks.find(({ isIsland }) => isIsland) : undefined;
  return island
    ? { network: island, address: { area: number - ISLAND_OFFSET, id } }
    : { network: networks[0], address: { area: number, id } };
}

/** The first existing node that the chains lead to from this new one. */
function anchorOf(index: number, chains: readonly NodeName[][]): ExistingNode | undefined {
  const reached = new Set([index]);
  for (const added of reached) {
    for (const name of chains.filter((chain) => chain.some((own) => "added" in own && own.added === added)).flat()) {
      if (!("added" in name)) return name;
      reached.add(name.added);
    }
  }
  return undefined;
}

/** What a new node takes from its neighbour. A traffic light, or any flag but Water, belongs to that one place. */
function likeNode(node: YndNode | undefined): Partial<YndNode> {
  if (!node) return {};
  const { speed, density, street, group, special, flags } = node;
  return {
    speed,
    density,
    street,
    group,
    special: gtaVNodeKind(node) === "pedestrian" ? special : 0,
    flags: flags & GtaVNodeFlags.Water,
  };
}

/** The squares of an export that differ from the input's. */
export function editedSquares(
  exported: readonly YndSquare[],
  networks: readonly YndNetwork[],
  path: string,
): YndSquare[] {
  return exported.filter(({ number, area, isIsland, content }) => {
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
function movedNodes(network: YndNetwork, square: YndSquare): YndAddress[] {
  const before = network.square(square.area) ?? square;
  const earlier = new Map(
    [...matchNodes(nodeVersionOf(before), nodeVersionOf(square))].map(([old, now]) => [now, old]),
  );
  return square.content.nodes.flatMap((node, id) => {
    const old = earlier.get(node) ?? before.content.nodes[id];
    return old && placeKeyOf(old) !== placeKeyOf(node) ? [{ area: square.area, id }] : [];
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
  const fresh = newErrorIn(before, after);
  if (!fresh) return;
  const reason = `the edited squares would bring a new error, ${describeError(fresh)}`;
  throw new PathpackError("refused", reason, {
    advice: (spell) => `${spell({ option: "removeNode" })} keeps ids in step; encode writes an export as it stands`,
  });
}
