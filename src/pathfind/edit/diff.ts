// Differences between paths, element by element, and between the records that go with them.

import { checkArgument, listOf } from "../../base/arguments.js";
import { formatFloatBits } from "../../base/float.js";
import { plural } from "../../base/wording.js";
import { describeChange, diffNodes } from "../../layout/diff.js";
import { describeLeaf } from "../../layout/json.js";
import { leafValuesOf } from "../../layout/shape.js";
import type { Value } from "../../layout/value.js";
import { Version } from "../../serialization/version.js";
import { describeFlags } from "../../text/flag-set.js";
import { PathBuffers, type PathStorage } from "../columnar/path-buffers.js";
import { pathElementFlagSet } from "../components/flags.js";
import { deltaCodeOf, type PathElement } from "../components/path-element.js";
import {
  informationShapeIn,
  informationValueOf,
  PATH_OWNER_SHAPE,
  PathInformation,
  PathOwner,
} from "../components/records.js";
import { entityText } from "../text/to-tables.js";

type Paths = PathBuffers | Iterable<Iterable<PathElement>>;

/**
 * Compares two sets of paths by position. Values count, not their stored form, so the layouts may differ.
 *
 * @example
 * for (const { message } of diffPathBuffers(before, after)) console.log(message);
 */
export function diffPathBuffers(a: Paths, b: Paths): Generator<PathDifference> {
  return pathDifferences(columnsOf(a, "a"), columnsOf(b, "b"));
}

function columnsOf(paths: Paths, name: string): PathBuffers {
  checkArgument(paths, "iterable", name);
  return paths instanceof PathBuffers ? paths : PathBuffers.from(paths);
}

function* pathDifferences(a: PathBuffers, b: PathBuffers): Generator<PathDifference> {
  const part: PathDifference[] = [];
  for (let buffer = 0; buffer < Math.max(a.length, b.length); buffer++) {
    const [before, after] = [a, b].map((side) => (buffer < side.length ? spanOf(side, buffer) : undefined));
    for (const full of diffPath(["buffer", buffer], before, after, part)) yield* full;
  }
  yield* part;
}

/** Compares two lists of records by position: one difference for each pair, naming every field that changed. */
export function diffPathInformation(
  a: readonly PathInformation[],
  b: readonly PathInformation[],
): Generator<PathDifference> {
  return recordDifferences(listOf(a, PathInformation, "a"), listOf(b, PathInformation, "b"));
}

function* recordDifferences(a: PathInformation[], b: PathInformation[]): Generator<PathDifference> {
  for (let record = 0; record < Math.max(a.length, b.length); record++) {
    for (const { kind, message } of diffRecord("record", a[record], b[record])) {
      yield difference(["record", record], kind, message);
    }
  }
}

export type RecordChange = Pick<PathDifference, "kind" | "message">;

/** At most one change, which names every field that differs. `what` names a record that only one side has. */
export function diffRecord<T extends PathOwner | PathInformation>(what: string, a?: T, b?: T): RecordChange[] {
  const node = (a ?? b) instanceof PathOwner ? PATH_OWNER_SHAPE : informationShapeIn(Version.current);
  const [before, after] = [a, b].map(
    (one) => (one instanceof PathInformation ? informationValueOf(one) : one) as Value,
  );
  if (!a || !b) {
    const kind = a ? "removed" : "added";
    const fields =
      (a ?? b) &&
      leafValuesOf(node, before ?? after).map((leaf) => `${leaf.steps} ${describeLeaf(leaf.node, leaf.value)}`);
    return fields ? [{ kind, message: `${kind}${what && ` ${what}`} (${fields.join(", ")})` }] : [];
  }
  const message = diffNodes(node, before, node, after).map(describeChange).join(", ");
  return message ? [{ kind: "changed", message }] : [];
}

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
export type DifferencePlace = readonly [key: "entity" | "buffer" | "record", number: number];

type ElementColumns = Omit<PathStorage, "bufferCount" | "offsets">;

/** One path within columns. It needs no object for an element and no arrays of its own, so any city fits the heap. */
export interface PathSpan {
  readonly columns: ElementColumns;
  readonly start: number;
  readonly length: number;
}

/** How many differences are handed on together: each step of a generator costs more than finding one. */
export const PART_SIZE = 1000;

export function spanOf({ storage }: PathBuffers, buffer: number): PathSpan {
  const start = storage.offsets[buffer];
  return { columns: storage, start, length: storage.offsets[buffer + 1] - start };
}

/** Whether two paths have the same values. */
export function sameSpans(a: PathSpan, b: PathSpan): boolean {
  return a.length === b.length && commonStart(a, b) === a.length;
}

/** The number of positions at which two paths of one length differ. */
export function countChanges(a: PathSpan, b: PathSpan): number {
  let count = 0;
  for (let at = 0; at < a.length; at++) if (!sameAt(a, at, b, at)) count++;
  return count;
}

export function difference(
  [key, number]: DifferencePlace,
  kind: PathDifference["kind"],
  message: string,
): PathDifference {
  return { [key]: number, kind, message: `${key} ${number}: ${message}` };
}

/** Adds to `part`, and pauses whenever that is full, so that a path of any length fits the heap. */
export function* diffPath(
  place: DifferencePlace,
  a: PathSpan | undefined,
  b: PathSpan | undefined,
  part: PathDifference[],
): Generator<PathDifference[]> {
  if (a && b) {
    const [start, endA, endB] = differingPart(a, b);
    for (let from = start, end = Math.max(endA, endB); from < end; from += PART_SIZE) {
      addDifferences(place, a, b, [from, Math.min(from + PART_SIZE, end), endA, endB], part);
      if (part.length >= PART_SIZE) yield part.splice(0);
    }
    return;
  }
  const kind = a ? "removed" : "added";
  const found = difference(place, kind, `${kind} a path of ${plural((a ?? b)?.length ?? 0, "element")}`);
  if (part.push(found) >= PART_SIZE) yield part.splice(0);
}

function addDifferences(
  [key, number]: DifferencePlace,
  a: PathSpan,
  b: PathSpan,
  [from, to, endA, endB]: readonly number[],
  part: PathDifference[],
): void {
  const where = joined(`${key} `, number, ", element ");
  for (let element = from; element < to; element++) {
    const kind = kindAt(element, endA, endB);
    if (kind === "changed" && sameAt(a, element, b, element)) continue;
    const message = where + elementLabel(element) + describe(kind, a, b, element);
    part.push(
      key === "entity" ? { entity: number, kind, message, element } : { buffer: number, kind, message, element },
    );
  }
}

/** Of two paths that differ. */
export function firstDifference(a: PathSpan, b: PathSpan): string {
  const [start, endA, endB] = differingPart(a, b);
  return `element ${start}: ${describe(kindAt(start, endA, endB), a, b, start)}`;
}

/** Setting the common end aside makes one insertion one difference, instead of a shift of all that follows. */
function differingPart(a: PathSpan, b: PathSpan): [start: number, endA: number, endB: number] {
  const start = commonStart(a, b);
  let endA = a.length;
  let endB = b.length;
  for (; endA > start && endB > start && sameAt(a, endA - 1, b, endB - 1); endA--) endB--;
  return [start, endA, endB];
}

function commonStart(a: PathSpan, b: PathSpan): number {
  let length = 0;
  while (length < a.length && length < b.length && sameAt(a, length, b, length)) length++;
  return length;
}

function sameAt(a: PathSpan, elementA: number, b: PathSpan, elementB: number): boolean {
  const inA = a.start + elementA;
  const inB = b.start + elementB;
  return (
    a.columns.flags[inA] === b.columns.flags[inB] &&
    a.columns.targets[inA] === b.columns.targets[inB] &&
    sameDelta(a.columns.xBits[inA], b.columns.xBits[inB]) &&
    sameDelta(a.columns.yBits[inA], b.columns.yBits[inB])
  );
}

/** The game writes −0 as 0, so the two are one value. */
function sameDelta(a: number, b: number): boolean {
  return a === b || (a | b) << 1 === 0;
}

function kindAt(element: number, endA: number, endB: number): PathDifference["kind"] {
  if (element >= endA) return "added";
  return element >= endB ? "removed" : "changed";
}

function describe(kind: PathDifference["kind"], before: PathSpan, after: PathSpan, element: number): string {
  if (kind === "changed")
    return describeElementChange(before.columns, before.start + element, after.columns, after.start + element);
  const { columns, start } = kind === "added" ? after : before;
  const { targets, xBits, yBits, flags } = columns;
  const at = start + element;
  const delta = `x ${deltaText(xBits[at])}, y ${deltaText(yBits[at])}`;
  return `${kind} (target ${entityText(targets[at])}, ${delta}, flags ${flagsText(flags[at])})`;
}

function describeElementChange(a: ElementColumns, inA: number, b: ElementColumns, inB: number): string {
  let text = "";
  if (a.targets[inA] !== b.targets[inB])
    text = withChange(text, "target ", entityText(a.targets[inA]), entityText(b.targets[inB]));
  if (!sameDelta(a.xBits[inA], b.xBits[inB]))
    text = withChange(text, "x ", deltaText(a.xBits[inA]), deltaText(b.xBits[inB]));
  if (!sameDelta(a.yBits[inA], b.yBits[inB]))
    text = withChange(text, "y ", deltaText(a.yBits[inA]), deltaText(b.yBits[inB]));
  if (a.flags[inA] === b.flags[inB]) return text;
  const pair = (a.flags[inA] << 8) | b.flags[inB];
  let change = flagChanges.get(pair);
  if (change === undefined) {
    change = joined("flags ", flagsText(a.flags[inA]), " -> ", flagsText(b.flags[inB]));
    flagChanges.set(pair, change);
  }
  return text ? `${text}, ${change}` : change;
}

/** A flat string, for text that is used many times. V8 keeps the result of `+` as pieces, which are slow to copy. */
function joined(...pieces: (string | number)[]): string {
  return pieces.join("");
}

function withChange(text: string, field: string, before: string, after: string): string {
  return `${text && `${text}, `}${field}${before} -> ${after}`;
}

// An edit of the flags gives the same few texts millions of times.
const flagTexts: string[] = [];
const elementLabels = Array.from({ length: 256 }, (_, element) => `${element}: `);
const flagChanges = new Map<number, string>();

function elementLabel(element: number): string {
  return element < elementLabels.length ? elementLabels[element] : `${element}: `;
}

function flagsText(flags: number): string {
  flagTexts[flags] ??= describeFlags(pathElementFlagSet, flags);
  return flagTexts[flags];
}

function deltaText(bits: number): string {
  return formatFloatBits(deltaCodeOf(bits) === 0 ? 0 : bits);
}
