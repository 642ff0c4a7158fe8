// What lies on the stack of a method. There, bools, chars and enums are all plain integers, and signs belong to the
// instructions. The types of fields, parameters and locals bring back what the source said.

import type { Comparison } from "../../layout/definition.js";
import { bitWidthOf } from "../../layout/scalars.js";
import type { Location, Operand } from "../run/operand.js";
import { explicitly, NULL_TYPE, truth } from "../run/operators.js";
import { cannotFollow, type Run, type Site } from "../run/run.js";
import { load, reload } from "../run/variables.js";
import { cast } from "../symbolic/arithmetic.js";
import { compare, isTrue } from "../symbolic/compare.js";
import { leaf, leavesOf, map } from "../symbolic/decision.js";
import { ALWAYS, assuming, choose, type Guard } from "../symbolic/guards.js";
import { constant, constantOf, DEFAULT, holdsStream, type Possibility, type Symbolic } from "../symbolic/values.js";
import { type CSharpType, integerOf, isEnum, isReference } from "../types/types.js";
import { keywordType } from "./compiled-types.js";
import type { CompiledMethod, CompiledType } from "./declarations.js";

export interface StackValue extends Operand {
  /** For `ref` and `out`, and for `this` in a struct. All else describes what it points to. */
  readonly isAddress?: boolean;
  /** For an address within a `fixed` buffer: the buffer. */
  readonly buffer?: Operand;
  /** For a struct or a number in a box, which is never null. */
  readonly isBoxed?: boolean;
  /** For the result of a comparison. A loop takes its bound from it. */
  readonly comparison?: { readonly left: StackValue; readonly operator: Comparison; readonly right: StackValue };
  /** For the result of `MoveNext`: how many elements there are. */
  readonly elements?: Symbolic;
  /** For a variable plus a constant, which is how a loop's counter moves. */
  readonly counts?: { readonly location: Location; readonly by: bigint };
  /** For a number plus a constant. A compiler tests a range, or indexes a `switch`, by taking off its start. */
  readonly shifted?: { readonly from: Operand; readonly by: bigint };
  /** The number before a conversion, which may turn out to be a cast to an enum. */
  readonly unconverted?: Operand;
  /** For the address of a method, from which a delegate is made. */
  readonly method?: { readonly code: CompiledMethod; readonly typeArguments: readonly CompiledType[] };
  /** The field or the method that it came from, for messages. */
  readonly text?: string;
}

export const INT = keywordType("int");

export function isBool(type: CSharpType | undefined): boolean {
  return type?.name === "bool" && !type.isNullable;
}

/** A new object. It has a place, since the stack may hold it twice. */
export function created(value: Symbolic, type: CSharpType | undefined): StackValue {
  return load({ location: { cell: { value }, path: [] }, type });
}

/** With the value that it has now, if it is an address or an object. */
export function current(item: StackValue): StackValue {
  return item.location && (item.isAddress || isReference(item.type)) ? { ...item, ...reload(item) } : item;
}

export function isSameLocation(a: Location | undefined, b: Location | undefined): boolean {
  return a !== undefined && a.cell === b?.cell && a.path.join() === b.path.join();
}

/** When `brtrue` jumps. */
export function truthOf(item: StackValue): Guard {
  if (item.isBoxed || item.isAddress) return ALWAYS;
  if (isBool(item.type)) return isTrue(item.value);
  return compare(item.value, "!=", integerOf(item.type) ? leaf(constant(0n)) : DEFAULT);
}

/** A bool as 0 or 1, and a constant char as its code. */
export function asNumber(item: StackValue): StackValue {
  if (isBool(item.type)) {
    return { value: map(isTrue(item.value), (holds) => constant(holds ? 1n : 0n)), type: INT, text: item.text };
  }
  if (item.type?.name !== "char") return item;
  const codeOf = (value: Possibility): Possibility =>
    value.kind === "constant" && typeof value.value === "string" ? constant(BigInt(value.value.charCodeAt(0))) : value;
  return { value: map(item.value, codeOf), type: keywordType("ushort"), text: item.text };
}

/** As a variable of this type holds it. With `run`, an enum gives its names to the number that was read. */
export function coerced(item: StackValue, type: CSharpType, run?: Run): StackValue {
  if (item.isAddress) return item;
  const integer = integerOf(type);
  if (integer && (integerOf(item.type) || isBool(item.type) || item.type?.name === "char")) {
    const isCast =
      isEnum(type) && item.unconverted && bitWidthOf(integer) === bitWidthOf(integerOf(item.type) ?? "i32");
    const number = isCast ? item.unconverted : asNumber(item);
    const value = run ? explicitly(number, type, run).value : cast(number.value, integer, isEnum(type));
    return { value, type, text: item.text, counts: item.counts, shifted: item.shifted };
  }
  if (type.name === "bool" && integerOf(item.type)) return { ...truth(truthOf(item)), type, text: item.text };
  if (type.name === "char" && integerOf(item.type)) {
    const charOf = (value: Possibility): Possibility =>
      value.kind === "constant" ? constant(String.fromCharCode(Number(value.value))) : value;
    return { value: map(item.value, charOf), type };
  }
  // An object keeps the more exact type that it has.
  return isReference(item.type) || item.isBoxed ? item : { ...item, type };
}

/** What a path that comes with `first` `when` that holds, and another that comes with `second`, have together. */
export function joined(when: Guard, first: StackValue, second: StackValue, both: Guard, site: Site): StackValue {
  const isShared = first.isAddress || isReference(first.type);
  if (first === second || (isShared && isSameLocation(first.location, second.location))) return first;
  const [a, b] = [current(first), current(second)];
  if (a.isAddress || b.isAddress) {
    // All copies of the reader move together.
    if (holdsStream(a.value) && holdsStream(b.value)) return a;
    throw cannotFollow(site, "a ref that is chosen or returned is not followed");
  }
  const isPlain = ({ type }: StackValue): boolean => type === NULL_TYPE || type?.name === "int";
  const isBit = ({ value }: StackValue): boolean =>
    leavesOf(value).every((bit) => [0n, 1n].includes(constantOf(leaf(bit)) as bigint));
  const [typed, other] = isPlain(a) ? [b, a] : [a, b];
  const type = isBool(typed.type) && !isBool(other.type) && !isBit(other) ? INT : typed.type;
  const [then, otherwise] = [a, b].map(
    (item) => (type && !isEnum(type) && item.type !== type ? coerced(item, type) : item).value,
  );
  const value = assuming(choose(when, then, otherwise), both);
  return { ...(isReference(type) ? created(value, type) : { value, type }), text: a.text ?? b.text };
}
