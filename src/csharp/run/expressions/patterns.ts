// `is` and `switch`.

import { childOfType, childrenOf, lastToken, type Node, nameOf, required } from "../../source/syntax.js";
import type { CSharpType } from "../../source/types.js";
import { compare, isComparison, opaqueGuard } from "../../symbolic/compare.js";
import { ALWAYS, and, assuming, type Guard, NEVER, not, or, without } from "../../symbolic/guards.js";
import { computedFrom } from "../../symbolic/values.js";
import { type Frame, RUN_LIMITS } from "../frame.js";
import type { Operand } from "../operand.js";
import { evaluateNameof } from "./literals.js";
import { conditionOf, either, noted } from "./operators.js";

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
      return compare(value, "==", frame.evaluate(lastToken(pattern)).value);
    case "relational_pattern":
      return isComparison(operator)
        ? compare(value, operator, frame.evaluate(lastToken(pattern)).value)
        : opaqueGuard();
    case "negated_pattern":
      return not(inner(lastToken(pattern)));
    case "parenthesized_pattern":
      return inner(lastToken(pattern));
    case "and_pattern":
      return and(inner(required(pattern, "left")), inner(required(pattern, "right")));
    case "or_pattern":
      return or(inner(required(pattern, "left")), inner(required(pattern, "right")));
    case "declaration_pattern":
      frame.declare(nameOf(pattern), frame.typeOf(pattern.childForFieldName("type")) ?? subject.type, value);
      return required(pattern, "type").type === "implicit_type" ? ALWAYS : opaqueGuard();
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
  const from = (index: number): Operand => {
    const arm = arms[index];
    if (!arm) return { value: computedFrom() };
    const result = (): Operand => frame.evaluate(lastToken(arm), expected);
    return either(labelMatches(subject, arm, frame), result, () => from(index + 1), frame);
  };
  return from(0);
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
  frame.breaks = entries.includes(undefined) ? NEVER : unmatched;
  run.leave();
  for (const [index, section] of sections.entries()) {
    // A label without statements runs on into the next.
    run.live = or(run.live, entries[index] ?? unmatched);
    for (const child of childrenOf(section)) if (/(_statement|^block)$/.test(child.type)) frame.execute(child);
  }
  run.live = or(run.live, frame.breaks);
  frame.breaks = outerBreaks;
}
