// JSON.parse needs a whole string. This finds the rows in text of any length, so that each can be parsed alone.

import { messageOf, PathpackError } from "../base/errors.js";
import { plural, quote } from "../base/wording.js";
import { countLines } from "./text-stream.js";

const MAX_ROW_LENGTH = 2 ** 28;

export interface JsonRow {
  readonly value: Record<string, unknown>;
  readonly text: string;
  readonly line: number;
}

const [QUOTE, BACKSLASH, NEWLINE, SPACE, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [
  ...'"\\\n ,:[]{}',
].map((character) => character.charCodeAt(0));
// Longer than any heading, so that the test for a list's name stays cheap inside long rows.
const NAME_WINDOW = 256;

/** Takes rows one after another (NDJSON), a list of rows, or an object with the rows under `listName`. */
export class JsonSplitter {
  private depth = 0;
  /** The depth at which rows start: 0, or that of the list that we are in. */
  private rowDepth = 0;
  private line = 1;
  private startLine = 1;
  private inString = false;
  private escaped = false;
  private previous = COMMA;
  /** The open row or wrapper, as far as earlier pieces had it. */
  private held = "";
  /** A wrapper's text before its list. */
  private heading: string | undefined;
  private readonly listStart: RegExp;

  constructor(
    private readonly listName: string,
    private readonly onRow: (row: JsonRow) => void,
    /** A field that every row has, in lower case. */
    private readonly rowField?: string,
  ) {
    this.listStart = new RegExp(`"${listName}"\\s*:\\s*$`, "i");
  }

  push(text: string): void {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (this.inString) {
        if (code === NEWLINE) throw this.syntax("a string is not closed");
        this.inString = this.escaped || code !== QUOTE;
        this.escaped = !this.escaped && code === BACKSLASH;
        continue;
      }
      if (code <= SPACE) {
        if (code === NEWLINE) this.line++;
        continue;
      }
      const { previous } = this;
      this.previous = code;
      if (this.depth === this.rowDepth) {
        this.betweenRows(code, text, at);
        start = at;
      } else if (code === QUOTE) {
        this.inString = true;
      } else if (code === OPEN_OBJECT) {
        // Caught here, since an unclosed row would otherwise swallow the rest of the file.
        if (previous !== COMMA && previous !== COLON && previous !== OPEN_LIST)
          this.parse(this.held + text.slice(start, at + 1));
        this.depth++;
      } else if (code === OPEN_LIST) {
        if (this.depth++ === 1 && this.rowDepth === 0) this.enterIfList(text, start, at);
      } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --this.depth === this.rowDepth) {
        this.close(this.held + text.slice(start, at + 1));
      }
    }
    if (this.depth > this.rowDepth) this.held += text.slice(start);
    if (this.held.length > MAX_ROW_LENGTH) {
      const details = { line: this.startLine, hint: "CSV has no such limit" };
      throw new PathpackError("limit", `a row is longer than ${plural(MAX_ROW_LENGTH, "character")}`, details);
    }
  }

  end(): void {
    if (this.depth === 0) return;
    const line = this.depth > this.rowDepth ? this.startLine : this.line;
    throw new PathpackError("truncated", "the JSON is cut short, or a bracket is not closed", { line });
  }

  private betweenRows(code: number, text: string, at: number): void {
    this.startLine = this.line;
    if (code === OPEN_OBJECT) {
      this.depth++;
    } else if (code === OPEN_LIST && this.depth === 0) {
      this.rowDepth = ++this.depth;
    } else if (code === CLOSE_LIST && this.depth > 0) {
      this.depth--;
      this.rowDepth = 0;
      // The wrapper goes on with an empty list, on one line so that errors in its tail get the right number.
      this.held = this.heading === undefined ? "" : `${this.heading.replaceAll("\n", " ")}[`;
    } else if (code !== COMMA) {
      throw this.syntax("this is not a row", { expected: "{", found: quote(text.slice(at, at + 40).split("\n")[0]) });
    }
  }

  private enterIfList(text: string, start: number, at: number): void {
    const recent = at - start < NAME_WINDOW ? this.held.slice(-NAME_WINDOW) : "";
    if (!this.listStart.test(recent + text.slice(Math.max(start, at - NAME_WINDOW), at))) return;
    this.heading = this.held + text.slice(start, at);
    this.held = "";
    this.rowDepth = this.depth;
  }

  private close(text: string): void {
    const value = this.parse(text);
    this.held = "";
    if (this.depth > 0 || this.heading === undefined) {
      this.onRow({ value, text, line: this.startLine });
      return;
    }
    this.heading = undefined;
    if (Object.keys(value).some((key) => key.toLowerCase() === this.rowField)) {
      const reason = `with both "${this.rowField}" and "${this.listName}", this could be a row or a list of rows`;
      throw new PathpackError("ambiguous", reason, { line: this.startLine });
    }
  }

  private parse(text: string): Record<string, unknown> {
    try {
      return JSON.parse(text);
    } catch (error) {
      const [, reason, position = 0] =
        /^(.*?)(?: in JSON at position (\d+).*|, [^,]*".*)?$/s.exec(messageOf(error)) ?? [];
      // Blame the last line with content, which is the one that lacks its ending.
      const line =
        this.startLine +
        countLines(text, Number(position) === text.length - 1 ? text.slice(0, -1).trimEnd().length : Number(position));
      throw new PathpackError("syntax", `this is not valid JSON: ${reason}`, { line });
    }
  }

  private syntax(reason: string, details: { expected?: string; found?: string } = {}): PathpackError {
    return new PathpackError("syntax", reason, { line: this.line, ...details });
  }
}
