// What a member holds at the end of `Deserialize`, beside what was read for it.

import type { Loss } from "../imported.js";
import { allTransfers, type Trace, type Transfer } from "../run/trace.js";
import { PURPOSES } from "../symbolic/compare.js";
import type { Variable } from "../symbolic/decision.js";
import { identity, leaf, map, settle } from "../symbolic/decision.js";
import { and, assuming, casesOf, flatMap, forSome, type Guard } from "../symbolic/guards.js";
import { originsOf, type Possibility, partOf, type Symbolic } from "../symbolic/values.js";
import { primitiveOf } from "../types/types.js";
import { type DraftField, isDirect, isDropped } from "./slots.js";

/** The newest game with every format tag, loading or saving a city. */
export function newest(purpose: "LoadGame" | "SaveGame"): (variable: Variable) => bigint | undefined {
  const values: Partial<Record<Variable["kind"], bigint>> = {
    version: 2n ** 63n,
    tag: 1n,
    purpose: BigInt(PURPOSES.indexOf(purpose)),
  };
  return ({ kind }) => values[kind];
}

export function finalValue({ self }: Trace, path: readonly string[]): Symbolic {
  return path.reduce((whole, name) => partOf(whole, name), self);
}

function isKept(value: Possibility, { step, part }: DraftField): boolean {
  if (value.kind !== "data" || step.kind !== "transfer") return false;
  return value.origin.read === step.id && value.mask === undefined && value.origin.path.join() === (part ?? "");
}

/** When the member does not hold what was read, apart from what today's code does to every record. */
export function adjustment(
  slot: DraftField,
  trace: Trace,
  today: (variable: Variable) => bigint | undefined,
): Guard | undefined {
  const { step, member } = slot;
  if (!member || step.kind !== "transfer" || member.path.includes("[]")) return undefined;
  const final = flattened(finalValue(trace, member.path));
  const usual = casesOf(settle(final, today), settle(step.guard, today)).map(([, value]) => identity(value));
  const changed = map(final, (value) => !isKept(value, slot) && !usual.includes(identity(value)));
  const isData = (variable: Variable): boolean => today(variable) === undefined;
  return assuming(forSome(and(changed, step.guard), isData), forSome(step.guard, isData));
}

/** A struct with assigned parts is that of its base wherever no part differs. */
function flattened(symbolic: Symbolic): Symbolic {
  return flatMap(symbolic, (value) => {
    if (value.kind !== "object") return leaf(value);
    return [...value.parts].reduce((result, [name, part]) => {
      const base = partOf(value.base, name);
      const isSame = flatMap(flattened(part), (own) => map(base, (old) => identity(own) === identity(old)));
      return flatMap(isSame, (kept) => (kept ? result : leaf(value)));
    }, flattened(value.base));
  });
}

export function lossOf(slot: DraftField, trace: Trace, within: Guard): Loss | undefined {
  const { step, member } = slot;
  if (step.kind === "loop" && allTransfers(step.body).some(({ isFiltered }) => isFiltered)) return "adjusted";
  if (step.kind !== "transfer") return undefined;
  if (!member) return isDropped(step) ? "discarded" : "adjusted";
  if (member.path.includes("[]")) return isDirect(member) && !isNarrowed(step, slot) ? undefined : "adjusted";
  const values = casesOf(flattened(finalValue(trace, member.path)), within).map(([, value]) => value);
  if (values.every((value) => isKept(value, slot))) return isNarrowed(step, slot) ? "adjusted" : undefined;
  const isUsed = values.flatMap(originsOf).some(({ read }) => read === step.id) || (step.decides && values.length > 1);
  return isUsed ? "adjusted" : "reset";
}

function isNarrowed({ type }: Transfer, { member, part }: DraftField): boolean {
  const held = part ? undefined : primitiveOf(member?.type);
  if (typeof type !== "string" || !held || held === type) return false;
  const bits = (name: string): number => (name === "f32" ? 24 : name === "f64" ? 53 : Number(name.slice(1)));
  return bits(held) < bits(type);
}
