// Calls: to the reader or writer, to code in the source, or to anything else.

import { engineCall, isHandle } from "../../run/engine.js";
import { foreignCall, numberCall, tryToFollow } from "../../run/foreign.js";
import type { Operand } from "../../run/operand.js";
import { either } from "../../run/operators.js";
import { type CallSite, cannotFollow } from "../../run/run.js";
import { forget, load, reload } from "../../run/variables.js";
import { compare } from "../../symbolic/compare.js";
import { assuming } from "../../symbolic/guards.js";
import { computedFrom, DEFAULT, holdsStream } from "../../symbolic/values.js";
import { isEnum } from "../../types/types.js";
import { evaluateNameof } from "../expressions/literals.js";
import { thisOf, visibleMembers } from "../expressions/names.js";
import { noted } from "../expressions/operators.js";
import type { Frame } from "../frame.js";
import { childOfType, identifierOf, lastToken, modifiersOf, type Node, required, typeArgumentsOf } from "../syntax.js";
import { type Call, invoke } from "./invoke.js";
import {
  applicableOverloads,
  argumentsOf,
  bindingsFor,
  type Callee,
  dispatch,
  overloadsFor,
  withGameOverload,
} from "./overloads.js";

/** A static helper that has nothing to do with the stream is followed only up to this many characters. */
const SHORT_HELPER = 1000;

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
    const site = { ...frame.at(node), ...call, method, target };
    if (method === frame.run.verb && isHandle(target, "stream")) return readOrWrite(site, frame);
    return (
      engineCall(site) ??
      sourceCall(site, frame) ??
      numberCall(method, target, call.arguments) ??
      unfollowedCall(site, frame)
    );
  };
  // Only an object of the source is known to be null or not.
  if (!isConditional || !target?.type?.declaration) return perform();
  const isThere = noted(compare(assuming(target.value, frame.run.live), "!=", DEFAULT), callee, frame);
  return either(isThere, perform, () => ({ value: computedFrom() }), frame.run);
}

/** `reader.Read(…)` or `writer.Write(…)`, which may be the game's or the mod's own. */
function readOrWrite(site: CallSite, frame: Frame): Operand {
  const { method, run } = site;
  const game = withGameOverload(site);
  const [callees, call] = calleesOf(site, true, frame);
  const own = typeof game === "object" ? [] : applicableOverloads(callees, call, frame);
  // Nobody writes an overload for just the type that the game's would take anyway.
  const isMeant = own.length === 1 && site.arguments[0]?.type && !own[0].node.childForFieldName("type_parameters");
  if (own.length > 0 && (game === "none" || isMeant)) return sourceCall(site, frame) as Operand;
  if (own.length > 0 && method === "Read") throw cannotFollow(site, "it is not clear which Read this calls");
  const [first] = site.arguments;
  // For an enum or a plain struct, following the call gives a better reason.
  const isOwnType = first?.type?.declaration && !run.types.isSerializable(first.type.declaration);
  if (game === "none" && first?.type && (site.arguments.length > 1 || !(isOwnType || isEnum(first.type))))
    throw cannotFollow(site, `the game has no such ${method} for ${first.type.name}, and the source has none either`);
  return engineCall(typeof game === "object" ? game : site) ?? unfollowedCall(site, frame);
}

function sourceCall(site: CallSite, frame: Frame): Operand | undefined {
  const { method, target } = site;
  const { run } = frame;
  const hasStream = [...site.arguments, ...(target ? [target] : [])].some(({ value }) => holdsStream(value));
  const [callees, call] = calleesOf(site, hasStream, frame);
  const matching = overloadsFor(callees, call, frame);
  if (matching.length > 1 && hasStream) throw cannotFollow(site, `it is not clear which ${method} this calls`);
  if (matching.length !== 1) return undefined;
  const [callee] = matching;
  if (hasStream && /\bConditional\b/.test(childOfType(callee.node, "attribute_list")?.text ?? "")) {
    throw cannotFollow(site, `whether ${method} is called depends on a build symbol`);
  }
  if (hasStream || call.closure || (call.self && holdsStream(reload(call.self).value)))
    return invoke(callee, call, frame);

  const type = (): Operand["type"] =>
    frame.types.of(required(callee.node, "returns"), callee.scope, bindingsFor(callee, call, frame.types));
  const isOwn = call.self?.location?.cell === run.self;
  const isShort = callee.node.endIndex - callee.node.startIndex <= SHORT_HELPER;
  const result = isOwn || isShort ? tryToFollow(() => invoke(callee, call, frame), call.self, run) : undefined;
  return result ?? { ...unfollowedCall(site, frame), type: type() };
}

function unfollowedCall(site: CallSite, frame: Frame): Operand {
  const { run, method, target } = site;
  const delegate = target ? undefined : frame.locals.get(method);
  const result = foreignCall(delegate ? { ...site, target: load(delegate) } : site);
  // A lambda may assign to all that it sees.
  const seen = delegate && run.verb === "Read" ? [...frame.locals.values()].map(load) : [];
  for (const operand of seen) if (!holdsStream(operand.value)) forget(operand, run);
  // One of its own methods that is not at hand may set any member.
  const { self, owner } = frame;
  const isOwn = target ? target.location?.cell === self?.location?.cell && target.type?.declaration === owner : true;
  const mayBeOwn = delegate || owner.members.has(method) || modifiersOf(owner.parts[0].node).includes("partial");
  if (self && isOwn && mayBeOwn) forget(self, run);
  return result;
}

function calleesOf(site: CallSite, hasStream: boolean, frame: Frame): [readonly Callee[], Call] {
  const { method, target } = site;
  const call = { arguments: site.arguments, typeArguments: site.typeArguments };
  const { types, scope, owner, self } = frame;
  const local = target ? undefined : frame.localFunctions.get(method);
  if (local) return [[{ node: local, scope, owner }], { ...call, self, closure: frame }];
  if (target?.dotted) return [types.membersOf(types.named(target.dotted, scope).declaration, method), call];
  const receiver = target ?? (self && types.membersOf(owner, method).length > 0 ? thisOf(frame) : undefined);
  if (!receiver) return [visibleMembers(method, frame), call];
  const members = dispatch(receiver, method, frame);
  if (!members && hasStream) throw cannotFollow(site, `it is not plain which class's ${method} this calls`);
  if (members?.length || !hasStream) return [members ?? [], { ...call, self: receiver }];
  const extended = { ...call, arguments: [receiver, ...call.arguments] };
  // The compiler looks in the namespaces around the call, from the innermost, before those that are imported.
  const all = types.project.extensionMethods(method);
  const within = (names: readonly string[]): Callee[] =>
    all.filter(({ scope }) => names.includes(scope.enclosing[0]) || names.includes(scope.enclosing[1] ?? ""));
  const levels = [...scope.enclosing.map((name) => [name]), ["", ...scope.usings.namespaces, ...scope.usings.statics]];
  return [levels.map(within).find((found) => applicableOverloads(found, extended, frame).length > 0) ?? all, extended];
}
