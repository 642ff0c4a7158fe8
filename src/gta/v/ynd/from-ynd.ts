import { type BytesLike, bytesOf, checkOptions } from "../../../base/arguments.js";
import { type Codecs, equalBytes, viewOf } from "../../../base/bytes.js";
import { type ErrorCode, type ErrorDetails, PathpackError, withDetails } from "../../../base/errors.js";
import { formatCount, plural } from "../../../base/wording.js";
import { linkFromBytes, nodeFromBytes } from "../model/flag-bytes.js";
import { XY_SCALE, Z_SCALE } from "../model/grid.js";
import { GTA_V_SIZE_LIMITS, MAX_INDEX } from "../model/limits.js";
import {
  READ_OPTIONS,
  squareNumberFor,
  type YndContent,
  type YndIdentity,
  type YndJunction,
  type YndLink,
  type YndNode,
  type YndReference,
  YndSquare,
} from "../model/square.js";
import { copyBytes, unpackResource } from "./rsc7.js";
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

export interface ReadYndOptions extends YndIdentity {
  codecs?: Codecs;
  /** Of the inflated data. */
  maxSize?: number;
}

type Blocks = Record<BlockName, { start: number; count: number }>;

/**
 * Reads one square. It checks every pointer, count and index, so that nothing can fail later.
 * @example
 * const square = readYnd(readFileSync("nodes489.ynd"), { file: "nodes489.ynd" });
 */
export function readYnd(input: BytesLike, options: ReadYndOptions = {}): YndSquare {
  const bytes = bytesOf(input);
  // `map` adds an index.
  if (typeof options !== "number") checkOptions(options, READ_OPTIONS);
  const { file, codecs, maxSize = GTA_V_SIZE_LIMITS["ynd-size"] } = options;
  try {
    const data = unpackResource(bytes, maxSize, codecs);
    if (data.length < ROOT_SIZE) throw damaged("truncated", "there is no room for the root record", { offset: 0 });
    const view = viewOf(data);
    const blocks = Object.fromEntries(BLOCK_NAMES.map((name) => [name, locate(view, name)])) as Blocks;
    const layoutFaults = [
      checkRuns(
        blocks,
        "nodes",
        "links",
        (at) => view.getUint16(at + 26, true),
        (at) => data[at + 37] >> 3,
      ),
      checkRuns(
        blocks,
        "junctions",
        "heights",
        (at) => view.getUint16(at + 8, true),
        (at) => data[at + 10] * data[at + 11],
      ),
    ].flat();
    const firstArea = blocks.nodes.count > 0 ? view.getUint16(blocks.nodes.start + 16, true) : undefined;
    return new YndSquare(squareNumberFor(options, firstArea), () => unpack(data, blocks), {
      file,
      bytes: copyBytes(input instanceof Uint8Array ? input : bytes),
      layoutFaults,
    });
  } catch (error) {
    throw withDetails(error, { file });
  }
}

function damaged(code: ErrorCode, reason: string, details: ErrorDetails): PathpackError {
  return new PathpackError(code, reason, { within: "the inflated data", ...details });
}

function locate(view: DataView, name: BlockName): Blocks[BlockName] {
  const { pointer, count: offset, countSize, size } = BLOCKS[name];
  const count = countSize === 2 ? view.getUint16(offset, true) : view.getUint32(offset, true);
  if (count === 0) return { start: 0, count };
  const address = view.getBigUint64(pointer, true);
  const start = Number(address) - POINTER_BASE;
  if (start < ROOT_SIZE || start >= view.byteLength) {
    const expected = `0x${(POINTER_BASE + ROOT_SIZE).toString(16)} to 0x${(POINTER_BASE + view.byteLength - 1).toString(16)}`;
    const found = `0x${address.toString(16)}`;
    throw damaged("corrupt", "the pointer leads outside the data", { offset: pointer, steps: [name], expected, found });
  }
  // Records are reached by 16-bit indices, and the last run of links or heights may pass the last index.
  const reachable = MAX_INDEX + (name === "heights" ? 255 * 255 : name === "links" ? 31 : 1);
  const most = Math.min(reachable, Math.floor((view.byteLength - start) / size));
  if (count <= most) return { start, count };
  const expected = `at most ${formatCount(most)}`;
  throw damaged("bad-count", "the count is more than the file can hold", {
    offset,
    steps: [name],
    expected,
    found: formatCount(count),
  });
}

/** Each owner has a run of items. A run outside its block is an error; gaps and overlaps are given back as a fault. */
function checkRuns(
  blocks: Blocks,
  owners: BlockName,
  items: BlockName,
  firstAt: (at: number) => number,
  countAt: (at: number) => number,
): string[] {
  const total = blocks[items].count;
  let next = 0;
  let stray: number | undefined;
  for (let index = 0, at = blocks[owners].start; index < blocks[owners].count; index++, at += BLOCKS[owners].size) {
    const count = countAt(at);
    if (count === 0) continue;
    const first = firstAt(at);
    if (first !== next) stray ??= index;
    next += count;
    // Runs that overlap could otherwise make a small file into a huge network.
    if (first + count <= total && next <= 2 * total) continue;
    throw damaged("bad-count", `its ${items} lie beyond those that the file has`, {
      offset: at,
      steps: [owners, index],
      expected: `${formatCount(total)} in all`,
      found: `${count} from index ${formatCount(first)}`,
    });
  }
  if (stray !== undefined) return [`the ${items} of ${owners}[${stray}] do not follow those before them`];
  return next === total
    ? []
    : [`${plural(total - next, "entry", "entries")} of the ${items} belong to none of the ${owners}`];
}

function unpack(data: Uint8Array, blocks: Blocks): YndContent {
  const view = viewOf(data);
  const u16 = (at: number): number => view.getUint16(at, true);
  const metres = (at: number, scale: number): number => view.getInt16(at, true) / scale;
  const records = <T>(name: BlockName, read: (at: number) => T): T[] =>
    Array.from({ length: blocks[name].count }, (_, index) => read(blocks[name].start + index * BLOCKS[name].size));
  const flagBytes = new Uint8Array(NODE_FLAG_OFFSETS.length);
  const node = (at: number): YndNode => {
    for (let index = 0; index < flagBytes.length; index++) flagBytes[index] = data[at + NODE_FLAG_OFFSETS[index]];
    const start = {
      area: u16(at + 16),
      id: u16(at + 18),
      street: view.getUint32(at + 20, true),
      x: metres(at + 28, XY_SCALE),
      y: metres(at + 30, XY_SCALE),
      z: metres(at + 34, Z_SCALE),
      links: linksAt(data, blocks.links.start + u16(at + 26) * BLOCKS.links.size, data[at + 37] >> 3),
    };
    const result = nodeFromBytes(start, flagBytes);
    if (view.getInt32(at) | view.getInt32(at + 4) | view.getInt32(at + 8) | view.getInt32(at + 12) | u16(at + 24)) {
      result.reserved = Uint8Array.from(NODE_RESERVED_OFFSETS, (offset) => data[at + offset]);
    }
    return result;
  };
  const junction = (at: number): YndJunction => {
    const [columns, rows, first] = [data[at + 10], data[at + 11], blocks.heights.start + u16(at + 8)];
    const [x, y] = [metres(at + 2, XY_SCALE), metres(at + 4, XY_SCALE)];
    const heights = new Uint8Array(data.subarray(first, first + columns * rows));
    return { x, y, minZ: metres(at + 6, Z_SCALE), maxZ: metres(at, Z_SCALE), columns, rows, heights };
  };
  const reference = (at: number): YndReference => ({
    area: u16(at),
    id: u16(at + 2),
    junction: u16(at + 4),
    unknown: u16(at + 6),
  });
  const reserved = rootRemainder(data);
  return {
    tag: view.getUint32(ROOT.tag, true),
    vehicleNodes: view.getUint32(ROOT.vehicleNodes, true),
    pedestrianNodes: view.getUint32(ROOT.pedestrianNodes, true),
    nodes: records("nodes", node),
    junctions: records("junctions", junction),
    references: records("references", reference),
    ...(equalBytes(reserved, blankRoot()) ? {} : { reserved }),
  };
}

function linksAt(data: Uint8Array, start: number, count: number): YndLink[] {
  const links = new Array<YndLink>(count);
  for (let index = 0, at = start; index < count; index++, at += BLOCKS.links.size) {
    const area = data[at] | (data[at + 1] << 8);
    const id = data[at + 2] | (data[at + 3] << 8);
    links[index] = linkFromBytes(area, id, data[at + 4], data[at + 5], data[at + 6], data[at + 7]);
  }
  return links;
}
