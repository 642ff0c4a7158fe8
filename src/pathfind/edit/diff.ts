import { checkArgument, listOf } from "../../base/arguments.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import type { PathElement } from "../components/path-element.js";
import { PathInformation } from "../components/path-information.js";
import { difference, diffPath, type PathDifference, spanOf } from "./diff-elements.js";
import { diffFields, informationFields } from "./diff-records.js";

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
    for (const { kind, message } of diffFields("record", informationFields(a[record]), informationFields(b[record]))) {
      yield difference(["record", record], kind, message);
    }
  }
}
