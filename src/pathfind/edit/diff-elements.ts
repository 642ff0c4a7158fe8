// Differences between the elements of two paths.

import { formatFloatBits } from "../../base/float.js";
import { plural } from "../../base/wording.js";
import { describeFlags } from "../../text/flag-set.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { type PathView, sameDelta, sameElement } from "../columnar/path-view.js";
import { pathElementFlagSet } from "../components/flags.js";
import { deltaCodeOf } from "../components/path-element.js";
import { entityText } from "../text/to-table.js";

export type PathDifference = {
  kind: "added" | "removed" | "changed";
  message: string;
  entity?: number;
  buffer?: number;
  record?: number;
  /** Its position in the first path; in the second, if it was added. */
  element?: number;
};

/** What a difference is about, such as `["entity", 12]`. */
export type Place = readonly [key: "entity" | "buffer" | "record", number: number];

/** Whether two paths have the same values. It makes no object, since most paths that are compared are the same. */
export function sameBuffers(
  { storage: a }: PathBuffers,
  inA: number,
  { storage: b }: PathBuffers,
  inB: number,
): boolean {
  const end = a.offsets[inA + 1];
  if (end - a.offsets[inA] !== b.offsets[inB + 1] - b.offsets[inB]) return false;
  for (let at = a.offsets[inA], other = b.offsets[inB]; at < end; at++, other++) {
    if (a.targets[at] !== b.targets[other] || a.flags[at] !== b.flags[other]) return false;
    if (!sameDelta(a.xBits[at], b.xBits[other]) || !sameDelta(a.yBits[at], b.yBits[other])) return false;
  }
  return true;
}

export function difference([key, number]: Place, kind: PathDifference["kind"], message: string): PathDifference {
  return { [key]: number, kind, message: `${key} ${number}: ${message}` };
}

export function* diffPath(place: Place, a: PathView | undefined, b: PathView | undefined): Generator<PathDifference> {
  if (!a || !b) {
    const kind = a ? "removed" : "added";
    yield difference(place, kind, `${kind} a path of ${plural((a ?? b)?.length ?? 0, "element")}`);
    return;
  }
  const [key, number] = place;
  const where = `${key} ${number}, element `;
  const [start, endA, endB] = differingPart(a, b);
  for (let element = start; element < Math.max(endA, endB); element++) {
    const kind = kindAt(element, endA, endB);
    if (kind === "changed" && sameElement(a, element, b, element)) continue;
    const message = `${where}${element}: ${describe(kind, a, b, element)}`;
    yield key === "entity" ? { entity: number, kind, message, element } : { buffer: number, kind, message, element };
  }
}

/** Of two paths that differ. */
export function firstDifference(a: PathView, b: PathView): string {
  const [start, endA, endB] = differingPart(a, b);
  return `element ${start}: ${describe(kindAt(start, endA, endB), a, b, start)}`;
}

/** Setting the common end aside makes one insertion one difference, instead of a shift of all that follows. */
function differingPart(a: PathView, b: PathView): [start: number, endA: number, endB: number] {
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < endA && start < endB && sameElement(a, start, b, start)) start++;
  for (; endA > start && endB > start && sameElement(a, endA - 1, b, endB - 1); endA--) endB--;
  return [start, endA, endB];
}

function kindAt(element: number, endA: number, endB: number): PathDifference["kind"] {
  if (element >= endA) return "added";
  return element >= endB ? "removed" : "changed";
}

function describe(kind: PathDifference["kind"], a: PathView, b: PathView, at: number): string {
  if (kind !== "changed") {
    const { targets, xBits, yBits, flags } = kind === "added" ? b : a;
    const delta = `x ${deltaText(xBits[at])}, y ${deltaText(yBits[at])}`;
    return `${kind} (target ${entityText(targets[at])}, ${delta}, flags ${flagsText(flags[at])})`;
  }
  let text = "";
  if (a.targets[at] !== b.targets[at])
    text = withChange(text, "target ", entityText(a.targets[at]), entityText(b.targets[at]));
  if (!sameDelta(a.xBits[at], b.xBits[at]))
    text = withChange(text, "x ", deltaText(a.xBits[at]), deltaText(b.xBits[at]));
  if (!sameDelta(a.yBits[at], b.yBits[at]))
    text = withChange(text, "y ", deltaText(a.yBits[at]), deltaText(b.yBits[at]));
  if (a.flags[at] === b.flags[at]) return text;
  const pair = (a.flags[at] << 8) | b.flags[at];
  let change = flagChanges.get(pair);
  if (change === undefined) {
    change = `flags ${flagsText(a.flags[at])} -> ${flagsText(b.flags[at])}`;
    flagChanges.set(pair, change);
  }
  return text ? `${text}, ${change}` : change;
}

function withChange(text: string, field: string, before: string, after: string): string {
  return `${text && `${text}, `}${field}${before} -> ${after}`;
}

// An edit of the flags gives the same few texts millions of times.
const flagTexts: string[] = [];
const flagChanges = new Map<number, string>();

function flagsText(flags: number): string {
  flagTexts[flags] ??= describeFlags(pathElementFlagSet, flags);
  return flagTexts[flags];
}

function deltaText(bits: number): string {
  return formatFloatBits(deltaCodeOf(bits) === 0 ? 0 : bits);
}
