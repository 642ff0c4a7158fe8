import { concatBytes, viewOf } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { isResavedFloat } from "../../text/read/resaved.js";
import { ELEMENT_COLUMNS, PathBuffers } from "../columnar/path-buffers.js";
import { type PathView, pathViewOf, sameElement } from "../columnar/path-view.js";
import { flagsWouldBeLost, hasElementFlags } from "../components/path-element.js";
import { decodePathBuffers } from "../raw/decode.js";
import { encodePathBuffers } from "../raw/encode.js";
import { type StoredBuffers, scanStored } from "../raw/stored-forms.js";
import { isOutOfRange } from "./check.js";
import { firstDifference, sameBuffers } from "./diff-elements.js";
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
  edit(buffer: number, replacement?: PathView): string[] {
    const old = pathViewOf(this.buffers, buffer);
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
      if (read.length === count && sameBuffers(source, buffer, read, row)) continue;
      throw new PathpackError("refused", "the edited paths did not read back as intended; please report this");
    }
  }

  private append(path: PathView): PathView {
    const { edited } = this;
    const start = edited.elementCount;
    const buffer = edited.addBuffer();
    edited.reserve(0, start + path.length);
    for (const column of ELEMENT_COLUMNS) edited.storage[column].set(path[column], start);
    edited.storage.offsets[buffer + 1] += path.length;
    return pathViewOf(edited, buffer);
  }

  private applyEdits({ length, targets, flags }: PathView): void {
    const { setFlags = 0, clearFlags = 0, retarget, allowLoss } = this.edits;
    for (let at = 0; at < length; at++) flags[at] = (flags[at] | setFlags) & ~clearFlags;
    if (retarget?.size) for (let at = 0; at < length; at++) targets[at] = retarget.get(targets[at]) ?? targets[at];
    const lost = this.hasFlags ? -1 : flags.findIndex((value) => value !== 0);
    if (lost < 0) return;
    if (!allowLoss) throw flagsWouldBeLost(flags[lost], { steps: ["elements", lost] });
    flags.fill(0);
    this.losses++;
  }
}

function undoRounding(old: PathView, path: PathView): void {
  for (const column of ["xBits", "yBits"] as const) {
    const [stored, given] = [old[column], path[column]];
    for (let at = 0; at < Math.min(old.length, path.length); at++) {
      if (given[at] !== stored[at] && isResavedFloat(stored[at], given[at])) given[at] = stored[at];
    }
  }
}

function summarize(old: PathView, path: PathView): string[] {
  const isResized = old.length !== path.length;
  if (isResized && path.length === 0) return [`emptied (was ${plural(old.length, "element")})`];
  let changed = 0;
  for (let at = 0; !isResized && at < old.length; at++) if (!sameElement(old, at, path, at)) changed++;
  if (!isResized && changed === 0) return [];
  const first = `${firstDifference(old, path)}${changed > 1 ? ` (and ${plural(changed - 1, "more element")})` : ""}`;
  return isResized ? [`${old.length} -> ${plural(path.length, "element")}`, first] : [first];
}

/** A fault that the path already had does not block an edit, or a broken path could not be mended step by step. */
function refuseNewBadTargets(old: PathView, { length, targets }: PathView, entityCount?: number): void {
  let known: Set<number> | undefined;
  for (let at = 0; at < length; at++) {
    if (!isOutOfRange(targets[at], entityCount)) continue;
    known ??= new Set(old.targets);
    if (known.has(targets[at])) continue;
    throw new PathpackError("refused", "the edit would leave a target out of range", {
      steps: ["elements", at, "target"],
      expected: entityCount === undefined ? "an entity number or none" : `0 to ${entityCount - 1}, or none`,
      found: String(targets[at]),
    });
  }
}
