import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { MAX_INDEX } from "../model/limits.js";
import { sameAddress, type YndNetwork } from "../model/network.js";
import type { YndAddress, YndNode } from "../model/square.js";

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

  /** Ids that are not the nodes' places leave it open which node a link means, so an edit could destroy good links. */
  refuseIfMisnumbered(area: number): void {
    const square = this.network.square(area);
    const id = square?.content.nodes.findIndex((node, id) => !sameAddress(node, { area, id })) ?? -1;
    if (!square || id < 0) return;
    const node = square.content.nodes[id];
    const reason = `node ${id} of area ${area} calls itself ${node.area}:${node.id}, so it is unclear where links lead`;
    throw new PathpackError("refused", reason, {
      file: square.origin.file ?? square.fileName,
      hint: "give the file its own name back; if a node was deleted by hand, put it back and use --remove-node",
    });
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
