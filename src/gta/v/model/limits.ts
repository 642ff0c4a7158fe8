// What a .ynd can hold. One table serves the check, the writers and the editor.

import { type FieldName, PathpackError } from "../../../base/errors.js";
import { formatCount } from "../../../base/wording.js";
import { NODE_RESERVED_OFFSETS, ROOT_SIZE } from "../ynd/ynd-layout.js";
import type { GtaVLink, GtaVNode } from "./fields.js";
import { XY_SCALE, Z_SCALE } from "./grid.js";
import type { YndContent, YndNode } from "./square.js";

/** In bytes, by the names that errors and the manual use. */
export const GTA_V_SIZE_LIMITS = { "ynd-size": 64 * 2 ** 20, "text-size": 256 * 2 ** 20, "xml-size": 2 ** 30 };

export const MAX_INDEX = 0xffff;
export const MAX_LINKS = 31;
const MAX_U32 = 0xffffffff;

/** A field with a scale is in metres, and is truncated to units of that scale. */
type Range<Key> = readonly [key: Key, min: number, max: number, scale?: number];

const plane = <Key>(key: Key): Range<Key> => [key, -0x8000, 0x7fff, XY_SCALE];
const height = <Key>(key: Key): Range<Key> => [key, -0x8000, 0x7fff, Z_SCALE];

const ADDRESS = [
  ["area", 0, MAX_INDEX],
  ["id", 0, MAX_INDEX],
] as const;
const NODE: Range<keyof GtaVNode>[] = [
  plane("x"),
  plane("y"),
  height("z"),
  ["flags", 0, 0xfffff],
  ["speed", 0, 3],
  ["special", 0, 31],
  ["density", 0, 15],
  ["street", 0, MAX_U32],
];
const LANES = [
  ["lanesForward", 0, 7],
  ["lanesBack", 0, 7],
] as const;
const YND_NODE = [...ADDRESS, ...NODE, ["group", 0, 7], ["heuristic", 0, 127], ["deadEnd", 0, 7]] as const;
const YND_LINK = [
  ...ADDRESS,
  ...LANES,
  ["width", -1, 14],
  ["flags", 0, 31],
  ["length", 0, 255],
  ["tilt", 0, 31],
  ["tiltFalloff", 0, 3],
  ["deadEnd", 0, 3],
] as const;
const JUNCTION = [
  plane("x" as const),
  plane("y" as const),
  height("minZ" as const),
  height("maxZ" as const),
  ["columns", 0, 255],
  ["rows", 0, 255],
] as const;
const REFERENCE = [...ADDRESS, ["junction", 0, MAX_INDEX], ["unknown", 0, MAX_INDEX]] as const;
const ROOT = [
  ["tag", 0, MAX_U32],
  ["vehicleNodes", 0, MAX_U32],
  ["pedestrianNodes", 0, MAX_U32],
] as const;

export interface Excess {
  message: string;
  /** The index of the node, if it is about one. */
  node?: number;
  steps?: FieldName[];
}

export const nodeExcess = (node: GtaVNode): string | undefined => outOfRange(node, NODE);
export const laneExcess = (link: GtaVLink): string | undefined => outOfRange(link, LANES);

export function linkCountExcess(count: number): string | undefined {
  return count > MAX_LINKS ? `it has ${formatCount(count)} links, and a .ynd holds ${MAX_LINKS} a node` : undefined;
}

export function excessesOf(content: YndContent): Excess[] {
  const { nodes, junctions, references } = content;
  const found: Excess[] = [];
  const add = (message: string | undefined, list?: string, index = 0): void => {
    if (message)
      found.push({ message, steps: list ? [list, index] : undefined, node: list === "nodes" ? index : undefined });
  };
  add(outOfRange(content, ROOT) ?? wrongSize("reserved", content.reserved, ROOT_SIZE));
  for (const [index, node] of nodes.entries()) add(yndNodeExcess(node), "nodes", index);
  for (const [index, junction] of junctions.entries()) {
    add(
      outOfRange(junction, JUNCTION) ?? wrongSize("heights", junction.heights, junction.columns * junction.rows),
      "junctions",
      index,
    );
  }
  for (const [index, reference] of references.entries()) add(outOfRange(reference, REFERENCE), "references", index);
  const indices = {
    nodes: nodes.length - 1,
    junctions: junctions.length - 1,
    "junction references": references.length,
    "link records": nodes.slice(0, -1).reduce((sum, { links }) => sum + links.length, 0),
    "height samples": junctions.slice(0, -1).reduce((sum, { heights }) => sum + heights.length, 0),
  };
  for (const [name, index] of Object.entries(indices)) {
    if (index > MAX_INDEX) add(`the square has too many ${name}: a .ynd indexes them up to ${formatCount(MAX_INDEX)}`);
  }
  return found;
}

export function refuseExcess(content: YndContent, file: string): void {
  const [excess] = excessesOf(content);
  if (excess) throw new PathpackError("out-of-range", excess.message, { file, steps: excess.steps });
}

function yndNodeExcess(node: YndNode): string | undefined {
  for (let index = 0; index < node.links.length; index++) {
    const message = outOfRange(node.links[index], YND_LINK);
    if (message) return `in links[${index}], ${message}`;
  }
  return (
    outOfRange(node, YND_NODE) ??
    linkCountExcess(node.links.length) ??
    wrongSize("reserved", node.reserved, NODE_RESERVED_OFFSETS.length)
  );
}

function outOfRange<Key extends string>(
  record: Record<NoInfer<Key>, number>,
  ranges: readonly Range<Key>[],
): string | undefined {
  for (const range of ranges) {
    const value = record[range[0]];
    const stored = range[3] ? Math.trunc(value * range[3]) : value;
    if (Number.isInteger(stored) && stored >= range[1] && stored <= range[2]) continue;
    const [key, min, max, scale = 1] = range;
    return `${key} is ${value}, and a .ynd holds ${scale === 1 ? "whole numbers from " : ""}${min / scale} to ${max / scale}`;
  }
  return undefined;
}

function wrongSize(name: string, bytes: Uint8Array | undefined, size: number): string | undefined {
  return bytes && bytes.length !== size ? `${name} has ${bytes.length} bytes, where ${size} are needed` : undefined;
}
