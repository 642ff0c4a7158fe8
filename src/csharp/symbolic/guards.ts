// A guard says when something happens.

import type { Variable } from "./decision.js";
import { combine, type Decision, identity, leaf, leavesOf, map, split } from "./decision.js";

export type Guard = Decision<boolean>;

export const ALWAYS: Guard = leaf(true);
export const NEVER: Guard = leaf(false);

export function isAlways(guard: Guard): boolean {
  return !guard.on && guard.value;
}

export function isNever(guard: Guard): boolean {
  return !guard.on && !guard.value;
}

export function not(guard: Guard): Guard {
  return map(guard, (holds) => !holds);
}

export function and(a: Guard, b: Guard): Guard {
  if (!a.on) return a.value ? b : a;
  return combine(a, b, (first, second) => first && second);
}

export function or(a: Guard, b: Guard): Guard {
  if (!a.on) return a.value ? a : b;
  return combine(a, b, (first, second) => first || second);
}

export function without(a: Guard, b: Guard): Guard {
  return combine(a, b, (first, second) => first && !second);
}

export function atLeast(variable: Variable, value = 1n): Guard {
  return split(variable, [value], [NEVER, ALWAYS]);
}

export function choose<T>(guard: Guard, then: Decision<T>, otherwise: Decision<T>): Decision<T> {
  if (!guard.on) return guard.value ? then : otherwise;
  return combine(masked(then, guard), otherwise, (first, second) => (first === undefined ? second : first));
}

/** Each result that can come about within `guard`, and when. */
export function casesOf<T>(decision: Decision<T>, guard: Guard = ALWAYS): [when: Guard, value: T][] {
  const reached = masked(decision, guard);
  return leavesOf(reached)
    .filter((value) => value !== undefined)
    .map((value) => [map(reached, (other) => identity(other) === identity(value)), value]);
}

export function flatMap<T, U>(decision: Decision<T>, change: (value: T) => Decision<U>): Decision<U> {
  if (!decision.on) return change(decision.value);
  const [[, first], ...rest] = casesOf(decision);
  return rest.reduce((result, [when, value]) => choose(when, change(value), result), change(first));
}

/** Whether it holds for some value of the chosen variables. */
export function forSome(guard: Guard, isChosen: (variable: Variable) => boolean): Guard {
  if (!guard.on) return guard;
  const branches = guard.branches.map((branch) => forSome(branch, isChosen));
  return isChosen(guard.on) ? branches.reduce(or) : split(guard.on, guard.cuts, branches);
}

/** A smaller decision that gives the same results wherever `given` holds. */
export function assuming<T>(decision: Decision<T>, given: Guard): Decision<T> {
  if (!given.on || !decision.on) return decision;
  return map(mergeGaps(masked(decision, given)), (value) => value as T);
}

function masked<T>(decision: Decision<T>, guard: Guard): Decision<T | undefined> {
  return combine(decision, guard, (value, holds) => (holds ? value : undefined));
}

/** Joins neighbouring branches that differ only where one of them does not matter. */
function mergeGaps<T>(decision: Decision<T | undefined>): Decision<T | undefined> {
  if (!decision.on) return decision;
  const cuts: bigint[] = [];
  const branches = [decision.branches[0]];
  for (const [index, cut] of decision.cuts.entries()) {
    const next = decision.branches[index + 1];
    let agree = true;
    const joined = combine(branches[cuts.length], next, (a, b) => {
      if (a !== undefined && b !== undefined && identity(a) !== identity(b)) agree = false;
      return a === undefined ? b : a;
    });
    if (agree) branches[cuts.length] = joined;
    else branches[cuts.push(cut)] = next;
  }
  return split(decision.on, cuts, branches.map(mergeGaps));
}
