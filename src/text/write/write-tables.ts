import type { Table, TableForm } from "./table.js";
import { parquetWriter } from "./table-to-parquet.js";
import { type TableTextOptions, TextWriter } from "./table-to-text.js";

/** A table in any form, from batches that have the same columns. There must be at least one. */
export async function* writeTables(
  batches: Iterable<Table> | AsyncIterable<Table>,
  form: TableForm,
  options?: TableTextOptions,
): AsyncGenerator<Uint8Array> {
  const writer = form === "parquet" ? await parquetWriter() : new TextWriter(form, options);
  for await (const batch of batches) yield* writer.add(batch);
  yield* writer.end();
}
