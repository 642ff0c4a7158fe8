// Whether the values of a record come back, and whether one that does not was meant to change.

import type { SourcePlace } from "../../layout/definition.js";
import { branchingValuesOf, plainValueOf } from "../../layout/evolution/forms.js";
import {
  describeLeafValue,
  type FlatRecord,
  isUnused,
  type RecordLeaf,
  readRecord,
  remakeRecord,
  type Slot,
  slotFieldOf,
} from "../../layout/evolution/records.js";
import { shapeOf } from "../../layout/resolve.js";
import type { FieldDifference } from "../adapter/session.js";
import { RandomValues, type Release } from "./cases.js";

/** So many records with other values must all give the same one, for a field to count as reset. */
const WITNESSES = 24;

export interface FieldWarning extends Partial<SourcePlace> {
  readonly field: string;
  readonly message: string;
}

/** Has the code load and save a record. */
type Rewrite = (record: FlatRecord) => Promise<readonly RecordLeaf[]>;

export class Survival {
  readonly warnings = new Map<string, FieldWarning>();
  private readonly resets = new Set<string>();

  constructor(private readonly running: Release) {}

  async firstLoss(
    release: Release,
    record: FlatRecord,
    written: readonly RecordLeaf[],
    rewrite: Rewrite,
  ): Promise<FieldDifference | undefined> {
    const { context, bytes, leaves } = record;
    const byPath = new Map(written.map((leaf) => [leaf.path, leaf]));
    // Only the running code's layout knows what it does to a value that an earlier release saved.
    const asRead = release === this.running ? leaves : readRecord(this.running.layout, context, bytes).leaves;
    const readAt = new Map(asRead.map((leaf) => [leaf.offset, leaf]));
    const shape = shapeOf(release.layout, context);
    const branches = (slot: Slot): boolean => branchingValuesOf(slot, [shape]).length > 0;

    for (const saved of leaves) {
      const back = byPath.get(saved.path);
      if (!back || saved.role === "version" || saved.role === "size" || survives(saved, back)) continue;
      const read = readAt.get(saved.offset) ?? saved;
      const reset = `${saved.key} ${describeLeafValue(back)}`;
      if (isUnused(saved) || isUnused(read)) this.warn(read, "Deserialize discards it");
      else if (read.adjusted) this.warn(read, "Deserialize does not keep it as it was saved");
      else if (this.resets.has(reset) || (await isAlways(back, release, record, branches, rewrite))) {
        this.resets.add(reset);
        this.warn(read, `it comes back as ${describeLeafValue(back)}, whatever was saved`);
      } else if (!branches(saved) || !(await survivesPlainly(saved, release, record, branches, rewrite))) {
        return {
          field: saved.path,
          offset: saved.offset,
          expected: describeLeafValue(saved),
          actual: describeLeafValue(back),
        };
      }
    }
    return undefined;
  }

  /** Once a field. */
  private warn(leaf: RecordLeaf, what: string): void {
    const field = slotFieldOf(leaf);
    if (!this.warnings.has(field)) this.warnings.set(field, { field, message: `${field}: ${what}`, ...leaf.source });
  }
}

/** As C# compares them, but any NaN is any other: some runtimes change a NaN's bits in passing. */
function survives(saved: RecordLeaf, back: RecordLeaf): boolean {
  const isText = ({ type }: RecordLeaf): boolean => type === "string" || type === "char";
  if (isText(saved) || isText(back) || typeof back.value === "bigint") return `${saved.value}` === `${back.value}`;
  const before = back.type === "f32" ? Math.fround(Number(saved.value)) : Number(saved.value);
  return before === Number(back.value) || Object.is(before, Number(back.value));
}

async function isAlways(
  back: RecordLeaf,
  { layout }: Release,
  record: FlatRecord,
  branches: (slot: Slot) => boolean,
  rewrite: Rewrite,
): Promise<boolean> {
  const random = new RandomValues(1);
  const shape = shapeOf(layout, record.context);
  for (let witness = 0; witness < WITNESSES; witness++) {
    const other = remakeRecord(layout, record, (slot) =>
      slot.path === back.path || !branches(slot) ? random.valueFor(slot, shape) : undefined,
    );
    const again = other && (await rewrite(other)).find(({ path }) => path === back.path);
    if (other && (!again || !survives(back, again))) return false;
  }
  return true;
}

/** Serialize may work out a field such as `hasTarget` from the others, and rightly drop a target that is none. */
async function survivesPlainly(
  saved: RecordLeaf,
  { layout }: Release,
  record: FlatRecord,
  branches: (slot: Slot) => boolean,
  rewrite: Rewrite,
): Promise<boolean> {
  let position = 1;
  const plain = remakeRecord(layout, record, (slot) => (branches(slot) ? undefined : plainValueOf(slot, position++)));
  const back = plain && (await rewrite(plain)).find(({ path }) => path === saved.path);
  return back !== undefined && survives(saved, back);
}
