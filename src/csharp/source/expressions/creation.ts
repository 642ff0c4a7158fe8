// `new`.

import { foreignValue } from "../../run/foreign.js";
import type { Argument, Operand } from "../../run/operand.js";
import { collectionOf } from "../../run/stream.js";
import { assign, forget, load, reload } from "../../run/variables.js";
import { leaf } from "../../symbolic/decision.js";
import { CLASS_PART, computedFrom, constant, DEFAULT, holdsStream, objectOf } from "../../symbolic/values.js";
import type { CSharpType } from "../../types/types.js";
import { invoke } from "../calls/invoke.js";
import { argumentsOf, overloadsFor } from "../calls/overloads.js";
import { inSource, isStatic } from "../declarations.js";
import { Frame } from "../frame.js";
import { childOfType, childrenOf, identifierOf, type Node, required } from "../syntax.js";
import { baseOf, initializerOfMember, instanceMember } from "./names.js";

export function evaluateCreation(node: Node, frame: Frame, expected: CSharpType | undefined): Operand {
  const type = frame.typeOf(node.childForFieldName("type")) ?? expected;
  const given = argumentsOf(childOfType(node, "argument_list"), frame);
  const created = load({ location: { cell: { value: DEFAULT }, path: [] }, type });
  if (type?.declaration?.kind === "class") {
    const name = leaf(constant(frame.types.keyOf(type.declaration)));
    assign(frame.run.part(created, CLASS_PART), { value: name }, frame.at(node));
  }
  if (!construct(created, given, node, frame)) {
    if (given.some(({ value }) => holdsStream(value))) {
      throw frame.cannotFollow(node, "the reader or writer goes to a constructor that is not in the source");
    }
    assign(created, { value: foreignValue(type, given) }, frame.at(node));
  }
  for (const entry of childrenOf(childOfType(node, "initializer_expression"))) {
    const name = entry.type === "assignment_expression" ? identifierOf(required(entry, "left")) : undefined;
    const target = name ? instanceMember(reload(created), name, frame) : created;
    const { value } = frame.evaluate(name ? required(entry, "right") : entry, target.type);
    assign(target, { value: name ? value : computedFrom(value) }, frame.at(entry));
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
  const owner = self.type?.declaration && inSource(self.type.declaration);
  if (!owner) return false;
  const constructors = (owner.members.get("new") ?? []).filter((member) => !isStatic(member));
  const [chosen, ambiguous] = overloadsFor(constructors, { arguments: given }, frame);
  if (ambiguous || (!chosen && given.length > 0)) return false;
  for (const [name, [member]] of owner.members) {
    const initializer = initializerOfMember(member);
    if (!initializer || isStatic(member)) continue;
    const target = frame.run.part(self, name);
    assign(target, new Frame(frame, member.scope, owner).evaluate(initializer, target.type), frame.at(node));
  }
  const chain = chosen && childOfType(chosen.node, "constructor_initializer");
  const callChained = (inner: Frame): void => {
    const list = chain && childOfType(chain, "argument_list");
    const next = chain?.children.some(({ type }) => type === "this") ? self : baseOf(inner);
    const isFollowed = !next.type || construct(next, argumentsOf(list, inner), node, inner);
    if (!isFollowed) forget(self, inner.run);
  };
  if (chosen) invoke(chosen, { self, arguments: given }, frame, callChained);
  else callChained(new Frame(frame, owner.parts[0].scope, owner, self));
  return true;
}
