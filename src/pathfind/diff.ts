import { formatFloatBits } from "../serialization/float.js";
import { plural } from "../serialization/text.js";
import { pathElementFlagSet, pathFlagSet } from "./flags.js";
import type { PathBuffers } from "./path-buffers.js";
import { deltaCodeOf, type PathElement } from "./path-element.js";
import type { PathInformation } from "./path-information.js";
import type { PathOwner } from "./path-owner.js";
import { cellsOf, INFORMATION_FIELDS } from "./text/information-to-text.js";
import { entityText } from "./text/to-table.js";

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
    const [before, after] = [a, b].map((side) => (buffer < side.length ? side.at(buffer) : undefined));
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
  for (const difference of differences) {
    const where = Object.entries({ ...place, element: difference.element }).filter(([, value]) => value !== undefined);
    yield {
      ...place,
      ...difference,
      message: `${where.map((pair) => pair.join(" ")).join(", ")}: ${difference.message}`,
    };
  }
}

export function* diffPath(
  a: readonly PathElement[] | undefined,
  b: readonly PathElement[] | undefined,
): Generator<PathDifference> {
  if (!a || !b) {
    const kind = a ? "removed" : "added";
    yield { kind, message: `${kind} a path of ${plural((a ?? b ?? []).length, "element")}` };
    return;
  }
  // Setting the common end aside makes one insertion one difference, instead of a shift of all that follows.
  let [endA, endB] = [a.length, b.length];
  let start = 0;
  while (start < endA && start < endB && sameElement(a[start], b[start])) start++;
  while (endA > start && endB > start && sameElement(a[endA - 1], b[endB - 1])) [endA, endB] = [endA - 1, endB - 1];
  for (let element = start; element < Math.max(endA, endB); element++) {
    const fields = diffFields(
      "",
      elementFields(element < endA && a[element]),
      elementFields(element < endB && b[element]),
    );
    for (const difference of fields) yield { ...difference, element };
  }
}

export function sameElement(a: PathElement, b: PathElement): boolean {
  return a.target === b.target && a.flags === b.flags && sameDelta(a.xBits, b.xBits) && sameDelta(a.yBits, b.yBits);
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
  return owner && { index: `${owner.elementIndex}`, state: pathFlagSet.names(owner.state).join("|") || "none" };
}

export function informationFields(record: PathInformation | undefined): Fields | undefined {
  const cells = record && cellsOf(record, 0).slice(1);
  return cells && Object.fromEntries(INFORMATION_FIELDS.map((name, index) => [name, cells[index] || "none"]));
}

function elementFields(element: PathElement | false): Fields | undefined {
  if (!element) return undefined;
  const [x, y] = [element.xBits, element.yBits].map((bits) => formatFloatBits(deltaCodeOf(bits) === 0 ? 0 : bits));
  return {
    target: entityText(element.target),
    x,
    y,
    flags: pathElementFlagSet.names(element.flags).join("|") || "none",
  };
}

// The game writes −0 as 0, so the two are one value.
function sameDelta(a: number, b: number): boolean {
  return a === b || (a | b) << 1 === 0;
}
