// One file of the grid, and the records in it.

import { checkArgument, checkMembers } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { hexDigits } from "../../../base/wording.js";
import { type GtaVLink, GtaVLinkFlags, type GtaVNode, GtaVNodeFlags, LINK_DEFAULTS, NODE_DEFAULTS } from "./fields.js";
import {
  AREA_COUNT,
  checkSquareNumber,
  distanceBetween,
  type GtaVPosition,
  ISLAND_OFFSET,
  quantisePosition,
  squareNumberIn,
  squareNumberLike,
} from "./grid.js";

export interface YndAddress {
  area: number;
  id: number;
}

/** One of a connection's two records. `area` and `id` are the target's. */
export interface YndLink extends GtaVLink, YndAddress {
  length: number;
  tilt: number;
  tiltFalloff: number;
  /** 1 leads to a dead end, 2 leads from one. */
  deadEnd: number;
}

export interface YndNode extends GtaVNode, YndAddress {
  group: number;
  heuristic: number;
  deadEnd: number;
  links: YndLink[];
  /** The 18 bytes without a known meaning, if any of them is not zero. */
  reserved?: Uint8Array;
}

/** A height map: a sample every 2 m from (x, y), row by row, from `minZ` (0) to `maxZ` (255). */
export interface YndJunction {
  x: number;
  y: number;
  minZ: number;
  maxZ: number;
  columns: number;
  rows: number;
  heights: Uint8Array;
}

/** Ties a node to a junction. */
export interface YndReference extends YndAddress {
  junction: number;
  unknown: number;
}

/** A junction with what its reference adds, as it goes with a node. */
export interface YndHeightMap {
  readonly junction: YndJunction;
  readonly unknown: number;
}

/** With a checksum for the samples. */
export function describeHeightMap({ junction, unknown }: YndHeightMap): string {
  const { x, y, minZ, maxZ, columns, rows, heights } = junction;
  // An odd factor, so that any one changed sample changes the sum.
  const sum = heights.reduce((hash, sample) => (Math.imul(hash, 0x01000193) + sample) >>> 0, unknown);
  return `${columns}×${rows} at (${x}, ${y}, ${minZ}..${maxZ}) #${hexDigits(sum, 8)}`;
}

/** By node id. A node has one at most, but for a damaged file. */
export function heightMapsOf({ junctions, references }: YndContent): Map<number, YndHeightMap[]> {
  const maps = new Map<number, YndHeightMap[]>();
  for (const { id, junction, unknown } of references) {
    if (!junctions[junction]) continue;
    const map = { junction: junctions[junction], unknown };
    if (!maps.get(id)?.push(map)) maps.set(id, [map]);
  }
  return maps;
}

/** All that a .ynd says. Positions are in metres. */
export interface YndContent {
  tag: number;
  /** The two counts as stated, which a damaged file may have wrong. */
  vehicleNodes: number;
  pedestrianNodes: number;
  nodes: YndNode[];
  junctions: YndJunction[];
  references: YndReference[];
  /** The root record without its known fields, if anything in it is unusual. */
  reserved?: Uint8Array;
}

export interface YndOrigin {
  /** Names the square in findings and errors. */
  file?: string;
  /** The .ynd that it was read from, which writing gives back. */
  bytes?: Uint8Array;
  /** What is wrong with the file's layout. The content does not show it, and a rewrite mends it. */
  layoutFaults?: readonly string[];
}

/** One file of the grid. Treat it as unchanging: an edit makes a new one. */
export class YndSquare {
  #content: YndContent | (() => YndContent);

  constructor(
    /** As in the file's name: the area, plus 1024 on Cayo Perico. */
    readonly number: number,
    content: YndContent | (() => YndContent),
    readonly origin: YndOrigin = {},
  ) {
    checkSquareNumber(number);
    if (typeof content !== "function")
      checkMembers(
        content,
        { nodes: "array", junctions: "array", references: "array" },
        "a square's content",
        "content",
      );
    checkArgument(origin, "object", "origin");
    this.#content = content;
  }

  get area(): number {
    return this.number % AREA_COUNT;
  }

  get isIsland(): boolean {
    return this.number >= ISLAND_OFFSET;
  }

  get fileName(): string {
    return `nodes${this.number}.ynd`;
  }

  /** Records become objects on first use, so that loading a map costs little more than inflating it. */
  get content(): YndContent {
    if (typeof this.#content === "function") this.#content = this.#content();
    return this.#content;
  }
}

export interface YndIdentity {
  file?: string;
  /** The square's number. Default: the one in the file's name, or else the first node's area. */
  number?: number;
}

/** What the readers of both forms take, so that one object serves either. */
export const READ_OPTIONS = { file: "string", number: "number", maxSize: "number", codecs: "object" } as const;

export function squareNumberFor({ number, file = "" }: YndIdentity, firstArea: number | undefined): number {
  const found = number ?? squareNumberIn(file) ?? squareNumberLike(file, firstArea) ?? firstArea;
  if (found !== undefined) return found;
  throw new PathpackError("ambiguous", "a file without nodes does not say which square it is", {
    hint: "name it as the game does, such as nodes489.ynd",
  });
}

export type NewGtaVNode = GtaVPosition & Partial<GtaVNode & Pick<YndNode, "group">>;

/** The fields that only the game's compiler can work out are 0, unless given. */
export function newNode({ area, id }: YndAddress, fields: NewGtaVNode): YndNode {
  const { flags, speed, special, density, street } = { ...NODE_DEFAULTS, ...fields };
  const derived = { group: fields.group ?? 0, heuristic: 0, deadEnd: 0 };
  return { area, id, ...quantisePosition(fields), flags, speed, special, density, street, ...derived, links: [] };
}

/** Stores a connection at both of its ends. */
export function connect(source: YndNode, target: YndNode, fields: Partial<GtaVLink>): void {
  const { lanesForward, lanesBack, width, flags } = { ...LINK_DEFAULTS, ...fields };
  const length = linkLength(source, target);
  const record = ({ area, id }: YndNode, forward: number, back: number): YndLink => {
    return {
      area,
      id,
      lanesForward: forward,
      lanesBack: back,
      width,
      flags,
      length,
      tilt: 0,
      tiltFalloff: 0,
      deadEnd: 0,
    };
  };
  source.links.push(record(target, lanesForward, lanesBack));
  target.links.push(record(source, lanesBack, lanesForward));
}

/** The record that belongs at the other end, which is `owner`. Tilt differs from end to end, and cannot be derived. */
export function reverseOf(link: YndLink, { area, id }: YndAddress): YndLink {
  const deadEnd = ((link.deadEnd & 1) << 1) | (link.deadEnd >> 1);
  const lanes = { lanesForward: link.lanesBack, lanesBack: link.lanesForward };
  return { ...link, area, id, ...lanes, tilt: 0, tiltFalloff: 0, deadEnd };
}

export function linkLength(a: GtaVPosition, b: GtaVPosition): number {
  return Math.max(1, Math.min(255, Math.floor(distanceBetween(a, b))));
}

/** CodeWalker's rule: three or more neighbours, not counting shortcuts. */
export function isJunction({ links }: YndNode): boolean {
  const roads = links.filter(({ flags }) => !(flags & GtaVLinkFlags.Shortcut));
  return new Set(roads.map(({ area, id }) => `${area}:${id}`)).size >= 3;
}

export function updateJunction(node: YndNode): void {
  node.flags = isJunction(node) ? node.flags | GtaVNodeFlags.Junction : node.flags & ~GtaVNodeFlags.Junction;
}
