import { concatBytes, viewOf } from "../serialization/bytes.js";
import { PathpackError, withDetails } from "../serialization/errors.js";
import { plural } from "../serialization/text.js";
import { checkElements, isOutOfRange, wholeFile } from "./check.js";
import { type DecodeOptions, decodePathBuffers } from "./decode.js";
import { checkEdits, type ElementEdits, editRow, type PathChange } from "./edit.js";
import type { PathElement } from "./path-element.js";
import { type BufferSelection, selectBuffers } from "./select.js";
import { scanStored } from "./stored-forms.js";
import type { ParsedRows } from "./text/paths-from-text.js";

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
  const parts: Uint8Array[] = [];
  const changes: PathChange[] = [];
  let kept = 0;
  let losses = 0;
  for (const buffer of selected) {
    if (replacements && !replacements.has(buffer)) continue;
    try {
      const old = buffers.at(buffer);
      const wanted = patch.rows?.buffers.at(replacements?.get(buffer) ?? 0) ?? old;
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
      parts.push(bytes.subarray(kept, starts[buffer]), row.bytes.subarray(4 - countSize));
      kept = starts[buffer + 1];
      changes.push({ buffer, description: row.summary.join("; ") });
    } catch (error) {
      throw withDetails(error, { within: `buffer ${buffer}` });
    }
  }
  const patched = concatBytes([...parts, bytes.subarray(kept)]);
  if (stored.framing === "block") viewOf(patched).setInt32(0, patched.length - 4, true);
  return { bytes: patched, changes, notes: commonNotes(selected.length, losses) };
}

export function commonNotes(selected: number, losses: number): string[] {
  return [
    selected === 0 && "no path matches the selection",
    losses > 0 && `flags were dropped from ${plural(losses, "path")}, since this layout has none`,
  ].filter((note) => note !== false);
}

/** A fault that the row already had does not block an edit, or a broken path could not be mended step by step. */
export function refuseNewBadTargets(
  old: readonly PathElement[],
  elements: readonly PathElement[],
  entityCount?: number,
): void {
  const isBad = ({ target }: PathElement): boolean => isOutOfRange(target as number, entityCount);
  const known = new Set(old.filter(isBad).map(({ target }) => target));
  const index = elements.findIndex((element) => isBad(element) && !known.has(element.target));
  if (index < 0) return;
  throw new PathpackError("refused", "the edit would leave a target out of range", {
    path: `elements[${index}].target`,
    expected: entityCount === undefined ? "an entity number or none" : `0 to ${entityCount - 1}, or none`,
    found: String(elements[index].target),
  });
}

function matchRows({ labels, buffers }: ParsedRows, selected: readonly number[], total: number): Map<number, number> {
  if (labels.length === 0 || labels.some(({ buffer }) => buffer === undefined)) {
    if (buffers.length === selected.length) return new Map(selected.map((buffer, row) => [buffer, row]));
    throw new PathpackError("ambiguous", "rows without `buffer` numbers must match the selected buffers one for one", {
      expected: plural(selected.length, "row"),
      found: String(buffers.length),
    });
  }
  const rows = new Map<number, number>();
  for (const [row, { buffer = 0, line }] of labels.entries()) {
    const within = `the row at line ${line}`;
    if (buffer >= total) throw new PathpackError("refused", `there is no buffer ${buffer}`, { within });
    if (rows.has(buffer)) throw new PathpackError("ambiguous", `buffer ${buffer} is given twice`, { within });
    rows.set(buffer, row);
  }
  return rows;
}
