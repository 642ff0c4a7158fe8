import type { Table } from "../text/write/table.js";
import { tableToParquet } from "../text/write/table-to-parquet.js";
import { type TableTextOptions, type TextForm, tableToText } from "../text/write/table-to-text.js";
import type { Content, Host } from "./format.js";

export type TableForm = TextForm | "parquet";

/** Every form of a table, for `Dataset.decode`. Spread it, and replace the forms that a format writes its own way. */
export function tableDecoders(
  load: (form: TableForm) => Table | Promise<Table>,
  host: Host,
  options: TableTextOptions = {},
): Record<TableForm, () => Promise<Content>> {
  const text = (form: TextForm) => async () =>
    tableToText(await load(form), form, { ...options, note: (warning) => host.note(warning) });
  return {
    table: text("table"),
    json: text("json"),
    ndjson: text("ndjson"),
    csv: text("csv"),
    tsv: text("tsv"),
    parquet: async () => tableToParquet(await load("parquet")),
  };
}
