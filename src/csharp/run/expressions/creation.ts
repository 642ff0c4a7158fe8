// `new`.

import { enginePartsOf } from "../../source/engine-types.js";
import { childOfType, childrenOf, identifierOf, type Node, required } from "../../source/syntax.js";
import { type CSharpType, primitiveOf } from "../../source/types.js";
import { leaf } from "../../symbolic/decision.js";
import {
  CLASS_PART,
  computedFrom,
  constant,
  DEFAULT,
  holdsStream,
  objectOf,
  type Symbolic,
} from "../../symbolic/values.js";
import { invoke } from "../calls/invoke.js";
import { type Argument, argumentsOf, overloadsFor } from "../calls/overloads.js";
import { collectionOf } from "../calls/stream.js";
import { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { assign, forget, load, reload } from "../variables.js";
import { baseOf, initializerOfMember, instanceMember, isStatic } from "./names.js";

export function evaluateCreation(node: Node, frame: Frame, expected: CSharpType | undefined): Operand {
  const type = frame.typeOf(node.childForFieldName("type")) ?? expected;
  const given = argumentsOf(childOfType(node, "argument_list"), frame);
  const created = load({ location: { cell: { value: DEFAULT }, path: [] }, type });
  if (type?.declaration?.kind === "class") {
    const name = leaf(constant(type.declaration.name.replaceAll("+", ".")));
    assign(frame.part(created, CLASS_PART), { value: name }, node, frame);
  }
  if (!construct(created, given, node, frame)) {
    if (given.some(({ value }) => holdsStream(value))) {
      throw frame.cannotFollow(node, "the reader or writer goes to a constructor that is not in the source");
    }
    assign(created, { value: foreignValue(type, given) }, node, frame);
  }
  for (const entry of childrenOf(childOfType(node, "initializer_expression"))) {
    const name = entry.type === "assignment_expression" ? identifierOf(required(entry, "left")) : undefined;
    const target = name ? instanceMember(reload(created), name, frame) : created;
    const { value } = frame.evaluate(name ? required(entry, "right") : entry, target.type);
    assign(target, { value: name ? value : computedFrom(value) }, entry, frame);
  }
  return { value: reload(created).value, type };
}

export function evaluateArrayCreation(node: Node, frame: Frame): Operand {
  const type = required(node, "type");
  const sizes = childrenOf(type.childForFieldName("rank")).map((size) => frame.evaluate(size).value);
  const items = childOfType(node, "initializer_expression");
  const values = childrenOf(items).map((item) => frame.evaluate(item).value);
  const length = items ? leaf(constant(BigInt(values.length))) : sizes.length === 1 ? sizes[0] : computedFrom();
  const value = items ? objectOf([["Length", length]], computedFrom(...values)) : collectionOf(length);
  return { value, type: frame.typeOf(type) };
}

/** Runs the field initializers and the constructor that the source holds. False if it holds none that fits. */
export function construct(self: Operand, given: readonly Argument[], node: Node, frame: Frame): boolean {
  const owner = self.type?.declaration;
  if (!owner) return false;
  const constructors = (owner.members.get("new") ?? []).filter((member) => !isStatic(member));
  const [chosen, ambiguous] = overloadsFor(constructors, given, frame);
  if (ambiguous || (!chosen && given.length > 0)) return false;
  for (const [name, [member]] of owner.members) {
    const initializer = initializerOfMember(member);
    if (!initializer || isStatic(member)) continue;
    const target = frame.part(self, name);
    assign(target, new Frame(frame.run, member.scope, owner).evaluate(initializer, target.type), node, frame);
  }
  const chain = chosen && childOfType(chosen.node, "constructor_initializer");
  const callChained = (inner: Frame): void => {
    const list = chain && childOfType(chain, "argument_list");
    const next = chain?.children.some(({ type }) => type === "this") ? self : baseOf(inner);
    const isFollowed = !next.type || construct(next, argumentsOf(list, inner), node, inner);
    if (!isFollowed) forget(self, inner);
  };
  if (chosen) invoke(chosen, { self, arguments: given }, frame, callChained);
  else callChained(new Frame(frame.run, owner.parts[0].scope, owner, self));
  return true;
}

function foreignValue(type: CSharpType | undefined, given: readonly Argument[]): Symbolic {
  const values = given.map(({ value }) => value);
  const name = type?.name ?? "";
  // An object without parts, since only a value type is its default when it is new.
  const empty = primitiveOf(type) || type?.catalogued || enginePartsOf(name).length > 0 ? DEFAULT : objectOf([]);
  if (given.length === 0) return empty;
  // `new Colossal.Version(1, packed, extra)`, as a listing defines the game's gates.
  if (name === "Version" && given[1]?.type?.name === "long") return values[1];
  if (name === "NativeArray" && primitiveOf(given[0].type)) return collectionOf(values[0]);
  if (/(List|Set|Map|Queue|Dictionary)$/.test(name) && given.every(({ type }) => !type?.typeArguments?.length)) {
    return empty;
  }
  if (name === "Color" && given.length === 3) values.push(leaf(constant(1)));
  const parts = enginePartsOf(name);
  const fills = given.length === 1 && parts.length > 1 && enginePartsOf(given[0].type?.name ?? "int2").length === 0;
  if ((parts.length !== values.length && !fills) || given.some((argument) => argument.name))
    return computedFrom(...values);
  return objectOf(parts.map(([part], index) => [part, values[fills ? 0 : index]]));
}
