import { checkMembers } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { MAX_INDEX } from "../model/limits.js";
import { sameAddress, type YndNetwork } from "../model/network.js";
import type { YndAddress, YndHeightMap, YndNode } from "../model/square.js";

/** Above any stored id, so that no dangling link can reach a new node. */
export const FIRST_NEW_ID = MAX_INDEX + 1;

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
export class Draft {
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
