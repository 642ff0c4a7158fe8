// Members whose values do not survive saving and loading. Real code does that on purpose, so these are warnings.

import { lossOf } from "../fields/fate.js";
import { type DraftField, steeringReads } from "../fields/slots.js";
import { type Deserialized, todayOf } from "../fields/struct.js";
import { allSteps, allTransfers, steeringOrigins, type Trace } from "../run/trace.js";
import { leavesOf, settle } from "../symbolic/decision.js";
import { isNever } from "../symbolic/guards.js";
import { originsOf } from "../symbolic/values.js";
import type { Declaration } from "../types/types.js";
import type { Slip } from "./diagnose.js";

export function allSlots(slots: readonly DraftField[], prefix = ""): [path: string, slot: DraftField][] {
  return slots.flatMap((slot) => [[prefix + slot.name, slot], ...allSlots(slot.inner, `${prefix}${slot.name}.`)]);
}

/** Of what is written today, what `Deserialize` throws away. */
export function droppedValues(source: Deserialized): Slip[] {
  const today = todayOf(source);
  const trace = { ...source.trace, self: settle(source.trace.self, today) };
  const steering = steeringReads(trace.steps);
  return allSlots(source.slots).flatMap(([, slot]): Slip[] => {
    const { step, member, name } = slot;
    const what = /^unused\d*$/.test(name) ? "a value" : name;
    const guard = settle(step.guard, today);
    if (
      step.kind !== "transfer" ||
      isNever(guard) ||
      step === source.ownVersion?.read ||
      steering.has(step.id) ||
      (source.constants?.has(step.id) && !member)
    )
      return [];
    const loss = lossOf(slot, trace, guard);
    if (loss === "reset") {
      return [
        {
          rule: "reset",
          message: `Deserialize reads ${member?.path.join(".")}, and then overwrites it`,
          ...step.place,
        },
      ];
    }
    return loss === "discarded"
      ? [{ rule: "discarded", message: `Deserialize reads ${what}, and keeps it in no member`, ...step.place }]
      : [];
  });
}

/** Fields that `Serialize` does not look at, and that `Deserialize` does not set. */
export function unsavedFields(declaration: Declaration, written: Trace, read: Trace): Slip[] {
  const looked = [
    ...allSteps(written.steps).flatMap(steeringOrigins),
    ...allTransfers(written.steps).flatMap(({ value }) => leavesOf(value).flatMap(originsOf)),
  ];
  const assigned = leavesOf(read.self).flatMap((self) => (self.kind === "object" ? [...self.parts.keys()] : []));
  const isReplaced = leavesOf(read.self).some((self) => self.kind === "unknown" || self.kind === "data");
  if (isReplaced || looked.some(({ path }) => path.length === 0)) return [];
  const touched = new Set([...looked.map(({ path }) => path[0]), ...assigned]);
  return declaration.fields
    .filter(({ name }) => !touched.has(name))
    .map(({ name, place }) => ({
      rule: "not-saved",
      message: `${name} is neither written nor read, so loading a save loses it`,
      ...place,
    }));
}
