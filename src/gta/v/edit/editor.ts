import { checkArgument, checkMembers, checkOptions, listOf } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { type GtaVLink, type GtaVNode, gtaVNodeKind } from "../model/fields.js";
import { describePosition, type GtaVPosition, type GtaVRegion, quantisePosition, yndAreaAt } from "../model/grid.js";
import { nodeExcess } from "../model/limits.js";
import { sameAddress, YndNetwork } from "../model/network.js";
import { connect, linkLength, type NewGtaVNode, newNode, updateJunction, type YndAddress } from "../model/square.js";
import { LinkRepair, type RoadCut, repairSquares } from "../repair/repair.js";
import { NetworkDraft, renumber, type YndEditResult } from "./draft.js";
import { changedNode, checkNodeChange, type GtaVNodeChange, type GtaVSelection, selector } from "./selection.js";

export interface YndEditOptions {
  /** Areas that have no file in the game, where a node may start one. Otherwise a new file would hide the real one. */
  newSquares?: readonly number[];
}

/**
 * Collects edits, and leaves the network as it is. Every address means what it did at the start, however many nodes
 * have gone since; `finish` gives out the new ids.
 * @example
 * const editor = new YndEditor(mainland);
 * editor.addLink({ area: 528, id: 2 }, editor.addNode({ x: 220, y: 90, z: 24 }));
 * const { changed } = editor.finish(); // the squares to write
 */
export class YndEditor {
  /** One line for each change. */
  readonly changes: string[] = [];
  /** One line for each road that a repair cut, and for each fault that it had to leave. */
  readonly warnings: string[] = [];
  /** The roads that a repair cut, with their places. */
  readonly cuts: RoadCut[] = [];
  private readonly draft: NetworkDraft;

  constructor(
    private readonly network: YndNetwork,
    private readonly options: YndEditOptions = {},
  ) {
    checkArgument(network, YndNetwork, "network");
    checkOptions(options, { newSquares: "array" });
    this.draft = new NetworkDraft(network);
  }

  /** The address that it gives serves only within this edit. */
  addNode(fields: NewGtaVNode): YndAddress {
    checkPosition(fields);
    checkFields(fields, NODE_KEYS);
    const area = this.areaFor(fields);
    refuseIfUnfit(newNode({ area, id: 0 }, fields));
    const { address, node } = this.draft.add(area, (address) => newNode(address, fields));
    this.changes.push(`added a node at ${describePosition(node)}`);
    return address;
  }

  /** With its height map, and its links at both ends. */
  removeNode(address: YndAddress): void {
    const entry = this.draft.get(address);
    entry.destination = undefined;
    this.changes.push(
      `removed node ${this.name(address)} at ${describePosition(entry.node)}, which had ${plural(entry.node.links.length, "link")}`,
    );
  }

  /** Also into another square. Its links get new lengths; a height map stays where the ground is. */
  moveNode(address: YndAddress, position: GtaVPosition): void {
    const entry = this.draft.get(address);
    const { node } = entry;
    checkPosition(position);
    const stored = quantisePosition(position);
    refuseIfUnfit({ ...node, ...stored });
    // A node on its square's upper edge belongs there, though the position alone says otherwise.
    const isLevelMove = position.x === node.x && position.y === node.y;
    if (!isLevelMove) entry.destination = this.areaFor(position);
    Object.assign(node, stored);
    this.measureLinks(address);
    this.changes.push(`moved node ${this.name(address)} to ${describePosition(node)}`);
  }

  /** Gives a node's links the length that they have now, at both ends. */
  measureLinks(address: YndAddress): void {
    const { node } = this.draft.get(address);
    for (const link of node.links) {
      const target = this.draft.find(link)?.node;
      if (!target) continue;
      for (const record of [link, ...target.links.filter((back) => sameAddress(back, address))]) {
        record.length = linkLength(node, target);
      }
    }
  }

  updateNode(address: YndAddress, fields: Partial<Omit<GtaVNode, keyof GtaVPosition>>): void {
    checkFields(fields, NODE_KEYS);
    this.assign(address, fields);
    this.changes.push(`updated node ${this.name(address)}`);
  }

  /** One lane each way, unless `fields` says otherwise. Like `removeLink`, it keeps the Junction flag of both ends up to date. */
  addLink(from: YndAddress, to: YndAddress, fields: Partial<GtaVLink> = {}): void {
    checkFields(fields, LINK_KEYS);
    const [source, target] = [from, to].map((address) => this.draft.get(address));
    if (gtaVNodeKind(source.node) !== gtaVNodeKind(target.node)) throw mixedLink();
    if (source === target) throw new PathpackError("refused", "a node cannot be linked to itself");
    if (this.draft.isLinked(from, to) || this.draft.isLinked(to, from)) {
      throw new PathpackError("refused", `${this.name(from)} and ${this.name(to)} are already linked`);
    }
    connect({ ...source.node, ...source.address }, { ...target.node, ...target.address }, fields);
    for (const { node } of [source, target]) updateJunction(node);
    this.changes.push(`linked ${this.name(from)} and ${this.name(to)}`);
  }

  removeLink(from: YndAddress, to: YndAddress): void {
    const [source, target] = [from, to].map((address) => this.draft.get(address));
    if (!this.draft.isLinked(from, to) && !this.draft.isLinked(to, from)) {
      throw new PathpackError("not-found", `${this.name(from)} and ${this.name(to)} are not linked`);
    }
    source.node.links = source.node.links.filter((link) => !sameAddress(link, to));
    target.node.links = target.node.links.filter((link) => !sameAddress(link, from));
    for (const { node } of [source, target]) updateJunction(node);
    this.changes.push(`unlinked ${this.name(from)} and ${this.name(to)}`);
  }

  /** The nodes that pass, as the edit has them so far: of those `among`, or of all. */
  select(selection: GtaVSelection, among?: Iterable<YndAddress>): YndAddress[] {
    const passes = selector(selection);
    const entries = among
      ? listOf(among, "object", "among").map((address) => this.draft.get(address))
      : this.draft.all();
    return entries
      .filter(({ node, destination }) => destination !== undefined && passes(node))
      .map(({ address }) => address);
  }

  /** Sets and clears flags, and sets values. */
  changeNodes(addresses: Iterable<YndAddress>, change: GtaVNodeChange): void {
    checkNodeChange(change);
    for (const address of listOf(addresses, "object", "addresses")) {
      const { fields, text } = changedNode(this.draft.get(address).node, change ?? {});
      this.assign(address, fields);
      if (text) this.changes.push(`node ${this.name(address)}: ${text}`);
    }
  }

  /** Gives the number of nodes in the region, changed or not. */
  setFlags(region: GtaVRegion, change: { set?: number; clear?: number }): number {
    const inside = this.select({ regions: [region] });
    this.changeNodes(inside, change);
    return inside.length;
  }

  /**
   * Pairs the two ends of each link by position, mirrors lanes, and mends the counts, order and squares of nodes.
   * It knows most if the network was made of the map's squares and then the mod's. `warnings` says what it cut.
   */
  repair(): void {
    new LinkRepair(this.draft, this).run();
    repairSquares(this.draft, this);
  }

  /** Refuses an edit that exceeds a limit, or that changes ids which a square that was not given may hold. */
  finish(): YndEditResult {
    return renumber(this.draft);
  }

  private assign(address: YndAddress, fields: Partial<GtaVNode>): void {
    const { node } = this.draft.get(address);
    const { flags, speed, special, density, street } = { ...node, ...fields };
    const updated = { ...node, flags, speed, special, density, street };
    refuseIfUnfit(updated);
    if (gtaVNodeKind(updated) !== gtaVNodeKind(node) && node.links.length > 0) throw mixedLink();
    Object.assign(node, updated);
  }

  private name(address: YndAddress): string {
    return this.draft.nameOf(address);
  }

  private areaFor({ x, y }: GtaVPosition): number {
    const area = yndAreaAt(x, y);
    if (this.network.square(area) || this.options.newSquares?.includes(area)) return area;
    throw new PathpackError(
      "refused",
      `(${x}, ${y}) is in nodes${this.network.numberOf(area)}.ynd, which was not given`,
      {
        advice: (spell) =>
          `if the game has no such file, allow it with ${spell({ option: "newSquares", value: area })}`,
      },
    );
  }
}

// Whole nodes and links of a square or a list are welcome, so their other keys pass.
const NODE_KEYS =
  "x y z flags speed special density street group area id heuristic deadEnd links reserved line address unused2 unused10 densityFraction streetLabel";
const LINK_KEYS = "lanesForward lanesBack width flags area id length tilt tiltFalloff deadEnd source target line";

function checkFields(fields: object, keys: string): void {
  checkArgument(fields, "object", "fields");
  checkOptions(fields, Object.fromEntries(keys.split(" ").map((key) => [key, "any"])), "fields");
}

function checkPosition(position: GtaVPosition): void {
  checkMembers(position, { x: "number", y: "number", z: "number" }, "a position, as { x, y, z }", "position");
}

const mixedLink = (): PathpackError =>
  new PathpackError("refused", "no link may join a vehicle node and a pedestrian node");

function refuseIfUnfit(node: GtaVNode): void {
  const excess = nodeExcess(node);
  if (excess) throw new PathpackError("out-of-range", excess);
}
