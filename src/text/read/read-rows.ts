import { checkArgument } from "../../base/arguments.js";
import type { Progress } from "../../base/progress.js";
import { type TextInput, textPieces } from "../decode-text.js";
import type { RowSink } from "./sink.js";

/** Streams the rows of JSON, NDJSON, CSV or TSV text into a sink. For text in memory there is `readRowsSync`. */
export async function readRows(input: TextInput, sink: RowSink, progress?: Progress): Promise<void> {
  if (progress !== undefined) checkArgument(progress, "function", "progress");
  // On demand, so that the root import does not load the CSV and JSON packages.
  const { RowReader } = await import("./row-reader.js");
  const reader = new RowReader(sink);
  for await (const piece of textPieces(input, progress)) reader.push(piece);
  reader.end();
}
