import {
  type BytesLike,
  bytesOf,
  checkArgument,
  checkMembers,
  checkOptions,
  type Shape,
} from "../../base/arguments.js";
import { withDetails } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { matchRawRows } from "../../layout/raw.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { type DecodeOptions, decodePathBuffers, wholeFile } from "../raw/codec.js";
import type { ParsedRows } from "../text/paths-from-text.js";
import { checkElements } from "./check.js";
import { spanOf } from "./diff.js";
import {
  BUFFER_CRITERIA,
  type BufferSelection,
  checkEdits,
  checkSelection,
  ELEMENT_EDITS,
  type ElementEdits,
  type PathChange,
  selectBuffers,
} from "./edit.js";
import { ElementEditor, pathInRow } from "./element-editor.js";

export interface RawPatch extends ElementEdits {
  select?: BufferSelection;
  /** Rows to put back: by their `buffer` numbers or, without those, one for each selected buffer in order. */
  rows?: ParsedRows;
}

export interface PatchReport {
  changes: PathChange[];
  /** What was asked for but not done, or lost. */
  notes: string[];
}

export const RAW_PATCH: Shape<RawPatch> = { ...ELEMENT_EDITS, select: "object", rows: "object" };

/**
 * Edits raw buffers in their own layout. Buffers that do not change keep their bytes.
 *
 * @example
 * const { bytes: edited, changes } = patchPathBuffers(bytes, { select: { targets: [300] }, setFlags: PathElementFlags.Leader });
 */
export function patchPathBuffers(
  input: BytesLike,
  patch: RawPatch,
  options: Omit<DecodeOptions, "into"> = {},
): PatchReport & { bytes: Uint8Array } {
  const bytes = bytesOf(input);
  checkPatch(patch, RAW_PATCH);
  const selection = checkSelection(patch.select, BUFFER_CRITERIA);
  const buffers = decodePathBuffers(bytes, options);
  const stored = wholeFile(bytes, buffers, options);
  const selected = selectBuffers(buffers, selection, () => checkElements(buffers, stored, (buffer) => ({ buffer })));
  const { rows } = patch;
  // Rows that were read without labels have no numbers.
  const places =
    rows &&
    Array.from({ length: rows.buffers.length }, (_, row) => ({
      line: rows.labels[row]?.line,
      number: rows.labels[row]?.buffer,
    }));
  const rowOf = places && matchRawRows("buffer", places, selected, buffers.length);

  const editor = new ElementEditor(buffers, stored, patch);
  const changes: PathChange[] = [];
  const edited = selected.filter((buffer) => rowOf?.has(buffer) ?? true);
  for (const buffer of edited) {
    try {
      const { length } = spanOf(buffers, buffer);
      const summary = editor.edit(buffer, rows && pathInRow(rows, rowOf?.get(buffer) ?? 0, length, patch.allowLoss));
      if (summary.length > 0) changes.push({ buffer, description: summary.join("; ") });
    } catch (error) {
      throw withDetails(error, { within: `buffer ${buffer}` });
    }
  }
  const notes = commonNotes(edited.length, editor.losses, rowOf?.size);
  return { bytes: editor.finish() ?? bytes.slice(), changes, notes };
}

export function checkPatch<Patch extends Omit<RawPatch, "select">>(patch: Patch, shape: Shape<Patch>): void {
  checkArgument(patch, "object", "patch");
  checkOptions(patch, shape, "patch");
  checkEdits(patch);
  const { rows } = patch;
  if (!rows) return;
  checkMembers(rows, { buffers: PathBuffers, labels: "array" }, "the result of parsePathRows", ["patch", "rows"]);
  for (const [row, label] of rows.labels.entries()) checkArgument(label, "object", ["patch", "rows", "labels", row]);
}

/** `rows` is the number of rows to put back, if any were given. */
export function commonNotes(selected: number, losses: number, rows?: number): string[] {
  return [
    selected === 0 && (rows === 0 ? "no rows were given" : "no path matches the selection"),
    rows !== undefined && rows > selected && `skipped ${plural(rows - selected, "row")} outside the selection`,
    losses > 0 && `flags were dropped from ${plural(losses, "path")}, since this layout has none`,
  ].filter((note) => note !== false);
}
