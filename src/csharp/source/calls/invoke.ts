// Following a call into code that the source holds.

import type { Argument, Operand } from "../../run/operand.js";
import { implicitly } from "../../run/operators.js";
import { choose, or } from "../../symbolic/guards.js";
import { computedFrom } from "../../symbolic/values.js";
import { isReference } from "../../types/types.js";
import { bodyOf } from "../declarations.js";
import { type Caller, Frame } from "../frame.js";
import { firstError, initializerOf, lastToken, lineOf, type Node, nameOf, syntaxError } from "../syntax.js";
import { type Arguments, argumentsFor, bindingsFor, type Callee, parametersOf } from "./overloads.js";

export interface Call extends Arguments {
  readonly self?: Operand;
  /** For a local function, which sees the variables around it. */
  readonly closure?: Frame;
}

/** `before` runs inside the call, ahead of its body. */
export function invoke(callee: Callee, call: Call, caller: Caller, before?: (frame: Frame) => void): Operand {
  const { node, scope, owner } = callee;
  const { run } = caller;
  if (node.hasError) {
    const place = { file: scope.file, line: lineOf(firstError(node)) };
    throw syntaxError(place);
  }
  const parameters = parametersOf(node);
  const given = argumentsFor(node, call.arguments);
  const bindings = new Map([...(call.closure?.bindings ?? []), ...bindingsFor(callee, call, caller.code.types)]);
  const frame = new Frame(caller, scope, owner, call.self, bindings);
  frame.locals = new Map(call.closure?.locals);
  for (const [name, local] of call.closure?.localFunctions ?? []) frame.localFunctions.set(name, local);
  for (const [index, parameter] of parameters.entries()) bind(parameter, given[index], frame);
  const resultType = frame.typeOf(node.childForFieldName("returns") ?? node.childForFieldName("type"));

  before?.(frame);
  const body = bodyOf(node);
  if (body?.type === "block") frame.execute(body);
  else if (body) {
    const result = frame.evaluate(lastToken(body), resultType);
    frame.returns.push([run.leave(), result]);
  }
  let value: Operand["value"] | undefined;
  for (const [when, result] of frame.returns) {
    run.live = or(run.live, when);
    if (result) value = value ? choose(when, result.value, value) : result.value;
  }
  return { value: value ?? computedFrom(), type: resultType };
}

function bind(parameter: Node, argument: Argument | undefined, frame: Frame): void {
  const name = nameOf(parameter);
  const type = frame.typeOf(parameter.childForFieldName("type"));
  argument?.declare?.(type);
  const isShared = argument?.passing || isReference(type);
  if (argument?.location && isShared)
    frame.locals.set(name, { location: argument.location, type: type ?? argument.type });
  else {
    const fallback = argument ? undefined : initializerOf(parameter);
    frame.declare(
      name,
      type ?? argument?.type,
      (fallback ? frame.evaluate(fallback, type) : argument && implicitly(argument, type))?.value,
    );
  }
}
