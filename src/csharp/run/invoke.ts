// Following a call into code that the source holds.

import { PathpackError } from "../../base/errors.js";
import type { Declaration, Located, Member } from "../source/declarations.js";
import {
  childOfType,
  childrenOf,
  firstError,
  initializerOf,
  lastToken,
  lineOf,
  type Node,
  nameOf,
  required,
} from "../source/syntax.js";
import { type CSharpType, integerOf, isEnum, type Types } from "../source/types.js";
import { choose, or } from "../symbolic/guards.js";
import { computedFrom, holdsStream } from "../symbolic/values.js";
import { Frame, type Operand } from "./frame.js";

export interface Argument extends Operand {
  readonly name?: string;
  readonly passing?: "ref" | "out";
  /** Gives an `out var` its type. */
  readonly declare?: (type: CSharpType | undefined) => void;
}

/** A method, a constructor, an accessor or a local function. */
export interface Callee extends Located {
  readonly owner: Declaration;
}

export interface Call {
  readonly self?: Operand;
  readonly arguments: readonly Argument[];
  readonly typeArguments?: readonly (CSharpType | undefined)[];
  /** For a local function, which sees the variables around it. */
  readonly closure?: Frame;
}

export function parametersOf(callee: Node): Node[] {
  return childrenOf(callee.childForFieldName("parameters")).filter((child) => child.type === "parameter");
}

export function bodyOf(callee: Node): Node | undefined {
  return callee.childForFieldName("body") ?? childOfType(callee, "arrow_expression_clause");
}

export function argumentsOf(list: Node | null | undefined, frame: Frame): Argument[] {
  return childrenOf(list).map((argument) => {
    const name = argument.childForFieldName("name")?.text;
    const passing = argument.children.map(({ type }) => type).find((type) => type === "ref" || type === "out");
    const expression = lastToken(argument);
    if (expression.type !== "declaration_expression") return { ...frame.evaluate(expression), name, passing };
    const local = nameOf(expression);
    const variable = frame.declare(local, frame.typeOf(expression.childForFieldName("type")));
    const declare = (type?: CSharpType): void => void frame.locals.set(local, { ...variable, type });
    return { ...variable, value: computedFrom(), name, passing, declare: variable.type ? undefined : declare };
  });
}

/** The overloads that these arguments may mean, narrowed by their types where those are known. */
export function overloadsFor<T extends Callee>(callees: readonly T[], given: readonly Argument[], frame: Frame): T[] {
  const possible = callees.filter(({ node }) => {
    const parameters = parametersOf(node);
    return given.length <= parameters.length && parameters.slice(given.length).every(initializerOf) && bodyOf(node);
  });
  if (possible.length < 2) return possible;
  const scores = possible.map(({ node, scope }) =>
    parametersOf(node).reduce((score, parameter, index) => {
      const [wanted, type] = [frame.types.of(required(parameter, "type"), scope), given[index]?.type];
      if (type && wanted?.name === type.name) return score + 2;
      return [wanted, type].every((side) => integerOf(side) && !isEnum(side)) ? score + 1 : score;
    }, 0),
  );
  return possible.filter((_, index) => scores[index] === Math.max(...scores));
}

/** `before` runs inside the call, ahead of its body. */
export function invoke(
  callee: Callee,
  call: Call,
  caller: Pick<Frame, "run">,
  before?: (frame: Frame) => void,
): Operand {
  const { node, scope, owner } = callee;
  const { run } = caller;
  if (node.hasError) {
    const place = { file: scope.file, line: lineOf(firstError(node)) };
    throw new PathpackError("syntax", "this is not C# that can be parsed", place);
  }
  const parameters = parametersOf(node);
  const given = parameters.map((parameter, index) => {
    const positional = call.arguments[index]?.name ? undefined : call.arguments[index];
    return positional ?? call.arguments.find(({ name }) => name === nameOf(parameter));
  });
  const bindings = new Map(call.closure?.bindings);
  for (const [index, typeParameter] of childrenOf(node.childForFieldName("type_parameters")).entries()) {
    const name = nameOf(typeParameter);
    bindings.set(name, call.typeArguments?.[index] ?? inferred(name, parameters, given));
  }

  const frame = new Frame(run, scope, owner, call.self, bindings);
  frame.locals = new Map(call.closure?.locals);
  for (const [name, local] of call.closure?.localFunctions ?? []) frame.localFunctions.set(name, local);
  for (const [index, parameter] of parameters.entries()) bind(parameter, given[index], callee, frame);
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

function bind(parameter: Node, argument: Argument | undefined, { node, scope }: Callee, frame: Frame): void {
  const name = nameOf(parameter);
  const type = frame.typeOf(parameter.childForFieldName("type"));
  argument?.declare?.(type);
  const isShared = argument?.passing || type?.declaration?.kind === "class" || /\[\]|List|Array/.test(type?.name ?? "");
  if (argument?.location && isShared)
    frame.locals.set(name, { location: argument.location, type: type ?? argument.type });
  else {
    const fallback = argument ? undefined : initializerOf(parameter);
    frame.declare(name, type ?? argument?.type, (fallback ? frame.evaluate(fallback, type) : argument)?.value);
  }
  if (!argument || !holdsStream(argument.value)) return;
  const usesStream = new RegExp(`\\b${name}\\b(?!\\.context)`);
  const lines = scope.undecided.find(
    ({ line, text }) => line >= lineOf(node) && line <= node.endPosition.row + 1 && usesStream.test(text),
  );
  if (!lines) return;
  throw new PathpackError("ambiguous", `what is stored depends on the build symbol ${lines.symbol}`, {
    file: scope.file,
    line: lines.line,
    advice: (spell) => `name the symbols of your build with ${spell({ option: "define" })}`,
  });
}

/** What a type parameter stands for, from an argument of that type or a collection of it. */
function inferred(
  name: string,
  parameters: readonly Node[],
  given: readonly (Argument | undefined)[],
): CSharpType | undefined {
  const types = parameters.map((parameter, index) => {
    const written = parameter.childForFieldName("type")?.text ?? "";
    if (written === name) return given[index]?.type;
    return written.endsWith(`<${name}>`) || written === `${name}[]`
      ? given[index]?.type?.typeArguments?.[0]
      : undefined;
  });
  return types.find(Boolean);
}

/** One of the methods of `ISerializable` and its kin, which all take one argument. */
export function methodOf(declaration: Declaration, name: string, types: Types): Member {
  const overloads = types.membersOf(declaration, name);
  const fitting = overloads.filter(({ node }) => node.hasError || (parametersOf(node).length === 1 && bodyOf(node)));
  const method = fitting.find(({ node }) => node.childForFieldName("type_parameters")) ?? fitting[0];
  if (!method) throw new PathpackError("not-found", `the source has no ${name} for it`, declaration.place);
  return method;
}
