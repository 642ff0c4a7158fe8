// `is` and `switch`.

import type { Operand } from "../../run/operand.js";
import { compareOperands, either } from "../../run/operators.js";
import { RUN_LIMITS } from "../../run/run.js";
import { compare, isComparison, opaqueGuard } from "../../symbolic/compare.js";
import { ALWAYS, and, assuming, type Guard, NEVER, not, or, without } from "../../symbolic/guards.js";
import { computedFrom } from "../../symbolic/values.js";
import { type CSharpType, integerOf } from "../../types/types.js";
import type { Frame } from "../frame.js";
import { childOfType, childrenOf, lastToken, type Node, nameOf, required } from "../syntax.js";
import { evaluateNameof } from "./literals.js";
import { conditionOf, noted, typeOfResults } from "./operators.js";

export function matches(subject: Operand, pattern: Node, frame: Frame): Guard {
  const inner = (node: Node): Guard => matches(subject, node, frame);
  const value = assuming(subject.value, frame.run.live);
  const operator = pattern.children[0]?.type ?? "";
  // The grammar takes this for a declaration of the type `nameof`.
  if (/^nameof\s*\(/.test(pattern.text) && pattern.type === "declaration_pattern")
    return compare(value, "==", evaluateNameof(pattern).value);
  switch (pattern.type) {
    case "discard":
      return ALWAYS;
    case "constant_pattern":
      return compareOperands({ ...subject, value }, "==", frame.evaluate(lastToken(pattern)));
    case "relational_pattern":
      return isComparison(operator)
        ? compareOperands({ ...subject, value }, operator, frame.evaluate(lastToken(pattern)))
        : opaqueGuard();
    case "negated_pattern":
      return not(inner(lastToken(pattern)));
    case "parenthesized_pattern":
      return inner(lastToken(pattern));
    case "and_pattern":
      return and(inner(required(pattern, "left")), inner(required(pattern, "right")));
    case "or_pattern":
      return or(inner(required(pattern, "left")), inner(required(pattern, "right")));
    case "declaration_pattern": {
      const type = frame.typeOf(pattern.childForFieldName("type"));
      frame.declare(nameOf(pattern), type ?? subject.type, value);
      const isOwnType = integerOf(type) && type?.name === subject.type?.name && !subject.type?.isNullable;
      return isOwnType || required(pattern, "type").type === "implicit_type" ? ALWAYS : opaqueGuard();
    }
    default:
      return pattern.type.endsWith("_pattern") ? opaqueGuard() : compare(value, "==", frame.evaluate(pattern).value);
  }
}

/** For a `case` or an arm. */
function labelMatches(subject: Operand, label: Node, frame: Frame): Guard {
  const [pattern] = childrenOf(label);
  const matched = noted(matches(subject, pattern, frame), pattern, frame);
  const clause = childOfType(label, "when_clause");
  return clause ? and(matched, conditionOf(lastToken(clause), frame)) : matched;
}

export function evaluateSwitch(node: Node, frame: Frame, expected: CSharpType | undefined): Operand {
  const subject = frame.evaluate(node.children[0]);
  const arms = childrenOf(node).filter((child) => child.type === "switch_expression_arm");
  if (arms.length > RUN_LIMITS.depth) throw frame.cannotFollow(node, "this switch has too many arms to follow");
  const sides = arms.map(lastToken);
  const results = new Map<Node, Operand>();
  const from = (index: number): Operand => {
    const arm = arms[index];
    if (!arm) return { value: computedFrom() };
    const result = (): Operand =>
      results.set(sides[index], frame.evaluate(sides[index], expected)).get(sides[index]) as Operand;
    return either(labelMatches(subject, arm, frame), result, () => from(index + 1), frame.run);
  };
  const { value } = from(0);
  return { value, type: typeOfResults(sides, results, frame) ?? expected };
}

export function executeSwitch(node: Node, frame: Frame): void {
  const { run } = frame;
  const subject = frame.evaluate(required(node, "value"));
  const sections = childrenOf(required(node, "body"));
  let unmatched = run.live;
  const entries = sections.map((section) => {
    if (section.children[0].type === "default") return undefined;
    const entry = and(unmatched, labelMatches(subject, section, frame));
    unmatched = without(unmatched, entry);
    return entry;
  });
  const outerBreaks = frame.breaks;
  const isCaseJump = ([label]: [string, Guard]): boolean => label.startsWith("case ");
  const outerJumps = [...frame.jumps].filter(isCaseJump);
  for (const [label] of outerJumps) frame.jumps.delete(label);
  frame.breaks = entries.includes(undefined) ? NEVER : unmatched;
  run.leave();
  for (const [index, section] of sections.entries()) {
    // A label without statements runs on into the next.
    const label = caseLabel(entries[index] ? childrenOf(section)[0] : section.children[0]);
    run.live = or(or(run.live, entries[index] ?? unmatched), frame.jumps.get(label) ?? NEVER);
    frame.jumps.delete(label);
    for (const child of childrenOf(section)) if (/(_statement|^block)$/.test(child.type)) frame.execute(child);
  }
  run.live = or(run.live, frame.breaks);
  frame.breaks = outerBreaks;
  if ([...frame.jumps].some(isCaseJump))
    throw frame.cannotFollow(node, "only a goto that jumps forward to a case is followed");
  for (const [label, when] of outerJumps) frame.jumps.set(label, when);
}

/** The key of a `goto case` or `goto default` in `Frame.jumps`. */
export function caseLabel({ text }: Node): string {
  return `case ${text}`;
}
