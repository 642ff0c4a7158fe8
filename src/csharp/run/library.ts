// What is known of the methods of .NET and Unity that mods often put between a member and its bytes.

import { compare } from "../symbolic/compare.js";
import { choose } from "../symbolic/guards.js";
import { constantOf } from "../symbolic/values.js";
import { commonOverload } from "../types/conversions.js";
import { KEYWORDS } from "../types/engine-types.js";
import { arrayOf, type CSharpType, integerOf, lastName, primitiveOf } from "../types/types.js";
import type { Operand } from "./operand.js";

const vectorsOf = (...scalars: string[]): string[] =>
  scalars.flatMap((scalar) => ["", 2, 3, 4].map((size) => scalar + size));
const REALS = ["float", "double"];

/** The first that matches counts. With several types, the method has an overload for each, which gives what it takes. */
const RESULTS: readonly [method: RegExp, types: readonly string[]][] = [
  [/^Math\.(Min|Max|Clamp)$/, ["sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", ...REALS]],
  [/^Math\.Abs$/, ["sbyte", "short", "int", "long", ...REALS]],
  [/^MathF?\.Sign$|^Mathf\.(\w+ToInt|(Next|Closest)PowerOfTwo)$/, ["int"]],
  [/^Math\.(Round|Floor|Ceiling|Truncate|Sqrt|Pow|Exp|Log\d*|A?(Sin|Cos|Tan)|Atan2)$/, ["double"]],
  [/^Mathf\.(Min|Max|Clamp|Abs)$/, ["int", "float"]],
  [/^Mathf\.(Approximately|IsPowerOfTwo)$|^math\.(any|all)$/, ["bool"]],
  [/^Math[fF]\.(?!FloatToHalf)/, ["float"]],
  [/^math\.(min|max|clamp)$/, [...vectorsOf("int", "uint", ...REALS), "long", "ulong"]],
  [/^math\.abs$/, [...vectorsOf("int", ...REALS), "long"]],
  [
    /^math\.(round|floor|ceil|trunc|frac|sqrt|saturate|pow|exp|log\d*|a?(sin|cos|tan)|radians|degrees)$/,
    vectorsOf(...REALS),
  ],
  [/^(string\.(Join|Format|Concat)|Convert\.ToBase64String|JsonConvert\.SerializeObject|JSON\.Dump)$/i, ["string"]],
  [/\.ToString$/, ["string"]],
  [/\.(GetHashCode|CompareTo|IndexOf|Count)$/, ["int"]],
  [/\.(Equals|Contains|ContainsKey|Any|StartsWith|EndsWith|IsNullOrEmpty|IsNullOrWhiteSpace)$/, ["bool"]],
];

function fullNameOf(method: string, target: Operand | undefined): string {
  return `${lastName(target?.dotted ?? "")}.${method}`;
}

/** Undefined where it cannot be told. */
export function resultTypeOf(
  method: string,
  target: Operand | undefined,
  given: readonly Operand[],
): CSharpType | undefined {
  const name = fullNameOf(method, target);
  if (name === "math.select") return resultTypeOf("min", target, given.slice(0, 2));
  if (name === "math.lerp") return resultTypeOf("sqrt", target, given.slice(0, 2));
  const [, types] = RESULTS.find(([pattern]) => pattern.test(name)) ?? [];
  if (types) return types.length === 1 ? { name: types[0] } : commonOverload(types, given);
  const [, named = ""] =
    /^(?:(?:Bit)?Convert(?:er)?\.To|math\.as)(\w+)$/.exec(name) ?? /^(\w+)\.Parse$/.exec(name) ?? [];
  const result = { name: KEYWORDS.get(named) ?? named };
  const isOfVector = name.startsWith("math.") && !/^[uif]\d+$/.test(primitiveOf(given[0]?.type) ?? "");
  if (primitiveOf(result)) return isOfVector ? undefined : result;
  return target?.type && resultOn(target.type, method);
}

/** For a method of a text, a date or a collection. */
function resultOn(owner: CSharpType, method: string): CSharpType | undefined {
  const { name, typeArguments = [], declaration } = owner;
  if (name === "string" && /^(Trim\w*|To(Upper|Lower)\w*|Substring|Replace|Pad(Left|Right))$/.test(method))
    return { name };
  if (name === "DateTime" && /^To(Binary|FileTime\w*)$/.test(method)) return { name: "long" };
  if (owner.isNullable && method === "GetValueOrDefault") return { ...owner, isNullable: false };
  if (declaration || typeArguments.length === 0) return undefined;
  const nativeArrayOf = (element: CSharpType): CSharpType => ({ name: "NativeArray", typeArguments: [element] });
  if (typeArguments.length === 2)
    return /^Get(Key|Value)Array$/.test(method) ? nativeArrayOf(typeArguments[method[3] === "K" ? 0 : 1]) : undefined;
  const [element] = typeArguments;
  if (/^(Dequeue|Peek|Pop|First|Last|ElementAt)$/.test(method)) return element;
  if (method === "ToList") return { name: "List", typeArguments };
  if (!/^(ToArray|AsArray|ToNativeArray)$/.test(method)) return undefined;
  return name.startsWith("Native") && name !== "NativeArray" ? nativeArrayOf(element) : arrayOf(element);
}

/** The calls that stand between a stored number and its enum, which would otherwise lose its names. */
export function numberCall(
  method: string,
  target: Operand | undefined,
  given: readonly Operand[],
): Operand | undefined {
  const name = fullNameOf(method, target);
  if (name === "Enum.ToObject" && given.length === 2) return { value: given[1].value };
  if (!/^mathf?\.clamp$/i.test(name) || given.length !== 3 || !integerOf(given[0].type)) return undefined;
  const [number, low, high] = given.map(({ value }) => value);
  if ([low, high].some((bound) => typeof constantOf(bound) !== "bigint")) return undefined;
  const value = choose(compare(number, "<", low), low, choose(compare(number, ">", high), high, number));
  return { value, type: resultTypeOf(method, target, given) };
}
