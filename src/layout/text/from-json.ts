// A value from the JSON form of a row, which is also the form of a layout's constants.

import { fromHex } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { listSome, quote } from "../../base/wording.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { IntegerType } from "../definition.js";
import { parseWhole } from "../shape/names.js";
import { doesNotFit, fitInteger, rangeOf } from "../shape/scalars.js";
import { buildRecord, ownVersionIn, type Scope } from "../shape/scope.js";
import type { Node, ScalarNode, StructNode } from "../shape/shape.js";
import { atField } from "../values/at-field.js";
import { bitsOfDouble, bitsOfFloat, doubleOfBits, floatOfBits } from "../values/floats.js";
import { type Float, isRecord, type RecordValue, type Value } from "../values/value.js";

export type ParseScalar = (node: ScalarNode, input: unknown) => Value;

export function nodeFromJson(node: Node, input: unknown, outer?: Scope, parse: ParseScalar = scalarFromJson): Value {
  switch (node.kind) {
    case "scalar":
      return parse(node, input);
    case "block":
      return nodeFromJson(node.inner, input, outer, parse);
    case "bytes":
      if (typeof input !== "string") throw doesNotFit(input, "hex text");
      return fromHex(input);
    case "list":
      if (!Array.isArray(input)) throw doesNotFit(input, "a list");
      return input.map((item, index) => atField([index], () => nodeFromJson(node.item, item, outer, parse)));
    case "bits": {
      const given = byFieldName(
        input,
        node.parts.map(({ name }) => name),
      );
      return Object.fromEntries(
        node.parts.map((part) => [part.name, atField([part.name], () => parse(part.node, given.get(part.name)))]),
      );
    }
    case "struct":
      return structFromJson(node, input, outer, parse);
  }
}

function structFromJson(node: StructNode, input: unknown, outer: Scope | undefined, parse: ParseScalar): RecordValue {
  const given = byFieldName(input, [...node.declared.keys()]);
  const record = buildRecord(node, outer, (member, scope) => {
    const field = given.get(member.name);
    given.delete(member.name);
    const version = field === undefined ? ownVersionIn(node, member) : undefined;
    return version ?? atField([member.name], () => nodeFromJson(member.node, field, scope, parse));
  });
  // A value that has no place in this record is kept, so that writing can refuse to lose it.
  for (const [name, field] of given) {
    const type = node.declared.get(name) as Node;
    if (field !== undefined) record[name] = atField([name], () => nodeFromJson(type, field, { record, outer }, parse));
  }
  return record;
}

/** Keys are taken in any case. An unknown one is refused, since a misspelt one would be an edit that does nothing. */
function byFieldName(input: unknown, names: readonly string[]): Map<string, unknown> {
  if (!isRecord(input)) throw doesNotFit(input, "an object");
  const given = new Map<string, unknown>();
  for (const [key, value] of Object.entries(input)) {
    const name = names.includes(key) ? key : names.find((candidate) => candidate.toLowerCase() === key.toLowerCase());
    if (name === undefined) {
      throw new PathpackError("syntax", "unknown field", {
        expected: `one of ${listSome(names, 40)}`,
        found: quote(key),
      });
    }
    if (given.has(name)) throw new PathpackError("ambiguous", `${name} is given twice`);
    given.set(name, value);
  }
  return given;
}

export function scalarFromJson({ type, names }: ScalarNode, input: unknown): Value {
  if (names && (typeof input === "string" || Array.isArray(input))) return names.parse(input);
  switch (type) {
    case "bool":
      if (input === true || input === false || input === 1 || input === 0) return Boolean(input);
      throw doesNotFit(input, "true or false");
    case "char":
    case "string":
      if (typeof input === "string") return input;
      throw doesNotFit(input, "text");
    case "entity":
      return input === null ? NO_ENTITY : integerFromJson("i32", input);
    case "f32":
      return floatOfBits(bitsOfFloat(floatFromJson(input)));
    case "f64": {
      const bits = bitsOfDouble(floatFromJson(input));
      if (bits === undefined) throw doesNotFit(input, "f64");
      return doubleOfBits(bits);
    }
    default:
      return integerFromJson(type, input);
  }
}

function integerFromJson(type: IntegerType, input: unknown): number | bigint {
  // A larger JSON number has already lost digits.
  const whole = typeof input === "string" || Number.isSafeInteger(input) ? parseWhole(String(input)) : undefined;
  const value = whole === undefined ? undefined : fitInteger(type, whole);
  if (value !== undefined) return value;
  throw doesNotFit(input, `${type} (${rangeOf(type).join(" to ")})${type.endsWith("64") ? ", as text" : ""}`);
}

function floatFromJson(input: unknown): Float {
  if (typeof input === "number") return input;
  if (typeof input !== "string" || input.trim() === "") throw doesNotFit(input, "a float");
  return input === "NaN" || !Number.isNaN(Number(input)) ? Number(input) : (input as Float);
}
