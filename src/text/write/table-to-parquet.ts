import type { SchemaElement } from "hyparquet-writer";
import { PathpackError } from "../../base/errors.js";
import { cellsOf } from "./cell-text.js";
import { type Column, type ColumnType, type Table, valuesOf } from "./table.js";

const ROW_GROUP_SIZE = 1 << 16;

const STRING = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
const STORED_AS: Record<ColumnType, Pick<SchemaElement, "type" | "converted_type">> = {
  i32: { type: "INT32" },
  u32: { type: "INT32", converted_type: "UINT_32" },
  entity: { type: "INT32" },
  i64: { type: "INT64" },
  u64: { type: "INT64", converted_type: "UINT_64" },
  f32: { type: "FLOAT" },
  f64: { type: "DOUBLE" },
  bool: { type: "BOOLEAN" },
  text: STRING,
  name: STRING,
  names: STRING,
  json: STRING,
};

/** A table as a Parquet file, a row group at a time. A gap is a null; a NaN does not keep its bits. */
export async function* tableToParquet({ columns, length }: Table): AsyncGenerator<Uint8Array> {
  const { ByteWriter, ParquetWriter } = await import("hyparquet-writer");
  const schema: SchemaElement[] = [
    { name: "root", num_children: columns.length },
    ...columns.map(({ name, type }) => ({ name, repetition_type: "OPTIONAL" as const, ...STORED_AS[type] })),
  ];
  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema, createdBy: "pathpack", statistics: false });
  const written = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  const readers = columns.map(storedValues);
  for (let start = 0; start < length; start += ROW_GROUP_SIZE) {
    const count = Math.min(ROW_GROUP_SIZE, length - start);
    const columnData = columns.map(({ name, type }, column) => {
      const data: unknown[] = new Array(count);
      for (let row = 0; row < count; row++) data[row] = readers[column](start + row);
      // A dictionary would take -0 for 0.
      return { name, data, encoding: type === "f32" || type === "f64" ? ("PLAIN" as const) : undefined };
    });
    await file.write({ columnData, rowGroupSize: ROW_GROUP_SIZE, pageSize: 0 });
    yield written();
  }
  await file.finish();
  yield written();
}

function storedValues(column: Column): (row: number) => unknown {
  const stored = STORED_AS[column.type].type;
  if (stored === "BYTE_ARRAY") return cellsOf(column);
  const at = valuesOf(column);
  const convert = stored === "INT64" ? toBigInt : stored === "BOOLEAN" ? Boolean : Number;
  return (row) => {
    const value = at(row);
    if (value === null) return null;
    const converted = convert(value);
    if (stored !== "INT32" || converted === (column.type === "u32" ? Number(value) >>> 0 : Number(value) | 0)) {
      return converted;
    }
    const details = { row, steps: [column.name], expected: "a whole number of 32 bits", found: String(value) };
    throw new PathpackError("out-of-range", "the value does not fit its Parquet column", details);
  };
}

function toBigInt(value: unknown): bigint {
  return BigInt(value as bigint | number | string);
}
