// Whether a component's new layout reads every form of its old one.

import type { Context } from "../../serialization/context.js";
import { Version } from "../../serialization/version.js";
import type { ComponentLayout, SourcePlace } from "../definition.js";
import { gatesOf, isOpen, versionOfGate } from "../resolve.js";
import type { Change } from "./change.js";
import { contextsOf, formsOf } from "./forms.js";
import { fieldsIn, harmlessChanges } from "./harmless.js";
import { compareLeaves, type Misreading } from "./misreading.js";
import { exampleOf, type FlatRecord, fieldOf, readRecord, remakeRecord } from "./records.js";

export function diffFields(old: ComponentLayout, now: ComponentLayout, last: Context): Change[] {
  const smallest = new Map<string, { record: FlatRecord; slip: Misreading; form?: string }>();
  const formerKeys = new Map<string, string>();
  for (const [age, context] of contextsOf(old, last).entries()) {
    for (const record of formsFor(old, now, context, formerKeys)) {
      const { slips, pairs } = compareLeaves(record.leaves, readRecord(now, context, record.bytes).leaves);
      for (const [saved, read] of pairs) if (!formerKeys.has(read.key)) formerKeys.set(read.key, saved.key);
      for (const slip of slips) {
        const key = fieldOf(slip.saved ?? slip.read ?? { key: "" });
        const form = earlierFormOf(record, age > 0 ? old : undefined, last);
        const best = smallest.get(key);
        // What the old release itself wrote matters more than what it only read.
        const isBetter = !best || (!form === !best.form ? record.bytes.length < best.record.bytes.length : !form);
        if (isBetter) smallest.set(key, { record, slip, form });
      }
    }
  }
  // A slip that breaks today's form usually breaks the earlier ones too, in other places.
  const breaks = [...smallest.values()];
  const worst = breaks.some(({ form }) => !form) ? breaks.filter(({ form }) => !form) : breaks;
  if (worst.length === 0) return harmlessChanges(old, now, formerKeys, last);
  return worst.map(({ record, slip, form }) => breakOf(old, now, record, slip, form));
}

/** Comparing the first records fills `formerKeys`. Only then is it known which old fields the new layout tests under other names. */
function* formsFor(
  old: ComponentLayout,
  now: ComponentLayout,
  context: Context,
  formerKeys: ReadonlyMap<string, string>,
): Generator<FlatRecord> {
  yield* formsOf(old, context, [now]);
  const renamed = [...formerKeys].filter(([key, former]) => key !== former);
  if (renamed.length > 0) yield* formsOf(old, context, [now], new Map(renamed.map(([key, former]) => [former, key])));
}

/** Undefined for a form that the old release wrote itself. */
function earlierFormOf(record: FlatRecord, gated: ComponentLayout | undefined, last: Context): string | undefined {
  const version = record.leaves.find(({ holder, value }) => holder && Number(value) !== holder.ownVersion?.current);
  if (version) return `data whose ${version.path} is ${version.value}`;
  if (!gated) return undefined;
  const shut = gatesOf(gated).filter((gate) => isOpen(gate, record.context) !== isOpen(gate, last));
  const byVersion = shut
    .filter(versionOfGate)
    .sort((a, b) => (versionOfGate(a) ?? Version.current).compare(versionOfGate(b) ?? Version.current));
  const gate = byVersion.at(0) ?? shut.at(0);
  return gate && `data from before ${Object.values(gate)[0]}`;
}

function breakOf(
  old: ComponentLayout,
  now: ComponentLayout,
  record: FlatRecord,
  slip: Misreading,
  form?: string,
): Change {
  const { saved, read, showsWith } = slip;
  const shown = remakeRecord(old, record, ({ path }) => (path === saved?.path ? showsWith : undefined)) ?? record;
  const isBranch = form !== undefined && (slip.rule === "added-field" || slip.rule === "removed-field");
  const advice = slip.rule === "added-field" && !form ? ": it needs a gate, such as a higher own version" : "";
  return {
    breaking: true,
    rule: isBranch ? "dropped-branch" : slip.rule,
    message: `${form ? `in ${form}, ` : ""}${slip.message}${advice}`,
    field: slip.field ?? (read ?? saved)?.path,
    source: placeOf(slip, record, now) ?? now.source,
    oldSource: saved?.source ?? old.source,
    record: exampleOf(shown, now),
  };
}

/** The line that reads wrongly. For a field that is no longer read, the line next to where it was. */
function placeOf(
  { saved, read, field }: Misreading,
  record: FlatRecord,
  now: ComponentLayout,
): SourcePlace | undefined {
  const fields = fieldsIn(now);
  const outer = field === read?.path ? undefined : fields.get(field?.replace(/\[\d+\]/g, "") ?? "");
  if (read || !saved) return outer?.source ?? read?.source;
  const { leaves } = readRecord(now, record.context, record.bytes);
  const neighbour = leaves.find(({ offset }) => offset >= saved.offset) ?? leaves.at(-1);
  return (outer ?? fields.get(saved.key) ?? neighbour)?.source;
}
