// The edits of `patch` that name nodes, handed to the editor.

import { PathpackError } from "../../../base/errors.js";
import type { YndEditor } from "../../../gta/v/edit/editor.js";
import { GtaVNodeFlags, gtaVNodeKind } from "../../../gta/v/model/fields.js";
import { ISLAND_OFFSET, yndAreaAt } from "../../../gta/v/model/grid.js";
import type { YndNetwork } from "../../../gta/v/model/network.js";
import type { YndAddress, YndNode } from "../../../gta/v/model/square.js";
import { badValue } from "../../options.js";
import type { PatchRequest } from "./request.js";

const NEW_NODE = /^\s*new:?(\d+)\s*$/i;

/** Makes the edits that belong to this network. Gives the added nodes, by their place among all that were asked for. */
export function editNetwork(
  editor: YndEditor,
  network: YndNetwork,
  networks: readonly YndNetwork[],
  wanted: PatchRequest,
): Map<number, YndAddress> {
  const existing = (text: string, option: string): Located => locate(text, option, networks);
  /** A new node belongs where the road that it continues does, and is like the node that it starts from. */
  const anchors = wanted.add
    .map((_, index) => anchorOf(index, wanted.link))
    .map((text) => (text === undefined ? undefined : existing(text, "link")));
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
  const find = (text: string, option: string): YndAddress[] => {
    const count = NEW_NODE.exec(text)?.[1];
    if (count === undefined)
      return [existing(text, option)].filter((found) => found.network === network).map(({ address }) => address);
    if (!wanted.add[Number(count) - 1])
      throw badValue(option, text, `a node that --add-node makes, of ${wanted.add.length}`);
    return [added.get(Number(count) - 1) ?? []].flat();
  };
  const pairs = (chains: string[][], option: string): [YndAddress, YndAddress][] =>
    chains.flatMap((chain) => {
      const nodes = chain.flatMap((text) => find(text, option));
      if (nodes.length > 0 && nodes.length < chain.length)
        throw new PathpackError("usage", "no link may join Cayo Perico and the mainland");
      return nodes.slice(1).map((to, index): [YndAddress, YndAddress] => [nodes[index], to]);
    });
  const unique = (texts: string[], option: string): YndAddress[] => [
    ...new Map(
      texts.flatMap((text) => find(text, option)).map((address) => [network.nameOf(address), address]),
    ).values(),
  ];

  for (const { node, to } of wanted.move) for (const address of find(node, "move-node")) editor.moveNode(address, to);
  for (const [from, to] of pairs(wanted.unlink, "unlink")) editor.removeLink(from, to);
  for (const [from, to] of pairs(wanted.link, "link")) editor.addLink(from, to, wanted.linkFields);
  for (const address of unique(wanted.remove, "remove-node")) editor.removeNode(address);
  if (wanted.change)
    editor.changeNodes(editor.select(wanted.selection, wanted.nodes && unique(wanted.nodes, "node")), wanted.change);
  return added;
}

interface Located {
  network: YndNetwork;
  address: YndAddress;
}

/** A number from 1024 up is Cayo Perico's. So is a plain area, when that is the only network. */
function locate(text: string, option: string, networks: readonly YndNetwork[]): Located {
  const [number, id] = /^(\d{1,4}):(\d{1,5})$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (id === undefined || id > 0xffff) throw badValue(option, text, "AREA:ID, such as 489:12");
  const island = number >= ISLAND_OFFSET ? networks.find(({ isIsland }) => isIsland) : undefined;
  return island
    ? { network: island, address: { area: number - ISLAND_OFFSET, id } }
    : { network: networks[0], address: { area: number, id } };
}

/** The first existing node that the chains lead to from this new one. */
function anchorOf(index: number, chains: readonly string[][]): string | undefined {
  const countOf = (text: string): number => Number(NEW_NODE.exec(text)?.[1]);
  const reached = new Set([index + 1]);
  for (const count of reached) {
    for (const text of chains.filter((chain) => chain.some((own) => countOf(own) === count)).flat()) {
      if (!NEW_NODE.test(text)) return text;
      reached.add(countOf(text));
    }
  }
  return undefined;
}

/** Not its flags but Water, nor a type such as a traffic light, which belong to that one place. */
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
