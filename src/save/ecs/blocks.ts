// An archetype's buffer holds one block a component. This takes the blocks apart by kind, and puts them together.

import { concatBytes, equalBytes, viewOf } from "../../base/bytes.js";
import { type ErrorDetails, PathpackError, withDetails } from "../../base/errors.js";
import { lastAtMost } from "../../base/search.js";
import { plural } from "../../base/wording.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { written } from "../../serialization/serialize.js";
import { applyStrideFilter, undoStrideFilter } from "../stream/stride-filter.js";
import { type Archetype, ComponentKind, type ComponentType, holdsSystems } from "./tables.js";

/** One component's data for all the entities of one archetype. */
export interface Block {
  readonly type: ComponentType;
  readonly archetype: Archetype;
  /** As stored, without the size. */
  readonly content: Uint8Array;
}

/** `empty`: no data. `record`: one an entity. `list`: a count and elements each. `shared`: runs of one value. */
export type BlockStorage = "empty" | "record" | "list" | "shared";

export interface UnpackedBlock {
  readonly shape: BlockStorage;
  /** For an enableable component. Only the enabled entities have data. */
  readonly mask?: Uint8Array;
  /** Unfiltered, with each list's count in front of its elements. */
  readonly data: Uint8Array;
}

const SHAPES = new Map<number, BlockStorage>([
  [ComponentKind.Empty, "empty"],
  [ComponentKind.ComponentData, "record"],
  [ComponentKind.BufferElementData, "list"],
  [ComponentKind.SharedComponentData, "shared"],
]);
const MODIFIERS = ComponentKind.Enableable | ComponentKind.Filtered;

export function hasBlock({ kind }: ComponentType): boolean {
  return (kind & (ComponentKind.Empty | ComponentKind.Enableable)) !== ComponentKind.Empty;
}

/** Where an error inside this block's data is. */
export function placeOfBlock({ type, archetype }: Block): ErrorDetails {
  return { within: type.isSystem ? type.name : `${type.name} in archetype ${archetype.index}` };
}

export function splitBlocks(archetype: Archetype, buffer: Uint8Array): Block[] {
  const reader = new BinaryReader(buffer);
  try {
    const blocks = archetype.components.filter(hasBlock).map((type) => {
      const content = reader.field(type.name, () => reader.readBytes(reader.readCount(1, "size")));
      return { type, archetype, content };
    });
    reader.expectEnd();
    return blocks;
  } catch (error) {
    throw withDetails(error, { within: holdsSystems(archetype) ? "the system data" : `archetype ${archetype.index}` });
  }
}

export function joinBlocks(contents: readonly Uint8Array[]): Uint8Array {
  const buffer = new Uint8Array(contents.reduce((size, { length }) => size + 4 + length, 0));
  const view = viewOf(buffer);
  let offset = 0;
  for (const content of contents) {
    view.setInt32(offset, content.length, true);
    buffer.set(content, offset + 4);
    offset += 4 + content.length;
  }
  return buffer;
}

export function storageOf({ kind, name }: ComponentType): BlockStorage {
  const shape = SHAPES.get(kind & ~MODIFIERS);
  const allowed = { empty: ComponentKind.Enableable, record: MODIFIERS, list: MODIFIERS, shared: 0 };
  if (shape && (kind & MODIFIERS & ~allowed[shape]) === 0) return shape;
  throw new PathpackError("unsupported", `${name} has kind ${kind}, whose layout is unknown`);
}

export function unpackBlock({ type, archetype, content }: Block, stride?: number): UnpackedBlock {
  const shape = storageOf(type);
  const reader = new BinaryReader(content);
  const isEnableable = (type.kind & ComponentKind.Enableable) !== 0;
  const mask = isEnableable ? reader.readBytes(Math.ceil(archetype.entityCount / 8), "mask") : undefined;
  const rest = (): Uint8Array => content.subarray(reader.offset);
  if (!(type.kind & ComponentKind.Filtered)) return { shape, mask, data: rest() };
  if (shape === "record") return { shape, mask, data: undoStrideFilter(rest(), requireStride(type, stride)) };
  const counts = undoStrideFilter(reader.readBytes(4 * new EnabledRows(archetype, mask).count, "counts"), 4);
  return { shape, mask, data: interleave(counts, undoStrideFilter(rest(), requireStride(type, stride))) };
}

/**
 * The reverse of `unpackBlock`, from the bytes of each entity that has data. Except for a shared or a filtered buffer
 * type, the pieces may be cut anywhere.
 */
export function packBlock(
  type: ComponentType,
  rows: readonly Uint8Array[],
  { mask, stride }: { mask?: Uint8Array; stride?: number } = {},
): Uint8Array {
  const filtered = (pieces: readonly Uint8Array[], by: number): Uint8Array =>
    applyStrideFilter(concatBytes(pieces), by);
  let pieces = type.kind & ComponentKind.SharedComponentData ? runsOf(rows) : rows;
  if (type.kind & ComponentKind.Filtered && storageOf(type) === "record")
    pieces = [filtered(rows, requireStride(type, stride))];
  else if (type.kind & ComponentKind.Filtered) {
    const counts = rows.map((row) => row.subarray(0, 4));
    const elements = rows.map((row) => row.subarray(4));
    pieces = [filtered(counts, 4), filtered(elements, requireStride(type, stride))];
  }
  return concatBytes(mask ? [mask, ...pieces] : pieces);
}

/** New content from the bytes of each entity, undefined for a disabled one. The unused bits of the block's mask stay. */
export function packRows(block: Block, rows: readonly (Uint8Array | undefined)[], stride?: number): Uint8Array {
  const { type, archetype, content } = block;
  const length = Math.ceil(rows.length / 8);
  const mask = type.kind & ComponentKind.Enableable ? Uint8Array.from({ length }, (_, at) => content[at]) : undefined;
  const pieces = rows.filter((bytes, row): bytes is Uint8Array => {
    if (mask) setEnabled(mask, row, bytes !== undefined);
    if (mask || bytes) return bytes !== undefined;
    throw new PathpackError("refused", "this component cannot be disabled", { entity: archetype.firstEntity + row });
  });
  return packBlock(type, pieces, { mask, stride });
}

/** The pieces of a shared component's block: each run of equal values as that value and its length. */
function runsOf(values: readonly Uint8Array[]): Uint8Array[] {
  const starts = [...values.keys()].filter((row) => row === 0 || !equalBytes(values[row], values[row - 1]));
  return starts.flatMap((start, run) => [
    values[start],
    written((writer) => writer.writeInt32((starts[run + 1] ?? values.length) - start)),
  ]);
}

function requireStride({ name }: ComponentType, stride: number | undefined): number {
  if (stride !== undefined) return stride;
  throw new PathpackError("unsupported", `${name} is filtered, and a save does not record the stride`, {
    hint: "its layout must give the stride",
  });
}

function interleave(counts: Uint8Array, elements: Uint8Array): Uint8Array {
  const view = viewOf(counts);
  let total = 0;
  for (let offset = 0; offset < counts.length; offset += 4) total += view.getUint32(offset, true);
  const elementSize = total === 0 ? 0 : Math.floor(elements.length / total);
  if (elementSize * total !== elements.length) {
    throw new PathpackError("size-mismatch", "the filtered elements do not match their counts", {
      expected: `${plural(total, "element")} of one size`,
      found: plural(elements.length, "byte"),
    });
  }
  const data = new Uint8Array(counts.length + elements.length);
  for (let offset = 0, start = 0; offset < counts.length; offset += 4) {
    const end = start + view.getUint32(offset, true) * elementSize;
    data.set(counts.subarray(offset, offset + 4), offset + start);
    data.set(elements.subarray(start, end), offset + 4 + start);
    start = end;
  }
  return data;
}

export function isEnabled(mask: Uint8Array | undefined, row: number): boolean {
  return mask === undefined || ((mask[row >> 3] >> (row & 7)) & 1) === 1;
}

export function setEnabled(mask: Uint8Array, row: number, enabled: boolean): void {
  mask[row >> 3] = (mask[row >> 3] & ~(1 << (row & 7))) | (Number(enabled) << (row & 7));
}

/** The entities that have data, found without listing them: an unchecked entity count can be huge. */
export class EnabledRows {
  readonly count: number;
  private readonly rows: number[] | undefined;

  constructor(
    private readonly archetype: Archetype,
    mask: Uint8Array | undefined,
  ) {
    if (mask) {
      this.rows = [];
      for (let row = 0; row < archetype.entityCount; row++) if (isEnabled(mask, row)) this.rows.push(row);
    }
    this.count = this.rows?.length ?? archetype.entityCount;
  }

  entityAt(position: number): number {
    return this.archetype.firstEntity + (this.rows ? this.rows[position] : position);
  }

  /** −1 if the entity has no data here. */
  positionOf(entity: number): number {
    const { rows } = this;
    const row = entity - this.archetype.firstEntity;
    if (!rows) return row >= 0 && row < this.count ? row : -1;
    const position = lastAtMost(rows.length, (index) => rows[index], row);
    return rows[position] === row ? position : -1;
  }
}

/** A component that could not be read. The rest of the save still can. */
export interface ComponentProblem {
  readonly component: string;
  readonly error: PathpackError;
}

/** The result of `work`. If the data is damaged, `report` hears of it and the result is undefined. */
export function unlessDamaged<T>(work: Promise<T>, report?: (error: PathpackError) => unknown): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (!isDamage(error)) throw error;
    return void report?.(error);
  });
}

/** Whether the error is about the data, unlike a failing disk or a limit, which must stop the work. */
export function isDamage(error: unknown): error is PathpackError {
  return error instanceof PathpackError && error.code !== "io" && error.code !== "limit";
}
