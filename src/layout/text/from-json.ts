// A value from the JSON form of a row, which is also the form of a layout's constants.

import { fromHex } from "../../base/bytes.js";
import { type FieldName, PathpackError } from "../../base/errors.js";
import { listSome, quote } from "../../base/wording.js";
import { badField, missing, parseBigInt, parseBoolean, parseEntity } from "../../text/read/cells.js";
import { FloatReader } from "../../text/read/floats.js";
import { doesNotFit, rangeOf, wrapInteger } from "../shape/scalars.js";
import { buildRecord, ownVersionIn, type Scope } from "../shape/scope.js";
import type { Node, ScalarNode, StructNode } from "../shape/shape.js";
import { atField } from "../values/at-field.js";
import { bitsOfDouble, doubleOfBits, floatOfBits } from "../values/floats.js";
import { type Float, isRecord, type RecordValue, type Value } from "../values/value.js";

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
      const given = byFieldName(
        input,
        node.parts.map(({ name }) => name),
      );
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
  const given = byFieldName(input, [...node.declared.keys()]);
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
