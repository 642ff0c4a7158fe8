// Enums and flag sets, as they are stored.

import type { EnumType, FieldType, FlagsType, IntegerType } from "../../layout/definition.js";
import { bitWidthOf, rangeOf } from "../../layout/scalars.js";
import { type Interpreter, Run } from "../run/run.js";
import { functionOf } from "../symbolic/compare.js";
import type { Variable } from "../symbolic/decision.js";
import { leavesOf, settle } from "../symbolic/decision.js";
import type { Symbolic } from "../symbolic/values.js";
import { wrap } from "../types/engine-types.js";
import { type Declaration, integerOf, typeOfDeclaration } from "../types/types.js";

export type NamedType = EnumType | FlagsType;

const CODE_TABLE = " (code)";

export function jsonInteger(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

export function entriesOf(type: NamedType): [name: string, value: bigint][] {
  return Object.entries("enum" in type ? type.enum : type.flags).map(([name, value]) => [name, BigInt(value)]);
}

export function enumTypeOf(declaration: Declaration, interpreter: Interpreter): NamedType {
  const as = integerOf(typeOfDeclaration(declaration)) ?? "i32";
  const entries = interpreter.frontEnd
    .enumMembersOf(declaration, new Run(interpreter, {}))
    .map(([name, value]): [string, bigint] => [name, wrap(value, as)]);
  const bits = entries.map(([, value]) => value).filter((value) => value !== 0n);
  // The attribute is often forgotten, but nobody counts 1, 2, 4, 8.
  const isFlags =
    declaration.hasAttribute("Flags") ||
    (new Set(bits).size > 3 && bits.every((value) => (value & (value - 1n)) === 0n));
  return namedType(declaration.name, isFlags, entries, as);
}

/** With only the names that this type of integer can hold. */
export function storedAs(type: NamedType, as: IntegerType): NamedType {
  if (type.as === as) return type;
  const [min, max] = rangeOf(as);
  const entries = entriesOf(type).filter(
    ([, value]) => bitWidthOf(as) === bitWidthOf(type.as) || (value >= min && value <= max),
  );
  return namedType(
    type.name,
    "flags" in type,
    entries.map(([name, value]) => [name, wrap(value, as)]),
    as,
  );
}

/** For a number that code turns into a member of `type`, as the game stores a resource by the position of its bit. */
export function codesFor(type: NamedType, as: IntegerType, input: Variable, result: Symbolic): EnumType | undefined {
  const names = new Map(
    entriesOf(type)
      .reverse()
      .map(([name, value]) => [value, name]),
  );
  const codes = new Map<string, bigint>();
  for (let code = as[0] === "i" ? -1n : 0n; code < 64n; code++) {
    const [value, other] = leavesOf(settle(result, ({ key }) => (key === input.key ? code : undefined)));
    const number = value.kind === "constant" ? value.value : functionOf(value)?.(code);
    if (other || typeof number !== "bigint") return undefined;
    const name = names.get(wrap(number, type.as));
    if (name && !codes.has(name)) codes.set(name, code);
  }
  return namedType(type.name + CODE_TABLE, false, [...codes], as) as EnumType;
}

/** Whether `codesFor` made it, so that its numbers are not those of the member. */
export function isCodeTable(type: FieldType): boolean {
  return typeof type === "object" && "enum" in type && type.name?.endsWith(CODE_TABLE) === true;
}

function namedType(
  name: string | undefined,
  isFlags: boolean,
  entries: [string, bigint][],
  as: IntegerType,
): NamedType {
  const numbers = Object.fromEntries(entries.map(([key, value]) => [key, jsonInteger(value)]));
  return isFlags ? { name, flags: numbers, as } : { name, enum: numbers, as };
}
