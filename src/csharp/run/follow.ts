// Following a type's methods from the outside.

import { PathpackError, withDetails } from "../../base/errors.js";
import { type Declaration, type Located, type Member, placeOf } from "../source/declarations.js";
import { typeOfDeclaration } from "../source/types.js";
import { leaf } from "../symbolic/decision.js";
import { constantOf, DEFAULT, data, handle, objectOf, partOf, type Symbolic } from "../symbolic/values.js";
import { invoke } from "./calls/invoke.js";
import { methodOf } from "./calls/overloads.js";
import { construct } from "./expressions/creation.js";
import { isStatic, staticValue } from "./expressions/names.js";
import { Frame, type Interpreter, Run } from "./frame.js";
import type { Operand } from "./operand.js";
import { allSteps, steeringOrigins, type Trace } from "./trace.js";
import { load } from "./variables.js";

export const VERSION_NAME = /^(m_|_)?(v|ver|format)$|version|schema|revision/i;

export function followDeserialize(declaration: Declaration, interpreter: Interpreter): Trace {
  return follow(declaration, "Deserialize", new Run(interpreter, { value: DEFAULT }, "Read"));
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
  const names = [...declaration.members].filter(([name, [member]]) => VERSION_NAME.test(name) && !isStatic(member));
  const fresh = names.length > 0 ? freshValue(declaration, interpreter) : DEFAULT;
  return names
    .map(([name]): [string, Symbolic] => [name, partOf(fresh, name)])
    .filter(([, value]) => constantOf(value));
}

/** Any member may hold any value, but for those of `versions`. */
export function followSerialize(
  declaration: Declaration,
  interpreter: Interpreter,
  versions: readonly [string, Symbolic][] = [],
): Trace {
  const value = objectOf(versions, leaf(data({ path: [] })));
  return follow(declaration, "Serialize", new Run(interpreter, { value }, "Write"));
}

export function followGetStride(declaration: Declaration, interpreter: Interpreter): Symbolic {
  const run = new Run(interpreter, { value: DEFAULT });
  const call = { self: selfOf(declaration, run), arguments: [{ value: handle("context") }] };
  return invoke(methodOf(declaration, "GetStride", interpreter.types), call, { run }).value;
}

export function constantMember(member: Member, interpreter: Interpreter): Symbolic {
  return staticValue(member, { run: new Run(interpreter, {}) }).value;
}

function follow(declaration: Declaration, name: string, run: Run): Trace {
  const method = methodOf(declaration, name, run.interpreter.types);
  const place = placeOf(method);
  try {
    invoke(method, { self: selfOf(declaration, run), arguments: [{ value: handle("stream") }] }, { run });
  } catch (error) {
    throw withDetails(error, place);
  }
  if (run.open.length > 1) throw new PathpackError("unsupported", `a Begin in ${name} has no End`, place);
  return { place, steps: run.open[0], self: run.self.value ?? DEFAULT, throws: run.throws, conditions: run.conditions };
}

function selfOf(declaration: Declaration, run: Run): Operand {
  return load({ location: { cell: run.self, path: [] }, type: typeOfDeclaration(declaration) });
}

function freshValue(declaration: Declaration, interpreter: Interpreter): Symbolic {
  const run = new Run(interpreter, { value: DEFAULT });
  const [{ node, scope }] = declaration.parts;
  construct(selfOf(declaration, run), [], node, new Frame(run, scope, declaration));
  return run.self.value ?? DEFAULT;
}

export function constantExpression({ node, scope }: Located, owner: Declaration, interpreter: Interpreter): Symbolic {
  return new Frame(new Run(interpreter, {}), scope, owner).evaluate(node).value;
}
