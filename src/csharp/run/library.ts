// What is known of the methods of .NET and Unity that mods often put between a member and its bytes.

import { compare } from "../symbolic/compare.js";
import { choose } from "../symbolic/guards.js";
import { constantOf } from "../symbolic/values.js";
import { KEYWORDS } from "../types/engine-types.js";
import { type CSharpType, integerOf, lastName, primitiveOf } from "../types/types.js";
import type { Operand } from "./operand.js";

const OF_FLOATS = /^Mathf\.(Round|Floor|Ceil|Sqrt|Pow|Clamp01|Lerp)$/;
const OF_DOUBLES = /^Math\.(Round|Floor|Ceiling|Truncate|Sqrt|Pow)$/;
const LIKE_ARGUMENTS = /^math\.(round|floor|ceil|trunc|sqrt|saturate)$/;
const PICKS_ARGUMENT = /^mathf?\.(min|max|clamp|abs)$/i;

function fullNameOf(method: string, target: Operand | undefined): string {
  return `${lastName(target?.dotted ?? "")}.${method}`;
}

/** For the methods whose result is easily written as another type than was meant. */
export function resultTypeOf(
  method: string,
  target: Operand | undefined,
  given: readonly Operand[],
): CSharpType | undefined {
  if (method === "ToString") return { name: "string" };
  const name = fullNameOf(method, target);
  if (OF_DOUBLES.test(name)) return { name: "double" };
  if (OF_FLOATS.test(name)) return { name: "float" };
  if (/^Mathf\.\w+ToInt$/.test(name)) return { name: "int" };
  const converted = KEYWORDS.get(name.replace(/^Convert\.To/, ""));
  if (converted) return { name: converted };
  // With other arguments, the choice of an overload would decide.
  const types = new Set(given.map(({ type }) => primitiveOf(type)));
  const isAll = (...allowed: string[]): boolean =>
    types.size === 1 && [...types].every((type) => allowed.includes(type ?? ""));
  if (LIKE_ARGUMENTS.test(name) && isAll("f32", "f64")) return given[0].type;
  return PICKS_ARGUMENT.test(name) && isAll("f32", "f64", "i32") ? given[0].type : undefined;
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
