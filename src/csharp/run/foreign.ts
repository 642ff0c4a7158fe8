// A call to code that is not followed. It may change what it is handed, but must not get the reader or writer.

import { attempt, PathpackError } from "../../base/errors.js";
import { compare } from "../symbolic/compare.js";
import { leaf, leavesOf } from "../symbolic/decision.js";
import { assuming, choose } from "../symbolic/guards.js";
import {
  computedFrom,
  constant,
  constantOf,
  DEFAULT,
  holdsStream,
  objectOf,
  originsOf,
  partOf,
  type Symbolic,
} from "../symbolic/values.js";
import { commonOverload } from "../types/conversions.js";
import { enginePartsOf, KEYWORDS } from "../types/engine-types.js";
import { arrayOf, type CSharpType, integerOf, isReference, lastName, primitiveOf } from "../types/types.js";
import type { Argument, Operand } from "./operand.js";
import { type CallSite, cannotFollow, type Run, type Site } from "./run.js";
import { collectionOf } from "./stream.js";
import { noteAdded, noteHandedOn } from "./uses.js";
import { assign, forget } from "./variables.js";

const ADDERS = ["Add", "AddNoResize", "TryAdd", "Enqueue", "Push"];
/** Methods of .NET that leave what they are called on as it is. */
const ONLY_LOOKS = /^(To[A-Z]\w*|Equals|CompareTo|GetHashCode|GetType|Contains\w*|IndexOf|TryGetValue|Has)$/;

export function foreignCall(site: CallSite): Operand {
  const { run, method, target, arguments: given } = site;
  const inputs = [...given, ...(target ? [target] : [])];
  if (inputs.some(({ value }) => holdsStream(value))) {
    const stream = run.verb === "Read" ? "reader" : "writer";
    throw cannotFollow(site, `the ${stream} goes to ${method}, whose code is not in ${run.types.origin}`);
  }
  const result = computedFrom(...inputs.map(({ value }) => assuming(value, run.live)));
  for (const argument of given) {
    if (argument.passing) assign(argument, { value: result }, site);
    else noteHandedOn(argument.value, run.transfers);
  }
  const [first, second] = given;
  if (target?.location && first && ADDERS.includes(method)) {
    addElement(target, first, second, site);
  } else if (target?.location && first && /^Resize(Uninitialized)?$/.test(method)) {
    assign(run.part(target, "Length"), first, site);
  } else if (run.verb === "Read" && !ONLY_LOOKS.test(method)) {
    const changed = given.filter(({ type, passing }) => isReference(type) && !passing);
    if (target && !primitiveOf(target.type)) changed.push(target);
    for (const operand of changed) forget(operand, run);
  }
  return { value: result, type: resultTypeOf(method, target, given) };
}

/** With a `value`, the collection is a dictionary and `item` is the key. */
export function addElement(collection: Operand, item: Operand, value: Operand | undefined, site: Site): void {
  const { run } = site;
  noteAdded(item.value, run.live, run.transfers);
  const element = run.part(collection, "[]");
  assign(
    element,
    value
      ? {
          value: objectOf([
            ["Key", item.value],
            ["Value", value.value],
          ]),
        }
      : item,
    site,
  );
  assign(run.part(collection, "Length"), { value: computedFrom() }, site);
}

/** `whole[indexes]`, where the indexer's code is not followed. */
export function elementOf(whole: Operand, indexes: readonly Operand[], site: Site): Operand {
  const { run } = site;
  const index = indexes.length === 1 ? constantOf(indexes[0].value) : undefined;
  if (whole.type?.typeArguments?.length === 2 && indexes.length === 1) {
    const { value, type } = run.part(run.part(whole, "[]"), "Value");
    const setter = (assigned: Operand): void => addElement(whole, indexes[0], assigned, site);
    return { value: computedFrom(value), type: type ?? whole.type.typeArguments[1], setter };
  }
  // The indexer of a type of the source is not followed.
  if (typeof index === "bigint" && !whole.type?.declaration) {
    return run.part(whole, enginePartsOf(whole.type?.name ?? "")[Number(index)]?.[0] ?? String(index));
  }
  for (const { read } of indexes.flatMap(({ value }) => leavesOf(value)).flatMap(originsOf)) {
    if (read !== undefined) run.transfers[read].decides = true;
  }
  const element = run.part(whole, "[]");
  // Which element was assigned last is not known. In `Serialize`, it is still one of the member's.
  const isMember = !element.value.on && element.value.value.kind === "data" && run.verb === "Write";
  return isMember ? element : { ...element, value: computedFrom(element.value) };
}

/** What a constructor makes whose code is not at hand. */
export function foreignValue(type: CSharpType | undefined, given: readonly Argument[]): Symbolic {
  const values = given.map(({ value }) => value);
  const name = type?.name ?? "";
  // An object without parts, since only a value type is its default when it is new.
  const empty = primitiveOf(type) || type?.catalogued || enginePartsOf(name).length > 0 ? DEFAULT : objectOf([]);
  if (given.length === 0) return empty;
  // `new Colossal.Version(1, packed, extra)`, as a listing defines the game's gates.
  const packed = name === "Version" ? given.find((argument) => argument.type?.name === "long") : undefined;
  if (packed) return packed.value;
  if (name === "NativeArray" && primitiveOf(given[0].type)) return collectionOf(values[0]);
  if (name === "NativeArray")
    return objectOf([["Length", partOf(values[0], "Length", "i32")]], computedFrom(values[0]));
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

/** Follows a call that cannot read or write, so that the layout does not hang on it. Undefined if that fails. */
export function tryToFollow(follow: () => Operand, self: Operand | undefined, run: Run): Operand | undefined {
  const { live, depth, throws, open } = run;
  const result = attempt(follow);
  if (!(result instanceof PathpackError)) return result;
  Object.assign(run, { live, depth, throws, open });
  if (self) forget(self, run);
  return undefined;
}

// What is known of the methods of .NET and Unity that mods often put between a member and its bytes.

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
function resultTypeOf(method: string, target: Operand | undefined, given: readonly Operand[]): CSharpType | undefined {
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
