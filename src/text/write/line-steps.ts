// A table's columns compiled into the steps that write one line, each a piece of fixed text and a value. Typed arrays
// go straight into bytes, and must give the same text as cell-text.ts, which writes all other columns.
//
// The steps are data and not generated code. One small loop is optimised once for all tables, where a function for
// each table is compiled again whenever a rare value turns up, and that took longer than it saved.

import { jsonCells, jsonText, type Separator, sheetCells } from "./cell-text.js";
import { LONGEST_NUMBER, putFloat, putInteger, settleMark } from "./number-bytes.js";
import { type Column, int32sOf, type Table } from "./table.js";
import type { TextBytes } from "./text-bytes.js";

/** `before` and `after` stand around each line. With a separator it is a sheet's, and otherwise a JSON object. */
export interface LineForm {
  readonly separator?: Separator;
  readonly before: string;
  readonly after: string;
}

const [NOTHING, INTEGER, ENTITY, UNSIGNED, FLOAT, BYTE_CODE, CODE, CELL, STRUCT, LIST] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const [COMMA, OPEN_BRACE] = [0x2c, 0x7b];
/** The texts of a column's codes that are kept. A damaged file can have a different one in each row. */
const MOST_KEPT = 1 << 12;
/** So that a head that is repeated fits the slack of `TextBytes`. */
const LONGEST_HEAD = 256;
const encoder = new TextEncoder();

/** Text that is written many times, prepared so that it is copied eight bytes at a time. */
class Snippet {
  readonly length: number;
  /** No eight bytes of UTF-8 are a NaN, so as f64s they keep their bits. */
  readonly words: Float64Array;
  /** Most have no other word, and a field is quicker to read than an array. */
  readonly firstWord: number = Number.NaN;

  constructor(text: string) {
    const view = new DataView(new ArrayBuffer(3 * text.length + 8));
    this.length = encoder.encodeInto(text, new Uint8Array(view.buffer)).written;
    this.words = new Float64Array(Math.max(1, Math.ceil(this.length / 8)));
    for (let word = 0; word < this.words.length; word++) this.words[word] = view.getFloat64(8 * word, true);
    this.firstWord = this.words[0];
  }
}

class Step {
  kind = NOTHING;
  positions: Int32Array | undefined = undefined;
  /** Whether it needs a comma unless it is the first key of its object, which only the row can say. */
  mayBeFirst = false;
  /** The values, or a list's offsets. Floats are their bits. */
  numbers: Int32Array = NO_NUMBERS;
  bytes: Uint8Array = NO_BYTES;
  inner: Step[] = [];
  /** By code. */
  readonly known = new Map<unknown, Snippet>();
  readonly knownBytes: (Snippet | undefined)[] = Array(256).fill(undefined);
  textAt: (position: number) => string = String;
  codeAt: (position: number) => unknown = Number;

  constructor(
    /** In front of the value. */
    readonly before: Snippet,
    /** In place of both, where the column is absent. */
    readonly absent: Snippet,
  ) {}

  snippetAt(position: number): Snippet {
    const code = this.codeAt(position);
    let snippet = this.known.get(code);
    if (!snippet) {
      snippet = new Snippet(this.textAt(position));
      if (this.known.size < MOST_KEPT) this.known.set(code, snippet);
      if (this.kind === BYTE_CODE) this.knownBytes[code as number] = snippet;
    }
    return snippet;
  }
}

const [NO_NUMBERS, NO_BYTES] = [new Int32Array(0), new Uint8Array(0)];

class StepCompiler {
  /** The most that a line's fixed text and numbers take, with one item of each list. */
  slack = 0;
  private steps: Step[] = [];
  /** Fixed text that waits for the next step. */
  private pending = "";

  constructor(private readonly separator: Separator | undefined) {}

  line({ columns }: Table, { separator, before, after }: LineForm): Step[] {
    return this.sequence(() => {
      this.pending += before;
      if (!separator) this.struct(columns);
      for (const [index, column] of separator ? columns.entries() : []) {
        if (index > 0) this.pending += separator;
        this.value(column, "", "");
      }
      this.pending += after;
    });
  }

  private sequence(add: () => void): Step[] {
    const outer = this.steps;
    const steps: Step[] = [];
    this.steps = steps;
    add();
    if (this.pending) this.step("", "");
    this.steps = outer;
    return steps;
  }

  private struct(parts: readonly Column[]): void {
    this.pending += "{";
    let hasKey = false;
    for (const [index, part] of parts.entries()) {
      this.value(part, `${hasKey ? "," : ""}${jsonText(part.name)}:`, "", !hasKey && index > 0);
      hasKey ||= !part.positions;
    }
    this.pending += "}";
  }

  private group({ type, parts = [] }: Column): void {
    if (type === "struct") this.struct(parts);
    else {
      for (const [index, part] of parts.entries()) {
        this.pending += index === 0 ? "[" : ",";
        this.value(part, "", "null");
      }
      this.pending += "]";
    }
  }

  /** `key` stands before the value, and `gap` in place of both where it is absent. */
  private value(column: Column, key: string, gap: string, mayBeFirst = false): void {
    const { separator } = this;
    const { type, values, positions, parts = [] } = column;
    const isGroup = !separator && (type === "struct" || type === "tuple");
    const byPosition = { ...column, positions: undefined };
    const cells = (): Step["textAt"] => (separator ? sheetCells(byPosition, separator) : jsonCells(byPosition));
    if ((isGroup || column.isConstant) && !positions && !mayBeFirst) {
      this.pending += key + (isGroup ? "" : cells()(0));
      if (isGroup) this.group(column);
      return;
    }
    const step = Object.assign(this.step(key, gap), { positions, mayBeFirst });
    if (isGroup) {
      step.kind = STRUCT;
      step.inner = this.sequence(() => this.group(column));
    } else if (!separator && type === "list") {
      step.kind = LIST;
      step.numbers = int32sOf(values as Uint32Array);
      step.inner = this.sequence(() => this.value(parts[0], "", "null"));
    } else {
      step.kind = kindOf(column);
      step.textAt = cells();
      step.codeAt = (position) => (values as ArrayLike<unknown>)[position];
      if (step.kind === BYTE_CODE) step.bytes = values as Uint8Array;
      else if (step.kind !== CODE && step.kind !== CELL) step.numbers = int32sOf(values as Int32Array);
    }
  }

  private step(key: string, gap: string): Step {
    const step = new Step(new Snippet(this.pending + key), new Snippet(this.pending + gap));
    this.slack += step.before.length + LONGEST_NUMBER;
    this.pending = "";
    this.steps.push(step);
    return step;
  }
}

function kindOf({ type, values, meaningOf, parts }: Column): number {
  if (parts || !ArrayBuffer.isView(values)) return CELL;
  if (meaningOf || type === "bool") return values instanceof Uint8Array ? BYTE_CODE : CODE;
  if (type === "f32") return values instanceof Float32Array ? FLOAT : CELL;
  if (values instanceof Float32Array || values instanceof Float64Array) return CELL;
  if (type !== "i32" && type !== "u32" && type !== "entity") return CELL;
  return values instanceof Uint32Array ? UNSIGNED : type === "entity" ? ENTITY : INTEGER;
}

/** Gives a piece whenever one is full, and leaves the rest in `out`. */
export function* writeLines(
  table: Table,
  form: LineForm,
  out: TextBytes,
  start: number,
  end: number,
): Generator<Uint8Array> {
  const compiler = new StepCompiler(form.separator);
  const steps = compiler.line(table, form);
  const writer = new StepWriter(out, compiler.slack, form.separator, headOf(steps));
  for (let row = start; row < end; ) {
    row = writer.write(steps, row, end, NOTHING);
    yield* out.pieces.splice(0);
  }
}

/** How many of a line's first steps go by the same positions. In a sheet, they repeat for each item of a list. */
function headOf(steps: readonly Step[]): number {
  const other = steps.findIndex(({ positions, inner }) => positions !== steps[0].positions || inner.length > 0);
  return steps[0]?.positions ? Math.max(other, 0) : 0;
}

class StepWriter {
  private readonly noEntity: Snippet;

  constructor(
    private readonly out: TextBytes,
    private readonly slack: number,
    private readonly separator: Separator | undefined,
    private readonly headSteps: number,
  ) {
    this.noEntity = new Snippet(separator ? "" : "null");
    out.reserve(out.pieceSize + slack);
  }

  /** Gives the next row. Lines, which are within NOTHING, stop once there is a piece to give out. */
  write(steps: readonly Step[], start: number, end: number, within: number): number {
    const { out, separator } = this;
    const headSteps = within === NOTHING ? this.headSteps : 0;
    const headPositions = headSteps > 0 ? (steps[0].positions as Int32Array) : NO_NUMBERS;
    let headStart = 0;
    let headEnd = 0;
    let row = start;
    for (; row < end && (within !== NOTHING || out.pieces.length === 0); row++) {
      if (within !== STRUCT && out.isFull) {
        out.pieces.push(out.take());
        headEnd = headStart;
      }
      let { view, length: at } = out;
      if (within === LIST && row > start) view.setUint8(at++, COMMA);
      const isRepeat =
        headEnd > headStart && headEnd - headStart <= LONGEST_HEAD && headPositions[row] === headPositions[row - 1];
      if (isRepeat) at = repeat(view, at, headStart, headEnd);
      else headStart = at;
      for (let index = isRepeat ? headSteps : 0; index < steps.length; index++) {
        if (index === headSteps && !isRepeat) headEnd = at;
        const step = steps[index];
        const { kind, positions } = step;
        const position = positions === undefined ? row : positions[row];
        if (step.mayBeFirst && position >= 0 && view.getUint8(at - 1) !== OPEN_BRACE) view.setUint8(at++, COMMA);
        at = put(view, at, position < 0 ? step.absent : step.before);
        if (position < 0 || kind === NOTHING) continue;
        if (kind <= UNSIGNED) {
          const value = step.numbers[position];
          if (value === -1 && kind === ENTITY) at = put(view, at, this.noEntity);
          else at = putInteger(view, at, kind === UNSIGNED ? value >>> 0 : value);
        } else if (kind === FLOAT) {
          const after = putFloat(view, at, step.numbers[position], separator === undefined);
          at = separator === "\t" ? settleMark(view, at, after) : after;
        } else {
          const snippet = kind === BYTE_CODE ? step.knownBytes[step.bytes[position]] : undefined;
          if (snippet !== undefined && snippet.length <= LONGEST_NUMBER - 8) at = put(view, at, snippet);
          else {
            out.length = at;
            this.writeOther(step, position);
            ({ view, length: at } = out);
          }
        }
      }
      out.length = at;
    }
    return row;
  }

  /** What may be of any length. */
  private writeOther(step: Step, position: number): void {
    const { out } = this;
    if (step.kind === STRUCT) this.write(step.inner, position, position + 1, STRUCT);
    else if (step.kind === LIST) {
      out.character(0x5b);
      this.write(step.inner, step.numbers[position], step.numbers[position + 1], LIST);
      out.character(0x5d);
    } else if (step.kind === CELL) out.text(step.textAt(position));
    else {
      const snippet = step.snippetAt(position);
      out.reserve(snippet.length);
      out.length = put(out.view, out.length, snippet);
    }
    out.reserve(this.slack);
  }
}

function repeat(view: DataView, at: number, start: number, end: number): number {
  for (let from = start; from < end; from += 4) view.setInt32(at + from - start, view.getInt32(from, true), true);
  return at + end - start;
}

function put(view: DataView, at: number, snippet: Snippet): number {
  const { length } = snippet;
  view.setFloat64(at, snippet.firstWord, true);
  for (let word = 1; 8 * word < length; word++) view.setFloat64(at + 8 * word, snippet.words[word], true);
  return at + length;
}
