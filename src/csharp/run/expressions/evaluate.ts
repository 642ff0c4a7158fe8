import { enginePartsOf } from "../../source/engine-types.js";
import { CHANGES, childrenOf, dottedName, identifierOf, lastToken, type Node, required } from "../../source/syntax.js";
import type { CSharpType } from "../../source/types.js";
import { opaqueGuard } from "../../symbolic/compare.js";
import { leavesOf } from "../../symbolic/decision.js";
import { computedFrom, constantOf, DEFAULT, holdsStream, originsOf } from "../../symbolic/values.js";
import { evaluateCall } from "../calls/calls.js";
import { addElement } from "../calls/foreign.js";
import { argumentsOf } from "../calls/overloads.js";
import type { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { load } from "../variables.js";
import { evaluateArrayCreation, evaluateCreation } from "./creation.js";
import { evaluateLiteral, sizeOfType } from "./literals.js";
import { baseOf, evaluateMemberAccess, evaluateName, instanceMember, thisOf } from "./names.js";
import {
  conditionOf,
  either,
  evaluateAssignment,
  evaluateBinary,
  evaluateCast,
  evaluateUnary,
  truth,
} from "./operators.js";
import { evaluateSwitch, matches } from "./patterns.js";

/** `expected` is the type that `default` and `new()` take. */
export function evaluate(node: Node, frame: Frame, expected?: CSharpType): Operand {
  const { type } = node;
  const part = (field: string) => (): Operand => frame.evaluate(required(node, field), expected);
  switch (type) {
    case "identifier":
      return evaluateName(node, frame);
    case "member_access_expression":
    case "qualified_name":
      return evaluateMemberAccess(node, frame);
    case "invocation_expression":
      return evaluateCall(node, frame);
    case "this":
      return thisOf(frame);
    case "base":
      return baseOf(frame);
    case "as_expression": {
      const { value } = frame.evaluate(required(node, "left"));
      return { value: holdsStream(value) ? value : computedFrom(value), type: frame.typeOf(required(node, "right")) };
    }
    case "predefined_type":
    case "generic_name":
    case "alias_qualified_name":
      return { value: computedFrom(), dotted: dottedName(node) };
    case "parenthesized_expression":
    case "checked_expression":
      return frame.evaluate(lastToken(node), expected);
    case "ref_expression":
      if (/^(conditional|return|arrow)_/.test(node.parent?.type ?? "")) {
        throw frame.cannotFollow(node, "a ref that is chosen or returned is not followed");
      }
      return frame.evaluate(lastToken(node));
    case "assignment_expression":
      return evaluateAssignment(node, frame);
    case "binary_expression":
      return evaluateBinary(node, frame);
    case "prefix_unary_expression":
    case "postfix_unary_expression":
      return evaluateUnary(node, frame);
    case "cast_expression":
      return evaluateCast(node, frame);
    case "conditional_expression":
      return either(conditionOf(required(node, "condition"), frame), part("consequence"), part("alternative"), frame);
    case "switch_expression":
      return evaluateSwitch(node, frame, expected);
    case "is_pattern_expression":
      return truth(matches(part("expression")(), required(node, "pattern"), frame));
    case "is_expression":
      return truth(matches(part("left")(), required(node, "right"), frame));
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return evaluateCreation(node, frame, expected);
    case "array_creation_expression":
      return evaluateArrayCreation(node, frame);
    case "element_access_expression":
      return evaluateElement(node, frame);
    case "conditional_access_expression": {
      const member = instanceMember(part("condition")(), identifierOf(lastToken(lastToken(node))), frame);
      return { value: member.value, type: member.type };
    }
    case "default_expression":
      return { value: DEFAULT, type: frame.typeOf(node.childForFieldName("type")) ?? expected };
    case "sizeof_expression":
      return sizeOfType(frame.typeOf(node.childForFieldName("type")));
    case "throw_expression":
      frame.run.refuse();
      return { value: computedFrom() };
    case "interpolated_string_expression": {
      const holes = childrenOf(node).filter((child) => child.type === "interpolation");
      const inputs = holes.map((hole) => frame.evaluate(childrenOf(hole)[1] ?? hole).value);
      return { value: computedFrom(...inputs), type: { name: "string" } };
    }
    default:
      return type.endsWith("_literal") ? evaluateLiteral(node) : evaluateOther(node, frame);
  }
}

function evaluateElement(node: Node, frame: Frame): Operand {
  const whole = frame.evaluate(required(node, "expression"));
  const indexes = argumentsOf(node.childForFieldName("subscript"), frame);
  const index = indexes.length === 1 ? constantOf(indexes[0].value) : undefined;
  if (whole.type?.typeArguments?.length === 2 && indexes.length === 1) {
    const { value, type } = frame.part(frame.part(whole, "[]"), "Value");
    const setter = (assigned: Operand): void => addElement(whole, indexes[0], assigned, node, frame);
    return { value: computedFrom(value), type: type ?? whole.type.typeArguments[1], setter };
  }
  // The indexer of a type of the source is not followed.
  if (typeof index === "bigint" && !whole.type?.declaration) {
    return frame.part(whole, enginePartsOf(whole.type?.name ?? "")[Number(index)]?.[0] ?? String(index));
  }
  for (const { read } of indexes.flatMap(({ value }) => leavesOf(value)).flatMap(originsOf)) {
    if (read !== undefined) frame.run.transfers[read].decides = true;
  }
  const element = frame.part(whole, "[]");
  // Which element was assigned last is not known. In `Serialize`, it is still one of the member's.
  const isMember = !element.value.on && element.value.value.kind === "data" && frame.run.verb === "Write";
  return isMember ? element : { ...element, value: computedFrom(element.value) };
}

/** Lambdas, queries and the like: harmless unless they use the stream or assign to something. */
function evaluateOther(node: Node, frame: Frame): Operand {
  const variables = node.descendantsOfType("identifier").flatMap(({ text }) => frame.locals.get(text) ?? []);
  const inputs = variables.map((variable) => load(variable).value);
  if (inputs.some(holdsStream) || /\b(out|ref)\s/.test(node.text)) {
    throw frame.cannotFollow(node, `this ${node.type.replaceAll("_", " ")} is not followed`);
  }
  for (const assignment of node.descendantsOfType(CHANGES)) {
    frame.run.branch(opaqueGuard(), () => void frame.evaluate(assignment));
  }
  return { value: computedFrom(...inputs) };
}
