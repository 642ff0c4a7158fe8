import { viewOf } from "../../base/bytes.js";
import { PathpackError, withDetails } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { type PathView, pathViewOf } from "../columnar/path-view.js";
import { type DecodeOptions, decodePathBuffers } from "../raw/decode.js";
import { scanStored, wholeFile } from "../raw/stored-forms.js";
import type { ParsedRows } from "../text/paths-from-text.js";
import { checkElements, isOutOfRange } from "./check.js";
import { checkEdits, type ElementEdits, editRow, type PathChange } from "./edit.js";
import { RowSplicer } from "./row-splicer.js";
import { type BufferSelection, selectBuffers } from "./select.js";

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

/** Edits raw buffers in their own layout. Buffers that do not change keep their bytes. */
export function patchPathBuffers(
  bytes: Uint8Array,
  patch: RawPatch,
  options: Omit<DecodeOptions, "into"> = {},
): PatchReport & { bytes: Uint8Array } {
  checkEdits(patch);
  const buffers = decodePathBuffers(bytes, options);
  const stored = wholeFile(bytes, buffers, options);
  const selected = selectBuffers(buffers, patch.select ?? {}, () =>
    checkElements(buffers, stored, (buffer) => ({ buffer })),
  );
  const replacements = patch.rows && matchRows(patch.rows, selected, buffers.length);

  const starts = scanStored(buffers, stored);
  const countSize = stored.framing === "elements" ? 0 : 4;
  const splicer = new RowSplicer(bytes);
  const changes: PathChange[] = [];
  let losses = 0;
  const edited = selected.filter((buffer) => replacements?.has(buffer) ?? true);
  for (const buffer of edited) {
    try {
      const old = pathViewOf(buffers, buffer);
      const wanted = patch.rows ? pathViewOf(patch.rows.buffers, replacements?.get(buffer) ?? 0) : old;
      const row = editRow(
        old,
        wanted,
        bytes.subarray(starts[buffer] + countSize, starts[buffer + 1]),
        stored.version,
        patch,
      );
      if (row.lostFlags) losses++;
      if (!row.bytes) continue;
      refuseNewBadTargets(old, row.elements);
      splicer.replace(starts[buffer], starts[buffer + 1], row.bytes.subarray(4 - countSize));
      changes.push({ buffer, description: row.summary.join("; ") });
    } catch (error) {
      throw withDetails(error, { within: `buffer ${buffer}` });
    }
  }
  const patched = splicer.finish();
  if (stored.framing === "block") viewOf(patched).setInt32(0, patched.length - 4, true);
  return { bytes: patched, changes, notes: commonNotes(edited.length, losses, replacements?.size) };
}

/** `rows` is the number of rows to put back, if any were given. */
export function commonNotes(selected: number, losses: number, rows?: number): string[] {
  return [
    selected === 0 && (rows === 0 ? "no rows were given" : "no path matches the selection"),
    rows !== undefined && rows > selected && `skipped ${plural(rows - selected, "row")} outside the selection`,
    losses > 0 && `flags were dropped from ${plural(losses, "path")}, since this layout has none`,
  ].filter((note) => note !== false);
}

/** A fault that the row already had does not block an edit, or a broken path could not be mended step by step. */
export function refuseNewBadTargets(old: PathView, { targets }: PathView, entityCount?: number): void {
  const isBad = (target: number): boolean => isOutOfRange(target, entityCount);
  if (!targets.some(isBad)) return;
  const known = new Set(old.targets.filter(isBad));
  const index = targets.findIndex((target) => isBad(target) && !known.has(target));
  if (index < 0) return;
  throw new PathpackError("refused", "the edit would leave a target out of range", {
    path: `elements[${index}].target`,
    expected: entityCount === undefined ? "an entity number or none" : `0 to ${entityCount - 1}, or none`,
    found: String(targets[index]),
  });
}

function matchRows({ labels, buffers }: ParsedRows, selected: readonly number[], total: number): Map<number, number> {
  if (labels.every(({ buffer }) => buffer === undefined)) {
    if (buffers.length === selected.length) return new Map(selected.map((buffer, row) => [buffer, row]));
    throw new PathpackError("ambiguous", "rows without `buffer` numbers must match the selected buffers one for one", {
      expected: plural(selected.length, "row"),
      found: String(buffers.length),
    });
  }
  const rows = new Map<number, number>();
  for (const [row, { buffer, line }] of labels.entries()) {
    const within = `the row at line ${line}`;
    if (buffer === undefined)
      throw new PathpackError("ambiguous", "it has no `buffer` number, but others do", { within });
    if (buffer >= total) throw new PathpackError("refused", `there is no buffer ${buffer}`, { within });
    if (rows.has(buffer)) throw new PathpackError("ambiguous", `buffer ${buffer} is given twice`, { within });
    rows.set(buffer, row);
  }
  return rows;
}
