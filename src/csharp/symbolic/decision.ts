// A decision diagram: a result for each combination of the variables. Equal functions have equal diagrams, so a
// condition that can never hold, or always does, shows as such however the code spelt it.

import { PathpackError } from "../../base/errors.js";
import type { Comparison, ScalarType, VectorType } from "../../layout/definition.js";

export type Decision<T> = DecisionLeaf<T> | Split<T>;

export interface DecisionLeaf<T> {
  readonly on?: undefined;
  readonly value: T;
}

/** `branches[i]` holds from `cuts[i - 1]` up to, but not at, `cuts[i]`. */
export interface Split<T> {
  readonly on: Variable;
  readonly cuts: readonly bigint[];
  readonly branches: readonly Decision<T>[];
  readonly size: number;
}

const MAX_LEAVES = 20_000;

/** Counts the work on all diagrams. Short code can make large ones again and again, so its length is no measure. */
export const effort = { branches: 0 };

export function leaf<T>(value: T): DecisionLeaf<T> {
  return { value };
}

/** The branches must ask only about variables that come after `on`. */
export function split<T>(on: Variable, cuts: readonly bigint[], branches: readonly Decision<T>[]): Decision<T> {
  effort.branches += branches.length;
  const differs = cuts.map((_, index) => !same(branches[index], branches[index + 1]));
  const kept = branches.filter((_, index) => index === 0 || differs[index - 1]);
  if (kept.length === 1) return kept[0];
  const size = kept.reduce((sum, branch) => sum + (branch.on ? branch.size : 1), 0);
  if (size > MAX_LEAVES) throw new PathpackError("limit", "its conditions combine in too many ways to follow");
  return { on, cuts: cuts.filter((_, index) => differs[index]), branches: kept, size };
}

export function same<T>(a: Decision<T>, b: Decision<T>): boolean {
  if (a === b) return true;
  if (!a.on || !b.on) return !a.on && !b.on && identity(a.value) === identity(b.value);
  if (a.on.key !== b.on.key || a.size !== b.size || a.cuts.length !== b.cuts.length) return false;
  return (
    a.cuts.every((cut, at) => cut === b.cuts[at]) && a.branches.every((branch, at) => same(branch, b.branches[at]))
  );
}

/** Results that have a `key` are equal by it. */
export function identity(value: unknown): unknown {
  return typeof value === "object" && value !== null && "key" in value ? value.key : value;
}

export function map<T, U>(decision: Decision<T>, change: (value: T) => U): Decision<U> {
  if (!decision.on) return leaf(change(decision.value));
  return split(
    decision.on,
    decision.cuts,
    decision.branches.map((branch) => map(branch, change)),
  );
}

export function combine<A, B, T>(a: Decision<A>, b: Decision<B>, join: (a: A, b: B) => T): Decision<T> {
  if (!a.on) return map(b, (value) => join(a.value, value));
  if (!b.on) return map(a, (value) => join(value, b.value));
  const on = a.on.key <= b.on.key ? a.on : b.on;
  const cuts =
    a.on.key === b.on.key && a.cuts !== b.cuts
      ? [...new Set([...a.cuts, ...b.cuts])].sort((first, second) => (first < second ? -1 : 1))
      : (a.on === on ? a : b).cuts;
  const branches = [cuts[0] - 1n, ...cuts].map((start) =>
    combine(a.on.key === on.key ? branchAt(a, start) : a, b.on.key === on.key ? branchAt(b, start) : b, join),
  );
  return split(on, cuts, branches);
}

function branchAt<T>({ cuts, branches }: Split<T>, value: bigint): Decision<T> {
  const index = cuts.findIndex((cut) => value < cut);
  return branches[index < 0 ? cuts.length : index];
}

/** Settles the variables for which `valueFor` gives a number. */
export function settle<T>(decision: Decision<T>, valueFor: (variable: Variable) => bigint | undefined): Decision<T> {
  if (!decision.on) return decision;
  const value = valueFor(decision.on);
  if (value !== undefined) return settle(branchAt(decision, value), valueFor);
  return split(
    decision.on,
    decision.cuts,
    decision.branches.map((branch) => settle(branch, valueFor)),
  );
}

export function leavesOf<T>(decision: Decision<T>): T[] {
  if (!decision.on) return [decision.value];
  return [...withLeaves(new Map<unknown, T>(), decision).values()];
}

function withLeaves<T>(found: Map<unknown, T>, decision: Decision<T>): Map<unknown, T> {
  if (!decision.on) return found.set(identity(decision.value), decision.value);
  effort.branches += decision.branches.length;
  return decision.branches.reduce(withLeaves, found);
}

export function variablesOf(decision: Decision<unknown>): Variable[] {
  return decision.on ? [decision.on, ...decision.branches.flatMap(variablesOf)] : [];
}

// What code can branch on. Each variable is a whole number; a yes or no is 1 or 0.

/** Where data comes from: a part of what one `Read` gave or, without `read`, a member that `Serialize` finds. */
export interface Origin {
  readonly read?: number;
  readonly path: readonly string[];
  readonly primitive?: ScalarType | VectorType;
}

/** `null` is no entity. */
type VariableTest = { readonly anyBit: bigint } | { readonly is: Comparison; readonly value: Constant };
export type Constant = bigint | number | boolean | string | null;

/** The key tells variables apart, and gives the order in which decisions ask about them. */
export type Variable = { readonly key: string } & (
  | { readonly kind: "version" | "purpose" | "opaque" }
  | { readonly kind: "tag"; readonly tag: string }
  | { readonly kind: "data"; readonly origin: Origin; readonly test?: VariableTest }
);

export const VERSION: Variable = { kind: "version", key: "0" };
/** Its position among the keys of `Purpose`. */
export const PURPOSE: Variable = { kind: "purpose", key: "1" };

export function tagVariable(tag: string): Variable {
  return { kind: "tag", key: `2${tag}`, tag };
}

/** The integer itself, or the answer to a test. */
export function dataVariable(origin: Origin, test?: VariableTest): Variable {
  const asked = test ? Object.values(test).join(" ") : "";
  return { kind: "data", key: `3${originKey(origin)} ${asked}`, origin, test };
}

/** The result of code that is not followed. The same key is the same result. */
export function opaqueVariable(key: string): Variable {
  return { kind: "opaque", key: `4${key}` };
}

export function originKey({ read, path }: Origin): string {
  return `${String(read ?? "").padStart(9)}.${path.join(".")}`;
}
