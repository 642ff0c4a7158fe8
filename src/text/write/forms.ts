// Every form in which a table can be written. A new one is a row here and a `TableWriter`: the commands' choices, the
// endings of files and every dataset follow from the row. Writers are loaded on demand.

import type { Table, TableWriter, TextForm } from "./table.js";
import type { TableTextOptions } from "./table-to-text.js";

interface FormOfTable {
  /** As in "the output is named like CSV". */
  readonly title: string;
  /** The endings that choose it. */
  readonly endings: readonly string[];
  /** A line is a whole row, with its lists and records inside. Otherwise each element has a line of single values. */
  readonly isNested?: boolean;
  /** It is not written to a terminal. */
  readonly isBinary?: boolean;
  writer(options?: TableTextOptions): Promise<TableWriter>;
}

const asText = (form: TextForm) => async (options?: TableTextOptions) =>
  new (await import("./table-to-text.js")).TextWriter(form, options);

const FORMS = {
  table: { title: "a table", endings: [], writer: asText("table") },
  json: { title: "JSON", endings: ["json"], isNested: true, writer: asText("json") },
  ndjson: { title: "NDJSON", endings: ["ndjson", "jsonl"], isNested: true, writer: asText("ndjson") },
  csv: { title: "CSV", endings: ["csv"], writer: asText("csv") },
  tsv: { title: "a sheet with tabs", endings: ["tsv"], writer: asText("tsv") },
  parquet: {
    title: "Parquet",
    endings: ["parquet"],
    isBinary: true,
    writer: async () => (await import("./table-to-parquet.js")).parquetWriter(),
  },
} satisfies Record<string, FormOfTable>;

export type TableForm = keyof typeof FORMS;
export const TABLE_FORMS: Readonly<Record<TableForm, FormOfTable>> = FORMS;
export const TABLE_FORM_NAMES = Object.keys(FORMS) as TableForm[];

/** A table in any form, from batches that have the same columns. There must be at least one. */
export async function* writeTables(
  batches: Iterable<Table> | AsyncIterable<Table>,
  form: TableForm,
  options?: TableTextOptions,
): AsyncGenerator<Uint8Array> {
  const writer = await TABLE_FORMS[form].writer(options);
  for await (const batch of batches) yield* writer.add(batch);
  yield* writer.end();
}
