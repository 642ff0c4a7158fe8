// Whether a component's new layout reads every form of its old one.

import { attempt, PathpackError } from "../../base/errors.js";
import type { Context } from "../../serialization/context.js";
import { Version } from "../../serialization/version.js";
import type { ComponentLayout, SourcePlace } from "../definition.js";
import { gatesOf, isOpen, versionOfGate } from "../resolve.js";
import type { Change } from "./change.js";
import { contextsOf } from "./forms.js";
import { fieldsIn, harmlessChanges } from "./harmless.js";
import { Lockstep } from "./lockstep.js";
import { type Misreading, misreadingsOf } from "./misreading.js";
import { exampleOf, type FlatRecord, readRecord, slotFieldOf } from "./records.js";

export function diffFields(old: ComponentLayout, now: ComponentLayout, last: Context): Change[] {
  const smallest = new Map<string, { record: FlatRecord; slip: Misreading; form?: string }>();
  const formerKeys = new Map<string, string>();
  function compareIn(context: Context, isLast: boolean): string | undefined {
    const lockstep = new Lockstep(old, now, context);
    for (const [key, former] of lockstep.formerKeys) if (!formerKeys.has(key)) formerKeys.set(key, former);
    const shown = lockstep.suspects.map((suspect) => {
      for (const record of lockstep.examplesOf(suspect)) {
        const slips = misreadingsOf(record, old, now);
        for (const slip of slips) keep(record, slip, earlierFormOf(record, isLast ? [] : [old, now], last));
        if (slips.length > 0) return true;
      }
      return false;
    });
    return shown.includes(false) ? "the two releases take its bytes apart in ways that cannot be matched" : undefined;
  }
  function keep(record: FlatRecord, slip: Misreading, form: string | undefined): void {
    const key = slotFieldOf(slip.saved ?? slip.read ?? { key: "" });
    const best = smallest.get(key);
    // What the old release itself wrote matters more than what it only read.
    const isBetter = !best || (!form === !best.form ? record.bytes.length < best.record.bytes.length : !form);
    if (isBetter) smallest.set(key, { record, slip, form });
  }
  const doubts = contextsOf(old, last, now).flatMap((context, age) => {
    const doubt = attempt(() => compareIn(context, age === 0));
    return doubt instanceof PathpackError ? doubt.reason : (doubt ?? []);
  });
  // A slip that breaks today's form usually breaks the earlier ones too, in other places.
  const breaks = [...smallest.values()];
  const worst = breaks.some(({ form }) => !form) ? breaks.filter(({ form }) => !form) : breaks;
  if (worst.length > 0) return worst.map(({ record, slip, form }) => breakOf(old, now, record, slip, form));
  if (doubts.length === 0) return harmlessChanges(old, now, formerKeys, last);
  return [{ breaking: true, rule: "not-compared", message: doubts[0], source: now.source, oldSource: old.source }];
}

/** Undefined for a form that the old release wrote itself. */
function earlierFormOf(record: FlatRecord, gated: ComponentLayout[], last: Context): string | undefined {
  const version = record.leaves.find(({ holder, value }) => holder && Number(value) !== holder.ownVersion?.current);
  if (version) return `data whose ${version.path} is ${version.value}`;
  const shut = gated.flatMap(gatesOf).filter((gate) => isOpen(gate, record.context) !== isOpen(gate, last));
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
  const { saved, read } = slip;
  const isBranch = form !== undefined && (slip.rule === "added-field" || slip.rule === "removed-field");
  const advice = slip.rule === "added-field" && !form ? ": it needs a gate, such as a higher own version" : "";
  return {
    breaking: true,
    rule: isBranch ? "dropped-branch" : slip.rule,
    message: `${form ? `in ${form}, ` : ""}${slip.message}${advice}`,
    field: slip.field ?? (read ?? saved)?.path,
    source: placeOf(slip, record, now) ?? now.source,
    oldSource: saved?.source ?? old.source,
    record: exampleOf(record, now),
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
