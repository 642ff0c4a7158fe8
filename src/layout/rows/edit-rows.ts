// Puts given rows in the place of stored ones, and keeps what the edit did not mean to change. Start at `editRows`.

import { concatBytes } from "../../base/bytes.js";
import { type ErrorDetails, formatPath, PathpackError, withDetails } from "../../base/errors.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { written } from "../../serialization/serialize.js";
import { compareRow } from "../diff.js";
import { leafValuesOf, type Node } from "../shape.js";
import { writeNode } from "../to-binary.js";
import type { Value } from "../value.js";
import type { GivenRows } from "./given-rows.js";
import { isResaved, listChanges, MOST_LISTED, RowPairs } from "./row-pairs.js";
import { type Row, RowSet } from "./row-set.js";

export interface RowEditing {
  /** For each stored row, the given one that replaces it, or −1. */
  readonly matches: Int32Array;
  /** In a save. An edit may not bring in an entity's number that is not below it. */
  readonly entityCount?: number;
  /** False makes every edit through objects, which tests hold the columns to. */
  readonly shortCuts?: boolean;
  /** For an error in the edit of a stored row. */
  placeOf(row: number): ErrorDetails;
}

export interface EditedRows {
  readonly rows: RowSet;
  /** Each row that changed, and how. Most are worded only now, since there can be millions. */
  changes(): Generator<{ row: number; description: string }>;
}

/** Stored rows that are given with other bytes. All but those that are enabled or disabled are compared as columns. */
interface Batch {
  readonly rows: number[];
  /** The place of each among the pairs, or −1. */
  readonly pairs: number[];
  readonly before: Ranges;
  readonly after: Ranges;
  pairCount: number;
}

const BATCH_SIZE = 1 << 19;

/**
 * Undefined if no value changes. A row in which none does keeps its bytes, which matters where they are a form that we
 * read but do not write, such as a bool of 2.
 */
export function editRows(stored: RowSet, given: GivenRows, editing: RowEditing): EditedRows | undefined {
  const { node, data, bounds, options, labels } = stored;
  const batches = differingRows(stored, given, editing.matches);
  const pairsOf = ({ before, after, pairCount }: Batch): RowPairs | undefined =>
    editing.shortCuts === false ? undefined : RowPairs.of(stored, before.join(), after.join(), pairCount);
  const enabled = labels?.enabled?.slice();
  const result = new Ranges();
  /** By row: true for a plain edit, and otherwise the description. */
  const outcomes = new Array<string | true | undefined>(batches.length > 0 ? stored.length : 0);
  let [row, position, isChanged] = [0, 0, false];
  const keepUntil = (end: number): void => {
    const from = bounds[position];
    for (; row < end; row++) if (labels?.enabled?.[row] !== 0) position++;
    result.add(data, from, bounds[position]);
  };
  for (const batch of batches) {
    const pairs = pairsOf(batch);
    for (const [index, next] of batch.rows.entries()) {
      keepUntil(next);
      const match = editing.matches[row];
      if (batch.pairs[index] >= 0 && pairs?.isPlainEdit(batch.pairs[index], editing.entityCount)) {
        outcomes[row] = true;
        result.add(given.data, given.bounds[match], given.bounds[match + 1]);
      } else {
        const edited = editRow(stored, row, position, given, editing);
        if (!edited) continue;
        outcomes[row] = edited.description;
        result.add(edited.row.bytes, 0, edited.row.bytes.length);
        if (enabled) enabled[row] = Number(edited.row.enabled);
      }
      isChanged = true;
      if (labels?.enabled?.[row] !== 0) position++;
      row++;
    }
  }
  if (!isChanged) return undefined;
  keepUntil(stored.length);
  function* changes(): Generator<{ row: number; description: string }> {
    for (const batch of batches) {
      const pairs = pairsOf(batch) as RowPairs;
      for (let index = 0; index < batch.rows.length; index++) {
        const outcome = outcomes[batch.rows[index]];
        if (outcome === undefined) continue;
        yield { row: batch.rows[index], description: outcome === true ? pairs.describe(batch.pairs[index]) : outcome };
      }
    }
  }
  return { rows: new RowSet(node, result.join(), options, labels && { ...labels, enabled }), changes };
}

function differingRows({ data, bounds, labels, length }: RowSet, given: GivenRows, matches: Int32Array): Batch[] {
  const batches: Batch[] = [];
  for (let row = 0, position = 0; row < length; row++) {
    const wasEnabled = labels?.enabled?.[row] !== 0;
    const from = bounds[position];
    const to = wasEnabled ? bounds[++position] : from;
    const match = matches[row];
    if (match < 0) continue;
    const [start, end] = [given.bounds[match], given.bounds[match + 1]];
    const isEnabled = isEnabledBy(given, match, wasEnabled);
    let same = end - start === to - from ? 0 : -1;
    while (same >= 0 && same < to - from && data[from + same] === given.data[start + same]) same++;
    if (isEnabled === wasEnabled && same === to - from) continue;
    if (batches.length === 0 || batches[batches.length - 1].after.size >= BATCH_SIZE)
      batches.push({ rows: [], pairs: [], before: new Ranges(), after: new Ranges(), pairCount: 0 });
    const batch = batches[batches.length - 1];
    const isPair = isEnabled && wasEnabled && given.labelAt(match).hasData;
    batch.rows.push(row);
    batch.pairs.push(isPair ? batch.pairCount++ : -1);
    if (!isPair) continue;
    batch.before.add(data, from, to);
    batch.after.add(given.data, start, end);
  }
  return batches;
}

function isEnabledBy(given: GivenRows, match: number, wasEnabled: boolean): boolean {
  const { enabled, hasData } = given.labelAt(match);
  return enabled ?? (wasEnabled || hasData);
}

/** The plain way, through objects. Undefined if no value changes. */
function editRow(
  stored: RowSet,
  index: number,
  position: number,
  given: GivenRows,
  { matches, entityCount, placeOf }: RowEditing,
): { row: Row; description: string } | undefined {
  const { node, options, labels } = stored;
  try {
    const old = stored.rowFrom(labels?.enabled?.[index] === 0 ? undefined : stored.bytesAt(position));
    const { bytes, isFromSheet } = given.at(matches[index]);
    const enabled = isEnabledBy(given, matches[index], old.enabled);
    if (enabled && !bytes && node.minSize > 0) throw new PathpackError("refused", "an enabled row needs its values");
    if (!enabled && !labels?.enabled) throw new PathpackError("refused", "this component cannot be disabled");
    let row = stored.rowFrom(enabled ? (bytes ?? new Uint8Array(0)) : undefined);
    if (isFromSheet && old.values.length > 0 && row.values.length > 0) {
      const [before, after] = [old, row].map(({ values }) => (node.kind === "list" ? values : values[0]) as Value);
      if (undoRounding(node, before, after))
        row = { ...row, bytes: written((writer) => void writeNode(node, writer, after), options) };
    }
    const changes = Array.from(compareRow(node, old, node, row), ({ message }) => message);
    if (changes.length === 0) return undefined;
    if (entityCount !== undefined) refuseNewBadEntities(stored.record, old, row, entityCount);
    return { row, description: listChanges(changes.slice(0, MOST_LISTED).join("; "), changes.length) };
  } catch (error) {
    throw withDetails(error, placeOf(index));
  }
}

/** Gives a sheet's record back the stored floats that only came back rounded, and says whether there were any. */
function undoRounding(node: Node, stored: Value, given: Value): boolean {
  const before = new Map(leafValuesOf(node, stored).map((leaf) => [formatPath(leaf.steps), leaf]));
  let isChanged = false;
  for (const { node: leaf, steps, value } of leafValuesOf(node, given)) {
    const old = before.get(formatPath(steps));
    if (old?.node.kind !== "scalar" || leaf.kind !== "scalar" || old.node.type !== leaf.type) continue;
    if (steps.length === 0 || !isResaved(leaf, old.value, value)) continue;
    const holder = steps.slice(0, -1).reduce((outer, step) => Reflect.get(outer, step), given as object);
    isChanged = Reflect.set(holder, steps[steps.length - 1], old.value);
  }
  return isChanged;
}

/** The game would silently read such a number as none. One that was there before may stay. */
function refuseNewBadEntities(record: Node, old: Row, row: Row, entityCount: number): void {
  const badIn = ({ values }: Row) =>
    values
      .flatMap((value) => leafValuesOf(record, value))
      .filter(
        ({ node, value }) =>
          node.kind === "scalar" &&
          node.type === "entity" &&
          (Number(value) < NO_ENTITY || Number(value) >= entityCount),
      );
  const bad = badIn(row);
  const known = new Set(bad.length > 0 ? badIn(old).map(({ value }) => value) : []);
  const fresh = bad.find(({ value }) => !known.has(value));
  if (!fresh) return;
  throw new PathpackError("refused", "the edit would refer to an entity that the save does not have", {
    steps: fresh.steps,
    expected: `0 to ${entityCount - 1}, or none`,
    found: `${fresh.value}`,
  });
}

/** Bytes to be joined. Neighbours in one array become one range. */
class Ranges {
  size = 0;
  private readonly sources: Uint8Array[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  add(source: Uint8Array, start: number, end: number): void {
    if (start === end) return;
    this.size += end - start;
    const last = this.sources.length - 1;
    if (last >= 0 && this.sources[last] === source && this.ends[last] === start) this.ends[last] = end;
    else {
      this.sources.push(source);
      this.starts.push(start);
      this.ends.push(end);
    }
  }

  join(): Uint8Array {
    const pieces = this.sources.map((source, range) => source.subarray(this.starts[range], this.ends[range]));
    return pieces.length === 1 ? pieces[0] : concatBytes(pieces);
  }
}
