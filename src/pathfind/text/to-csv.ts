import { formatFloatBits, ONE_BITS } from "../../base/float.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import { decimalCell, type Separator, textCell } from "../../text/write/cell-text.js";
import { sheetEnding } from "../../text/write/table-to-text.js";
import { asStrings, Snippet, TextBytes } from "../../text/write/text-bytes.js";
import { pathElementFlagSet } from "../components/flags.js";
import { CSV_COLUMNS, checkPathRows, type PathRows } from "./rows.js";

/**
 * Paths as CSV, in pieces. One element a row; an empty buffer is one row without an element.
 * @example [...toCsv({ buffers, selected: [0, 1] })].join("")
 */
export function toCsv(rows: PathRows): Generator<string> {
  checkPathRows(rows);
  return asStrings((out) => sheetBytes(rows, ",", undefined, out));
}

/** CSV or TSV. `note` gets the warning for a sheet that a spreadsheet would cut off. */
export function* sheetBytes(
  { buffers, selected, detailsOf, save = "" }: PathRows,
  separator: Separator,
  note?: (text: string) => void,
  out = new TextBytes(),
): Generator<Uint8Array> {
  const { targets, xBits, yBits, flags } = buffers;
  const mark = separator.charCodeAt(0);
  const saveCell = textCell(save);
  const endings: Snippet[] = [];
  const endingOf = (value: number): Snippet =>
    new Snippet(`${["", pathElementFlagSet.names(value).join("|"), saveCell].join(separator)}\n`);
  const float = (bits: number): void => {
    out.character(mark);
    if (separator === "," || bits <= ONE_BITS) out.float(bits);
    else out.text(decimalCell(formatFloatBits(bits), separator));
  };
  /** Stops when a piece is full, and gives the next position. */
  function writeElements(prefix: Snippet, start: number, from: number, end: number): number {
    let at = from;
    for (; at < end && !out.isFull; at++) {
      out.put(prefix);
      out.integer(at - start);
      out.character(mark);
      if (targets[at] !== NO_ENTITY) out.integer(targets[at]);
      float(xBits[at]);
      float(yBits[at]);
      endings[flags[at]] ??= endingOf(flags[at]);
      out.put(endings[flags[at]]);
    }
    return at;
  }

  let rows = 0;
  out.text(`${CSV_COLUMNS.join(separator)}\n`);
  for (const buffer of selected) {
    const [start, end] = buffers.range(buffer);
    const { entity = "", owner = "" } = detailsOf?.(buffer) ?? {};
    const label = `${buffer}${separator}${entity}${separator}${textCell(owner)}${separator}`;
    const prefix = new Snippet(label);
    rows += Math.max(1, end - start);
    if (start === end) out.text(`${label}${separator.repeat(5)}${saveCell}\n`);
    for (let at = start; at < end || out.isFull; at = writeElements(prefix, start, at, end)) {
      if (out.isFull) yield out.take();
    }
  }
  out.text(sheetEnding(rows, note));
  yield out.take();
}

export function entityToCell(entity: EntityRef): string {
  return entity === NO_ENTITY ? "" : `${entity}`;
}
