// Parquet stores only the innermost columns, the leaves. With each value it says how many of the fields around it are
// there (its definition level), and in which of the lists around it a new item begins (its repetition level).

import type { SchemaElement } from "hyparquet-writer";
import { PathpackError } from "../../base/errors.js";
import { cellsOf } from "./cell-text.js";
import { type Column, type ColumnType, countingFrom, int32sOf, itemLinesOf, valuesOf } from "./table.js";

type ParquetType = NonNullable<SchemaElement["type"]>;

/** The entries of a row group, as far down as `path`. */
interface Entries {
  /** Every step is optional or repeated, so its length is the definition level of an entry that is there. */
  readonly path: string[];
  readonly listDepth: number;
  /** Where each is in the column at `path`, or −1 if it is not there. */
  readonly positions: Int32Array;
  readonly definitions: Uint8Array;
  /** Set if the positions count up from this one, so that the values lie side by side. */
  readonly first?: number;
  /** Only inside a list. */
  readonly repetitions?: Uint8Array;
}

export interface ParquetLeaf extends Entries {
  readonly column: Column;
  readonly storedAs: ParquetType;
}

/** The values that are there: in Parquet's plain form or, for text, each as its place among the distinct ones. */
export type LeafValues = { plain: Uint8Array } | { words: Uint8Array[]; indices: Int32Array };

type Stored = { type: ParquetType } & Pick<SchemaElement, "converted_type">;

const STRING: Stored = { type: "BYTE_ARRAY", converted_type: "UTF8" };
/** Every other type is stored as its text. */
const NUMBERS: Partial<Record<ColumnType, Stored>> = {
  i32: { type: "INT32" },
  u32: { type: "INT32", converted_type: "UINT_32" },
  entity: { type: "INT32" },
  i64: { type: "INT64" },
  u64: { type: "INT64", converted_type: "UINT_64" },
  f32: { type: "FLOAT" },
  f64: { type: "DOUBLE" },
  bool: { type: "BOOLEAN" },
};
/** Parquet's packer of indices takes no more than 24 bits. */
const MOST_WORDS = 2 ** 24;
const encoder = new TextEncoder();

export function schemaOf(columns: readonly Column[]): SchemaElement[] {
  const elementsOf = (column: Column, name = column.name): SchemaElement[] => {
    const field = { name, repetition_type: "OPTIONAL" } as const;
    const parts = nestedPartsOf(column);
    if (!parts) return [{ ...field, ...(NUMBERS[column.type] ?? STRING) }];
    if (column.type === "struct")
      return [{ ...field, num_children: parts.length }, ...parts.flatMap((part) => elementsOf(part))];
    return [
      { ...field, converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      ...elementsOf(parts[0], "element"),
    ];
  };
  return [{ name: "root", num_children: columns.length }, ...columns.flatMap((column) => elementsOf(column))];
}

/** In the order of the schema, for `count` rows from `start`. */
export function* parquetLeavesOf(columns: readonly Column[], start: number, count: number): Generator<ParquetLeaf> {
  const rows = {
    path: [],
    listDepth: 0,
    positions: countingFrom(start, count),
    first: start,
    definitions: new Uint8Array(count),
  };
  for (const column of columns) yield* leavesBelow(column, column.name, rows);
}

/** A group with no fields is not valid Parquet, so such a struct is stored as text. */
function nestedPartsOf({ type, parts }: Column): readonly Column[] | undefined {
  return (type === "struct" || type === "list") && parts?.length ? parts : undefined;
}

function* leavesBelow(column: Column, name: string, outer: Entries): Generator<ParquetLeaf> {
  const entries = enterField(outer, column, name);
  const parts = nestedPartsOf(column);
  if (!parts) yield { ...entries, column, storedAs: (NUMBERS[column.type] ?? STRING).type };
  else if (column.type === "struct") for (const part of parts) yield* leavesBelow(part, part.name, entries);
  else yield* leavesBelow(parts[0], "element", enterList(entries, column.values as ArrayLike<number>));
}

function enterField(outer: Entries, { positions: moves }: Column, name: string): Entries {
  const path = [...outer.path, name];
  const from = outer.positions;
  if (!moves && outer.path.length === 0) return { ...outer, path, definitions: new Uint8Array(from.length).fill(1) };
  const [positions, definitions] = [new Int32Array(from.length), outer.definitions.slice()];
  for (let entry = 0; entry < from.length; entry++) {
    const position = from[entry] < 0 || !moves ? from[entry] : moves[from[entry]];
    positions[entry] = position;
    if (position >= 0) definitions[entry]++;
  }
  return { ...outer, path, positions, definitions, first: undefined };
}

/** An entry for each item, and one for a list that is empty or not there. */
function enterList(outer: Entries, offsets: ArrayLike<number>): Entries {
  const listDepth = outer.listDepth + 1;
  const { rows, items: positions, places } = itemLinesOf(offsets, outer.positions);
  const [definitions, repetitions] = [new Uint8Array(rows.length), new Uint8Array(rows.length)];
  for (let entry = 0; entry < rows.length; entry++) {
    definitions[entry] = outer.definitions[rows[entry]] + (places[entry] >= 0 ? 1 : 0);
    repetitions[entry] = places[entry] > 0 ? listDepth : (outer.repetitions?.[rows[entry]] ?? 0);
  }
  return { path: [...outer.path, "list"], listDepth, positions, definitions, repetitions };
}

/** It also lowers the definition level of each value that turns out to be a gap. */
export function parquetValuesOf(leaf: ParquetLeaf): LeafValues {
  const { column, storedAs } = leaf;
  if (storedAs === "BYTE_ARRAY") return wordsOf(leaf);
  const { values } = column;
  const isFloats = values instanceof Float32Array;
  const isOf32Bits = storedAs === (isFloats ? "FLOAT" : "INT32");
  if (!isOf32Bits || !ArrayBuffer.isView(values) || column.meaningOf) return { plain: anyNumbersOf(leaf) };
  return { plain: typedNumbersOf(leaf, int32sOf(values as Int32Array)) };
}

function typedNumbersOf({ column, positions, definitions, first }: ParquetLeaf, values: Int32Array): Uint8Array {
  const isEntity = column.type === "entity";
  const run = first === undefined ? undefined : values.subarray(first, first + positions.length);
  if (run && !(isEntity && run.includes(-1))) return new Uint8Array(run.buffer, run.byteOffset, run.byteLength);
  const numbers = new Int32Array(positions.length);
  let count = 0;
  for (let entry = 0; entry < positions.length; entry++) {
    if (positions[entry] < 0) continue;
    const value = values[positions[entry]];
    if (isEntity && value === -1) definitions[entry]--;
    else numbers[count++] = value;
  }
  return new Uint8Array(numbers.buffer, 0, 4 * count);
}

function anyNumbersOf({ column, storedAs, positions, definitions }: ParquetLeaf): Uint8Array {
  const valueAt = valuesOf(column);
  const bitsEach = storedAs === "BOOLEAN" ? 1 : storedAs === "INT32" || storedAs === "FLOAT" ? 32 : 64;
  const bytes = new Uint8Array(Math.ceil((positions.length * bitsEach) / 8));
  const view = new DataView(bytes.buffer);
  let count = 0;
  for (let entry = 0; entry < positions.length; entry++) {
    if (positions[entry] < 0) continue;
    const value = valueAt(positions[entry]);
    if (value === null) {
      definitions[entry]--;
      continue;
    }
    if (storedAs === "BOOLEAN") bytes[count >> 3] |= (value ? 1 : 0) << (count & 7);
    else if (storedAs === "INT32") view.setInt32(4 * count, checkedInteger(column, value, positions[entry]), true);
    else if (storedAs === "FLOAT") view.setFloat32(4 * count, Number(value), true);
    else if (storedAs === "DOUBLE") view.setFloat64(8 * count, Number(value), true);
    else view.setBigInt64(8 * count, BigInt(value as bigint | number | string), true);
    count++;
  }
  return bytes.subarray(0, Math.ceil((count * bitsEach) / 8));
}

function checkedInteger({ name, type }: Column, value: unknown, row: number): number {
  const number = Number(value);
  if (number === (type === "u32" ? number >>> 0 : number | 0)) return number;
  const details = { row, steps: [name], expected: "a whole number of 32 bits", found: String(value) };
  throw new PathpackError("out-of-range", "the value does not fit its Parquet column", details);
}

function wordsOf({ column, positions, definitions, first }: ParquetLeaf): LeafValues {
  const textAt = cellsOf({ ...column, positions: undefined });
  const words: Uint8Array[] = [];
  /** Its place among the words, or −1 for a gap. */
  const add = (text: string | null): number => {
    if (words.length >= MOST_WORDS - 1)
      throw new PathpackError("limit", "too many different texts for one Parquet page", { steps: [column.name] });
    return text === null ? -1 : words.push(encoder.encode(text)) - 1;
  };
  const indices = new Int32Array(positions.length);
  if (column.isConstant && first !== undefined && textAt(first) !== null)
    return { words, indices: indices.fill(add(textAt(first))) };
  // A code's text is made once, and most codes repeat the one before.
  const codes = ArrayBuffer.isView(column.values) && !column.parts ? (column.values as ArrayLike<unknown>) : undefined;
  let count = 0;
  if (codes instanceof Uint8Array) {
    const byCode = new Int32Array(256).fill(-2);
    for (let entry = 0; entry < positions.length; entry++) {
      if (positions[entry] < 0) continue;
      const code = codes[positions[entry]];
      if (byCode[code] === -2) byCode[code] = add(textAt(positions[entry]));
      if (byCode[code] < 0) definitions[entry]--;
      else indices[count++] = byCode[code];
    }
    return { words, indices: indices.subarray(0, count) };
  }
  const known = new Map<unknown, number>();
  let index = -1;
  let last: unknown;
  for (let entry = 0; entry < positions.length; entry++) {
    const position = positions[entry];
    if (position < 0) continue;
    const key = codes ? codes[position] : textAt(position);
    if (key !== last) {
      last = key;
      if (!known.has(key)) known.set(key, add(codes ? textAt(position) : (key as string | null)));
      index = known.get(key) as number;
    }
    if (index < 0) definitions[entry]--;
    else indices[count++] = index;
  }
  return { words, indices: indices.subarray(0, count) };
}
