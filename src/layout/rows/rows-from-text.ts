// Rows from JSON, NDJSON or a sheet. Each is written as it is read, so that an error has the row's line.

import { viewOf } from "../../base/bytes.js";
import { type Advice, ALLOW_LOSS, atField, attempt, type ErrorDetails, PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { formatCount, listSome } from "../../base/wording.js";
import type { WriterOptions } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import type { TextInput } from "../../text/decode-text.js";
import { badField, missing, parseBoolean, parseIntegerCell } from "../../text/read/cells.js";
import { FloatReader } from "../../text/read/floats.js";
import { readRows } from "../../text/read/read-rows.js";
import {
  type CsvRow,
  columnKey,
  fieldOf,
  type JsonObject,
  type JsonRow,
  type NumberRows,
  type RowSink,
} from "../../text/read/sink.js";
import { unguardText } from "../../text/sheet.js";
import { nodeFromJson } from "../json.js";
import { listNameOf, type Node, type RowNode, type StructNode } from "../shape.js";
import { recordFromCells, recordToCells, type SheetColumn, sheetColumnsOf } from "../sheet.js";
import { type LossOptions, writeNode } from "../to-binary.js";
import type { Value } from "../value.js";
import {
  disabledWithData,
  type GivenRows,
  GivenRowsBuilder,
  NO_ELEMENT,
  type RowLabel,
  WHOLE_ROW,
} from "./given-rows.js";
import { LABEL_TITLES, type RowSet } from "./row-set.js";
import { type JsonShortCut, jsonShortCut, type RowReading, sheetShortCut } from "./short-cuts.js";

export interface TextRows {
  readonly rows: GivenRows;
  /** The fields for which a sheet has no column. */
  readonly absentColumns: string[];
  /** How many records lost a value that they have no place for. */
  readonly lossCount: number;
}

export interface RowTextOptions extends WriterOptions, LossOptions {
  /** Whether each row must name its entity. */
  needsEntity?: boolean;
  /** The rows that are being edited, for the columns and the lines that a sheet lacks. */
  stored?(): RowSet | Promise<RowSet>;
  /** False leaves every line to the plain reader, which tests hold the short cuts to. */
  shortCuts?: boolean;
  progress?: Progress;
}

export async function readTextRows(node: RowNode, input: TextInput, options: RowTextOptions): Promise<TextRows> {
  const read = async (stored?: RowSet): Promise<TextRows> => {
    const sink = new Sink(node, options, stored);
    await readRows(input, sink, options.progress);
    return sink.finish();
  };
  // The stored rows are costly to load and seldom needed. The header shows if they are, and then reading starts again.
  return read().catch(async (error) => {
    if (error instanceof LacksColumns) return read(await options.stored?.());
    throw error;
  });
}

/** A field of one of these names cannot tell a row from the JSON document around it. */
const DOCUMENT_KEY = /^(format|version|component|records|unread|covered)$/i;

class LacksColumns extends Error {}

class Sink implements RowSink, RowReading {
  readonly floats = new FloatReader();
  readonly rows = new GivenRowsBuilder();
  readonly listName: string;
  readonly rowField: string | undefined;
  readonly requiredColumns: string[];
  readonly record: StructNode;
  readonly fields: SheetColumn[];
  private readonly byPath: Map<string, SheetColumn>;
  /** The columns at or below each path. */
  private readonly below = new Map<string, string[]>();
  private readonly jsonShortCut: JsonShortCut | undefined;
  private absentColumns: string[] = [];
  private lossCount = 0;
  private lastStored?: { position: number; values: Value[] };

  constructor(
    readonly node: RowNode,
    private readonly options: RowTextOptions,
    private readonly stored: RowSet | undefined,
  ) {
    this.listName = listNameOf(node);
    this.record = node.kind === "list" ? (node.item as StructNode) : node;
    const keys = node.kind === "list" ? ["elements"] : [...node.declared.keys()];
    this.rowField = keys.find((key) => !DOCUMENT_KEY.test(key));
    this.fields = sheetColumnsOf(this.record, LABEL_TITLES);
    this.byPath = new Map(this.fields.map((column) => [column.path, column]));
    for (const { path, steps } of this.fields) {
      for (let depth = 0; depth <= steps.length; depth++) {
        const outer = steps.slice(0, depth).join(".");
        if (!this.below.get(outer)?.push(path)) this.below.set(outer, [path]);
      }
    }
    this.jsonShortCut = options.shortCuts === false ? undefined : jsonShortCut(this);
    const byPosition = options.stored
      ? [node.kind === "list" ? "buffer" : "record"]
      : this.fields.slice(0, 1).map(({ title }) => title);
    this.requiredColumns = [
      ...(options.needsEntity ? ["entity"] : byPosition),
      ...(node.kind === "list" ? ["element"] : []),
    ];
  }

  takeJsonLine(text: string, line: number): boolean {
    const taken = this.jsonShortCut?.(text);
    if (!taken || fieldOf(taken.rest, this.listName) !== undefined) return false;
    const { number, label } = this.labelOf((name) => fieldOf(taken.rest, name) ?? undefined, this.rows.length, false);
    if (label.hasData) this.rows.add(number, WHOLE_ROW, line, this.rows.indexOf(label), taken.end);
    return label.hasData;
  }

  addJson({ value, line }: JsonRow): void {
    const { number, label } = this.labelOf((name) => fieldOf(value, name) ?? undefined, this.rows.length, false);
    const key = this.node.kind === "list" ? "elements" : "value";
    const data = fieldOf(value, key) ?? this.flatRecordIn(value);
    if (!label.hasData && data !== undefined) throw disabledWithData();
    if (!label.hasData || (data === undefined && this.node.kind !== "list" && this.fields.length === 0)) {
      this.rows.addBytes(number, WHOLE_ROW, line, { ...label, hasData: false });
      return;
    }
    if (data === undefined) throw missing(key);
    const bytes = atField([key], () => this.write(this.node, nodeFromJson(this.node, data, undefined, this.floats)));
    this.rows.addBytes(number, WHOLE_ROW, line, label, bytes);
  }

  addHeader(titles: readonly string[]): void {
    const keys = new Set(titles.map(columnKey));
    this.absentColumns = this.fields.map(({ title }) => title).filter((title) => !keys.has(columnKey(title)));
    if (this.absentColumns.length > 0 && this.options.stored && !this.stored) throw new LacksColumns();
    // A sheet of `enabled` alone still says something.
    if (this.fields.length === 0 || this.absentColumns.length < this.fields.length || this.isOnlyEnabled(keys)) return;
    throw new PathpackError("refused", "the sheet has none of this component's columns", {
      expected: listSome(this.absentColumns, 8),
      found: listSome(titles, 8),
      hint: "is it the sheet of another component?",
    });
  }

  numberRows(titles: readonly string[]): NumberRows | undefined {
    return this.options.shortCuts === false ? undefined : sheetShortCut(this, titles, this.stored);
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
    const { number, label } = this.labelOf(
      (name) => (name === "save" ? cells(name) || undefined : cells(name)),
      isBuffer ? undefined : this.rows.length,
      true,
    );
    const given = (path: string): string | undefined => {
      const column = this.byPath.get(path);
      const cell = column && cells(column.title, column.node?.names?.numbers.has("NA"));
      return cell && unguardText(cell);
    };
    const hasTextAt = (path: string): boolean => this.below.get(path)?.some(given) ?? false;
    if (!label.hasData && hasTextAt("")) throw disabledWithData();
    if (!label.hasData || (isBuffer && !cells("element") && !hasTextAt(""))) {
      this.rows.addBytes(number, isBuffer ? NO_ELEMENT : WHOLE_ROW, line, label);
      return;
    }
    const element = isBuffer ? parseIntegerCell(cells("element"), "element", 0) : 0;
    const stored = this.storedRecord(number, element);
    const storedCells = stored === undefined ? undefined : recordToCells(this.record, stored);
    const record = recordFromCells(this.record, {
      cellAt: (path) => given(path) ?? storedCells?.get(path)?.text(),
      hasTextAt,
      // A stored value says nothing of the sheet's decimal mark.
      floatsAt: (path) => (storedCells && given(path) === undefined ? new FloatReader() : this.floats),
    });
    this.rows.addBytes(number, isBuffer ? element : WHOLE_ROW, line, label, this.write(this.record, record));
  }

  async finish(): Promise<TextRows> {
    const { options, absentColumns, lossCount } = this;
    const mayLackLines = this.rows.hasElements && !options.allowLoss;
    const stored = mayLackLines ? (this.stored ?? (await options.stored?.())) : undefined;
    const view = stored && viewOf(stored.data);
    const rows = this.rows.finish(
      view &&
        (({ number, hasEntity, line }, unbroken, elements) => {
          const position = stored.positionOf(number);
          const count = position < 0 ? 0 : view.getInt32(stored.bounds[position], true);
          if (unbroken < count)
            refuseMissingLines(count, elements(), { line, within: `${hasEntity ? "entity" : "buffer"} ${number}` });
        }),
    );
    return { rows, absentColumns, lossCount };
  }

  private storedRecord(number: number, element: number): Value | undefined {
    const { stored } = this;
    const position = stored?.positionOf(number) ?? -1;
    if (!stored || position < 0) return undefined;
    if (this.lastStored?.position !== position)
      this.lastStored = { position, values: stored.rowFrom(stored.bytesAt(position)).values };
    return this.lastStored.values[element];
  }

  /** `position` is for a row that gives no number. */
  private labelOf(
    field: (name: string) => unknown,
    position: number | undefined,
    isFromSheet: boolean,
  ): { number: number; label: RowLabel } {
    const hasEntity = field("entity") !== undefined || this.options.needsEntity === true;
    const name = hasEntity ? "entity" : this.node.kind === "list" ? "buffer" : "record";
    const [given, state, save] = [field(name), field("enabled"), field("save")];
    const number = parseIntegerCell(given ?? (hasEntity ? undefined : position), name, 0);
    if (save !== undefined && typeof save !== "string") throw badField("save", save, "text");
    const enabled = state === undefined ? undefined : parseBoolean(state, "enabled");
    const label = {
      hasEntity,
      isNumbered: given !== undefined,
      enabled,
      save,
      isFromSheet,
      hasData: enabled !== false,
    };
    return { number, label };
  }

  private write(node: Node, value: Value): Uint8Array {
    const write = (allowLoss: boolean): Uint8Array =>
      written((writer) => void writeNode(node, writer, value, allowLoss), this.options);
    const bytes = attempt(() => write(false));
    if (bytes instanceof Uint8Array) return bytes;
    // An offset in the record would be taken for one in the text.
    if (bytes.code !== "loss" || !this.options.allowLoss) throw bytes.amended({ offset: undefined });
    this.lossCount++;
    return write(true);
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
