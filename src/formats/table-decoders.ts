import type { Table, TableForm } from "../text/write/table.js";
import type { TableTextOptions } from "../text/write/table-to-text.js";
import { writeTables } from "../text/write/write-tables.js";
import type { Content, Host } from "./format.js";

export type { TableForm };

/** `decode` for every form of a table. Spread it, and replace the forms that a format writes its own way. */
export function inTableForms(decode: (form: TableForm) => Promise<Content>): Record<TableForm, () => Promise<Content>> {
  return {
    table: () => decode("table"),
    json: () => decode("json"),
    ndjson: () => decode("ndjson"),
    csv: () => decode("csv"),
    tsv: () => decode("tsv"),
    parquet: () => decode("parquet"),
  };
}

/** The same for a table that is held whole. */
export function tableDecoders(
  load: (form: TableForm) => Table | Promise<Table>,
  host: Host,
  options: TableTextOptions = {},
): Record<TableForm, () => Promise<Content>> {
  return inTableForms(async (form) =>
    writeTables([await load(form)], form, { ...options, note: (warning) => host.note(warning) }),
  );
}
