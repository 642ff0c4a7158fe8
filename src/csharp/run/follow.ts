// Following a type's methods from the outside.

import { attempt, located, PathpackError } from "../../base/errors.js";
import { leaf } from "../symbolic/decision.js";
import {
  CLASS_PART,
  constant,
  constantOf,
  DEFAULT,
  data,
  handle,
  objectOf,
  partOf,
  type Symbolic,
  unknown,
} from "../symbolic/values.js";
import { type Declaration, primitiveOf, typeOfDeclaration } from "../types/types.js";
import type { Operand } from "./operand.js";
import { type Interpreter, Run } from "./run.js";
import { allSteps, steeringOrigins, type Trace } from "./trace.js";
import { load } from "./variables.js";

export const VERSION_NAME = /^(m_|_)?(v|ver|format)$|version|schema|revision/i;

export function followDeserialize(declaration: Declaration, interpreter: Interpreter): Trace {
  // The game reads a component into zeroed memory. A system is alive, and holds whatever the last city left in it.
  const isAlive = declaration.kind === "class" && !isComponent(declaration, interpreter);
  const blank = isAlive ? objectOf(lastingParts(declaration, interpreter), leaf(unknown())) : DEFAULT;
  return follow(declaration, "Deserialize", new Run(interpreter, { value: blank }, "Read"));
}

/** Whether what `Deserialize` reads hangs on what a member held before. */
export function readsOwnState(declaration: Declaration, interpreter: Interpreter): boolean {
  const { steps } = follow(
    declaration,
    "Deserialize",
    new Run(interpreter, { value: leaf(data({ path: [] })) }, "Read"),
  );
  return allSteps(steps)
    .flatMap(steeringOrigins)
    .some(({ read }) => read === undefined);
}

/** The members that hold a version number, with the one that the constructor gives them. */
export function constructedVersions(declaration: Declaration, interpreter: Interpreter): [string, Symbolic][] {
  const names = declaration.fields.filter(({ name }) => VERSION_NAME.test(name));
  const fresh = names.length > 0 ? freshValue(declaration, interpreter) : DEFAULT;
  return names
    .map(({ name }): [string, Symbolic] => [name, partOf(fresh, name)])
    .filter(([, value]) => constantOf(value));
}

/** Any member may hold any value, but for those of `versions`. */
export function followSerialize(
  declaration: Declaration,
  interpreter: Interpreter,
  versions: readonly [string, Symbolic][] = [],
): Trace {
  const lasting = declaration.kind === "class" ? lastingParts(declaration, interpreter, true) : [];
  const value = objectOf([...lasting, ...versions], leaf(data({ path: [] })));
  return follow(declaration, "Serialize", new Run(interpreter, { value }, "Write"));
}

function isComponent(declaration: Declaration, { types }: Interpreter): boolean {
  return types.ancestors(declaration).some(({ name }) => name.endsWith("ComponentData"));
}

/** What no code can change in an object once it is made: its class, and of its `readonly` members a number or an array's length. */
function lastingParts(declaration: Declaration, interpreter: Interpreter, isWritten = false): [string, Symbolic][] {
  const { types } = interpreter;
  const parts: [string, Symbolic][] = [[CLASS_PART, leaf(constant(types.keyOf(declaration)))]];
  // Only a system is sure to be made by the constructor without arguments.
  const fixed = types.isSystem(declaration) ? declaration.fields.filter(({ isReadonly }) => isReadonly) : [];
  const fresh = fixed.length > 0 ? attempt(() => freshValue(declaration, interpreter)) : undefined;
  if (!fresh || fresh instanceof PathpackError) return parts;
  for (const { name } of fixed) {
    const [type, value] = [types.ofMemberNamed(declaration, name), partOf(fresh, name)];
    const length = type?.name === "[]" ? partOf(value, "Length") : undefined;
    const elements = leaf(isWritten ? data({ path: [name] }) : unknown());
    if (length && constantOf(length)) parts.push([name, objectOf([["Length", length]], elements)]);
    else if (primitiveOf(type) && constantOf(value)) parts.push([name, value]);
  }
  return parts;
}

export function followGetStride(declaration: Declaration, interpreter: Interpreter): Symbolic {
  const run = new Run(interpreter, { value: DEFAULT });
  const method = interpreter.frontEnd.methodOf(declaration, "GetStride");
  return method.invoke(selfOf(declaration, run), { value: handle("context") }, run).value;
}

function follow(declaration: Declaration, name: string, run: Run): Trace {
  const method = run.interpreter.frontEnd.methodOf(declaration, name);
  const { place } = method;
  located(place, () => method.invoke(selfOf(declaration, run), { value: handle("stream") }, run));
  if (run.open.length > 1) throw new PathpackError("unsupported", `a Begin in ${name} has no End`, place);
  return { place, steps: run.open[0], self: run.self.value ?? DEFAULT, throws: run.throws, conditions: run.conditions };
}

function selfOf(declaration: Declaration, run: Run): Operand {
  return load({ location: { cell: run.self, path: [] }, type: typeOfDeclaration(declaration) });
}

function freshValue(declaration: Declaration, interpreter: Interpreter): Symbolic {
  const run = new Run(interpreter, { value: DEFAULT });
  interpreter.frontEnd.construct(selfOf(declaration, run), run);
  return run.self.value ?? DEFAULT;
}
