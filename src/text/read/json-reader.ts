// Rows one after another (NDJSON), a list of rows, or a document that has the list under a key.

import { JSONParser, type ParsedElementInfo, type ParsedTokenInfo, TokenType } from "@streamparser/json";
import { messageOf, PathpackError, withDetails } from "../../base/errors.js";
import { plural, quote } from "../../base/wording.js";
import { fieldOf, type JsonObject, parseOrUndefined, type RowSink } from "./sink.js";

const MAX_ROW_LENGTH = 2 ** 28;
const MAX_DEPTH = 200;
/** A longer line is streamed, since it may be a whole document. */
const MAX_HELD_LENGTH = 2 ** 24;

export class JsonReader {
  private readonly parser = new JSONParser({ separator: "" });
  /** Where each open list or object began. */
  private readonly openLines: number[] = [];
  /** The same for the finished ones of the present row. */
  private readonly lines = new Map<unknown, number>();
  /** How many brackets stand around a row here: 0, 1 in a bare list, 2 in a document. */
  private rowDepth = 0;
  private rowLength = 0;
  private lastString = "";
  private tokenLine = 0;
  /** The line to blame if the last token is out of place. */
  private faultLine = 0;
  private held = "";
  private isInLine = false;
  private isStandIn = false;

  constructor(
    private readonly sink: RowSink,
    private line: number,
  ) {
    this.parser.onToken = (token) => this.onToken(token);
    this.parser.onValue = (value) => this.onValue(value);
  }

  push(piece: string): void {
    let start = 0;
    for (let end = piece.indexOf("\n"); end >= 0; start = end + 1, end = piece.indexOf("\n", start)) {
      this.readLine(this.held + piece.slice(start, end));
      this.held = "";
    }
    this.held += piece.slice(start);
    if (this.held.length <= (this.isInLine ? 0 : MAX_HELD_LENGTH)) return;
    this.stream(this.held);
    this.held = "";
    this.isInLine = true;
  }

  end(): void {
    const { line, held } = this;
    if (held.trim() !== "" && !this.takeWholeRow(held)) this.stream(held);
    if (this.openLines.length === 0) {
      this.stream("\n");
      return;
    }
    const details = { line: this.openLines[this.rowDepth] ?? line };
    throw new PathpackError("truncated", "the JSON is cut short, or a bracket is not closed", details);
  }

  private readLine(text: string): void {
    if (!this.takeWholeRow(text)) this.stream(`${text}\n`);
    this.isInLine = false;
    this.line++;
  }

  /** The usual case, a row that fills its line, goes to JSON.parse, which is five times as fast as the stream. */
  private takeWholeRow(line: string): boolean {
    if (this.isInLine || this.openLines.length !== this.rowDepth) return false;
    const trimmed = line.trim();
    const comma = trimmed.endsWith(",") ? "," : "";
    const text = comma ? trimmed.slice(0, -1) : trimmed;
    if (text[0] !== "{" || text.at(-1) !== "}") return false;
    if (!this.takeShortCut(text)) {
      const value = parseOrUndefined(text);
      if (!value || (this.rowDepth === 0 && this.isDocument(value))) return false;
      this.addRow(value, this.line);
    }
    // The stream still checks the commas between rows.
    this.isStandIn = true;
    if (this.rowDepth > 0 || comma) this.stream(`{}${comma}`);
    this.isStandIn = false;
    return true;
  }

  private takeShortCut(text: string): boolean {
    this.sink.floats.line = this.line;
    try {
      return this.sink.takeJsonLine?.(text, this.line) ?? false;
    } catch (error) {
      throw withDetails(error, { line: this.line });
    }
  }

  private stream(text: string): void {
    this.rowLength += text.length;
    try {
      this.parser.write(text);
    } catch (error) {
      throw error instanceof PathpackError ? error : this.invalid(error, text);
    }
    if (this.rowLength <= MAX_ROW_LENGTH) return;
    const details = { line: this.openLines[this.rowDepth], hint: "CSV has no such limit" };
    throw new PathpackError("limit", `a row is longer than ${plural(MAX_ROW_LENGTH, "character")}`, details);
  }

  private onToken({ token, value }: ParsedTokenInfo): void {
    const depth = this.openLines.length;
    // A bracket that starts a line out of place means that the line before it did not end as it should.
    const isBracket = token <= TokenType.RIGHT_BRACKET && depth > 0;
    this.faultLine = isBracket ? this.tokenLine : this.line;
    this.tokenLine = this.line;
    if (token === TokenType.STRING && depth === 1) this.lastString = String(value);
    if (token === TokenType.LEFT_BRACKET) {
      const isRowList = depth === 1 && this.lastString.toLowerCase() === this.sink.listName.toLowerCase();
      if (this.rowDepth === 0 && (depth === 0 || isRowList)) this.rowDepth = depth + 1;
    }
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      if (depth === MAX_DEPTH) {
        throw new PathpackError("limit", `this JSON is nested more than ${MAX_DEPTH} deep`, { line: this.line });
      }
      this.openLines.push(this.line);
    }
  }

  private onValue({ value, parent, stack }: ParsedElementInfo): void {
    const isNested = typeof value === "object" && value !== null;
    const line = (isNested ? this.openLines.pop() : undefined) ?? this.line;
    if (stack.length > this.rowDepth) {
      if (isNested && line !== this.openLines[this.rowDepth]) this.lines.set(value, line);
      return;
    }
    if (stack.length < this.rowDepth) {
      this.rowDepth = 0;
      return;
    }
    if (!isNested || Array.isArray(value)) {
      const found = isNested ? "a list" : quote(String(value));
      throw new PathpackError("syntax", "this is not a row", { line, expected: "{", found });
    }
    // A finished row is dropped from its list, so that memory does not grow with the text.
    if (Array.isArray(parent)) parent.pop();
    if (stack.length === 0 && this.isDocument(value as JsonObject)) this.addHeading(value as JsonObject, line);
    else if (!this.isStandIn) this.addRow(value as JsonObject, line);
    this.lines.clear();
    this.rowLength = 0;
  }

  private isDocument(value: JsonObject): boolean {
    return Array.isArray(fieldOf(value, this.sink.listName));
  }

  private addHeading(value: JsonObject, line: number): void {
    const { rowField, listName } = this.sink;
    if (rowField !== undefined && fieldOf(value, rowField) !== undefined) {
      const reason = `with both "${rowField}" and "${listName}", this could be a row or a list of rows`;
      throw new PathpackError("ambiguous", reason, { line });
    }
    this.sink.addHeading?.(value, line);
  }

  private addRow(value: JsonObject, line: number): void {
    this.sink.floats.line = line;
    const lineOf = (inner: unknown): number | undefined => this.lines.get(inner);
    try {
      this.sink.addJson({ value, line, lineOf });
    } catch (error) {
      if (!(error instanceof PathpackError)) throw error;
      let inner: unknown = value;
      let innerLine = line;
      for (const step of error.steps ?? []) {
        inner = fieldOf(inner, String(step));
        innerLine = lineOf(inner) ?? innerLine;
      }
      throw error.with({ line: innerLine });
    }
  }

  private invalid(error: unknown, text: string): PathpackError {
    const unexpected = /^Unexpected "(.)"/s.exec(messageOf(error))?.[1];
    const details = { line: this.line, found: quote(text.trim()) };
    if (unexpected === undefined && this.openLines.length > 0) {
      const reason = "this is not valid JSON: a comma or bracket is missing, or too many";
      return new PathpackError("syntax", reason, { line: this.faultLine });
    }
    if (unexpected === "\n") return new PathpackError("syntax", "a string is not closed", details);
    if (unexpected === undefined || this.openLines.length === this.rowDepth) {
      return new PathpackError("syntax", "this is not a row", { ...details, expected: "{" });
    }
    return new PathpackError("syntax", `this is not valid JSON: ${quote(unexpected)} is out of place`, details);
  }
}
