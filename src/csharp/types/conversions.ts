// C#'s implicit conversions, and how the compiler chooses among overloads by them.

import { isInteger, rangeOf } from "../../layout/scalars.js";
import { WIRE_TYPES } from "./engine-types.js";
import { type CSharpType, isEnum, isReference, type Types } from "./types.js";

/** An expression, as far as conversions go. */
export interface Convertible {
  readonly type?: CSharpType;
  /** Its value, if the compiler knows that. Such an `int` converts to any integer type that holds it. */
  readonly literal?: unknown;
}

/** For each type, those one step wider. */
// biome-ignore format: a table
const WIDER: Readonly<Record<string, readonly string[]>> = {
  sbyte: ["short"], short: ["int"], int: ["long"], long: ["float"], float: ["double"],
  byte: ["short", "ushort"], char: ["ushort"], ushort: ["int", "uint"], uint: ["long", "ulong"], ulong: ["float"],
};

/** The operators that the engine's types define. They do not chain. */
// biome-ignore format: a table
const ENGINE_CONVERSIONS: Readonly<Record<string, readonly string[]>> = {
  Vector2: ["float2", "Vector3", "Vector4"], Vector3: ["float3", "Vector2", "Vector4"], Vector4: ["float4", "Color", "Vector2", "Vector3"],
  float2: ["Vector2"], float3: ["Vector3"], float4: ["Vector4"], Quaternion: ["quaternion"], quaternion: ["Quaternion"],
  Color: ["Color32", "Vector4"], Color32: ["Color"], Vector2Int: ["Vector2"], Vector3Int: ["Vector3"],
  half: ["float", "double"], Guid: ["Hash128"],
};

/** Types whose code is not at hand, and of which all conversions are known all the same. None is an `ISerializable`. */
const FAMILIAR =
  /^(\[\]|null|decimal|object|half[234]?|(float|double|u?int|bool)[234](x[234])?|Vector[234](Int)?|Quaternion|Bounds[123]?|Rect|Matrix4x4|Guid|DateTime|TimeSpan|FixedString\d+Bytes|FixedList\d+Bytes|Native[A-Z]\w+|DynamicBuffer|I?(ReadOnly)?(List|Dictionary|Collection|Enumerable)|HashSet|Queue|Stack|KeyValuePair)$/;

export function isFamiliar({ name, declaration, catalogued }: CSharpType): boolean {
  return Boolean(declaration || catalogued) || WIRE_TYPES.has(name) || FAMILIAR.test(name);
}

export function isSameType(a: CSharpType, b: CSharpType): boolean {
  if (a.declaration || b.declaration) return a.declaration === b.declaration;
  const [first = [], second = []] = [a.typeArguments, b.typeArguments];
  return a.name === b.name && first.every((argument, at) => second[at] && isSameType(argument, second[at]));
}

function widens(from: string, to: string): boolean {
  return Object.hasOwn(WIDER, from) && WIDER[from].some((next) => next === to || widens(next, to));
}

/** Without an operator. `undefined` if that cannot be told. */
function convertsPlainly({ type: from, literal }: Convertible, to: CSharpType, types?: Types): boolean | undefined {
  if (!from) return undefined;
  if (isSameType(from, to) || widens(from.name, to.name) || to.name === "object") return true;
  if (from.name === "null") return isReference(to) || to.name === "string" || to.isNullable === true;
  if (typeof literal === "bigint" && (from.name === "int" || (from.name === "long" && to.name === "ulong"))) {
    const wire = WIRE_TYPES.get(to.name);
    if (isInteger(wire)) return literal >= rangeOf(wire)[0] && literal <= rangeOf(wire)[1];
    if (isEnum(to)) return literal === 0n;
  }
  if (isEnum(from)) return to.name === "Enum";
  if (from.declaration) return types?.ancestors(from.declaration).some((base) => isSameType(base, to)) ?? false;
  const isCollection = /^I(ReadOnly)?(Enumerable|List|Collection|Dictionary)$/.test(to.name);
  if (isCollection && from.typeArguments?.length) return isSameType({ ...from, name: to.name }, to) || undefined;
  return isFamiliar(from) ? false : undefined;
}

/** Whether C# takes `from` where it expects `to`. `undefined` if that cannot be told. */
export function converts(from: Convertible, to: CSharpType, types?: Types): boolean | undefined {
  const plain = convertsPlainly(from, to, types);
  const { type } = from;
  if (plain !== false || !type) return plain;
  if (Object.hasOwn(ENGINE_CONVERSIONS, type.name) && ENGINE_CONVERSIONS[type.name].includes(to.name)) return true;
  if (type.name === "NativeList" && to.name === "NativeArray") return isSameType({ ...type, name: to.name }, to);
  const capacityOf = ({ name }: CSharpType): number => Number(/^FixedString(\d+)Bytes$/.exec(name)?.[1]);
  if (capacityOf(to) && (type.name === "string" || capacityOf(type) < capacityOf(to))) return true;
  // A number fills a vector, and a vector of integers becomes one of floats.
  const [[, scalar, size], [, wanted, wantedSize]] = [type, to].map(({ name }) => /^(.*?)([234]?)$/.exec(name) ?? []);
  if (/^(float|double|u?int|bool)$/.test(wanted) && wantedSize && (!size || size === wantedSize))
    return convertsPlainly({ ...from, type: { name: scalar } }, { name: wanted }) === true;
  const operators = [type, to].flatMap(({ declaration }) => (declaration && types?.conversionsOf(declaration)) ?? []);
  return operators.some(
    ([input, result]) => convertsPlainly(from, input, types) && convertsPlainly({ type: result }, to, types),
  );
}

/** Above 0 if `a` is the better parameter for this argument, below 0 if `b` is. */
function preference({ type }: Convertible, a: CSharpType, b: CSharpType, types?: Types): number {
  if (isSameType(a, b) || !type) return 0;
  const exact = Number(isSameType(type, a)) - Number(isSameType(type, b));
  const narrow = Number(converts({ type: a }, b, types) ?? 0) - Number(converts({ type: b }, a, types) ?? 0);
  const isSigned = ({ name }: CSharpType): number => Number(WIRE_TYPES.get(name)?.[0] === "i");
  const areIntegers = [a, b].every(({ name }) => isInteger(WIRE_TYPES.get(name)));
  return exact || narrow || (areIntegers ? isSigned(a) - isSigned(b) : 0);
}

/** Of overloads that all take the arguments, those that no other is better than. `tieBreak` orders equal lists. */
export function bestOverloads<T>(
  overloads: readonly T[],
  parametersOf: (overload: T) => readonly (CSharpType | undefined)[],
  given: readonly Convertible[],
  { types, tieBreak }: { types?: Types; tieBreak?(a: T, b: T): number } = {},
): T[] {
  const isBetter = (a: T, b: T): boolean => {
    const [first, second] = [parametersOf(a), parametersOf(b)];
    const votes = given.map((argument, at) =>
      first[at] && second[at] ? preference(argument, first[at], second[at], types) : 0,
    );
    if (votes.some((vote) => vote < 0)) return false;
    // An argument whose type is not known might have preferred the other.
    const isTie = given.every(({ type }, at) => type ?? first[at]?.name === second[at]?.name);
    return votes.some((vote) => vote > 0) || (isTie && (tieBreak?.(a, b) ?? 0) > 0);
  };
  return overloads.filter((overload) => !overloads.some((other) => isBetter(other, overload)));
}

/** For a method or an operator with one overload for each of `names`, whose parameters are all of that type. */
export function commonOverload(
  names: readonly string[],
  given: readonly Convertible[],
  types?: Types,
): CSharpType | undefined {
  const fitting = names.map((name) => ({ name })).filter((type) => given.every((each) => converts(each, type, types)));
  const best = bestOverloads(fitting, (type) => given.map(() => type), given, { types });
  return best.length === 1 ? best[0] : undefined;
}
