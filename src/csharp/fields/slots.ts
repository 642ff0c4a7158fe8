// Which fields the steps of `Deserialize` make, and what each is called.

import type { IntegerType, Length } from "../../layout/definition.js";
import { bitWidthOf, isInteger } from "../../layout/scalars.js";
import { allSteps, allTransfers, type Step, steeringOrigins, type Transfer, type Use } from "../run/trace.js";
import { isPlainCount, isPositive } from "../symbolic/compare.js";
import type { Variable } from "../symbolic/decision.js";
import { same } from "../symbolic/decision.js";
import { and, forSome, type Guard, isNever, NEVER, or } from "../symbolic/guards.js";
import { wirePartsOf } from "../types/engine-types.js";
import { fieldName, primitiveOf } from "../types/types.js";

/** A field in the making. */
export interface DraftField {
  readonly step: Step;
  /** For a vector that other versions store part by part, and that so becomes one field a part. */
  readonly part?: string;
  /** The member that it ends up in. */
  readonly member?: Use;
  /** For a list whose count is stored right in front of it. */
  readonly prefix?: Length;
  readonly inner: readonly DraftField[];
  name: string;
}

/** What decompilers call a local. */
const MEANINGLESS = /^(_|(value|num|flag|str|text|index|entity|array|(float|u?int|bool)\d)[\d_]*)$/;

export function isDirect({ value }: Use): boolean {
  return value.kind === "data" && value.origin.path.length === 0;
}

/** Whether nothing keeps the value. It may still decide what else is read. */
export function isDropped({ uses, decides, isHandedOn }: Transfer): boolean {
  return uses.length === 0 && !decides && !isHandedOn;
}

/** The member that a value is assigned to or, failing that, the only one that is computed from it. */
export function memberOf({ uses }: Transfer): Use | undefined {
  const path = uses[0]?.path.join();
  return uses.find(isDirect) ?? (uses.every((use) => use.path.join() === path) ? uses.at(-1) : undefined);
}

/** The reads that decide what else is read, with how many steps hang on each. */
export function steeringReads(steps: readonly Step[]): Map<number | undefined, number> {
  const counts = new Map<number | undefined, number>();
  for (const { read } of allSteps(steps).flatMap(steeringOrigins)) counts.set(read, (counts.get(read) ?? 0) + 1);
  return counts;
}

/** An element of a list must have bytes, so a condition on all of it that is settled before the loop goes on the list. */
function withFilledLists(step: Step): Step {
  if (step.kind === "transfer") return step;
  const body = step.body.map(withFilledLists);
  if (step.kind === "block") return { ...step, body };
  const inner = new Set(allTransfers(body).map(({ id }) => id));
  const isOfPass = (on: Variable): boolean =>
    on.kind === "opaque" || (on.kind === "data" && inner.has(on.origin.read ?? -1));
  return { ...step, body, guard: forSome(body.map(movesBytes).reduce(or, NEVER), isOfPass) };
}

function movesBytes(step: Step): Guard {
  return step.kind === "loop" ? and(step.guard, isPositive(step.count)) : step.guard;
}

export function slotsOf(steps: readonly Step[], ownVersion: Transfer | undefined): DraftField[] {
  const all = steps.map(withFilledLists);
  const steering = steeringReads(all);
  const members = new Set(allTransfers(all).map((step) => memberOf(step)?.path.join()));

  const prefixOf = (count: Step | undefined, loop: Step | undefined): Length | undefined => {
    if (count?.kind !== "transfer" || loop?.kind !== "loop" || !same(count.guard, loop.guard)) return undefined;
    const isCount = isPlainCount(loop.count) && loop.count.origin.read === count.id;
    const isOnlyThat =
      steering.get(count.id) === 1 && !count.uses.some((use) => isDirect(use) && use.path.at(-1) !== "Length");
    const fits = isInteger(count.type) && bitWidthOf(count.type) < 64;
    return isCount && isOnlyThat && fits ? (count.type as Exclude<IntegerType, "u64" | "i64">) : undefined;
  };

  const slotsFor = (step: Step, index: number, steps: readonly Step[], depth: number): DraftField[] => {
    if (prefixOf(step, steps[index + 1])) return [];
    if (step.kind !== "transfer") {
      const inner = build(step.body, step.kind === "loop" ? depth + 1 : depth);
      const member = step.kind === "loop" ? listMember(step.body, depth) : undefined;
      return [{ step, inner, member, prefix: prefixOf(steps[index - 1], step), name: "" }];
    }
    const use = memberOf(step);
    const member = use && (isDirect(use) || !steering.has(step.id)) ? use : undefined;
    const parts = member && isDirect(member) && typeof step.type === "string" ? wirePartsOf(step.type) : [];
    if (!member || !parts.some(([part]) => members.has([...member.path, part].join()))) {
      return [{ step, member, inner: [], name: "" }];
    }
    return parts.map(([part]) => ({
      step,
      part,
      member: { ...member, path: [...member.path, part] },
      inner: [],
      name: "",
    }));
  };

  const build = (steps: readonly Step[], depth: number): DraftField[] =>
    steps.flatMap((step, index) => slotsFor(step, index, steps, depth));

  const fallbackName = ({ step }: DraftField): string => {
    if (step.kind === "block") return "block";
    if (step.kind === "loop") return allTransfers(step.body).every(isDropped) ? "unused" : "items";
    if (step.local && !MEANINGLESS.test(step.local) && step.local !== "v") return fieldName([step.local]);
    if (step === ownVersion) return "version";
    if (steering.has(step.id) || step.decides) return "code";
    return isDropped(step) ? "unused" : step.type === "entity" ? "entity" : "value";
  };

  /** An inner field must not hide an outer one that a condition may refer to. */
  const name = (slots: readonly DraftField[], hidden: readonly string[]): void => {
    const named: DraftField[] = [];
    const isFree = (slot: DraftField, candidate: string): boolean =>
      !hidden.includes(candidate) &&
      named.every(
        (other) =>
          other.name !== candidate ||
          (!/^(code|unused)\d*$/.test(candidate) && isNever(and(other.step.guard, slot.step.guard))),
      );
    // Of two reads into one member, the later is the one that it keeps.
    const direct = slots.filter(({ member }) => member && isDirect(member)).reverse();
    for (const slot of new Set([...direct, ...slots.filter(({ member }) => member), ...slots])) {
      const own = memberName(slot);
      const base = own && (direct.includes(slot) || isFree(slot, own)) ? own : fallbackName(slot);
      slot.name = base;
      for (let number = 2; !isFree(slot, slot.name); number++) slot.name = base + number;
      named.push(slot);
    }
    const tested = slots
      .filter(({ step }) => step.kind !== "transfer" || steering.has(step.id))
      .map((slot) => slot.name);
    for (const { inner } of slots) if (inner.length > 0) name(inner, [...hidden, ...tested]);
  };

  const slots = build(all, 0);
  name(slots, []);
  return slots;
}

function memberName({ step, member }: DraftField): string | undefined {
  if (!member) return undefined;
  const isEntityInside = step.kind === "transfer" && step.type === "entity" && isInteger(primitiveOf(member.type));
  return isEntityInside ? undefined : fieldName(member.path.slice(member.path.lastIndexOf("[]") + 1));
}

/** The collection that a loop fills. `depth` loops are around it. */
function listMember(body: readonly Step[], depth: number): Use | undefined {
  for (const use of allTransfers(body).flatMap(({ uses }) => uses)) {
    const end = use.path.flatMap((name, index) => (name === "[]" ? [index] : []))[depth];
    if (end !== undefined) return { value: use.value, path: use.path.slice(0, end) };
  }
  return undefined;
}
