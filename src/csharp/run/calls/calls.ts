// Calls: to the reader or writer, to code in the source, or to anything else.

import { attempt, PathpackError } from "../../../base/errors.js";
import { childOfType, identifierOf, lastToken, type Node, required, typeArgumentsOf } from "../../source/syntax.js";
import { primitiveOf } from "../../source/types.js";
import { operate } from "../../symbolic/arithmetic.js";
import { compare } from "../../symbolic/compare.js";
import { leaf, map } from "../../symbolic/decision.js";
import { assuming, atLeast } from "../../symbolic/guards.js";
import {
  computedFrom,
  constant,
  DEFAULT,
  fromGuard,
  type Handle,
  holdsStream,
  labelOf,
} from "../../symbolic/values.js";
import { tagVariable } from "../../symbolic/variables.js";
import { evaluateNameof, sizeOfType } from "../expressions/literals.js";
import { thisOf, visibleMembers } from "../expressions/names.js";
import { either, noted } from "../expressions/operators.js";
import type { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { forget, reload } from "../variables.js";
import { foreignCall, type Site } from "./foreign.js";
import { type Call, invoke } from "./invoke.js";
import { numberCall } from "./library.js";
import { argumentsOf, type Callee, dispatch, overloadsFor } from "./overloads.js";
import { callStream, transferValue } from "./stream.js";

/** A static helper that has nothing to do with the stream is followed only up to this many characters. */
const SHORT_HELPER = 1000;
const BOOL = { name: "bool" };

export function evaluateCall(node: Node, frame: Frame): Operand {
  const callee = required(node, "function");
  const isConditional = callee.type === "conditional_access_expression";
  const access = isConditional ? lastToken(callee) : callee;
  const nameNode = access.childForFieldName("name") ?? access;
  const method = identifierOf(nameNode);
  if (method === "nameof") return evaluateNameof(node);
  const targetNode = callee.childForFieldName(isConditional ? "condition" : "expression");
  const target = targetNode ? frame.evaluate(targetNode) : undefined;
  const perform = (): Operand => {
    const call = {
      arguments: argumentsOf(node.childForFieldName("arguments"), frame),
      typeArguments: typeArgumentsOf(nameNode).map((argument) => frame.typeOf(argument)),
    };
    const site = { node, method, target, call };
    return (
      engineCall(site, frame) ??
      sourceCall(site, frame) ??
      numberCall(method, target, call.arguments) ??
      foreignCall(site, frame)
    );
  };
  // Only an object of the source is known to be null or not.
  if (!isConditional || !target?.type?.declaration) return perform();
  const isThere = noted(compare(assuming(target.value, frame.run.live), "!=", DEFAULT), callee, frame);
  return either(isThere, perform, () => ({ value: computedFrom() }), frame);
}

function isHandle(operand: Operand | undefined, handle: Handle): boolean {
  const value = operand?.value;
  return value !== undefined && !value.on && value.value.kind === "handle" && value.value.key === handle;
}

function engineCall({ node, method, target, call }: Site, frame: Frame): Operand | undefined {
  const [first] = call.arguments;
  if (!target) return undefined;
  if (isHandle(target, "stream")) {
    const isKnown = callStream(
      { node, method, arguments: call.arguments, typeArgument: call.typeArguments?.[0] },
      frame,
    );
    return isKnown ? { value: computedFrom() } : undefined;
  }
  if (method === "SizeOf" && target.dotted) return sizeOfType(call.typeArguments?.[0]);
  if (call.arguments.length !== 1) return undefined;
  if (isHandle(first, "stream") && /^(De)?serialize$/i.test(method) && isNestedRecord(target, frame)) {
    transferValue(target, node, frame);
    return { value: computedFrom() };
  }
  const tag = first.value.on ? undefined : labelOf(first.value.value);
  if (isHandle(target, "format") && method === "Has" && tag && (first.type?.name ?? "FormatTags") === "FormatTags") {
    return { value: fromGuard(atLeast(tagVariable(tag))), type: BOOL };
  }
  if (method === "HasFlag") {
    const masked = operate(target.value, "&", first.value, primitiveOf(target.type));
    return { value: fromGuard(compare(masked, "==", first.value)), type: BOOL };
  }
  if (method === "Equals" && typeof primitiveOf(target.type) === "string") {
    return { value: fromGuard(compare(target.value, "==", first.value)), type: BOOL };
  }
  if (method === "IsNullOrEmpty" && /^string$/i.test(target.dotted ?? "")) {
    const text = map(first.value, (value) => (value.kind === "default" ? constant("") : value));
    return { value: fromGuard(compare(text, "==", leaf(constant("")))), type: BOOL };
  }
  return undefined;
}

function isNestedRecord({ type, location, isBase }: Operand, { run, types }: Frame): boolean {
  if (isBase) return false;
  if (location?.cell === run.self && location.path.length === 0) return false;
  if (!type?.declaration) return type?.catalogued !== undefined;
  return types.isSerializable(type.declaration);
}

function sourceCall(site: Site, frame: Frame): Operand | undefined {
  const { node, method, target } = site;
  const { run } = frame;
  const hasStream = [...site.call.arguments, ...(target ? [target] : [])].some(({ value }) => holdsStream(value));
  const [callees, call] = calleesOf(site, hasStream, frame);
  const matching = overloadsFor(callees, call.arguments, frame);
  if (matching.length > 1 && hasStream) throw frame.cannotFollow(node, `it is not clear which ${method} this calls`);
  if (matching.length !== 1) return undefined;
  const [callee] = matching;
  if (hasStream && /\bConditional\b/.test(childOfType(callee.node, "attribute_list")?.text ?? "")) {
    throw frame.cannotFollow(node, `whether ${method} is called depends on a build symbol`);
  }
  if (hasStream || call.closure || (call.self && holdsStream(reload(call.self).value)))
    return invoke(callee, call, frame);

  const type = (): Operand["type"] => frame.types.of(required(callee.node, "returns"), callee.scope);
  const isOwn = call.self?.location?.cell === run.self;
  if (!isOwn && callee.node.endIndex - callee.node.startIndex > SHORT_HELPER) {
    return { ...foreignCall(site, frame), type: type() };
  }
  // It cannot read or write, so the layout does not hang on following it.
  const { live, depth, throws } = run;
  const result = attempt(() => invoke(callee, call, frame));
  if (!(result instanceof PathpackError)) return result;
  Object.assign(run, { live, depth, throws });
  if (call.self) forget(call.self, frame);
  return { ...foreignCall(site, frame), type: type() };
}

function calleesOf({ node, method, target, call }: Site, hasStream: boolean, frame: Frame): [readonly Callee[], Call] {
  const { types, scope, owner, self } = frame;
  const local = target ? undefined : frame.localFunctions.get(method);
  if (local) return [[{ node: local, scope, owner }], { ...call, self, closure: frame }];
  if (target?.dotted) return [types.membersOf(types.named(target.dotted, scope).declaration, method), call];
  const receiver = target ?? (self && types.membersOf(owner, method).length > 0 ? thisOf(frame) : undefined);
  if (!receiver) return [visibleMembers(method, frame), call];
  const members = dispatch(receiver, method, frame);
  if (!members && hasStream) throw frame.cannotFollow(node, `it is not plain which class's ${method} this calls`);
  if (members?.length || !hasStream) return [members ?? [], { ...call, self: receiver }];
  return [types.project.extensionMethods(method), { ...call, arguments: [receiver, ...call.arguments] }];
}
