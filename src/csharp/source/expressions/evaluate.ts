import { sizeOfType } from "../../run/engine.js";
import { elementOf } from "../../run/foreign.js";
import type { Operand } from "../../run/operand.js";
import { NULL_TYPE, truth } from "../../run/operators.js";
import { load } from "../../run/variables.js";
import { opaqueGuard } from "../../symbolic/compare.js";
import { computedFrom, DEFAULT, holdsStream } from "../../symbolic/values.js";
import type { CSharpType } from "../../types/types.js";
import { evaluateCall } from "../calls/calls.js";
import { argumentsOf } from "../calls/overloads.js";
import type { Frame } from "../frame.js";
import { CHANGES, childrenOf, dottedName, identifierOf, lastToken, type Node, required } from "../syntax.js";
import { evaluateArrayCreation, evaluateCreation } from "./creation.js";
import { evaluateLiteral } from "./literals.js";
import { baseOf, evaluateMemberAccess, evaluateName, instanceMember, thisOf } from "./names.js";
import { evaluateAssignment, evaluateBinary, evaluateCast, evaluateChoice, evaluateUnary } from "./operators.js";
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
      return evaluateChoice(node, frame, expected);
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
      return {
        value: DEFAULT,
        type:
          frame.typeOf(node.childForFieldName("type")) ?? expected ?? (node.text === "default" ? NULL_TYPE : undefined),
      };
    case "sizeof_expression":
      return sizeOfType(frame.typeOf(node.childForFieldName("type")));
    case "throw_expression":
      frame.run.refuse();
      return { value: computedFrom(), type: NULL_TYPE };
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
  return elementOf(whole, argumentsOf(node.childForFieldName("subscript"), frame), frame.at(node));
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
