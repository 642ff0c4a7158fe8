import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { changeFlags, describeFlagChange, type GtaVLink, type GtaVNode, gtaVNodeKind } from "../model/fields.js";
import { type GtaVPosition, type GtaVRegion, isInRegion, quantisePosition, yndAreaAt } from "../model/grid.js";
import { nodeExcess } from "../model/limits.js";
import { sameAddress, type YndNetwork } from "../model/network.js";
import { connect, linkLength, type NewGtaVNode, newNode } from "../model/new-records.js";
import type { YndAddress } from "../model/square.js";
import { Draft, type DraftNode, FIRST_NEW_ID } from "./draft.js";
import { renumber, type YndEditResult } from "./renumber.js";
import { repairLinks } from "./repair.js";

export interface YndEditOptions {
  /** Areas that have no file in the game, where a node may start one. Otherwise a new file would hide the real one. */
  newSquares?: readonly number[];
}

/**
 * Collects edits, and leaves the network as it is. Every address means what it did at the start, however many nodes
 * have gone since; `finish` gives out the new ids.
 */
export class YndEditor {
  /** One line for each change. */
  readonly changes: string[] = [];
  private readonly draft: Draft;

  constructor(
    private readonly network: YndNetwork,
    private readonly options: YndEditOptions = {},
  ) {
    this.draft = new Draft(network);
  }

  /** The address that it gives serves only within this edit. */
  addNode(fields: NewGtaVNode): YndAddress {
    const address = { area: this.areaFor(fields), id: FIRST_NEW_ID + this.draft.added.length };
    const node = newNode(address, fields);
    refuseIfUnfit(node);
    this.draft.added.push({ address, node, destination: address.area });
    this.changes.push(`added a node at ${point(node)}`);
    return address;
  }

  /** With its height map, and its links at both ends. */
  removeNode(address: YndAddress): void {
    const entry = this.draft.get(address);
    entry.destination = undefined;
    this.changes.push(
      `removed node ${this.name(address)} at ${point(entry.node)}, which had ${plural(entry.node.links.length, "link")}`,
    );
  }

  /** Also into another square. Its links get new lengths; a height map stays where the ground is. */
  moveNode(address: YndAddress, position: GtaVPosition): void {
    const entry = this.draft.get(address);
    const { node } = entry;
    const stored = quantisePosition(position);
    refuseIfUnfit({ ...node, ...stored });
    // A node on its square's upper edge belongs there, though the position alone says otherwise.
    const isLevelMove = position.x === node.x && position.y === node.y;
    if (!isLevelMove) entry.destination = this.areaFor(position);
    Object.assign(node, stored);
    for (const link of node.links) {
      const target = this.draft.find(link)?.node;
      if (!target) continue;
      for (const record of [link, ...target.links.filter((back) => sameAddress(back, address))]) {
        record.length = linkLength(node, target);
      }
    }
    this.changes.push(`moved node ${this.name(address)} to ${point(node)}`);
  }

  updateNode(address: YndAddress, fields: Partial<Omit<GtaVNode, keyof GtaVPosition>>): void {
    const { node } = this.draft.get(address);
    const { flags, speed, special, density, street } = { ...node, ...fields };
    const updated = { ...node, flags, speed, special, density, street };
    refuseIfUnfit(updated);
    if (gtaVNodeKind(updated) !== gtaVNodeKind(node) && node.links.length > 0) throw mixedLink();
    Object.assign(node, updated);
    this.changes.push(`updated node ${this.name(address)}`);
  }

  /** One lane each way, unless `fields` says otherwise. */
  addLink(from: YndAddress, to: YndAddress, fields: Partial<GtaVLink> = {}): void {
    const [source, target] = [from, to].map((address) => this.draft.get(address));
    if (gtaVNodeKind(source.node) !== gtaVNodeKind(target.node)) throw mixedLink();
    if (source === target) throw new PathpackError("refused", "a node cannot be linked to itself");
    if (linksTo(source, to) || linksTo(target, from)) {
      throw new PathpackError("refused", `${this.name(from)} and ${this.name(to)} are already linked`);
    }
    connect({ ...source.node, ...source.address }, { ...target.node, ...target.address }, fields);
    this.changes.push(`linked ${this.name(from)} and ${this.name(to)}`);
  }

  removeLink(from: YndAddress, to: YndAddress): void {
    const [source, target] = [from, to].map((address) => this.draft.get(address));
    if (!linksTo(source, to) && !linksTo(target, from)) {
      throw new PathpackError("not-found", `${this.name(from)} and ${this.name(to)} are not linked`);
    }
    source.node.links = source.node.links.filter((link) => !sameAddress(link, to));
    target.node.links = target.node.links.filter((link) => !sameAddress(link, from));
    this.changes.push(`unlinked ${this.name(from)} and ${this.name(to)}`);
  }

  /** Gives the number of nodes in the region, changed or not. */
  setFlags(region: GtaVRegion, { set = 0, clear = 0 }: { set?: number; clear?: number }): number {
    const inside = this.draft
      .all()
      .filter(({ node, destination }) => destination !== undefined && isInRegion(node, region));
    for (const { address, node } of inside) {
      const flags = changeFlags(node.flags, set, clear);
      if (flags !== node.flags)
        this.changes.push(`node ${this.name(address)}: ${describeFlagChange(node.flags, flags)}`);
      node.flags = flags;
    }
    return inside.length;
  }

  /** Deletes dangling and one-sided records, and mirrors lane counts. It never adds a road. */
  repair(): void {
    for (const change of repairLinks(this.draft)) this.changes.push(change);
  }

  /** Refuses an edit that exceeds a limit, or that changes ids which a square that was not given may hold. */
  finish(): YndEditResult {
    return renumber(this.draft);
  }

  private name(address: YndAddress): string {
    return address.id < FIRST_NEW_ID ? this.network.nameOf(address) : `(new ${address.id - FIRST_NEW_ID})`;
  }

  private areaFor({ x, y }: GtaVPosition): number {
    const area = yndAreaAt(x, y);
    if (this.network.square(area) || this.options.newSquares?.includes(area)) return area;
    throw new PathpackError(
      "refused",
      `(${x}, ${y}) is in nodes${this.network.numberOf(area)}.ynd, which was not given`,
      {
        hint: `if the game has no such file, pass newSquares: [${area}]`,
      },
    );
  }
}

const point = ({ x, y, z }: GtaVPosition): string => `(${x}, ${y}, ${z})`;
const linksTo = ({ node }: DraftNode, to: YndAddress): boolean => node.links.some((link) => sameAddress(link, to));
const mixedLink = (): PathpackError =>
  new PathpackError("refused", "no link may join a vehicle node and a pedestrian node");

function refuseIfUnfit(node: GtaVNode): void {
  const excess = nodeExcess(node);
  if (excess) throw new PathpackError("out-of-range", excess);
}
