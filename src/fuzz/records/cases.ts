// Records to try: one of every form, then random ones, and simpler ones around a failure.

import fc from "fast-check";
import { arbitraryOf } from "../../layout/arbitrary.js";
import type { ComponentLayout, ScalarType } from "../../layout/definition.js";
import { branchingValuesOf, contextsOf, formsOf, ownVersionsOf, tagsIn } from "../../layout/evolution/forms.js";
import {
  type FlatRecord,
  makeRecord,
  readRecord,
  remakeRecord,
  type Slot,
  simplestOf,
} from "../../layout/evolution/records.js";
import { isVersionName, steeringOf } from "../../layout/evolution/steering.js";
import { exactValueAt } from "../../layout/plain-nans.js";
import { shapeOf } from "../../layout/resolve.js";
import { isInteger, wrapInteger } from "../../layout/scalars.js";
import type { StructNode } from "../../layout/shape.js";
import type { Value } from "../../layout/value.js";
import { Context } from "../../serialization/context.js";

const MOST_ITEMS = 4;
const POOL_SIZE = 499;

/** A component as one release knew it. */
export interface Release {
  readonly layout: ComponentLayout;
  /** The newest game that it saved under. */
  readonly last: Context;
}

/**
 * Values such as a save holds. An enum gets only its names, since code may rightly narrow it, and an own version only
 * those that there have been.
 */
export class RandomValues {
  private readonly numbers: Iterator<number>;
  private readonly pools = new Map<ScalarType, Value[]>();

  constructor(private readonly seed: number) {
    const stream = fc.infiniteStream(fc.nat(), { noHistory: true });
    [this.numbers] = fc.sample(stream, { seed, numRuns: 1, unbiased: true });
  }

  below(count: number): number {
    return this.numbers.next().value % count;
  }

  oneOf<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  valueFor(slot: Slot, shape: StructNode): Value {
    const { type, role, key, names, bits } = slot;
    const branching = branchingValuesOf(slot, [shape]);
    if (role === "version" || (branching.length > 0 && isVersionName(key))) return this.oneOf(branching);
    if (isInteger(type) && (role === "count" || steeringOf(shape).get(key)?.isCount)) {
      return wrapInteger(type, BigInt(this.below(MOST_ITEMS + 1)));
    }
    if (branching.length > 0 && this.below(2) === 0) return this.oneOf(branching);
    if (bits) return Number(this.any(type)) % 2 ** bits.parts.reduce((sum, { width }) => sum + width, 0);
    const named = [...(names?.numbers.values() ?? [])];
    if (named.length === 0 || !isInteger(type)) return this.any(type);
    if (!names?.isFlags) return this.oneOf(named);
    return wrapInteger(
      type,
      named.reduce<bigint>((all, bit) => (this.below(3) ? all : all | BigInt(bit)), 0n),
    );
  }

  private any(type: ScalarType): Value {
    let pool = this.pools.get(type);
    if (!pool) {
      const records = arbitraryOf({ name: type, fields: [{ name: "value", type }] });
      pool = fc
        .sample(records, { seed: this.seed, numRuns: POOL_SIZE })
        .map((record) => exactValueAt(record, "value") as Value);
      this.pools.set(type, pool);
    }
    return this.oneOf(pool);
  }
}

export interface SavedRecord {
  readonly release: Release;
  readonly record: FlatRecord;
}

/** The smallest first. */
export function everyForm(releases: readonly Release[]): SavedRecord[] {
  const forms = releases.flatMap((release) =>
    contextsOf(release.layout, release.last)
      .flatMap((context) => [...formsOf(release.layout, context, [releases[0].layout])])
      .map((record) => ({ release, record })),
  );
  return forms.sort((a, b) => a.record.bytes.length - b.record.bytes.length);
}

export function* randomRecords(
  releases: readonly Release[],
  random: RandomValues,
  runs: number,
): Generator<SavedRecord> {
  const eras = releases.map((release) => ({ release, contexts: contextsOf(release.layout, release.last) }));
  for (let run = 0; run < runs; run++) {
    const { release, contexts } = random.oneOf(eras);
    const { layout } = release;
    const context = random.oneOf(contexts);
    const record = makeRecord(layout, context, (slot) => random.valueFor(slot, shapeOf(layout, context)));
    if (record) yield { release, record };
  }
}

/** Undefined unless the release could have saved these bytes, or knew them as older data. */
export function asSavedBy({ layout, last }: Release, context: Context, bytes: Uint8Array): FlatRecord | undefined {
  if (!last.version.isAtLeast(context.version) || [...context.formatTags].some((tag) => !last.hasTag(tag)))
    return undefined;
  const reading = readRecord(layout, context, bytes);
  const shape = shapeOf(layout, context);
  const isKnown = reading.leaves.every((leaf) => !leaf.holder || ownVersionsOf(leaf, shape).includes(leaf.value));
  return reading.fits && isKnown ? reading : undefined;
}

export function* simplerRecords({ layout, last }: Release, record: FlatRecord): Generator<FlatRecord | undefined> {
  // Only the tags that the layout tests, since all of them make a request too long to read.
  const formatTags = tagsIn([layout]).filter((tag) => last.hasTag(tag));
  yield remakeRecord(layout, { ...record, context: new Context({ ...last, formatTags }) });
  yield remakeRecord(layout, record, (slot) => (slot.role === "value" ? simplestOf(slot) : undefined));
  for (const leaf of record.leaves.filter(({ role }) => role !== "size")) {
    const { type, role, names, value, path } = leaf;
    const one = isInteger(type) ? wrapInteger(type, 1n) : type === "string" || type === "char" ? "a" : 1;
    const candidates = value === simplestOf(leaf) ? [] : [simplestOf(leaf)];
    if (candidates.length > 0 && role !== "version" && type !== "bool" && !names) candidates.push(one);
    for (const simpler of candidates)
      yield remakeRecord(layout, record, (slot) => (slot.path === path ? simpler : undefined));
  }
}
