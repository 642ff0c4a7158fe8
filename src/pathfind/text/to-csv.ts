import { formatFloatBits, ONE_BITS } from "../../base/float.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { decimalCell, type Separator, textCell } from "../../text/write/cell-text.js";
import { sheetEnding } from "../../text/write/table-to-text.js";
import { asStrings, TextBytes } from "../../text/write/text-bytes.js";
import { ElementEndings } from "./element-endings.js";
import { CSV_COLUMNS, checkPathRows, type PathRows, type StoredRows } from "./rows.js";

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
  rows: StoredRows,
  separator: Separator,
  note?: (text: string) => void,
  out = new TextBytes(),
): Generator<Uint8Array> {
  const { targets, xBits, yBits, flags } = rows.buffers;
  const mark = separator.charCodeAt(0);
  const saveCell = textCell(rows.save ?? "");
  const endings = new ElementEndings(
    (x, y) => separator + x + separator + y,
    (names) => `${separator}${names.join("|")}${separator}${saveCell}\n`,
  );
  const float = (bits: number): void => {
    out.character(mark);
    if (separator === "," || bits <= ONE_BITS) out.float(bits);
    else out.text(decimalCell(formatFloatBits(bits), separator));
  };
  /** Stops when a piece is full, and gives the next position. */
  function writeElements(label: string, start: number, from: number, end: number): number {
    const labelStart = out.length;
    out.text(label);
    const labelLength = out.length - labelStart;
    for (let at = from; ; out.repeat(labelStart, labelLength)) {
      out.integer(at - start);
      out.character(mark);
      if (targets[at] !== NO_ENTITY) out.integer(targets[at]);
      const ending = endings.of(xBits[at], yBits[at], flags[at]);
      if (!ending) {
        float(xBits[at]);
        float(yBits[at]);
      }
      out.put(ending ?? endings.ofFlags(flags[at]));
      if (++at === end || out.isFull) return at;
    }
  }

  let count = 0;
  const ownerCells = new Map<string, string>();
  out.text(`${CSV_COLUMNS.join(separator)}\n`);
  for (const buffer of rows.selected) {
    const [start, end] = rows.buffers.range(buffer);
    const { entity = "", owner = "" } = (rows.labelOf ?? rows.detailsOf)?.(buffer) ?? {};
    if (!ownerCells.has(owner)) ownerCells.set(owner, textCell(owner));
    const label = `${buffer}${separator}${entity}${separator}${ownerCells.get(owner)}${separator}`;
    count += Math.max(1, end - start);
    if (start === end) out.text(`${label}${separator.repeat(5)}${saveCell}\n`);
    for (let at = start; at < end || out.isFull; ) {
      if (out.isFull) yield out.take();
      else at = writeElements(label, start, at, end);
    }
  }
  out.text(sheetEnding(count, note));
  yield out.take();
}
