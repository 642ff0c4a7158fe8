// Two branches that both read a member make two fields of one name. Where the order of bytes allows, they become one.

import type { Field } from "../../layout/definition.js";
import { and, type Guard, isNever, or } from "../symbolic/guards.js";

/** A field whose condition is still a guard. */
export interface Draft extends Omit<Field, "when"> {
  readonly guard: Guard;
}

export function merged(drafts: readonly Draft[]): Draft[] {
  const result: Draft[] = [];
  for (const later of drafts) {
    const at = result.findLastIndex(({ name }) => name === later.name);
    const earlier = result[at];
    if (!earlier || !areAlike(earlier, later)) {
      result.push(later);
      continue;
    }
    const between = result.slice(at + 1);
    const passes = ({ guard }: Draft): boolean => between.every((other) => isNever(and(other.guard, guard)));
    const joined = { ...later, guard: or(earlier.guard, later.guard) };
    if (passes(later) && (between.length === 0 || !refersToFields(later))) result[at] = joined;
    else if (passes(earlier) && !between.some(refersToFields)) result.splice(at, result.length, ...between, joined);
    else result.push(later);
  }
  return result;
}

function areAlike(a: Draft, b: Draft): boolean {
  const isPlain = ({ adjustedWhen, expect }: Draft): boolean => !adjustedWhen && !expect;
  return isPlain(a) && isPlain(b) && (a.type === b.type || JSON.stringify(a.type) === JSON.stringify(b.type));
}

/** Such a field must stay behind those that it refers to. */
function refersToFields({ absent, adjustedWhen, expect }: Draft): boolean {
  return JSON.stringify([absent, adjustedWhen, expect]).includes('"field":');
}
