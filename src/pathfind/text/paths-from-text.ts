import { checkOptions } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { floatToBits } from "../../base/float.js";
import type { Progress } from "../../base/progress.js";
import { nodeFromJson } from "../../layout/json.js";
import { recordKeysIn } from "../../layout/rows/rows-from-text.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { Version } from "../../serialization/version.js";
import type { TextInput } from "../../text/decode-text.js";
import { badField, missing, parseEntity, parseFlags, parseIntegerCell } from "../../text/read/cells.js";
import { FloatReader } from "../../text/read/floats.js";
import { JsonRecords } from "../../text/read/number-lines.js";
import { readRows } from "../../text/read/read-rows.js";
import {
  type CsvRow,
  columnKey,
  fieldOf,
  type JsonRow,
  type NumberColumn,
  type NumberRows,
  type RowSink,
} from "../../text/read/sink.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { pathElementFlagSet, pathFlagSet } from "../components/flags.js";
import {
  type InformationValue,
  informationOf,
  informationShapeIn,
  type PathInformation,
  PathOwner,
} from "../components/records.js";

/** What a row says besides its elements. */
export interface PathLabel {
  line: number;
  buffer?: number;
  entity?: number;
  owner?: string;
  save?: string;
  pathOwner?: PathOwner;
  information?: PathInformation;
}

export interface ParsedRows {
  readonly buffers: PathBuffers;
  /** One for each buffer; empty if labels were not asked for. */
  readonly labels: readonly PathLabel[];
  /** True for CSV and TSV. A patch then keeps a delta that only came back rounded, as a spreadsheet saves it. */
  readonly isSheet?: boolean;
  /** For a sheet with labels: the `element` number of each position in `buffers`. A patch finds lost lines by them. */
  readonly elementNumbers?: Int32Array;
}

export interface ParseOptions {
  /** False saves memory where only the elements matter. */
  labels?: boolean;
  progress?: Progress;
}

/** Consecutive CSV rows of one buffer, with consecutive element numbers. */
interface Run {
  key: number;
  firstElement: number;
  line: number;
}

/**
 * Paths from JSON, NDJSON, CSV or TSV, streamed. A sheet's rows may come in any order: their numbers place them.
 * @example const { buffers, labels } = await parsePathRows(await readFile("paths.csv"));
 */
export async function parsePathRows(input: TextInput, options: ParseOptions = {}): Promise<ParsedRows> {
  checkOptions(options, { labels: "boolean", progress: "function" });
  const sink = new PathSink(options.labels ?? true);
  await readRows(input, sink, options.progress);
  return sink.finish();
}

/** The places of a line's numbers, for the short cuts. */
const [TARGET, X, Y, FLAGS, BUFFER, ENTITY, ELEMENT, SAVE] = [0, 1, 2, 3, 4, 5, 6, 7];
const ELEMENT_JSON = '{"target":?,"delta":[?,?],"flags":?}';

class PathSink implements RowSink {
  readonly listName = "buffers";
  readonly rowField = "elements";
  readonly requiredColumns = ["target", "x", "y", "flags"];
  readonly advisedColumns = ["buffer", "element", ...this.requiredColumns];
  readonly floats = new FloatReader();
  private readonly numbers = new Float64Array(SAVE + 1).fill(Number.NaN);
  private readonly elementColumns: NumberColumn[] = [
    { index: TARGET, digits: "whole", parse: (value) => parseEntity(value, "target") },
    { index: X, digits: "decimal", parse: (value) => this.floats.number(value, "x") },
    { index: Y, digits: "decimal", parse: (value) => this.floats.number(value, "y") },
    { index: FLAGS, digits: "none", parse: (value) => parseFlags(pathElementFlagSet, value, "flags") },
  ];
  private readonly jsonElements = new JsonRecords("elements", ELEMENT_JSON, this.elementColumns, this.numbers);
  private readonly buffers = new PathBuffers();
  private readonly labels: PathLabel[] = [];
  private readonly runs: Run[] = [];
  private nextElement = 0;

  constructor(private readonly keepLabels: boolean) {}

  takeJsonLine(text: string, line: number): boolean {
    this.buffers.addBuffer();
    const rest = this.jsonElements.read(text, this.takeElement);
    if (!rest || fieldOf(rest, this.listName) !== undefined) {
      this.buffers.storage.bufferCount--;
      return false;
    }
    if (this.keepLabels) this.labels.push(this.jsonLabel(rest, line));
    return true;
  }

  /** Takes the lines that go on with the path above. */
  numberRows(titles: readonly string[]): NumberRows {
    const { numbers, runs, labels } = this;
    const saves: string[] = [];
    const whole = (index: number): NumberColumn => ({ index, digits: "whole", parse: () => undefined });
    const columns = new Map<string, NumberColumn>([
      ...this.requiredColumns.map((title, index) => [title, this.elementColumns[index]] as const),
      ["buffer", whole(BUFFER)],
      ["entity", whole(ENTITY)],
      ["element", whole(ELEMENT)],
      ["save", { index: SAVE, digits: "none", parse: (cell) => saves.push(`${cell}`.toLowerCase()) - 1 }],
    ]);
    const key = titles.map(columnKey).includes("buffer") ? BUFFER : ENTITY;
    const take = (): boolean => {
      // Element 0 can only be next after the row of an empty path.
      if (numbers[ELEMENT] !== this.nextElement || this.nextElement === 0) return false;
      if (numbers[key] !== runs[runs.length - 1].key) return false;
      if (this.keepLabels) {
        const { entity = Number.NaN, save } = labels[labels.length - 1];
        const givenSave = Number.isNaN(numbers[SAVE]) ? undefined : saves[numbers[SAVE] | 0];
        if (!Object.is(entity, numbers[ENTITY]) || save !== givenSave) return false;
      }
      if (this.nextElement >= 2 ** 31 || !this.takeElement()) return false;
      this.nextElement++;
      return true;
    };
    return { columns, numbers, take };
  }

  addJson({ value, line }: JsonRow): void {
    const elements = fieldOf(value, "elements");
    if (elements === undefined && fieldOf(fieldOf(value, "value") ?? value, "origin") !== undefined) {
      throw missing("elements").with({
        advice: (spell) => `PathInformation records need ${spell({ option: "type", value: "path-information" })}`,
      });
    }
    if (!Array.isArray(elements))
      throw elements === undefined ? missing("elements") : badField("elements", elements, "a list");
    this.buffers.addBuffer();
    if (this.keepLabels) this.labels.push(this.jsonLabel(value, line));
    let index = 0;
    try {
      for (; index < elements.length; index++) {
        const element: unknown = elements[index];
        const [x, y] = deltaOf(
          fieldOf(element, "delta") ?? (fieldOf(element, "x") === undefined ? undefined : element),
        );
        this.addElement(fieldOf(element, "target"), x, y, fieldOf(element, "flags"));
      }
    } catch (error) {
      throw error instanceof PathpackError ? error.below("elements", index) : error;
    }
  }

  addCsv(row: CsvRow, line: number): void {
    const [buffer, number, target] = [row("buffer"), row("element"), row("target")];
    const [x, y, flags] = [row("x"), row("y"), row("flags")];
    const entity = buffer === undefined ? row("entity") : undefined;
    const key = parseIntegerCell(buffer ?? entity, entity === undefined ? "buffer" : "entity", 0);
    const empty = !(number || target || x || y || flags);
    const run = this.runs.at(-1);
    const sameBuffer = run?.key === key;
    const element = empty ? -1 : parseIntegerCell(number ?? (sameBuffer ? this.nextElement : 0), "element", 0);
    const label = this.keepLabels ? labelFrom(row, line) : undefined;
    const previous = this.labels.at(-1);
    const sameLabel = label?.entity === previous?.entity && label?.save === previous?.save;
    if (!sameBuffer || element !== this.nextElement || run.firstElement < 0 || !sameLabel) {
      this.buffers.addBuffer();
      this.runs.push({ key, firstElement: element, line });
      if (label) this.labels.push(label);
    }
    this.nextElement = element + 1;
    if (!empty) this.addElement(target, x, y, flags);
  }

  finish(): ParsedRows {
    const { runs, buffers, labels } = this;
    if (runs.length === 0) return { buffers, labels };
    const isInOrder = runs.every((run, index) => index === 0 || run.key > runs[index - 1].key);
    const order = [...runs.keys()];
    if (!isInOrder) order.sort((a, b) => runs[a].key - runs[b].key || runs[a].firstElement - runs[b].firstElement);
    const elementNumbers = this.keepLabels ? this.elementNumbers(order) : undefined;
    return { ...(isInOrder ? { buffers, labels } : this.sorted(order)), isSheet: true, elementNumbers };
  }

  private elementNumbers(order: readonly number[]): Int32Array {
    const { offsets, elementCount } = this.buffers;
    const numbers = new Int32Array(elementCount);
    let at = 0;
    for (const run of order)
      for (let step = 0; step < offsets[run + 1] - offsets[run]; step++)
        numbers[at++] = this.runs[run].firstElement + step;
    return numbers;
  }

  private readonly takeElement = (): boolean => {
    const { numbers } = this;
    const target = Number.isNaN(numbers[TARGET]) ? NO_ENTITY : numbers[TARGET];
    const x = Math.fround(numbers[X]);
    const y = Math.fround(numbers[Y]);
    if ((target | 0) !== target || !Number.isFinite(x) || !Number.isFinite(y)) return false;
    this.buffers.addBits(target | 0, floatToBits(x), floatToBits(y), numbers[FLAGS] | 0);
    return true;
  };

  private sorted(order: readonly number[]): ParsedRows {
    const { runs, buffers, labels } = this;
    const sorted = { buffers: new PathBuffers(), labels: [] as PathLabel[] };
    const { offsets, targets, xBits, yBits, flags } = buffers;
    order.forEach((index, position) => {
      const before = order[position - 1];
      if (runs[before]?.key === runs[index].key) {
        this.checkJoin(before, index);
      } else {
        sorted.buffers.addBuffer();
        if (this.keepLabels) sorted.labels.push(labels[index]);
      }
      for (let at = offsets[index]; at < offsets[index + 1]; at++) {
        sorted.buffers.addBits(targets[at], xBits[at], yBits[at], flags[at]);
      }
    });
    return sorted;
  }

  private checkJoin(before: number, index: number): void {
    const [first, second] = [this.runs[before], this.runs[index]];
    const [start, end] = this.buffers.range(before);
    const conflict = (reason: string, hint?: string): PathpackError =>
      new PathpackError("ambiguous", `${reason} (see also line ${first.line})`, { line: second.line, hint });
    if (first.firstElement < 0) throw conflict("this path has a row that marks it as empty, and another row");
    if (second.firstElement < first.firstElement + end - start) {
      throw conflict(
        `element ${second.firstElement} of this path is given twice`,
        "give each row its own number; gaps are fine",
      );
    }
    const [a, b] = [this.labels[before], this.labels[index]];
    if (a?.entity !== b?.entity || a?.save !== b?.save)
      throw conflict("rows of one buffer name different entities or saves");
  }

  private addElement(target: unknown, x: unknown, y: unknown, flags: unknown): void {
    this.buffers.addBits(
      parseEntity(target, "target"),
      this.floats.bits(x, "x"),
      this.floats.bits(y, "y"),
      Array.isArray(flags) && flags.length === 0 ? 0 : parseFlags(pathElementFlagSet, flags, "flags"),
    );
  }

  private jsonLabel(row: unknown, line: number): PathLabel {
    const owner = fieldOf(row, "pathOwner");
    const information = fieldOf(row, "information");
    const label = labelFrom((name) => fieldOf(row, name), line);
    if (owner) {
      const index = parseIntegerCell(fieldOf(owner, "index"), "pathOwner.index");
      label.pathOwner = new PathOwner(index, parseFlags(pathFlagSet, fieldOf(owner, "state"), "pathOwner.state"));
    }
    const node = informationShapeIn(Version.current);
    if (information) {
      const value = nodeFromJson(node, recordKeysIn(node, information), undefined, this.floats);
      label.information = informationOf(value as InformationValue);
    }
    return label;
  }
}

function labelFrom(field: (name: string) => unknown, line: number): PathLabel {
  const [buffer, entity] = ["buffer", "entity"].map((name) =>
    (field(name) ?? "") === "" ? undefined : parseIntegerCell(field(name), name, 0),
  );
  const [owner, save] = ["owner", "save"].map((name) => {
    const value = field(name) ?? "";
    if (typeof value !== "string") throw badField(name, value, "text");
    return value.toLowerCase() || undefined;
  });
  return { line, buffer, entity, owner, save };
}

function deltaOf(delta: unknown): unknown[] {
  if (delta === undefined) throw missing("delta");
  if (Array.isArray(delta) ? delta.length !== 2 : typeof delta !== "object") throw badField("delta", delta, "[x, y]");
  return Array.isArray(delta) ? delta : [fieldOf(delta, "x"), fieldOf(delta, "y")];
}
