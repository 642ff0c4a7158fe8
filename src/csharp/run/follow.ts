// Following a type's methods from the outside.

import { PathpackError, withDetails } from "../../base/errors.js";
import { type Declaration, type Located, type Member, placeOf } from "../source/declarations.js";
import { typeOfDeclaration } from "../source/types.js";
import { leaf } from "../symbolic/decision.js";
import { constantOf, DEFAULT, data, handle, objectOf, partOf, type Symbolic } from "../symbolic/values.js";
import { construct } from "./creation.js";
import { Frame, type Interpreter, type Operand, Run } from "./frame.js";
import { bodyOf, invoke, parametersOf } from "./invoke.js";
import { staticValue } from "./names.js";
import type { Trace } from "./trace.js";
import { load } from "./variables.js";

export const VERSION_NAME = /^(m_|_)?(v|ver)$|version|schema|revision/i;

export function followDeserialize(declaration: Declaration, interpreter: Interpreter): Trace {
  return follow(declaration, "Deserialize", new Run(interpreter, { value: DEFAULT }, "Read"));
}

/** A member that holds a version number starts with the one that the constructor gives it. */
export function followSerialize(declaration: Declaration, interpreter: Interpreter): Trace {
  const names = [...declaration.members.keys()].filter((name) => VERSION_NAME.test(name));
  const fresh = names.length > 0 ? freshValue(declaration, interpreter) : DEFAULT;
  const versions = names.map((name) => [name, partOf(fresh, name)] as const).filter(([, value]) => constantOf(value));
  const value = objectOf(versions, leaf(data({ path: [] })));
  return follow(declaration, "Serialize", new Run(interpreter, { value }, "Write"));
}

export function followGetStride(declaration: Declaration, interpreter: Interpreter): Symbolic {
  const run = new Run(interpreter, { value: DEFAULT });
  const call = { self: selfOf(declaration, run), arguments: [{ value: handle("context") }] };
  return invoke(methodOf(declaration, "GetStride", run), call, { run }).value;
}

export function constantMember(member: Member, interpreter: Interpreter): Symbolic {
  return staticValue(member, { run: new Run(interpreter, {}) }).value;
}

function follow(declaration: Declaration, name: string, run: Run): Trace {
  const method = methodOf(declaration, name, run);
  const place = placeOf(method);
  try {
    invoke(method, { self: selfOf(declaration, run), arguments: [{ value: handle("stream") }] }, { run });
  } catch (error) {
    throw withDetails(error, place);
  }
  if (run.open.length > 1) throw new PathpackError("unsupported", `a Begin in ${name} has no End`, place);
  return { place, steps: run.open[0], self: run.self.value ?? DEFAULT, throws: run.throws };
}

function methodOf(declaration: Declaration, name: string, { interpreter }: Run): Member {
  const overloads = interpreter.types.membersOf(declaration, name);
  const fitting = overloads.filter(({ node }) => parametersOf(node).length === 1 && (bodyOf(node) || node.hasError));
  const method = fitting.find(({ node }) => node.childForFieldName("type_parameters")) ?? fitting[0];
  if (!method) throw new PathpackError("not-found", `the source has no ${name} for it`, declaration.place);
  return method;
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
