// A value as JSON that reads back to the same bits. A layout's constants have the same form.

import { fromHex } from "../base/bytes.js";
import { atField, type FieldName, PathpackError } from "../base/errors.js";
import { formatFloatBits } from "../base/float.js";
import { printable, toHex } from "../base/wording.js";
import { type EntityRef, NO_ENTITY } from "../serialization/entity.js";
import { badField, missing, parseBigInt, parseBoolean, parseEntity } from "../text/read/cells.js";
import { FloatReader } from "../text/read/floats.js";
import { doesNotFit, rangeOf, wrapInteger } from "./scalars.js";
import {
  type BytesNode,
  buildRecord,
  fieldsOf,
  type Node,
  ownVersionIn,
  type ScalarNode,
  type Scope,
  type StructNode,
  unknownField,
} from "./shape.js";
import {
  bitsOfDouble,
  bitsOfFloat,
  doubleOfBits,
  entityNumberOf,
  type Float,
  floatOfBits,
  isRecord,
  type RecordValue,
  type Value,
} from "./value.js";

export function nodeToJson(node: Node, value: Value, scope?: Scope): string {
  const record = value as RecordValue;
  switch (node.kind) {
    case "bits":
    case "struct": {
      const inner = { record, outer: scope };
      return `{${fieldsOf(node, record, scope).map(([name, type, field]) => `"${name}":${nodeToJson(type, field, inner)}`)}}`;
    }
    case "list":
      return `[${(value as Value[]).map((item) => nodeToJson(node.item, item, scope))}]`;
    case "block":
      return nodeToJson(node.inner, value, scope);
    case "bytes":
      return `"${toHex(value as Uint8Array)}"`;
    case "scalar":
      return scalarToJson(node, value);
  }
}

function scalarToJson(node: ScalarNode, value: Value): string {
  const { type, names } = node;
  if (names?.isFlags) return JSON.stringify(names.flagsOf(value as number));
  if (type === "string" || type === "char") return printable(JSON.stringify(value));
  const text = leafToText(node, value);
  if (type === "entity") return text || "null";
  const isBare = typeof value === "boolean" || (Number.isFinite(value) && !names?.nameOf(value as number));
  return isBare ? text : `"${text}"`;
}

/** As in a cell: flags are joined by `|`, and no entity is nothing. */
export function leafToText(node: ScalarNode | BytesNode, value: Value): string {
  if (node.kind === "bytes") return toHex(value as Uint8Array);
  const { type, names } = node;
  if (names)
    return names.isFlags ? names.flagsOf(value as number).join("|") : (names.nameOf(value as number) ?? `${value}`);
  if (type === "f32" && typeof value === "number") return formatFloatBits(bitsOfFloat(value));
  if (type !== "entity") return Object.is(value, -0) && type === "f64" ? "-0" : `${value}`;
  const entity = entityNumberOf(value as EntityRef);
  return entity === NO_ENTITY ? "" : `${entity}`;
}

/** For people to read, on one line that is safe for a terminal. */
export function describeLeaf(node: ScalarNode | BytesNode, value: Value): string {
  if (isRecord(value)) return `Entity(${value.index}:${value.version})`;
  const isText = node.kind === "scalar" && (node.type === "string" || node.type === "char");
  return isText ? printable(JSON.stringify(value)) : leafToText(node, value) || "none";
}

// The callers put the field's path in front.
const HERE: FieldName[] = [];

export function nodeFromJson(node: Node, input: unknown, outer?: Scope, floats = new FloatReader()): Value {
  switch (node.kind) {
    case "scalar":
      return scalarFromJson(node, input, floats);
    case "block":
      return nodeFromJson(node.inner, input, outer, floats);
    case "bytes":
      if (typeof input !== "string") throw doesNotFit(input, "hex text");
      return fromHex(input);
    case "list":
      if (!Array.isArray(input)) throw doesNotFit(input, "a list");
      return input.map((item, index) => atField([index], () => nodeFromJson(node.item, item, outer, floats)));
    case "bits": {
      const given = byFieldName(input, new Set(node.parts.map(({ name }) => name)));
      return Object.fromEntries(
        node.parts.map((part) => [
          part.name,
          atField([part.name], () => scalarFromJson(part.node, given.get(part.name), floats)),
        ]),
      );
    }
    case "struct":
      return structFromJson(node, input, outer, floats);
  }
}

function structFromJson(node: StructNode, input: unknown, outer: Scope | undefined, floats: FloatReader): RecordValue {
  const given = byFieldName(input, node.declared);
  const record = buildRecord(node, outer, (member, scope) => {
    const field = given.get(member.name);
    given.delete(member.name);
    const version = field === undefined ? ownVersionIn(node, member) : undefined;
    return version ?? atField([member.name], () => nodeFromJson(member.node, field, scope, floats));
  });
  // A value that has no place in this record is kept, so that writing can refuse to lose it.
  for (const [name, field] of given) {
    const type = node.declared.get(name) as Node;
    if (field !== undefined) record[name] = atField([name], () => nodeFromJson(type, field, { record, outer }, floats));
  }
  return record;
}

/** Keys are taken in any case. An unknown one is refused, since a misspelt one would be an edit that does nothing. */
function byFieldName(input: unknown, names: Pick<ReadonlySet<string>, "has" | "keys">): Map<string, unknown> {
  if (!isRecord(input)) throw doesNotFit(input, "an object");
  const given = new Map<string, unknown>();
  for (const [key, value] of Object.entries(input)) {
    const name = names.has(key)
      ? key
      : [...names.keys()].find((candidate) => candidate.toLowerCase() === key.toLowerCase());
    if (name === undefined) throw unknownField(key, names.keys());
    if (given.has(name)) throw new PathpackError("ambiguous", `${name} is given twice`);
    given.set(name, value);
  }
  return given;
}

/** Also from a sheet's cell. `floats` holds all numbers of one text to one decimal mark. */
export function scalarFromJson({ type, names }: ScalarNode, input: unknown, floats = new FloatReader()): Value {
  if (input === undefined) throw missing(HERE);
  if (names?.isFlags && input === null) return names.parse("");
  // A sheet may spell a number in many ways, and `2,0` is not two flags.
  const isNumber = typeof input === "number" || (typeof input === "string" && /^-?\d[\d.,e+]*$/i.test(input));
  if (names && !isNumber) return names.parse(input as string);
  switch (type) {
    case "bool":
      return parseBoolean(input, HERE);
    case "char":
    case "string":
      if (typeof input === "string") return input;
      throw badField(HERE, input, "text");
    case "entity":
      return parseEntity(input, HERE);
    case "f32":
      return floatOfBits(floats.bits(input, HERE));
    case "f64": {
      const number = floats.number(input, HERE);
      const nanBits = Number.isNaN(number) ? bitsOfDouble(input as Float) : undefined;
      return doubleOfBits(nanBits ?? (bitsOfDouble(number) as bigint));
    }
    default: {
      const whole = names
        ? names.parse(`${parseBigInt(input, HERE, -(2n ** 63n), 2n ** 64n - 1n)}`)
        : parseBigInt(input, HERE, ...rangeOf(type));
      return wrapInteger(type, BigInt(whole));
    }
  }
}
