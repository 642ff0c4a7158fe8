import { type BytesLike, bytesOf } from "../../base/arguments.js";
import { decodeText, refuseBinary, withLineFeeds } from "../decode-text.js";
import { JsonReader } from "./json-reader.js";
import { SheetReader } from "./sheet-reader.js";
import type { RowSink } from "./sink.js";

const JSON_START = /^\s*(\{|\[\s*([{\]]|$))/;

/** Tells JSON from a sheet by the first characters, and passes the text on. Lines must end in LF. */
export class RowReader {
  private reader: JsonReader | SheetReader | undefined;
  private blankLines = 0;

  constructor(private readonly sink: RowSink) {}

  push(text: string): void {
    if (!this.reader && text.trim() === "") {
      this.blankLines += text.split("\n").length - 1;
      return;
    }
    this.reader ??= new (JSON_START.test(text) ? JsonReader : SheetReader)(this.sink, 1 + this.blankLines);
    this.reader.push(text);
  }

  end(): void {
    this.reader?.end();
    this.sink.floats.finish(this.reader instanceof SheetReader ? this.reader.usualDecimalMark : ".");
  }
}

/** `readRows` for a text that is in memory. Importing it loads the CSV and JSON packages. */
export function readRowsSync(input: BytesLike | string, sink: RowSink): void {
  if (typeof input !== "string") refuseBinary(bytesOf(input));
  const reader = new RowReader(sink);
  reader.push(withLineFeeds(typeof input === "string" ? input : decodeText(input)).replace(/^\ufeff+/, ""));
  reader.end();
}
