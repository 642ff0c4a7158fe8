import { concatBytes, viewOf } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { refuseMissingLines } from "../../layout/rows/rows-from-text.js";
import { isResavedFloat } from "../../text/read/floats.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { flagsWouldBeLost, hasElementFlags } from "../components/path-element.js";
import { decodePathBuffers, encodePathBuffers, type StoredBuffers, scanStored } from "../raw/codec.js";
import type { ParsedRows } from "../text/paths-from-text.js";
import { isOutOfRange } from "./check.js";
import { countChanges, firstDifference, type PathSpan, sameSpans, spanOf } from "./diff.js";
import type { ElementEdits } from "./edit.js";

/** Edits stored paths, in ascending order. Those that do not change keep their bytes. */
export class ElementEditor {
  /** Paths whose flags were dropped. */
  losses = 0;
  /** The paths that changed, and the number that each has in `buffers`. */
  private readonly edited = new PathBuffers();
  private readonly changed: number[] = [];
  private readonly starts: number[];
  private readonly toCanonicalize = new Set<number>();
  private readonly hasFlags: boolean;

  constructor(
    private readonly buffers: PathBuffers,
    private readonly stored: StoredBuffers,
    private readonly edits: ElementEdits & { rows?: { isSheet?: boolean } },
    private readonly entityCount?: number,
  ) {
    this.starts = scanStored(buffers, stored, ({ buffer }) => edits.canonicalize && this.toCanonicalize.add(buffer));
    this.hasFlags = hasElementFlags(stored.version);
    this.edited.reserve(stored.count, buffers.elementCount);
  }

  /** Says what changed, if anything did. `replacement` takes the path's place before flags and targets are edited. */
  edit(buffer: number, replacement?: PathSpan): string[] {
    const old = spanOf(this.buffers, buffer);
    const path = this.append(replacement ?? old);
    if (replacement && this.edits.rows?.isSheet) undoRounding(old, path);
    this.applyEdits(path);
    const summary = summarize(old, path);
    if (summary.length === 0 && this.toCanonicalize.has(buffer)) summary.push("rewritten in the game's form");
    if (summary.length === 0) this.edited.storage.bufferCount--;
    else {
      refuseNewBadTargets(old, path, this.entityCount);
      this.changed.push(buffer);
    }
    return summary;
  }

  /** The stored bytes with the edits. Undefined if there were none. `scratch` is memory to reuse. */
  finish(scratch?: PathBuffers): Uint8Array | undefined {
    const { edited, changed, starts } = this;
    if (changed.length === 0) return undefined;
    const { bytes, firstBuffer, version, framing } = this.stored;
    const layout = { version, framing: framing === "elements" ? framing : "buffers" } as const;
    const encoded = encodePathBuffers(edited, layout);
    const encodedStarts = scanStored(edited, { ...layout, bytes: encoded, firstBuffer: 0, count: edited.length });
    const pieces: Uint8Array[] = [];
    let kept = 0;
    for (let first = 0, last = 0; first < changed.length; first = ++last) {
      while (changed[last + 1] === changed[last] + 1) last++;
      pieces.push(bytes.subarray(kept, starts[changed[first] - firstBuffer]));
      pieces.push(encoded.subarray(encodedStarts[first], encodedStarts[last + 1]));
      kept = starts[changed[last] - firstBuffer + 1];
    }
    const result = concatBytes([...pieces, bytes.subarray(kept)]);
    if (framing === "block") viewOf(result).setInt32(0, result.length - 4, true);
    this.verify(result, scratch);
    return result;
  }

  /** A mistake in one row would garble every later row in the game, so the result is read back before anyone gets it. */
  private verify(result: Uint8Array, scratch?: PathBuffers): void {
    const { firstBuffer, count, version, framing } = this.stored;
    const read = decodePathBuffers(result, { version, framing, lenient: true, into: scratch });
    for (let row = 0, next = 0; row < Math.max(count, read.length); row++) {
      const isChanged = this.changed[next] === firstBuffer + row;
      const [source, buffer] = isChanged ? [this.edited, next++] : [this.buffers, firstBuffer + row];
      if (read.length === count && sameSpans(spanOf(source, buffer), spanOf(read, row))) continue;
      throw new PathpackError("refused", "the edited paths did not read back as intended; please report this");
    }
  }

  private append({ columns, start, length }: PathSpan): PathSpan {
    const { edited } = this;
    const first = edited.elementCount;
    edited.reserve(edited.length + 1, first + length);
    const { storage } = edited;
    const { targets, xBits, yBits, flags } = storage;
    // Paths are short, and a loop is quicker than making views to copy from.
    for (let from = start, to = first; from < start + length; from++, to++) {
      targets[to] = columns.targets[from];
      xBits[to] = columns.xBits[from];
      yBits[to] = columns.yBits[from];
      flags[to] = columns.flags[from];
    }
    storage.offsets[++storage.bufferCount] = first + length;
    return { columns: storage, start: first, length };
  }

  private applyEdits({ columns: { targets, flags }, start, length }: PathSpan): void {
    const { setFlags = 0, clearFlags = 0, retarget, allowLoss } = this.edits;
    const end = start + length;
    for (let at = start; at < end; at++) flags[at] = (flags[at] | setFlags) & ~clearFlags;
    if (retarget?.size) for (let at = start; at < end; at++) targets[at] = retarget.get(targets[at]) ?? targets[at];
    const lost = this.hasFlags ? -1 : flags.subarray(start, end).findIndex((value) => value !== 0);
    if (lost < 0) return;
    if (!allowLoss) throw flagsWouldBeLost(flags[start + lost], { steps: ["elements", lost] });
    flags.fill(0, start, end);
    this.losses++;
  }
}

/** The path in one of the rows, which is to replace a stored one of this length. */
export function pathInRow(rows: ParsedRows, row: number, storedLength: number, allowLoss = false): PathSpan {
  const numbers = allowLoss ? undefined : rows.elementNumbers?.subarray(...rows.buffers.range(row));
  // The numbers ascend without repeats, so if the last stored one is at its own position, none is missing.
  if (numbers && numbers[storedLength - 1] !== storedLength - 1) refuseMissingLines(storedLength, new Set(numbers));
  return spanOf(rows.buffers, row);
}

function undoRounding(old: PathSpan, path: PathSpan): void {
  for (const column of ["xBits", "yBits"] as const) {
    const [stored, given] = [old, path].map(({ columns, start }) => columns[column].subarray(start));
    for (let at = 0; at < Math.min(old.length, path.length); at++) {
      if (given[at] !== stored[at] && isResavedFloat(stored[at], given[at])) given[at] = stored[at];
    }
  }
}

function summarize(old: PathSpan, path: PathSpan): string[] {
  if (old.length !== path.length) {
    if (path.length === 0) return [`emptied (was ${plural(old.length, "element")})`];
    return [`${old.length} -> ${plural(path.length, "element")}`, firstDifference(old, path)];
  }
  const changed = countChanges(old, path);
  if (changed === 0) return [];
  return [`${firstDifference(old, path)}${changed > 1 ? ` (and ${plural(changed - 1, "more element")})` : ""}`];
}

/** A fault that the path already had does not block an edit, or a broken path could not be mended step by step. */
function refuseNewBadTargets(old: PathSpan, { columns, start, length }: PathSpan, entityCount?: number): void {
  let known: Set<number> | undefined;
  for (let element = 0; element < length; element++) {
    const target = columns.targets[start + element];
    if (!isOutOfRange(target, entityCount)) continue;
    known ??= new Set(old.columns.targets.subarray(old.start, old.start + old.length));
    if (known.has(target)) continue;
    throw new PathpackError("refused", "the edit would leave a target out of range", {
      steps: ["elements", element, "target"],
      expected: entityCount === undefined ? "an entity number or none" : `0 to ${entityCount - 1}, or none`,
      found: String(target),
    });
  }
}
