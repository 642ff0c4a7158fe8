// Writes the JavaScript that turns a table's columns into lines of bytes. The code is made of our own words and of
// numbers only: names and values are passed in. It must give the same text as the cells of cell-text.ts, to which it
// leaves every column that is not a typed array.

import { jsonCells, jsonText, type Separator, sheetCells } from "./cell-text.js";
import { LONGEST_NUMBER, putFloat, putInteger, settleMark } from "./number-bytes.js";
import type { Column, Table } from "./table.js";
import type { TextBytes } from "./text-bytes.js";

/** `before` and `after` stand around each line. With a separator it is a sheet's, and otherwise a JSON object. */
export interface LineForm {
  readonly separator?: Separator;
  readonly before: string;
  readonly after: string;
}

/** Gives a piece whenever one is full, and leaves the rest in `out`. */
type Lines = (out: TextBytes, start: number, end: number) => Generator<Uint8Array>;
type Program = (inputs: unknown[], ...rest: Parameters<Lines>) => ReturnType<Lines>;

const HELPERS = { putFloat, putInteger, putSnippet, settleMark };
const encoder = new TextEncoder();
const OPEN_BRACE = 0x7b;
const MOST_KEPT = 1 << 12;
/** By their source, so that the batches of one table share code that is already warm. */
const programs = new Map<string, Program>();

/** Undefined where code cannot be generated. */
export function compileLines(table: Table, form: LineForm): Lines | undefined {
  const compiler = new LineCompiler(form);
  const source = compiler.sourceFor(table);
  try {
    const program: Program =
      programs.get(source) ?? new Function(...Object.keys(HELPERS), source)(...Object.values(HELPERS));
    if (programs.size >= MOST_KEPT) programs.clear();
    programs.set(source, program);
    return (...parameters) => program(compiler.inputs, ...parameters);
  } catch (error) {
    if (error instanceof EvalError) return undefined;
    throw error;
  }
}

/** In the generated code, `at` is the offset in `view`. There is always room for `slack` more bytes of fixed text. */
class LineCompiler {
  readonly inputs: unknown[] = [];
  private readonly lines: string[] = [];
  /** Fixed text that is not yet stored, since more may follow. */
  private pending = "";
  private slack = 0;
  private variables = 0;

  constructor(private readonly form: LineForm) {}

  sourceFor({ columns }: Table): string {
    const { separator, before, after } = this.form;
    this.loop("start", "end", (row) => {
      this.pending += before;
      if (!separator) this.struct(columns, row);
      for (const [index, column] of separator ? columns.entries() : []) {
        if (index > 0) this.pending += separator;
        this.cell(column, row, "");
      }
      this.pending += after;
    });
    return `"use strict"; return function* (inputs, out, start, end) {
      ${this.inputs.map((_, index) => `const k${index} = inputs[${index}];`).join("")}
      const slack = ${this.slack}, full = out.pieceSize;
      out.reserve(full + slack);
      let at = out.length, view = out.view;
      ${this.lines.join("\n")}
      out.length = at;
    }`;
  }

  private loop(start: string, end: string, body: (row: string) => void): void {
    const row = `v${this.variables++}`;
    this.emit(`for (let ${row} = ${start}, last = ${end}; ${row} < last; ${row}++) {`);
    this.emit("if (at >= full) { out.length = at; yield out.take(); at = 0; }");
    body(row);
    this.emit("}");
  }

  private cell(column: Column, row: string, gap: string): void {
    if (!column.positions) this.value(column, row);
    else {
      const position = this.variable(`${this.input(column.positions)}[${row}]`);
      this.branch(`${position} < 0`, gap, () => this.value(column, position));
    }
  }

  private struct(parts: readonly Column[], row: string): void {
    this.pending += "{";
    let hasMember: boolean | "perhaps" = false;
    for (const part of parts) {
      const position = part.positions ? this.variable(`${this.input(part.positions)}[${row}]`) : row;
      if (part.positions) this.emit(`if (${position} >= 0) {`);
      if (hasMember === "perhaps") this.branch(`view.getUint8(at - 1) !== ${OPEN_BRACE}`, ",", () => {});
      this.pending += `${hasMember === true ? "," : ""}${jsonText(part.name)}:`;
      this.value(part, position);
      if (part.positions) this.emit("}");
      if (hasMember !== true) hasMember = part.positions ? "perhaps" : true;
    }
    this.pending += "}";
  }

  private value(column: Column, position: string): void {
    const { type, values, parts = [] } = column;
    const isJson = !this.form.separator;
    if (isJson && type === "struct") this.struct(parts, position);
    else if (isJson && type === "tuple") {
      for (const [index, part] of parts.entries()) {
        this.pending += index === 0 ? "[" : ",";
        this.cell(part, position, "null");
      }
      this.pending += "]";
    } else if (isJson && type === "list") {
      const first = this.variable(`${this.input(values)}[${position}]`);
      this.pending += "[";
      this.loop(first, `${this.input(values)}[${position} + 1]`, (item) => {
        this.branch(`${item} > ${first}`, ",", () => {});
        this.cell(parts[0], item, "null");
      });
      this.pending += "]";
    } else if (!ArrayBuffer.isView(values) || column.parts) this.plain(column, position);
    else if (column.meaningOf) this.coded(column, position);
    else this.number(column, position);
  }

  private number(column: Column, position: string): void {
    const { type, values } = column;
    const { separator } = this.form;
    this.slack += LONGEST_NUMBER;
    if (type === "f32" && values instanceof Float32Array) {
      const bits = this.input(new Int32Array(values.buffer, values.byteOffset, values.length));
      const end = `putFloat(view, at, ${bits}[${position}], ${!separator})`;
      this.emit(`at = ${separator === "\t" ? `settleMark(view, at, ${end})` : end};`);
    } else if (type === "bool") this.branch(`${this.input(values)}[${position}]`, "true", () => this.text("false"));
    else if (type === "i32" || type === "u32" || type === "entity") {
      const value = this.variable(`${this.input(values)}[${position}]`);
      const put = (): void => this.emit(`at = putInteger(view, at, ${value});`);
      if (type === "entity") this.branch(`${value} === -1`, separator ? "" : "null", put);
      else put();
    } else this.plain(column, position);
  }

  private coded(column: Column, position: string): void {
    const textOf = (code: unknown): string => this.cellsOf({ ...column, values: [code] })(0);
    const snippet = this.variable(`${this.input(new Snippets(textOf))}.of(${this.input(column.values)}[${position}])`);
    this.emit(`if (at + ${snippet}.length > full) {`);
    this.throughOut(`out.reserve(${snippet}.length + slack)`);
    this.emit("}", `at = putSnippet(view, at, ${snippet});`);
  }

  private plain(column: Column, position: string): void {
    this.throughOut(`out.text(${this.input(this.cellsOf(column))}(${position})); out.reserve(slack)`);
  }

  private cellsOf(column: Column): (position: number) => string {
    const { separator } = this.form;
    const byPosition = { ...column, positions: undefined };
    return separator ? sheetCells(byPosition, separator) : jsonCells(byPosition);
  }

  private throughOut(statements: string): void {
    this.emit(`out.length = at; ${statements}; at = out.length; view = out.view;`);
  }

  private branch(condition: string, text: string, otherwise: () => void): void {
    this.emit(`if (${condition}) {`);
    this.text(text);
    this.emit("} else {");
    otherwise();
    this.emit("}");
  }

  private text(text: string): void {
    this.pending += text;
  }

  private emit(...lines: string[]): void {
    const bytes = encoder.encode(this.pending);
    for (let at = 0; at < bytes.length; at += 4) {
      const word = bytes.subarray(at, at + 4).reduceRight((high, byte) => (high << 8) | byte, 0);
      this.lines.push(`view.setInt32(at + ${at}, ${word}, true);`);
    }
    if (bytes.length > 0) this.lines.push(`at += ${bytes.length};`);
    this.slack += bytes.length;
    this.pending = "";
    this.lines.push(...lines);
  }

  /** It does not use the offset, so pending text can wait. */
  private variable(initial: string): string {
    const name = `v${this.variables++}`;
    this.lines.push(`const ${name} = ${initial};`);
    return name;
  }

  private input(value: unknown): string {
    return `k${this.inputs.push(value) - 1}`;
  }
}

/** Text that is written many times, prepared so that it is copied eight bytes at a time. */
class Snippet {
  readonly length: number;
  /** No eight bytes of UTF-8 are a NaN, so as f64s they keep their bits. */
  readonly words: Float64Array;

  constructor(text: string) {
    const bytes = encoder.encode(text);
    const padded = new Uint8Array(8 * Math.ceil(bytes.length / 8));
    padded.set(bytes);
    const view = new DataView(padded.buffer);
    this.length = bytes.length;
    this.words = Float64Array.from({ length: padded.length / 8 }, (_, word) => view.getFloat64(8 * word, true));
  }
}

/** The text of each code of a column, made when it is first needed. */
class Snippets {
  private readonly small: (Snippet | undefined)[] = Array(256).fill(undefined);
  private readonly others = new Map<number | bigint, Snippet>();

  constructor(private readonly textOf: (code: number | bigint) => string) {}

  of(code: number | bigint): Snippet {
    return (typeof code === "number" && code >= 0 && code < 256 ? this.small[code] : undefined) ?? this.find(code);
  }

  private find(code: number | bigint): Snippet {
    let snippet = this.others.get(code);
    if (snippet) return snippet;
    snippet = new Snippet(this.textOf(code));
    if (typeof code === "number" && code >= 0 && code < 256) this.small[code] = snippet;
    else if (this.others.size < MOST_KEPT) this.others.set(code, snippet);
    return snippet;
  }
}

function putSnippet(view: DataView, at: number, { words, length }: Snippet): number {
  for (let word = 0; word < words.length; word++) view.setFloat64(at + 8 * word, words[word], true);
  return at + length;
}
