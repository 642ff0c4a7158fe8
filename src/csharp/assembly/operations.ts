// The instructions that do not jump.

import type { Instruction } from "../../dotnet/instructions.js";
import type { Token } from "../../dotnet/tables.js";
import type { Comparison } from "../../layout/definition.js";
import { sizeOfType } from "../run/engine.js";
import { elementOf } from "../run/foreign.js";
import type { Operand } from "../run/operand.js";
import { literal, NULL_TYPE } from "../run/operators.js";
import { cannotFollow } from "../run/run.js";
import { collectionOf } from "../run/stream.js";
import { computedPart, load, reload } from "../run/variables.js";
import { assuming } from "../symbolic/guards.js";
import { computedFrom, constantOf, DEFAULT, holdsStream, partOf } from "../symbolic/values.js";
import { integerOf, isReference, primitiveOf } from "../types/types.js";
import type { Activation } from "./activation.js";
import { methodAddress, performCall, STREAM_TYPE } from "./calls.js";
import { compiledArrayOf } from "./compiled-types.js";
import { type CompiledType, memberNameOf } from "./declarations.js";
import { COMPUTING, compared, computed, converted } from "./numbers.js";
import { coerced, created, isSameLocation, type StackValue } from "./stack-value.js";

type Operation = (activation: Activation, instruction: Instruction) => void;

/** Beyond this, the elements of an array are not told apart. */
const MAX_INDEX = 64n;

const nothing: Operation = () => undefined;

function pushing(make: (activation: Activation, instruction: Instruction) => StackValue): Operation {
  return (activation, instruction) => activation.push(make(activation, instruction));
}

function onVariables(kind: "arguments" | "locals", suffix: string): Record<string, Operation> {
  return {
    [`ld${suffix}`]: pushing((activation, { operand }) => activation.variable(kind, operand).load(activation)),
    [`ld${suffix}a`]: pushing((activation, { operand }) => {
      const variable = activation.variable(kind, operand);
      if (variable.isAlias) throw cannotFollow(activation, "the address of a pointer is not followed");
      return { ...load(variable), isAddress: true };
    }),
    [`st${suffix}`]: (activation, { operand }) =>
      activation.storeVariable(activation.variable(kind, operand), activation.pop()),
  };
}

function comparing(operator: Comparison): Operation {
  return pushing((activation, { name }) => {
    const [left, right] = activation.popSeveral(2);
    return compared(left, operator, right, name.endsWith(".un"));
  });
}

const compute = pushing((activation, { name }) => {
  const [left, right] = activation.popSeveral(2);
  if (left.buffer && name.startsWith("add")) return bufferElement(left, right, activation);
  if (left.isAddress || right.isAddress) throw cannotFollow(activation, "arithmetic on a pointer is not followed");
  return computed(left, name.split(".")[0], right, name.endsWith(".un"));
});

const loadIndirect = pushing((activation) => valueAt(activation.pop(), activation));

const storeIndirect: Operation = (activation) => {
  const [address, item] = activation.popSeveral(2);
  storeAt(address, item, activation);
};

/** By the start of an instruction's name, up to a dot. */
const OPERATIONS: Readonly<Record<string, Operation>> = {
  ...Object.fromEntries(["nop", "break", "volatile", "unaligned", "tail", "readonly"].map((name) => [name, nothing])),
  ...Object.fromEntries(COMPUTING.map((name) => [name, compute])),
  ...onVariables("arguments", "arg"),
  ...onVariables("locals", "loc"),
  ldnull: pushing(() => ({ value: DEFAULT, type: NULL_TYPE })),
  ldc: pushing((_, { name, operand, long }) => {
    if (name[4] === "r") return literal(operand, name === "ldc.r4" ? "float" : "double");
    return long === undefined ? literal(BigInt(operand), "int") : literal(long, "long");
  }),
  ldstr: pushing(({ metadata }, { operand }) => literal(metadata.stringAt(operand), "string")),
  ldtoken: pushing(() => ({ value: computedFrom() })),
  sizeof: pushing((activation, { operand }) => sizeOfType(activation.typeAt(operand))),
  dup: (activation) => {
    const item = activation.pop();
    activation.stack.push(item, item);
  },
  pop: (activation) => void activation.pop(),
  neg: pushing((activation) => computed(activation.pop(), "mul", literal(-1n, "int"), false)),
  not: pushing((activation) => computed(activation.pop(), "xor", literal(-1n, "int"), false)),
  conv: pushing((activation, { name }) => {
    const item = activation.pop();
    if (item.isAddress && !item.buffer) throw cannotFollow(activation, "a pointer is not followed");
    return item.isAddress ? item : converted(item, name, activation.run.live);
  }),
  ceq: comparing("=="),
  cgt: comparing(">"),
  clt: comparing("<"),

  ldfld: pushing((activation, { operand }) => valueAt(fieldOf(activation.pop(), operand, activation), activation)),
  ldflda: pushing((activation, { operand }) => ({
    ...fieldOf(activation.pop(), operand, activation),
    isAddress: true,
  })),
  stfld: (activation, { operand }) => {
    const [whole, item] = activation.popSeveral(2);
    storeAt(fieldOf(whole, operand, activation), item, activation);
  },
  ldsfld: pushing((activation, { operand }) => staticFieldOf(operand, activation)),
  ldsflda: pushing((activation, { operand }) => ({ ...staticFieldOf(operand, activation), isAddress: true })),
  stsfld: (activation, { operand }) => storeAt(staticFieldOf(operand, activation), activation.pop(), activation),
  ldind: loadIndirect,
  ldobj: loadIndirect,
  stind: storeIndirect,
  stobj: storeIndirect,
  initobj: (activation) => activation.store(activation.pop(), { value: DEFAULT }),

  newarr: pushing((activation, { operand }) =>
    created(collectionOf(activation.pop().value), compiledArrayOf(activation.typeAt(operand))),
  ),
  ldlen: pushing((activation) => activation.run.part(activation.pop(), "Length")),
  ldelem: pushing((activation) => valueAt(arrayElement(activation), activation)),
  ldelema: pushing((activation) => ({ ...arrayElement(activation), isAddress: true })),
  stelem: (activation) => {
    const item = activation.pop();
    storeAt(arrayElement(activation), item, activation);
  },

  box: pushing((activation, { operand }) => {
    const type = activation.typeAt(operand);
    const item = coerced(activation.pop(), type);
    const isStruct = type.declaration
      ? !isReference(type)
      : type === STREAM_TYPE || type.catalogued || (primitiveOf(type) && type.name !== "string");
    return isStruct && !type.isNullable ? { ...created(item.value, type), isBoxed: true } : item;
  }),
  unbox: pushing((activation, { name, operand }) => {
    const type = activation.typeAt(operand);
    const item = { ...activation.pop(), isBoxed: false };
    return name === "unbox" ? { ...item, type, isAddress: true } : { ...coerced(item, type, activation.run), type };
  }),
  castclass: pushing((activation, { operand }) => ({ ...activation.pop(), type: activation.typeAt(operand) })),
  isinst: pushing((activation, { operand }) => {
    const { value, text } = activation.pop();
    return { value: holdsStream(value) ? value : computedFrom(value), type: activation.typeAt(operand), text };
  }),

  constrained: (activation, { operand }) => {
    activation.constraint = activation.typeAt(operand);
  },
  call: performCall,
  callvirt: performCall,
  newobj: performCall,
  ldftn: pushing((activation, { operand }) => methodAddress(operand, activation)),
  ldvirtftn: pushing((activation) => ({ value: computedFrom(activation.pop().value) })),
};

export function perform(instruction: Instruction, activation: Activation): void {
  const { name } = instruction;
  const dot = name.indexOf(".");
  const operation = OPERATIONS[dot < 0 ? name : name.slice(0, dot)];
  if (!operation) throw cannotFollow(activation, `the instruction ${name} is not followed`);
  operation(activation, instruction);
}

function fieldOf(whole: StackValue, token: Token, activation: Activation): StackValue {
  const { owner, type, name } = fieldAt(token, activation);
  if (owner.name === "[]") return bufferElement({ ...whole, buffer: whole }, literal(0n, "int"), activation);
  const location = whole.location && { ...whole.location, path: [...whole.location.path, name] };
  const isOverlaid = owner.declaration?.definition.isOverlaid;
  const value = isOverlaid
    ? computedPart(whole, name, activation.run).value
    : partOf(whole.value, name, primitiveOf(type));
  return { value, type, location, text: name };
}

function staticFieldOf(token: Token, activation: Activation): StackValue {
  const { owner, type, name } = fieldAt(token, activation);
  return { ...activation.code.staticField(owner, name, type, activation.run), text: `${owner.name}.${name}` };
}

function fieldAt(token: Token, activation: Activation): { owner: CompiledType; type: CompiledType; name: string } {
  const { metadata, code } = activation;
  const field = metadata.fieldAt(token);
  const owner = code.types.of(field.owner, activation);
  return {
    owner,
    type: code.types.of(field.type, { metadata, typeArguments: owner.typeArguments }),
    name: memberNameOf(field.name),
  };
}

function valueAt({ value, type, location, text }: StackValue, { run }: Activation): StackValue {
  const counts = location && integerOf(type) && { location, by: 0n };
  return { value: location?.cell === run.self ? value : assuming(value, run.live), type, location, text, counts };
}

function storeAt(target: StackValue, item: StackValue, activation: Activation): void {
  activation.store(target, target.type ? coerced(item, target.type, activation.run) : item);
}

function arrayElement(activation: Activation): StackValue {
  const [array, index] = activation.popSeveral(2);
  const number = constantOf(index.value);
  return elementOf(
    array,
    [typeof number === "bigint" && number > MAX_INDEX ? { value: computedFrom() } : index],
    activation,
  );
}

/** `offset` is in bytes. */
function bufferElement({ buffer, location }: StackValue, offset: StackValue, activation: Activation): StackValue {
  const whole = reload(buffer as Operand);
  const size = sizeOfType(activation.run.part(whole, "[]").type);
  const isAtStart = isSameLocation(location, whole.location) || location?.path.at(-1) === "0";
  const index = isAtStart ? computed(offset, "div", size, false) : { value: computedFrom() };
  return { ...elementOf(whole, [index], activation), isAddress: true, buffer };
}
