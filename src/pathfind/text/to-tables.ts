// Paths as tables, a batch at a time. The general writers make every form of them but the one for reading, `toTable`.

import { checkArgument, checkMembers } from "../../base/arguments.js";
import { concatBytes } from "../../base/bytes.js";
import { formatFloatBits } from "../../base/float.js";
import { plural } from "../../base/wording.js";
import { TableColumns } from "../../layout/columns/to-table.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { rowShapeOf } from "../../layout/resolve.js";
import { toBinary } from "../../layout/to-binary.js";
import { Context } from "../../serialization/context.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import { TABLE_FORMS, type TableForm } from "../../text/write/forms.js";
import {
  type Column,
  constantColumn,
  itemLinesOf,
  nestedColumn,
  pickedColumn,
  type Table,
  type TextForm,
} from "../../text/write/table.js";
import { type TableTextOptions, tablesToBytes } from "../../text/write/table-to-text.js";
import { asStrings } from "../../text/write/text-bytes.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { pathElementFlagSet, pathFlagSet } from "../components/flags.js";
import { PathInformationLayout, PathOwnerLayout } from "../components/layouts.js";
import { informationValueOf, type PathInformation, type PathOwner } from "../components/records.js";

/** What a save knows about a path besides its elements. */
export interface RowDetails {
  entity: number;
  owner: string;
  pathOwner?: PathOwner;
  information?: PathInformation;
}

/** Paths to be written as text. */
export interface PathRows {
  buffers: PathBuffers;
  /** Which buffers, by number. */
  selected: Iterable<number>;
  /** The hash of the save that they come from. */
  save?: string;
  detailsOf?(buffer: number): RowDetails;
}

/** `RowDetails` with each record as its bytes. */
export type StoredDetails = Pick<RowDetails, "entity" | "owner"> & { pathOwner?: Uint8Array; information?: Uint8Array };

/** Paths of a save, which can give their details without making objects. */
export interface StoredRows extends PathRows {
  stored?: { readonly context: Context; detailsOf(buffer: number, withRecords: boolean): StoredDetails };
}

/** What the JSON form says about its source. */
export interface Heading {
  format: string;
  version: string;
}

const BATCH_LINES = 120_000;

/**
 * Paths as CSV, in pieces. One element a row; an empty buffer is one row without an element.
 * @example [...toCsv({ buffers, selected: [0, 1] })].join("")
 */
export function toCsv(rows: PathRows): Generator<string> {
  return toText(rows, "csv");
}

/**
 * Paths as NDJSON, one buffer a line, in pieces.
 * @example [...toNdjson({ buffers, selected: [0, 1] })].join("")
 */
export function toNdjson(rows: PathRows): Generator<string> {
  return toText(rows, "ndjson");
}

/** Paths as one JSON document, in pieces: the heading's keys, then the rows under `buffers`. */
export function toJson(rows: PathRows, heading: Heading): Generator<string> {
  const text = toText(rows, "json", { heading, listName: "buffers" });
  checkArgument(heading, "object", "heading");
  return text;
}

function toText(rows: PathRows, form: TextForm, options?: TableTextOptions): Generator<string> {
  checkMembers(rows, { buffers: PathBuffers, selected: "iterable" }, "{ buffers, selected }", "rows");
  if (rows.save !== undefined) checkArgument(rows.save, "string", ["rows", "save"]);
  if (rows.detailsOf !== undefined) checkArgument(rows.detailsOf, "function", ["rows", "detailsOf"]);
  return asStrings((out) => tablesToBytes(tablesOfPaths(rows, form), form, options, out));
}

/** In JSON a line is a path, and in the other forms an element. */
export function* tablesOfPaths(rows: StoredRows, form: TableForm): Generator<Table> {
  const tableOf = TABLE_FORMS[form].isNested ? jsonTableOf : sheetTableOf;
  let batch: number[] = [];
  let lines = 0;
  for (const buffer of rows.selected) {
    const [start, end] = rows.buffers.range(buffer);
    batch.push(buffer);
    lines += Math.max(1, end - start);
    if (lines < BATCH_LINES) continue;
    yield tableOf(rows, new Int32Array(batch));
    [batch, lines] = [[], 0];
  }
  yield tableOf(rows, new Int32Array(batch));
}

function sheetTableOf(rows: StoredRows, selected: Int32Array): Table {
  const lines = itemLinesOf(rows.buffers.offsets, selected);
  const buffer: Column = { name: "buffer", type: "i32", values: selected };
  const labels = labelColumnsOf(detailsOf(rows, selected, false), selected.length);
  const columns: Column[] = [
    ...[buffer, ...labels].map((column) => pickedColumn(column, lines.rows)),
    // An entity's −1 is a gap, as that of a place must be.
    { name: "element", type: "entity", values: lines.places },
    ...elementColumnsOf(rows.buffers).map((column) => pickedColumn(column, lines.items)),
    constantColumn("save", "text", rows.save, lines.rows.length),
  ];
  return { length: lines.rows.length, columns };
}

function jsonTableOf(rows: StoredRows, selected: Int32Array): Table {
  const { length } = selected;
  const [target, x, y, flags] = elementColumnsOf(rows.buffers);
  const parts = [nestedColumn("", "struct", [target, nestedColumn("delta", "tuple", [x, y]), flags])];
  const elements: Column = { name: "elements", type: "list", values: rows.buffers.offsets, positions: selected, parts };
  const save = rows.save ? [constantColumn("save", "text", rows.save, length)] : [];
  const details = detailsOf(rows, selected, true);
  if (details.length === 0) return { length, columns: [elements, ...save] };

  const context = rows.stored?.context ?? new Context();
  const owner = recordColumnOf("pathOwner", PathOwnerLayout, details, context);
  const renamed = owner.parts?.map((part) => (part.name === "elementIndex" ? { ...part, name: "index" } : part));
  const information = recordColumnOf("information", PathInformationLayout, details, context);
  const columns = [...labelColumnsOf(details, length), elements, { ...owner, parts: renamed }, information, ...save];
  return { length, columns };
}

function elementColumnsOf({ targets, x, y, flags }: PathBuffers): Column[] {
  return [
    { name: "target", type: "entity", values: targets },
    { name: "x", type: "f32", values: x },
    { name: "y", type: "f32", values: y },
    { name: "flags", type: "names", values: flags, meaningOf: (code: number) => pathElementFlagSet.names(code) },
  ];
}

/** None for the paths of a raw file. */
function detailsOf(rows: StoredRows, selected: Int32Array, withRecords: boolean): StoredDetails[] {
  const { stored } = rows;
  if (stored) return Array.from(selected, (buffer) => stored.detailsOf(buffer, withRecords));
  const given = Array.from(selected).flatMap((buffer) => rows.detailsOf?.(buffer) ?? []);
  return given.map(({ entity, owner, pathOwner, information }) => {
    if (!withRecords) return { entity, owner };
    return {
      entity,
      owner,
      pathOwner:
        pathOwner && toBinary(PathOwnerLayout, { elementIndex: pathOwner.elementIndex, state: pathOwner.state }),
      information: information && toBinary(PathInformationLayout, informationValueOf(information)),
    };
  });
}

function labelColumnsOf(details: readonly StoredDetails[], length: number): Column[] {
  const [entities, codes] = [new Int32Array(length).fill(-1), new Int32Array(length)];
  const owners: string[] = [];
  details.forEach(({ entity, owner }, row) => {
    entities[row] = entity;
    const known = owners.lastIndexOf(owner);
    codes[row] = known < 0 ? owners.push(owner) - 1 : known;
  });
  const values = owners.length <= 256 ? new Uint8Array(codes) : codes;
  return [
    { name: "entity", type: "entity", values: entities },
    { name: "owner", type: "text", values, meaningOf: (code: number) => owners[code] },
  ];
}

function recordColumnOf(
  name: "pathOwner" | "information",
  layout: ComponentLayout,
  details: readonly StoredDetails[],
  context: Context,
): Column {
  const records: Uint8Array[] = [];
  const positions = new Int32Array(details.map(({ [name]: bytes }) => (bytes ? records.push(bytes) - 1 : -1)));
  return pickedColumn(
    new TableColumns(rowShapeOf(layout, context), concatBytes(records), context).whole(name),
    positions,
  );
}

/** For reading: a heading for each path, then its elements. Widths are fixed, so that it can be streamed. */
export function* toTable({ buffers, selected, detailsOf }: PathRows): Generator<string> {
  const { offsets, targets, xBits, yBits, flags } = buffers;
  yield line("element", "target", "x", "y", "flags");
  for (const buffer of selected) {
    const start = offsets[buffer];
    const details = detailsOf?.(buffer);
    const name = details ? `entity ${details.entity} (${details.owner})` : `buffer ${buffer}`;
    yield `${name}: ${[plural(offsets[buffer + 1] - start, "element"), ...stateOf(details)].join(", ")}\n`;
    for (let at = start; at < offsets[buffer + 1]; at++) {
      const names = flags[at] === 0 ? "" : pathElementFlagSet.names(flags[at]).join("|");
      yield line(
        `${at - start}`,
        entityText(targets[at]),
        formatFloatBits(xBits[at]),
        formatFloatBits(yBits[at]),
        names,
      );
    }
  }
}

export function entityText(entity: EntityRef): string {
  return entity === NO_ENTITY ? "none" : `${entity}`;
}

function line(element: string, target: string, x: string, y: string, flags: string): string {
  return `${`${element.padStart(9)} ${target.padStart(10)}  ${x.padEnd(15)} ${y.padEnd(15)} ${flags}`.trimEnd()}\n`;
}

function stateOf({ pathOwner, information }: Partial<RowDetails> = {}): string[] {
  return [
    pathOwner?.elementIndex ? `at index ${pathOwner.elementIndex}` : "",
    pathOwner ? pathFlagSet.names(pathOwner.state).join("|") : "",
    information ? `from ${entityText(information.origin)} to ${entityText(information.destination)}` : "",
    information ? `distance ${formatFloatBits(information.distanceBits)}` : "",
  ].filter(Boolean);
}
