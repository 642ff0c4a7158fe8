import { checkArgument, listOf, wrongArgument } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { AREA_COUNT, ISLAND_OFFSET } from "./grid.js";
import { type YndAddress, type YndLink, type YndNode, YndSquare } from "./square.js";

/** Squares that link to one another: the mainland's, or Cayo Perico's. */
export class YndNetwork {
  /** By ascending number. */
  readonly squares: readonly YndSquare[];
  private readonly byArea: (YndSquare | undefined)[] = new Array(AREA_COUNT).fill(undefined);
  private readonly hidden = new Map<number, YndSquare[]>();
  readonly isIsland: boolean;

  /** A later square replaces an earlier one of the same number, as a mod's does. A repair consults the earlier one. */
  constructor(squares: readonly YndSquare[], isIsland?: boolean) {
    const layered = listOf(squares, YndSquare, "squares");
    this.isIsland = isIsland ?? layered[0]?.isIsland ?? false;
    checkArgument(this.isIsland, "boolean", "isIsland");
    for (const square of layered) {
      if (square.isIsland !== this.isIsland) {
        const details = {
          file: square.origin.file ?? square.fileName,
          hint: "yndNetworks() sorts squares into the two",
        };
        throw new PathpackError("usage", "Cayo Perico and the mainland are separate networks", details);
      }
      const replaced = this.byArea[square.area];
      if (replaced && replaced !== square) this.hidden.set(square.area, [replaced, ...this.below(square.area)]);
      this.byArea[square.area] = square;
    }
    this.squares = this.byArea.filter((square) => square !== undefined);
  }

  square(area: number): YndSquare | undefined {
    return this.byArea[area];
  }

  /** The squares that this area's square replaced, the latest first. */
  below(area: number): readonly YndSquare[] {
    return this.hidden.get(area) ?? [];
  }

  /** This network with more squares on top. */
  with(squares: Iterable<YndSquare>): YndNetwork {
    const lower = [...this.hidden.values()].flatMap((versions) => versions.toReversed());
    return new YndNetwork([...lower, ...this.squares, ...listOf(squares, YndSquare, "squares")], this.isIsland);
  }

  /** By position in its square, as the game looks it up. A link is an address, so this also follows one. */
  node(address: YndAddress): YndNode | undefined {
    checkAddress(address);
    return this.byArea[address.area]?.content.nodes[address.id];
  }

  /** With each node's true address, which a damaged node's own fields may contradict. */
  forEachNode(visit: (node: YndNode, address: YndAddress, square: YndSquare) => void): void {
    checkArgument(visit, "function", "visit");
    for (const square of this.squares) {
      const { area, content } = square;
      for (let id = 0; id < content.nodes.length; id++) visit(content.nodes[id], { area, id }, square);
    }
  }

  /** Whether the grid has this area, and the network does not. */
  lacks(area: number): boolean {
    return area < AREA_COUNT && !this.byArea[area];
  }

  numberOf(area: number): number {
    return this.isIsland && area < AREA_COUNT ? area + ISLAND_OFFSET : area;
  }

  /** `AREA:ID`, with the file's number for the area, so that it also tells the two networks apart. */
  nameOf(address: YndAddress): string {
    checkAddress(address);
    return `${this.numberOf(address.area)}:${address.id}`;
  }
}

/** Sorts squares into the mainland and Cayo Perico, in that order. One that has no squares is left out. */
export function yndNetworks(layered: readonly YndSquare[]): YndNetwork[] {
  const squares = listOf(layered, YndSquare, "squares");
  const parts = [false, true].map((island) => squares.filter(({ isIsland }) => isIsland === island));
  return parts.filter((own) => own.length > 0).map((own) => new YndNetwork(own));
}

function checkAddress(address: YndAddress): void {
  if (typeof address?.area !== "number" || typeof address.id !== "number")
    throw wrongArgument(address, "an address, as { area, id }", "address");
}

export function sameAddress(a: YndAddress, b: YndAddress): boolean {
  return a.area === b.area && a.id === b.id;
}

export function lanesMirror(a: YndLink, b: YndLink): boolean {
  return a.lanesForward === b.lanesBack && a.lanesBack === b.lanesForward;
}

/**
 * Visits each connection once: by the first of its two records, with the other, or by its only record.
 * Where two nodes are joined several times, their records pair up in order.
 */
export function forEachConnection(
  network: YndNetwork,
  visit: (node: YndNode, from: YndAddress, link: YndLink, reverse: YndLink | undefined) => void,
): void {
  network.forEachNode((node, from) => {
    for (let index = 0; index < node.links.length; index++) {
      const link = node.links[index];
      let rank = 0;
      for (let earlier = 0; earlier < index; earlier++) if (sameAddress(node.links[earlier], link)) rank++;
      const order = from.area - link.area || from.id - link.id;
      // Both records of a loop are at the one node.
      if (order === 0 && rank % 2 === 1) continue;
      let skipped = order === 0 ? rank + 1 : rank;
      const reverse = network.node(link)?.links.find((back) => sameAddress(back, from) && skipped-- === 0);
      if (!reverse || order <= 0) visit(node, from, link, reverse);
    }
  });
}
