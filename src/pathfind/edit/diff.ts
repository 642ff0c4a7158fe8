import { checkArgument, listOf } from "../../base/arguments.js";
import { describeChange, diffNodes } from "../../layout/diff.js";
import { describeLeaf } from "../../layout/json.js";
import { leafValuesOf } from "../../layout/leaves.js";
import type { Value } from "../../layout/value.js";
import { Version } from "../../serialization/version.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import type { PathElement } from "../components/path-element.js";
import { informationShapeIn, informationValueOf, PathInformation } from "../components/path-information.js";
import { PATH_OWNER_SHAPE, PathOwner } from "../components/path-owner.js";
import { difference, diffPath, type PathDifference, spanOf } from "./diff-elements.js";

export type { PathDifference };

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
