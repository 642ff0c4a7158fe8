import { PathpackError } from "../../serialization/errors.js";
import { plural } from "../../serialization/text.js";
import { MAX_INDEX } from "./limits.js";
import type { YndNetwork } from "./network.js";
import type { YndAddress, YndNode } from "./square.js";

/** Above any stored id, so that no dangling link can reach a new node. */
export const FIRST_NEW_ID = MAX_INDEX + 1;

/** A node during an edit. It keeps its first address, and links keep theirs, until the edit is finished. */
export interface DraftNode {
  readonly address: YndAddress;
  readonly node: YndNode;
  /** The square that it will be in; undefined once it is removed. */
  destination: number | undefined;
}

/** A copy of a network's nodes, made a square at a time as they are needed. */
export class Draft {
  readonly added: DraftNode[] = [];
  private readonly copies = new Map<number, DraftNode[]>();

  constructor(readonly network: YndNetwork) {}

  isCopied(area: number): boolean {
    return this.copies.has(area);
  }

  nodesOf(area: number): DraftNode[] {
    const copy =
      this.copies.get(area) ??
      (this.network.square(area)?.content.nodes ?? []).map((node, id) => ({
        address: { area, id },
        node: { ...node, links: node.links.map((link) => ({ ...link })) },
        destination: area,
      }));
    this.copies.set(area, copy);
    return copy;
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

  get(address: YndAddress): DraftNode {
    const found = this.find(address);
    if (found?.destination !== undefined) return found;
    const count = this.network.square(address.area)?.content.nodes.length;
    const has = count === undefined ? "was not given" : `has ${plural(count, "node")}, counted from 0`;
    const hint = found ? "it has been removed" : `nodes${this.network.numberOf(address.area)}.ynd ${has}`;
    throw new PathpackError("not-found", `there is no node ${this.network.nameOf(address)}`, { hint });
  }
}
