// The reverse of the text forms: JSON, NDJSON and CSV, told apart by their first character.

import { PathpackError, withDetails } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { CsvRow } from "../../text/csv-splitter.js";
import { type JsonRow, JsonSplitter } from "../../text/json-splitter.js";
import { type TextInput, textPieces } from "../../text/text-stream.js";
import type { FloatReader } from "./values.js";

export interface RowSink {
  readonly listName: string;
  /** A field that every JSON row has. Lower case. */
  readonly rowField: string;
  /** Lower case. */
  readonly requiredColumns: readonly string[];
  readonly floats: FloatReader;
  addJson(row: JsonRow): void;
  addCsv(row: CsvRow, line: number): void;
}

interface Splitter {
  readonly separator?: string;
  push(text: string): void;
  end(): void;
}

export async function readRows(input: TextInput, sink: RowSink, progress?: Progress): Promise<void> {
  let splitter: Splitter | undefined;
  let blank = "";
  for await (const piece of textPieces(input, progress)) {
    if (!splitter && piece.trim() === "") {
      blank += piece.replace(/[^\n]/g, "");
      continue;
    }
    if (!splitter) {
      splitter = await splitterFor(piece, sink);
      splitter.push(blank);
    }
    splitter.push(piece);
  }
  splitter?.end();
  sink.floats.finish(splitter?.separator === ";" ? "," : ".");
}

async function splitterFor(start: string, sink: RowSink): Promise<Splitter> {
  if (start.slice(0, 256).includes("\0") || start.startsWith("PK\x03\x04")) {
    throw new PathpackError("syntax", "this is not text", { offset: 0, hint: "save a spreadsheet as CSV first" });
  }
  const atLine = (line: number, add: () => void): void => {
    sink.floats.line = line;
    try {
      add();
    } catch (error) {
      throw withDetails(error, { line });
    }
  };
  if (/^\s*(\{|\[\s*([{\]]|$))/.test(start)) {
    return new JsonSplitter(sink.listName, (row) => atLine(row.line, () => sink.addJson(row)), sink.rowField);
  }
  const { CsvSplitter } = await import("../../text/csv-splitter.js");
  return new CsvSplitter(sink.requiredColumns, (row, line) => atLine(line, () => sink.addCsv(row, line)));
}

/** A JSON object's field. Keys are matched in any case, since C# and PowerShell capitalise them. */
export function fieldOf(object: unknown, name: string): unknown {
  if (typeof object !== "object" || object === null) return undefined;
  const fields = object as Record<string, unknown>;
  if (name in fields) return fields[name];
  for (const key in fields)
    if (key.length === name.length && key.toLowerCase() === name.toLowerCase()) return fields[key];
  return undefined;
}
