// What source spells as an operator, a property, an indexer or `foreach` is a call in an assembly. Here are those whose
// code is not at hand.

import { engineConstant } from "../run/engine.js";
import { elementOf, foreignCall, numberCall } from "../run/foreign.js";
import type { Operand } from "../run/operand.js";
import { binary, explicitly, implicitly, literal } from "../run/operators.js";
import type { CallSite } from "../run/run.js";
import { collectionOf } from "../run/stream.js";
import { foreignPart } from "../run/variables.js";
import { assuming } from "../symbolic/guards.js";
import { computedFrom, holdsStream, objectOf, partOf } from "../symbolic/values.js";
import { primitiveOf } from "../types/types.js";
import type { Activation } from "./activation.js";
import type { CompiledType } from "./declarations.js";
import { created, type StackValue } from "./stack-value.js";

export interface CompiledCall extends CallSite {
  readonly target: Operand;
  readonly owner: CompiledType;
  readonly returns: CompiledType;
}

const OPERATOR_METHODS: Readonly<Record<string, string>> = {
  op_Equality: "==",
  op_Inequality: "!=",
  op_LessThan: "<",
  op_LessThanOrEqual: "<=",
  op_GreaterThan: ">",
  op_GreaterThanOrEqual: ">=",
  op_Addition: "+",
  op_Subtraction: "-",
  op_Multiply: "*",
  op_Division: "/",
  op_Modulus: "%",
};

/** The part of an enumerator that holds its collection. */
const ITEMS = "(items)";

/** The calls of a `foreach`. Undefined for any other. */
export function enumeration({ method, target, returns, run }: CompiledCall): StackValue | undefined {
  if (method === "GetEnumerator" && !holdsStream(target.value)) return { value: objectOf([[ITEMS, target.value]]) };
  const enumerator = assuming(target.value, run.live);
  const items = !enumerator.on && enumerator.value.kind === "object" ? enumerator.value.parts.get(ITEMS) : undefined;
  if (!items) return undefined;
  if (method !== "get_Current") return { value: computedFrom(), elements: partOf(items, "Length", "i32") };
  const element = partOf(items, "[]", primitiveOf(returns));
  return { value: run.verb === "Write" ? element : computedFrom(element) };
}

export function platformCall(site: CompiledCall, activation: Activation): StackValue {
  const { method, target, arguments: given } = site;
  const hasStream = given.some(({ value }) => holdsStream(value));
  const known = hasStream ? undefined : target.dotted === undefined ? onObject(site, activation) : onType(site);
  return known ?? numberCall(method, target, given) ?? foreignCall(site);
}

function onType({ run, method, owner, returns, arguments: given }: CompiledCall): StackValue | undefined {
  const [first, second] = given as readonly StackValue[];
  const text = first?.text ?? second?.text;
  if (Object.hasOwn(OPERATOR_METHODS, method) && second) {
    // A gate is named by its constant.
    return { ...binary(first, OPERATOR_METHODS[method], second), text: owner.name === "Version" ? second.text : text };
  }
  if (/^op_(Im|Ex)plicit$/.test(method) && first)
    return { ...explicitly(implicitly(first, returns), returns, run), text };
  if (method.startsWith("op_") || (owner.name === "string" && (method === "Concat" || method === "Format"))) {
    return { value: computedFrom(...given.map(({ value }) => value)), text };
  }
  if (method.startsWith("get_")) return engineConstant(owner, method.slice(4));
  if (method === "Empty" && owner.name === "Array") return created(collectionOf(literal(0n, "int").value), returns);
  if (method !== "InitializeArray" || !first) return undefined;
  const { location, type } = run.part(first, "[]");
  if (location) run.store({ location, type }, computedFrom());
  return { value: computedFrom() };
}

function onObject(site: CompiledCall, activation: Activation): StackValue | undefined {
  const { run, method, owner, target, arguments: given } = site;
  const done = { value: computedFrom() };
  if (owner.isNullable && (method === "get_Value" || method === "GetValueOrDefault") && given.length === 0) {
    return { value: target.value };
  }
  const isMatrix = owner.name === "[]";
  if (method === "get_Item" || method === "ElementAt" || (isMatrix && (method === "Get" || method === "Address"))) {
    return holdsStream(target.value) ? undefined : elementOf(target, given, site);
  }
  const assigned = given.at(-1);
  if (assigned && (method === "set_Item" || (isMatrix && method === "Set"))) {
    activation.store(elementOf(target, given.slice(0, -1), site), assigned);
    return done;
  }
  if (method.startsWith("get_") && !assigned) return foreignPart(target, method.slice(4), run);
  if (method.startsWith("set_") && assigned) {
    activation.store(foreignPart(target, method.slice(4), run), assigned);
    return done;
  }
  if (method === "Deconstruct" && owner.name === "KeyValuePair") {
    for (const [at, part] of given.entries()) activation.store(part, run.part(target, at === 0 ? "Key" : "Value"));
    return done;
  }
  if (owner.name !== "DefaultInterpolatedStringHandler") return undefined;
  const value = computedFrom(target.value, ...given.map((part) => part.value));
  activation.store(target, { value });
  return { value };
}
