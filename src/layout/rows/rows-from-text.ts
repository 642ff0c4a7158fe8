// Rows from JSON, NDJSON or a sheet. Each is written as it is read, so that an error has the row's line.

import { concatBytes } from "../../base/bytes.js";
import { type Advice, ALLOW_LOSS, atField, attempt, type ErrorDetails, PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { formatCount, listSome } from "../../base/wording.js";
import type { WriterOptions } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import type { TextInput } from "../../text/decode-text.js";
import { badField, missing, parseBoolean, parseIntegerCell } from "../../text/read/cells.js";
import { FloatReader } from "../../text/read/floats.js";
import { readRows } from "../../text/read/read-rows.js";
import { type CsvRow, columnKey, fieldOf, type JsonObject, type JsonRow, type RowSink } from "../../text/read/sink.js";
import { unguardText } from "../../text/sheet.js";
import { nodeFromJson } from "../json.js";
import { listNameOf, type Node, type RowNode, type StructNode } from "../shape.js";
import { recordFromCells, recordToCells, type SheetColumn, sheetColumnsOf } from "../sheet.js";
import { type LossOptions, writeNode } from "../to-binary.js";
import type { Value } from "../value.js";
import { LABEL_TITLES } from "./row-set.js";

export interface TextRow {
  /** Its entity or, in a raw file, its position. */
  readonly number: number;
  readonly hasEntity: boolean;
  /** False if the text gave no number, so that `number` only counts its rows. */
  readonly isNumbered: boolean;
  /** Undefined if the text does not say. */
  readonly enabled?: boolean;
  readonly save?: string;
  readonly line: number;
  /** Undefined for a row with no data. */
  bytes?: Uint8Array;
  isFromSheet?: boolean;
}

export interface TextRows {
  /** By their numbers. */
  readonly rows: TextRow[];
  /** The fields for which a sheet has no column. */
  readonly absentColumns: string[];
  /** How many records lost a value that they have no place for. */
  readonly lossCount: number;
}

export interface RowTextOptions extends WriterOptions, LossOptions {
  /** Whether each row must name its entity. */
  needsEntity?: boolean;
  /** What a row holds now, for the columns that a sheet lacks. */
  storedValues?(number: number): readonly Value[] | undefined;
  progress?: Progress;
}

export async function readTextRows(node: RowNode, input: TextInput, options: RowTextOptions): Promise<TextRows> {
  const sink = new Sink(node, options);
  await readRows(input, sink, options.progress);
  return sink.finish();
}

/** A field of one of these names cannot tell a row from the JSON document around it. */
const DOCUMENT_KEY = /^(format|version|component|records|unread|covered)$/i;

class Sink implements RowSink {
  readonly floats = new FloatReader();
  readonly listName: string;
  readonly rowField: string | undefined;
  readonly requiredColumns: string[];
  private readonly record: StructNode;
  private readonly fields: Map<string, SheetColumn>;
  private readonly rows = new Map<number, TextRow>();
  /** A sheet's lines may come in any order, so a buffer is put together at the end. */
  private readonly elements = new Map<TextRow, Map<number, Uint8Array>>();
  private absentColumns: string[] = [];
  private lossCount = 0;

  constructor(
    private readonly node: RowNode,
    private readonly options: RowTextOptions,
  ) {
    this.listName = listNameOf(node);
    this.record = node.kind === "list" ? (node.item as StructNode) : node;
    const keys = node.kind === "list" ? ["elements"] : [...node.declared.keys()];
    this.rowField = keys.find((key) => !DOCUMENT_KEY.test(key));
    this.fields = new Map(sheetColumnsOf(this.record, LABEL_TITLES).map((column) => [column.path, column]));
    const byPosition = options.storedValues
      ? [node.kind === "list" ? "buffer" : "record"]
      : [...this.fields.values()].slice(0, 1).map(({ title }) => title);
    this.requiredColumns = [
      ...(options.needsEntity ? ["entity"] : byPosition),
      ...(node.kind === "list" ? ["element"] : []),
    ];
  }

  addJson({ value, line }: JsonRow): void {
    const row = this.rowOf((name) => fieldOf(value, name) ?? undefined, line, this.rows.size);
    if (row.line !== line || row.bytes) throw this.givenTwice(row);
    const key = this.node.kind === "list" ? "elements" : "value";
    const data = fieldOf(value, key) ?? this.flatRecordIn(value);
    if (row.enabled === false && data !== undefined) throw disabledWithData();
    if (row.enabled === false || (data === undefined && this.node.kind !== "list" && this.fields.size === 0)) return;
    if (data === undefined) throw missing(key);
    row.bytes = atField([key], () => this.write(this.node, nodeFromJson(this.node, data, undefined, this.floats)));
  }

  addHeader(titles: readonly string[]): void {
    const keys = new Set(titles.map(columnKey));
    this.absentColumns = [...this.fields.values()]
      .map(({ title }) => title)
      .filter((title) => !keys.has(columnKey(title)));
    // A sheet of `enabled` alone still says something.
    if (this.fields.size === 0 || this.absentColumns.length < this.fields.size || this.isOnlyEnabled(keys)) return;
    throw new PathpackError("refused", "the sheet has none of this component's columns", {
      expected: listSome(this.absentColumns, 8),
      found: listSome(titles, 8),
      hint: "is it the sheet of another component?",
    });
  }

  /** A row may also have its record's fields at the top, unless they could be taken for its labels. */
  private flatRecordIn(row: JsonObject): JsonObject | undefined {
    if (this.node.kind === "list" || LABEL_TITLES.some((title) => this.record.declared.has(title))) return undefined;
    const fields = recordKeysIn(this.node, row);
    return Object.values(fields).some((field) => field !== undefined) ? fields : undefined;
  }

  private isOnlyEnabled(keys: ReadonlySet<string>): boolean {
    return keys.has("enabled") && [...keys].every((key) => key === "" || LABEL_TITLES.includes(key));
  }

  addCsv(cells: CsvRow, line: number): void {
    const isBuffer = this.node.kind === "list";
    const row = this.rowOf(
      (name) => (name === "save" ? cells(name) || undefined : cells(name)),
      line,
      isBuffer ? undefined : this.rows.size,
    );
    row.isFromSheet = true;
    const given = (path: string): string | undefined => {
      const column = this.fields.get(path);
      const cell = column && cells(column.title, column.node?.names?.numbers.has("NA"));
      return cell && unguardText(cell);
    };
    const hasTextAt = (path: string): boolean =>
      [...this.fields.keys()].some((other) => (!path || `${other}.`.startsWith(`${path}.`)) && given(other));
    if (!isBuffer && row.line !== line) throw this.givenTwice(row);
    if (row.enabled === false && hasTextAt("")) throw disabledWithData();
    if (row.enabled === false) return;

    const elements = this.elements.get(row) ?? new Map<number, Uint8Array>();
    if (isBuffer) this.elements.set(row, elements);
    if (isBuffer && !cells("element") && !hasTextAt("")) return;
    const element = isBuffer ? parseIntegerCell(cells("element"), "element", 0) : 0;
    if (elements.has(element)) throw new PathpackError("ambiguous", `element ${element} is given twice`);
    const stored = this.absentColumns.length > 0 ? this.options.storedValues?.(row.number)?.[element] : undefined;
    const storedCells = stored === undefined ? undefined : recordToCells(this.record, stored);
    const cellAt = (path: string): string | undefined => given(path) ?? storedCells?.get(path)?.text();
    const bytes = this.write(this.record, recordFromCells(this.record, { cellAt, hasTextAt, floats: this.floats }));
    if (isBuffer) elements.set(element, bytes);
    else row.bytes = bytes;
  }

  finish(): TextRows {
    for (const [row, elements] of this.elements) {
      const stored = this.options.allowLoss ? undefined : this.options.storedValues?.(row.number);
      const place = { line: row.line, within: `${row.hasEntity ? "entity" : "buffer"} ${row.number}` };
      refuseMissingLines(stored?.length ?? 0, elements, place);
      const inOrder = [...elements].sort(([a], [b]) => a - b).map(([, bytes]) => bytes);
      row.bytes = concatBytes([written((writer) => writer.writeInt32(inOrder.length)), ...inOrder]);
    }
    const rows = [...this.rows.values()].sort((a, b) => a.number - b.number);
    return { rows, absentColumns: this.absentColumns, lossCount: this.lossCount };
  }

  /** `position` is for a row that gives no number. */
  private rowOf(label: (name: string) => unknown, line: number, position: number | undefined): TextRow {
    const hasEntity = label("entity") !== undefined || this.options.needsEntity === true;
    const name = hasEntity ? "entity" : this.node.kind === "list" ? "buffer" : "record";
    const number = parseIntegerCell(label(name) ?? (hasEntity ? undefined : position), name, 0);
    const [enabled, save] = [label("enabled"), label("save")];
    if (save !== undefined && typeof save !== "string") throw badField("save", save, "text");
    const row = this.rows.get(number) ?? {
      number,
      hasEntity,
      isNumbered: label(name) !== undefined,
      enabled: enabled === undefined ? undefined : parseBoolean(enabled, "enabled"),
      save,
      line,
    };
    this.rows.set(number, row);
    return row;
  }

  private write(node: Node, value: Value): Uint8Array {
    const write = (allowLoss: boolean): Uint8Array =>
      written((writer) => void writeNode(node, writer, value, allowLoss), this.options);
    const bytes = attempt(() => write(false));
    if (bytes instanceof Uint8Array) return bytes;
    // An offset in the record would be taken for one in the text.
    const { code, reason, steps, expected, found } = bytes;
    if (code !== "loss" || !this.options.allowLoss)
      throw new PathpackError(code, reason, {
        steps,
        expected,
        found,
        advice: code === "loss" ? ALLOW_LOSS : undefined,
      });
    this.lossCount++;
    return write(true);
  }

  private givenTwice({ hasEntity, number, line }: TextRow): PathpackError {
    return new PathpackError(
      "ambiguous",
      `${hasEntity ? "entity" : "row"} ${number} is given twice, first on line ${line}`,
    );
  }
}

/** A filter in a spreadsheet hides lines without a trace. A line with no element empties a buffer on purpose. */
export function refuseMissingLines(
  storedCount: number,
  given: Pick<ReadonlySet<number>, "has" | "size">,
  place?: ErrorDetails,
): void {
  const missing = Array.from({ length: storedCount }, (_, element) => element).filter((element) => !given.has(element));
  if (given.size === 0 || missing.length === 0) return;
  const reason = `the sheet lacks ${formatCount(missing.length)} of the ${storedCount} elements (${listSome(missing, 5)})`;
  const advice: Advice = (spell) => `a filter may have hidden their lines; ${ALLOW_LOSS(spell)}`;
  throw new PathpackError("loss", reason, { ...place, advice });
}

/** The keys of a row that are the record's fields. Its other keys are the user's own. */
export function recordKeysIn({ declared }: StructNode, row: unknown): JsonObject {
  return Object.fromEntries([...declared.keys()].map((name) => [name, fieldOf(row, name)]));
}

function disabledWithData(): PathpackError {
  return new PathpackError("refused", "a disabled row is saved without data", {
    hint: "empty its values, or enable it",
  });
}
