// A call to code that is not followed. It may change what it is handed, but must not get the reader or writer.

import { attempt, PathpackError } from "../../base/errors.js";
import { leaf, leavesOf } from "../symbolic/decision.js";
import { assuming } from "../symbolic/guards.js";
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
import { enginePartsOf } from "../types/engine-types.js";
import { type CSharpType, isReference, primitiveOf } from "../types/types.js";
import { resultTypeOf } from "./library.js";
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
