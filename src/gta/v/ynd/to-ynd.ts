import { checkArgument, checkOptions } from "../../../base/arguments.js";
import { type Codecs, equalBytes, viewOf } from "../../../base/bytes.js";
import { yndLinkFlagBytes, yndNodeFlagBytes } from "../model/flag-bytes.js";
import { XY_SCALE, Z_SCALE } from "../model/grid.js";
import { refuseExcess } from "../model/limits.js";
import { READ_OPTIONS, type YndContent, YndSquare } from "../model/square.js";
import { copyBytes, packResource } from "./rsc7.js";
import {
  BLOCK_NAMES,
  BLOCKS,
  type BlockName,
  blankRoot,
  NODE_FLAG_OFFSETS,
  NODE_RESERVED_OFFSETS,
  POINTER_BASE,
  ROOT,
  ROOT_SIZE,
  rootRemainder,
} from "./ynd-layout.js";

const PAGE_TABLE_SIZE = 32;

/** A square that was read from a .ynd gives those bytes back. A value that does not fit is an error. */
export function writeYnd(square: YndSquare, options: { codecs?: Codecs } = {}): Uint8Array {
  checkArgument(square, YndSquare, "square");
  if (typeof options !== "number") checkOptions(options, READ_OPTIONS);
  if (square.origin.bytes) return copyBytes(square.origin.bytes);
  refuseExcess(square.content, square.origin.file ?? square.fileName);
  return packResource(layOut(square.content), options.codecs);
}

/** Whether the two would make the same file. */
export function sameContent(a: YndContent, b: YndContent): boolean {
  return equalBytes(layOut(a), layOut(b));
}

/** Without what a .ynd.xml has no place for. */
export function asInXml(content: YndContent): YndContent {
  const nodes = content.nodes.map((node) => (node.reserved ? { ...node, reserved: undefined } : node));
  return { ...content, tag: 0, reserved: undefined, nodes };
}

function layOut(content: YndContent): Uint8Array {
  const { nodes, junctions, references } = content;
  const counts: Record<BlockName, number> = {
    nodes: nodes.length,
    links: nodes.reduce((sum, { links }) => sum + links.length, 0),
    junctions: junctions.length,
    heights: junctions.reduce((sum, { heights }) => sum + heights.length, 0),
    references: references.length,
  };
  const starts = { ...counts };
  let size = ROOT_SIZE + PAGE_TABLE_SIZE;
  for (const name of BLOCK_NAMES) {
    starts[name] = size;
    size += Math.ceil((counts[name] * BLOCKS[name].size) / 16) * 16;
  }

  const data = new Uint8Array(size);
  const view = viewOf(data);
  const u32 = (at: number, value: number): void => view.setUint32(at, value, true);
  // Also for signed values and metres: the conversion wraps, and truncates toward zero.
  const words = (at: number, ...values: number[]): void => {
    for (let index = 0; index < values.length; index++) view.setUint16(at + 2 * index, values[index], true);
  };
  const place = (name: BlockName, index: number): number => starts[name] + index * BLOCKS[name].size;

  data.set(content.reserved ? rootRemainder(content.reserved) : blankRoot());
  for (const key of ["tag", "vehicleNodes", "pedestrianNodes"] as const) u32(ROOT[key], content[key]);
  u32(ROOT.pageTable, POINTER_BASE + ROOT_SIZE);
  data[ROOT_SIZE + 8] = 1;
  for (const name of BLOCK_NAMES.filter((block) => counts[block] > 0)) {
    u32(BLOCKS[name].pointer, POINTER_BASE + starts[name]);
    u32(BLOCKS[name].count, counts[name]);
  }
  words(ROOT.referenceCapacity, counts.references);

  let nextLink = 0;
  for (const [index, node] of nodes.entries()) {
    const at = place("nodes", index);
    for (const [byte, value] of node.reserved?.entries() ?? []) data[at + NODE_RESERVED_OFFSETS[byte]] = value;
    words(at + 16, node.area, node.id);
    u32(at + 20, node.street);
    words(at + 26, nextLink, node.x * XY_SCALE, node.y * XY_SCALE, 0, node.z * Z_SCALE);
    for (const [byte, value] of yndNodeFlagBytes(node).entries()) data[at + NODE_FLAG_OFFSETS[byte]] = value;
    data[at + 37] |= node.links.length << 3;
    for (const link of node.links) {
      const [f0, f1, f2] = yndLinkFlagBytes(link);
      words(place("links", nextLink++), link.area, link.id, f0 | (f1 << 8), f2 | (link.length << 8));
    }
  }
  let nextHeight = 0;
  for (const [index, { x, y, minZ, maxZ, columns, rows, heights }] of junctions.entries()) {
    words(
      place("junctions", index),
      maxZ * Z_SCALE,
      x * XY_SCALE,
      y * XY_SCALE,
      minZ * Z_SCALE,
      nextHeight,
      columns | (rows << 8),
    );
    data.set(heights, place("heights", nextHeight));
    nextHeight += heights.length;
  }
  for (const [index, { area, id, junction, unknown }] of references.entries()) {
    words(place("references", index), area, id, junction, unknown);
  }
  return data;
}
