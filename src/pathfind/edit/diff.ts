import { formatFloatBits } from "../../base/float.js";
import { plural } from "../../base/wording.js";
import { describeFlags } from "../../text/flag-set.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { type PathView, pathViewOf, sameDelta, sameElement } from "../columnar/path-view.js";
import { pathElementFlagSet, pathFlagSet } from "../components/flags.js";
import { deltaCodeOf } from "../components/path-element.js";
import type { PathInformation } from "../components/path-information.js";
import type { PathOwner } from "../components/path-owner.js";
import { cellsOf, INFORMATION_FIELDS } from "../text/information-to-text.js";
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

/** Compares by position. Values count, not their stored form, so the layouts may differ. */
export function* diffPathBuffers(a: PathBuffers, b: PathBuffers): Generator<PathDifference> {
  for (let buffer = 0; buffer < Math.max(a.length, b.length); buffer++) {
    const [before, after] = [a, b].map((side) => (buffer < side.length ? pathViewOf(side, buffer) : undefined));
    yield* placed({ buffer }, diffPath(before, after));
  }
}

export function* diffPathInformation(
  a: readonly PathInformation[],
  b: readonly PathInformation[],
): Generator<PathDifference> {
  for (let record = 0; record < Math.max(a.length, b.length); record++) {
    yield* placed({ record }, diffFields("record", informationFields(a[record]), informationFields(b[record])));
  }
}

export function* placed(
  place: Pick<PathDifference, "entity" | "buffer" | "record">,
  differences: Iterable<PathDifference>,
): Generator<PathDifference> {
  let where: string | undefined;
  for (const difference of differences) {
    where ??= Object.entries(place).flat().join(" ");
    const element = difference.element === undefined ? "" : `, element ${difference.element}`;
    yield Object.assign({}, place, difference, { message: `${where}${element}: ${difference.message}` });
  }
}

export function* diffPath(a: PathView | undefined, b: PathView | undefined): Generator<PathDifference> {
  if (!a || !b) {
    const kind = a ? "removed" : "added";
    yield { kind, message: `${kind} a path of ${plural((a ?? b)?.length ?? 0, "element")}` };
    return;
  }
  // Setting the common end aside makes one insertion one difference, instead of a shift of all that follows.
  let [endA, endB] = [a.length, b.length];
  let start = 0;
  while (start < endA && start < endB && sameElement(a, start, b, start)) start++;
  for (; endA > start && endB > start && sameElement(a, endA - 1, b, endB - 1); endA--) endB--;
  for (let element = start; element < Math.max(endA, endB); element++) {
    if (element >= endA || element >= endB) {
      const [kind, side] = element < endA ? (["removed", a] as const) : (["added", b] as const);
      const fields = ELEMENT_FIELDS.map(({ name, column, text }) => `${name} ${text(side[column][element])}`);
      yield { kind, message: `${kind} (${fields.join(", ")})`, element };
    } else if (!sameElement(a, element, b, element)) {
      yield { kind: "changed", message: elementChanges(a, b, element), element };
    }
  }
}

const flagTexts: string[] = [];
const flagsText = (flags: number): string => {
  flagTexts[flags] ??= describeFlags(pathElementFlagSet, flags);
  return flagTexts[flags];
};
const deltaText = (bits: number): string => formatFloatBits(deltaCodeOf(bits) === 0 ? 0 : bits);
const ELEMENT_FIELDS = [
  { name: "target", column: "targets", text: entityText, same: Object.is },
  { name: "x", column: "xBits", text: deltaText, same: sameDelta },
  { name: "y", column: "yBits", text: deltaText, same: sameDelta },
  { name: "flags", column: "flags", text: flagsText, same: Object.is },
] as const;

function elementChanges(a: PathView, b: PathView, at: number): string {
  return ELEMENT_FIELDS.filter(({ column, same }) => !same(a[column][at], b[column][at]))
    .map(({ name, column, text }) => `${name} ${text(a[column][at])} -> ${text(b[column][at])}`)
    .join(", ");
}

type Fields = Record<string, string>;

/** At most one difference, which names every field that changed. */
export function diffFields(what: string, a: Fields | undefined, b: Fields | undefined): PathDifference[] {
  if (a && b) {
    const changes = Object.keys(a).flatMap((name) => (a[name] === b[name] ? [] : [`${name} ${a[name]} -> ${b[name]}`]));
    return changes.length > 0 ? [{ kind: "changed", message: changes.join(", ") }] : [];
  }
  const fields = Object.entries(a ?? b ?? {}).map((pair) => pair.join(" "));
  const kind = a ? "removed" : "added";
  return fields.length > 0 ? [{ kind, message: `${kind}${what && ` ${what}`} (${fields.join(", ")})` }] : [];
}

export function ownerFields(owner: PathOwner | undefined): Fields | undefined {
  return owner && { index: `${owner.elementIndex}`, state: describeFlags(pathFlagSet, owner.state) };
}

export function informationFields(record: PathInformation | undefined): Fields | undefined {
  const cells = record && cellsOf(record, 0).slice(1);
  return cells && Object.fromEntries(INFORMATION_FIELDS.map((name, index) => [name, cells[index] || "none"]));
}
