// A network while it is being edited, and how it becomes squares again.

import { checkMembers } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { gtaVNodeKind } from "../model/fields.js";
import { MAX_INDEX, refuseExcess } from "../model/limits.js";
import { sameAddress, type YndNetwork } from "../model/network.js";
import {
  heightMapsOf,
  type YndAddress,
  type YndContent,
  type YndHeightMap,
  type YndLink,
  type YndNode,
  YndSquare,
} from "../model/square.js";
import { sameContent } from "../ynd/to-ynd.js";

/** Above any stored id, so that no dangling link can reach a new node. */
const FIRST_NEW_ID = MAX_INDEX + 1;

/** A node during an edit. It keeps its first address, and links keep theirs, until the edit is finished. */
export interface DraftNode {
  readonly address: YndAddress;
  readonly node: YndNode;
  /** The square that it will be in; undefined once it is removed. */
  destination: number | undefined;
  /** In place of those that it has. */
  heightMaps?: readonly YndHeightMap[];
}

/** A copy of a network's nodes, made a square at a time as they are needed. */
export class NetworkDraft {
  readonly added: DraftNode[] = [];
  /** Areas whose counts, order and height maps are to be made anew, even if they keep their nodes. */
  readonly rebuilt = new Set<number>();
  private readonly numbered = new Set<number>();
  private readonly copies = new Map<number, DraftNode[]>();

  constructor(readonly network: YndNetwork) {}

  isCopied(area: number): boolean {
    return this.copies.has(area);
  }

  nodesOf(area: number): DraftNode[] {
    const known = this.copies.get(area);
    if (known) return known;
    const copy = (this.network.square(area)?.content.nodes ?? []).map((node, id) => ({
      address: { area, id },
      node: { ...node, links: node.links.map((link) => ({ ...link })) },
      destination: area,
    }));
    this.copies.set(area, copy);
    return copy;
  }

  /** The address that it gets serves only within this edit. */
  add(area: number, make: (address: YndAddress) => YndNode): DraftNode {
    const address = { area, id: FIRST_NEW_ID + this.added.length };
    const entry = { address, node: make(address), destination: area };
    this.added.push(entry);
    return entry;
  }

  /** `AREA:ID`, or `new:N` for the Nth added node. */
  nameOf(address: YndAddress): string {
    return address.id < FIRST_NEW_ID ? this.network.nameOf(address) : `new:${address.id - FIRST_NEW_ID + 1}`;
  }

  /** Removed nodes too. */
  all(): DraftNode[] {
    return [...this.network.squares.flatMap(({ area }) => this.nodesOf(area)), ...this.added];
  }

  /** The nodes that an edit may have touched. */
  touched(): DraftNode[] {
    return [...[...this.copies.values()].flat(), ...this.added];
  }

  /** Also a removed node. */
  find({ area, id }: YndAddress): DraftNode | undefined {
    return id >= FIRST_NEW_ID ? this.added[id - FIRST_NEW_ID] : this.nodesOf(area)[id];
  }

  /** Whether the first has a record that names the second. */
  isLinked(from: YndAddress, to: YndAddress): boolean {
    return this.find(from)?.node.links.some((link) => sameAddress(link, to)) ?? false;
  }

  /** Ids that are not the nodes' places leave it open which node a link means, so an edit could destroy good links. */
  refuseIfMisnumbered(area: number): void {
    if (this.numbered.has(area)) return;
    const square = this.network.square(area);
    const id = square?.content.nodes.findIndex((node, id) => !sameAddress(node, { area, id })) ?? -1;
    if (!square || id < 0) {
      this.numbered.add(area);
      return;
    }
    const node = square.content.nodes[id];
    const reason = `node ${id} of area ${area} calls itself ${node.area}:${node.id}, so it is unclear where links lead`;
    throw new PathpackError("refused", reason, {
      file: square.origin.file ?? square.fileName,
      advice: (spell) =>
        `give the file its own name back; if a node was deleted by hand, put it back and use ${spell({ option: "removeNode" })}`,
    });
  }

  get(address: YndAddress): DraftNode {
    checkMembers(address, { area: "count", id: "count" }, "an address, as { area, id }", "address");
    const found = this.find(address);
    if (found?.destination !== undefined) return found;
    const count = this.network.square(address.area)?.content.nodes.length;
    const has = count === undefined ? "was not given" : `has ${plural(count, "node")}, counted from 0`;
    const hint = found ? "it has been removed" : `nodes${this.network.numberOf(address.area)}.ynd ${has}`;
    throw new PathpackError("not-found", `there is no node ${this.nameOf(address)}`, { hint });
  }
}

// Turns a draft into squares: gives nodes their ids, and rewrites all that refers to them.

export interface YndEditResult {
  network: YndNetwork;
  /** The squares to write. Every other square is the same object as before. */
  changed: YndSquare[];
  /** Where a node is now, by the address that it had during the edit; undefined if it was removed. */
  addressOf(before: YndAddress): YndAddress | undefined;
}

const isVehicle = ({ node }: DraftNode): boolean => gtaVNodeKind(node) === "vehicle";
const isAtHome = ({ address, destination }: DraftNode): boolean =>
  destination === address.area && address.id < FIRST_NEW_ID;

export function renumber(draft: NetworkDraft): YndEditResult {
  const { network } = draft;
  const rosters = newRosters(draft);
  const placed = new Map<DraftNode | undefined, YndAddress>();
  for (const [area, roster] of rosters) for (const [id, entry] of roster.entries()) placed.set(entry, { area, id });
  for (const area of rosters.keys()) draft.refuseIfMisnumbered(area);
  refuseUnreachableLinks(draft, rosters);

  const addressOf = ({ area, id }: YndAddress): YndAddress | undefined => {
    if (!rosters.has(area) && id < FIRST_NEW_ID) return { area, id };
    const entry = draft.find({ area, id });
    return entry ? placed.get(entry) : { area, id };
  };
  const relink = (link: YndLink): YndLink[] => {
    if (link.id < (rosters.get(link.area)?.length ?? 0) && !draft.find(link)) {
      const reason = `a dangling link to ${network.nameOf(link)} would lead to the node that now gets that id`;
      throw new PathpackError("refused", reason, { hint: "repair the links first" });
    }
    const target = addressOf(link);
    return target ? [{ ...link, ...target }] : [];
  };

  const changed: YndSquare[] = [];
  for (const area of new Set([...network.squares.map((square) => square.area), ...rosters.keys()])) {
    const before = network.square(area);
    const roster = rosters.get(area);
    const linksToRoster = (): boolean | undefined =>
      before?.content.nodes.some(({ links }) => links.some((link) => rosters.has(link.area)));
    if (!roster && !draft.isCopied(area) && !linksToRoster()) continue;
    const members = roster ?? draft.nodesOf(area);
    const content: YndContent = {
      ...(before?.content ?? { tag: 0, vehicleNodes: 0, pedestrianNodes: 0, junctions: [], references: [] }),
      ...(roster && { ...countsOf(roster), ...junctionsOf(network, area, roster) }),
      nodes: members.map(({ node }, id) => ({
        ...node,
        ...(roster && { area, id }),
        links: node.links.flatMap(relink),
      })),
    };
    const square = new YndSquare(network.numberOf(area), content, { file: before?.origin.file });
    if (before && sameContent(before.content, content)) continue;
    refuseExcess(content, square.origin.file ?? square.fileName);
    changed.push(square);
  }
  return { network: network.with(changed), changed, addressOf };
}

/** The nodes, in order, of each square that gains or loses one, or where one changes its kind. */
function newRosters(draft: NetworkDraft): Map<number, DraftNode[]> {
  const changesKind = ({ address, node }: DraftNode): boolean =>
    gtaVNodeKind(draft.network.node(address) ?? node) !== gtaVNodeKind(node);
  const movers = draft.touched().filter((entry) => !isAtHome(entry) || changesKind(entry));
  const rosters = new Map<number, DraftNode[]>();
  const touched = movers.flatMap(({ address, destination }) => [
    ...(address.id < FIRST_NEW_ID ? [address.area] : []),
    ...(destination === undefined ? [] : [destination]),
  ]);
  for (const area of new Set([...touched, ...draft.rebuilt])) {
    const arrivals = movers.filter((entry) => entry.destination === area && !isAtHome(entry));
    const members = [...draft.nodesOf(area).filter(isAtHome), ...arrivals];
    rosters.set(area, [...members.filter(isVehicle), ...members.filter((entry) => !isVehicle(entry))]);
  }
  return rosters;
}

/** A square that was not given holds ids of ours, and cannot be rewritten. */
function refuseUnreachableLinks(draft: NetworkDraft, rosters: Map<number, DraftNode[]>): void {
  const { network } = draft;
  const missing = new Set<number>();
  for (const [area, roster] of rosters) {
    const nodes = draft.nodesOf(area);
    const displaced = nodes.filter(
      ({ address }) => !roster[address.id] || !sameAddress(roster[address.id].address, address),
    );
    // Once ids shift, any linked square is needed: it may hold a one-sided record that cannot be seen from here.
    for (const { address } of displaced.some(isAtHome) ? nodes : displaced) {
      for (const link of network.node(address)?.links ?? []) if (network.lacks(link.area)) missing.add(link.area);
    }
  }
  if (missing.size === 0) return;
  const names = [...missing].sort((a, b) => a - b).map((area) => `nodes${network.numberOf(area)}.ynd`);
  const reason = `the edit changes node ids, and ${plural(names.length, "linked square was", "linked squares were")} not given: ${names.join(", ")}`;
  throw new PathpackError("refused", reason, {
    hint: "give the whole map as the first input, so that their links can be rewritten",
  });
}

function countsOf(roster: DraftNode[]): Pick<YndContent, "vehicleNodes" | "pedestrianNodes"> {
  const vehicleNodes = roster.filter(isVehicle).length;
  return { vehicleNodes, pedestrianNodes: roster.length - vehicleNodes };
}

/** A height map follows its node, into another square or out of the network. One that no reference names stays. */
function junctionsOf(
  network: YndNetwork,
  area: number,
  roster: DraftNode[],
): Pick<YndContent, "junctions" | "references"> {
  const result: Pick<YndContent, "junctions" | "references"> = { junctions: [], references: [] };
  const stored = new Map<number, Map<number, YndHeightMap[]> | undefined>();
  for (const [id, { address, heightMaps }] of roster.entries()) {
    const content = network.square(address.area)?.content;
    if (!stored.has(address.area)) stored.set(address.area, content && heightMapsOf(content));
    for (const { junction, unknown } of heightMaps ?? stored.get(address.area)?.get(address.id) ?? []) {
      result.references.push({ area, id, junction: result.junctions.length, unknown });
      result.junctions.push(junction);
    }
  }
  const { nodes = [], junctions = [], references = [] } = network.square(area)?.content ?? {};
  const named = new Set(references.filter(({ id }) => nodes[id]).map(({ junction }) => junction));
  return { ...result, junctions: [...result.junctions, ...junctions.filter((_, index) => !named.has(index))] };
}
