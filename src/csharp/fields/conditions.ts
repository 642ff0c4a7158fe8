// From a guard to a layout's condition.

import type { Comparand, Condition } from "../../layout/definition.js";
import { isInteger, rangeOf } from "../../layout/scalars.js";
import { VERSION_CONSTANTS } from "../../serialization/version-data.js";
import { PURPOSES } from "../symbolic/compare.js";
import type { Constant, Origin, Variable } from "../symbolic/decision.js";
import { type Split, same, split } from "../symbolic/decision.js";
import { ALWAYS, type Guard, isAlways, isNever, NEVER, without } from "../symbolic/guards.js";
import { jsonInteger } from "./enums.js";

/** The dotted path of the field that holds this data, or undefined if a condition cannot refer to it. */
export type FieldFinder = (origin: Origin) => string | undefined;

/** From `from` up to, but not at, `to`. */
type Span = [from: bigint | undefined, to: bigint | undefined];

const GATE_NAMES = new Map(
  Object.entries(VERSION_CONSTANTS)
    .reverse()
    .map(([name, packed]) => [packed, name]),
);
const MAX_LISTED = 32n;

export function isExpressible(guard: Guard, find: FieldFinder): boolean {
  if (!guard.on) return true;
  if (guard.on.kind === "opaque" || (guard.on.kind === "data" && !find(guard.on.origin))) return false;
  return guard.branches.every((branch) => isExpressible(branch, find));
}

export function conditionFrom(guard: Guard, find: FieldFinder): Condition {
  if (!guard.on) return guard.value ? { all: [] } : { any: [] };
  const results = guard.branches.filter((branch, at, all) => all.findIndex((other) => same(other, branch)) === at);
  const options = results
    .filter((result) => !isNever(result))
    .map((result) => {
      // Taking in the branches that hold anyway gives `a || b`, not `a || (!a && b)`.
      const chosen = guard.branches.map((branch) => isNever(without(result, branch)));
      const range = split(
        guard.on,
        guard.cuts,
        chosen.map((isChosen) => (isChosen ? ALWAYS : NEVER)),
      );
      const parts = range.on ? [rangeCondition(range, find)] : [];
      return joined("all", isAlways(result) ? parts : [...parts, conditionFrom(result, find)]);
    });
  return joined("any", options);
}

export function operandOf(value: Constant): Comparand {
  return typeof value === "bigint" ? jsonInteger(value) : value;
}

function joined(kind: "all" | "any", parts: readonly Condition[]): Condition {
  const flat = parts.flatMap((part) => (kind in part ? (Object.values(part)[0] as Condition[]) : [part]));
  return flat.length === 1 ? flat[0] : kind === "all" ? { all: flat } : { any: flat };
}

function rangeCondition({ on, cuts, branches }: Split<boolean>, find: FieldFinder): Condition {
  const spansWhere = (holds: (branch: Guard) => boolean): Span[] =>
    branches.flatMap((branch, at): Span[] => (holds(branch) ? [[cuts[at - 1], cuts[at]]] : []));
  const spans = spansWhere(isAlways);
  if (on.kind === "version") return joined("any", spans.map(versionSpan));
  if (on.kind === "purpose") {
    const [inside, outside] = [spans, spansWhere(isNever)].map((chosen) =>
      chosen
        .flatMap(([from = 0n, to = PURPOSES.length]) => PURPOSES.slice(Number(from), Number(to)))
        .map((purpose) => ({ purpose })),
    );
    return inside.length <= outside.length ? joined("any", inside) : { not: joined("any", outside) };
  }
  const field = on.kind === "data" ? (find(on.origin) ?? "") : "";
  const question = questionOf(on, field);
  if (question) return isAlways(branches[1]) ? question : { not: question };

  // A test for the largest number, as for a marker, is an open span that holds only that.
  const primitive = on.kind === "data" ? on.origin.primitive : undefined;
  const max = isInteger(primitive) ? rangeOf(primitive)[1] : undefined;
  const closed = ([from, to]: Span): Span => [from, from !== undefined && from === max ? from + 1n : to];
  const [inside, outside] = [spans, spansWhere(isNever)].map((chosen) => listed(chosen.map(closed)));
  if (inside) return inside.length === 1 ? { field, is: "==", value: inside[0] } : { field, oneOf: inside };
  if (outside)
    return outside.length === 1 ? { field, is: "!=", value: outside[0] } : { not: { field, oneOf: outside } };
  const bound = (is: ">=" | "<", value?: bigint): Condition[] =>
    value === undefined ? [] : [{ field, is, value: jsonInteger(value) }];
  return joined(
    "any",
    spans.map(([from, to]) => joined("all", [...bound(">=", from), ...bound("<", to)])),
  );
}

function questionOf(variable: Variable, field: string): Condition | undefined {
  if (variable.kind === "tag") return { tag: variable.tag };
  const test = variable.kind === "data" ? variable.test : undefined;
  if (!test) return undefined;
  return "anyBit" in test
    ? { field, anyBit: jsonInteger(test.anyBit) }
    : { field, is: test.is, value: operandOf(test.value) };
}

/** The numbers of a few short spans. */
function listed(spans: readonly Span[]): Comparand[] | undefined {
  const numbers: Comparand[] = [];
  for (const [from, to] of spans) {
    if (from === undefined || to === undefined || to - from > MAX_LISTED) return undefined;
    for (let number = from; number < to; number++) numbers.push(jsonInteger(number));
  }
  return numbers;
}

function versionSpan([from, to]: Span): Condition {
  const reached = (cut: bigint): Condition => {
    const before = GATE_NAMES.has(cut) ? undefined : GATE_NAMES.get(cut - 1n);
    return before ? { after: before } : { from: GATE_NAMES.get(cut) ?? String(cut) };
  };
  const notReached = (gate: Condition): Condition => ("from" in gate ? { before: gate.from } : { not: gate });
  return joined("all", [
    ...(from === undefined ? [] : [reached(from)]),
    ...(to === undefined ? [] : [notReached(reached(to))]),
  ]);
}
