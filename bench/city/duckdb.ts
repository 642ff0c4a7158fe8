// The peer for tables: one thread of DuckDB, with the table in memory.

import { DuckDBInstance } from "@duckdb/node-api";
import { type Cost, IS_CPU_TIME } from "../command.js";

export type TableForm = "parquet" | "csv" | "ndjson";

const FORMATS: Record<TableForm, string> = { parquet: "parquet", csv: "csv", ndjson: "json" };

export interface Peer {
  write(form: TableForm, path: string): Promise<Cost>;
  /** Reads a CSV into memory. It must hold just the table's rows. */
  read(csv: string): Promise<Cost>;
  /** Writes the table as CSV, with `column` of every row replaced by an expression. */
  writeEdited(column: string, expression: string, path: string): Promise<void>;
  close(): void;
}

/** Loads our own Parquet file, so that both sides have the same rows and types. */
export async function peerWith(parquet: string): Promise<Peer> {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1" });
  const connection = await instance.connect();
  const timed = async (sql: string): Promise<Cost> => {
    const start = now();
    await connection.run(sql);
    return { milliseconds: now() - start, megabytes: 0 };
  };
  const countOf = async (table: string): Promise<unknown> =>
    (await connection.runAndReadAll(`SELECT count(*) FROM ${table}`)).getRows()[0][0];
  await connection.run(`CREATE TABLE stored AS FROM ${literal(parquet)}`);
  return {
    write: (form, path) => timed(`COPY stored TO ${literal(path)} (FORMAT ${FORMATS[form]})`),
    async read(csv) {
      const cost = await timed(`CREATE OR REPLACE TABLE again AS FROM read_csv(${literal(csv)})`);
      if ((await countOf("again")) !== (await countOf("stored"))) throw new Error("CSV and Parquet differ in length");
      return cost;
    },
    async writeEdited(column, expression, path) {
      await connection.run(`COPY (SELECT * REPLACE (${expression} AS "${column}") FROM stored) TO ${literal(path)}`);
    },
    close(): void {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

function now(): number {
  const { user, system } = process.cpuUsage();
  return IS_CPU_TIME ? (user + system) / 1000 : performance.now();
}

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
