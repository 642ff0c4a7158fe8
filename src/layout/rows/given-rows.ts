// Rows that a text or a program gives, gathered into a few arrays: a city has millions, and an object for each would
// take many times the memory of their bytes.

import { viewOf } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";

/** What a row says about itself. Most rows of a text say the same, and share one. */
export interface RowLabel {
  readonly hasEntity: boolean;
  /** False if the text gave no number, so that `number` only counts its rows. */
  readonly isNumbered: boolean;
  /** Undefined if it does not say. It is then enabled if it has bytes, and otherwise stays as it is. */
  readonly enabled?: boolean;
  readonly save?: string;
  /** A spreadsheet may have rounded its floats. */
  readonly isFromSheet: boolean;
  readonly hasData: boolean;
}

export interface GivenRow extends RowLabel {
  /** Its entity or, in a raw file, its position. */
  readonly number: number;
  readonly line: number;
  /** Undefined for a row with no data. */
  readonly bytes?: Uint8Array;
}

/** In the order of their numbers. */
export class GivenRows {
  constructor(
    readonly numbers: Int32Array,
    /** Row `n` has the bytes from `bounds[n]` to before `bounds[n + 1]`. */
    readonly data: Uint8Array,
    readonly bounds: Uint32Array,
    readonly lines: Int32Array,
    private readonly labelIndices: Int32Array,
    private readonly labels: readonly RowLabel[],
  ) {}

  get length(): number {
    return this.numbers.length;
  }

  labelAt(row: number): RowLabel {
    return this.labels[this.labelIndices[row]];
  }

  at(row: number): GivenRow {
    const label = this.labelAt(row);
    const bytes = label.hasData ? this.data.subarray(this.bounds[row], this.bounds[row + 1]) : undefined;
    return { ...label, number: this.numbers[row], line: this.lines[row], bytes };
  }

  /** The first row whose label passes the test. */
  find(test: (label: RowLabel) => boolean): GivenRow | undefined {
    const passing = new Set(this.labels.flatMap((label, index) => (test(label) ? [index] : [])));
    const row = passing.size > 0 ? this.labelIndices.findIndex((index) => passing.has(index)) : -1;
    return row < 0 ? undefined : this.at(row);
  }
}

/** In place of an element's number: all of a row, or a buffer's line that has no element. */
export const [WHOLE_ROW, NO_ELEMENT] = [-2, -1];

/** The numbers of a run: lines in a row that give one row, or elements of it that follow each other. */
const [NUMBER, LINE, LABEL, ELEMENT, COUNT, END, RUN_SIZE] = [0, 1, 2, 3, 4, 5, 6];
const MOST_BYTES = 2 ** 31 - 1;

/** Gets a buffer that was given by its elements: how many it has from 0 without a gap, and a way to list them all. */
export type BufferCheck = (row: Omit<GivenRow, "bytes">, unbroken: number, elements: () => Set<number>) => void;

/** Takes rows, or the elements of buffers, in any order. */
export class GivenRowsBuilder {
  /** Write a row's bytes at `size`, after `reserve`, and then call `add`. */
  view: DataView = new DataView(new ArrayBuffer(0));
  size = 0;
  /** The runs so far. Unless they are elements, that is the rows. */
  length = 0;
  private runs = new Int32Array(RUN_SIZE << 8);
  private readonly labels: RowLabel[] = [];
  private readonly labelIndices = new Map<string, number>();
  private last = -1;

  /** The number by which `add` knows a label. */
  indexOf(label: RowLabel): number {
    if (this.last >= 0 && isSameLabel(this.labels[this.last], label)) return this.last;
    const { hasEntity, isNumbered, enabled, save, isFromSheet, hasData } = label;
    const key = JSON.stringify([hasEntity, isNumbered, enabled, save, isFromSheet, hasData]);
    const index = this.labelIndices.get(key) ?? this.labels.push(label) - 1;
    this.labelIndices.set(key, index);
    this.last = index;
    return index;
  }

  reserve(size: number): void {
    if (this.size + size <= this.view.byteLength) return;
    if (this.size + size > MOST_BYTES) throw new PathpackError("limit", "these rows take more than 2 GiB as bytes");
    const larger = new Uint8Array(Math.min(MOST_BYTES, 2 * (this.size + size)));
    larger.set(new Uint8Array(this.view.buffer));
    this.view = viewOf(larger);
  }

  addBytes(
    number: number,
    element: number,
    line: number,
    label: RowLabel,
    bytes = new Uint8Array(0) as Uint8Array,
  ): void {
    this.reserve(bytes.length);
    new Uint8Array(this.view.buffer).set(bytes, this.size);
    this.add(number, element, line, this.indexOf(label), this.size + bytes.length);
  }

  /** Its bytes end at `end`. */
  add(number: number, element: number, line: number, label: number, end: number): void {
    this.size = end;
    let { runs } = this;
    const last = RUN_SIZE * (this.length - 1);
    if (element > 0 && last >= 0 && runs[last + NUMBER] === number && runs[last + LABEL] === label) {
      const count = runs[last + COUNT];
      if (count > 0 && runs[last + ELEMENT] + count === element && runs[last + LINE] + count === line) {
        runs[last + COUNT]++;
        runs[last + END] = end;
        return;
      }
    }
    const at = RUN_SIZE * this.length++;
    if (at === runs.length) {
      this.runs = new Int32Array(2 * at);
      this.runs.set(runs);
      runs = this.runs;
    }
    runs[at + NUMBER] = number;
    runs[at + LINE] = line;
    runs[at + LABEL] = label;
    runs[at + ELEMENT] = element;
    runs[at + COUNT] = element >= 0 ? 1 : 0;
    runs[at + END] = end;
  }

  /** Whether a row was given by its elements. */
  get hasElements(): boolean {
    for (let at = 0; at < RUN_SIZE * this.length; at += RUN_SIZE) if (this.runs[at + COUNT] > 0) return true;
    return false;
  }

  /** Sorts the rows, and puts each buffer together. `check` gets those that were given by their elements. */
  finish(check?: BufferCheck): GivenRows {
    const { runs, labels } = this;
    const order = this.sortedRuns();
    const source = new Uint8Array(this.view.buffer, 0, this.size);
    const isReady = order.every((at, index) => at === RUN_SIZE * index && runs[at + ELEMENT] === WHOLE_ROW);
    const data = isReady ? source : new Uint8Array(this.size + 4 * order.length);
    const view = viewOf(data);
    const [numbers, lines, labelIndices] = [0, 1, 2].map(() => new Int32Array(order.length));
    const bounds = new Uint32Array(order.length + 1);
    let rows = 0;
    for (let start = 0, end = 0, size = 0; start < order.length; start = end, rows++) {
      const number = runs[order[start] + NUMBER];
      let first = order[start];
      let [count, unbroken] = [0, 0];
      for (; end < order.length && runs[order[end] + NUMBER] === number; end++) {
        if (end > start) this.refuseClash(order[end - 1], order[end]);
        if (runs[order[end] + LINE] < runs[first + LINE]) first = order[end];
        count += runs[order[end] + COUNT];
        if (runs[order[end] + ELEMENT] === unbroken) unbroken += runs[order[end] + COUNT];
      }
      const label = labels[runs[first + LABEL]];
      if (runs[first + ELEMENT] !== WHOLE_ROW && label.hasData) {
        view.setInt32(size, count, true);
        size += 4;
      }
      for (let index = start; index < end; index++) {
        const at = order[index];
        const from = at === 0 ? 0 : runs[at - RUN_SIZE + END];
        if (!isReady) data.set(source.subarray(from, runs[at + END]), size);
        size += runs[at + END] - from;
      }
      numbers[rows] = number;
      lines[rows] = runs[first + LINE];
      labelIndices[rows] = runs[first + LABEL];
      bounds[rows + 1] = size;
      if (count > 0)
        check?.({ ...label, number, line: lines[rows] }, unbroken, () => this.elementsIn(order.subarray(start, end)));
    }
    const whole = data.subarray(0, bounds[rows]);
    return new GivenRows(
      numbers.subarray(0, rows),
      whole,
      bounds.subarray(0, rows + 1),
      lines,
      labelIndices.subarray(0, rows),
      labels,
    );
  }

  private elementsIn(offsets: Int32Array): Set<number> {
    const elements = new Set<number>();
    for (const at of offsets)
      for (let step = 0; step < this.runs[at + COUNT]; step++) elements.add(this.runs[at + ELEMENT] + step);
    return elements;
  }

  /** The offset of each run, by row, element and line. */
  private sortedRuns(): Int32Array {
    const { runs } = this;
    const order = new Int32Array(this.length).map((_, run) => RUN_SIZE * run);
    const compare = (a: number, b: number): number =>
      runs[a + NUMBER] - runs[b + NUMBER] || runs[a + ELEMENT] - runs[b + ELEMENT] || a - b;
    return order.every((at) => at === 0 || compare(at - RUN_SIZE, at) < 0) ? order : order.sort(compare);
  }

  /** For two runs of one row that are neighbours once sorted. */
  private refuseClash(before: number, after: number): void {
    const { runs, labels } = this;
    const [one, other] = [before, after].map((at) => labels[runs[at + LABEL]]);
    const element = runs[after + ELEMENT];
    const into = element - runs[before + ELEMENT];
    const lines = [runs[before + LINE] + (element >= 0 && into < runs[before + COUNT] ? into : 0), runs[after + LINE]];
    const line = Math.max(...lines);
    const name = `${one.hasEntity ? "entity" : "row"} ${runs[after + NUMBER]}`;
    if (runs[before + ELEMENT] === WHOLE_ROW)
      throw new PathpackError("ambiguous", `${name} is given twice, first on line ${Math.min(...lines)}`, { line });
    if (one.hasData !== other.hasData) throw disabledWithData().with({ line });
    if (element >= 0 && into < runs[before + COUNT])
      throw new PathpackError("ambiguous", `element ${element} is given twice`, { line });
    if (one.save !== other.save && one.save !== undefined && other.save !== undefined)
      throw new PathpackError("refused", `the lines of ${name} are from different saves`, { line });
  }
}

function isSameLabel(a: RowLabel, b: RowLabel): boolean {
  const isAlike = a.hasEntity === b.hasEntity && a.isNumbered === b.isNumbered && a.isFromSheet === b.isFromSheet;
  return isAlike && a.enabled === b.enabled && a.save === b.save && a.hasData === b.hasData;
}

export function disabledWithData(): PathpackError {
  return new PathpackError("refused", "a disabled row is saved without data", {
    hint: "empty its values, or enable it",
  });
}
