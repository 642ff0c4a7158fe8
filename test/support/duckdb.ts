import { DuckDBInstance } from "@duckdb/node-api";

/** The rows of a query, as objects of plain values. Relative file names are looked for in `folder`. */
export async function queryDuckDb(sql: string, folder = ".") {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1", autoinstall_known_extensions: "false" });
  const connection = await instance.connect();
  try {
    await connection.run(`SET file_search_path = '${folder.replaceAll("'", "''")}'`);
    return (await connection.runAndReadAll(sql)).getRowObjectsJS();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
