// From a layout and a context to a shape. All fields are resolved, stored or not, so that a layout whose references
// make no sense is refused in every context.

import { PathpackError } from "../../base/errors.js";
import type { Context } from "../../serialization/context.js";
import type { AbsentValue, BitsType, Field, FieldType, Length, ScalarType, StructType } from "../definition.js";
import { nodeFromJson } from "../text/from-json.js";
import { atField } from "../values/at-field.js";
import { type Earlier, findField, findScalar, requireInteger, testOf } from "./conditions.js";
import { Names } from "./names.js";
import { SCALARS } from "./scalars.js";
import { comparisonsIn, defaultOf } from "./scope.js";
import type { BitsNode, Count, Member, Node, ScalarNode, StructNode, Substitute } from "./shape.js";
import { isVector, VECTORS } from "./vectors.js";

const namesByType = new WeakMap<object, Names>();

export function resolveStruct(type: StructType, context: Context, outer: Earlier): StructNode {
  const all: Member[] = [];
  const earlier = [...outer, all];
  for (const field of type.fields) all.push(atField([field.name], () => resolveField(field, context, earlier)));

  const certain = new Map<string, Member>();
  for (const member of all.filter(({ test }) => test === true)) {
    if (certain.has(member.name))
      throw new PathpackError("ambiguous", `two fields named ${member.name} are both stored`);
    certain.set(member.name, member);
  }
  const members = all.filter(
    (member) => member.test !== false || (member.substitutes.length > 0 && !certain.has(member.name)),
  );
  return {
    kind: "struct",
    members,
    declared: new Map(all.map(({ name, node }) => [name, node])),
    hasAlternatives: new Set(members.map(({ name }) => name)).size < members.length,
    ownVersion: type.ownVersion,
    minSize: [...certain.values()].reduce((size, { node }) => size + node.minSize, 0),
    isFixed: members.every(({ test, node }) => test === false || (test === true && node.isFixed)),
  };
}

function resolveField(field: Field, context: Context, earlier: Earlier): Member {
  const node = resolve(field.type, context, earlier);
  const test = testOf(field.when, context, earlier);
  const substitutes = rulesOf(field)
    .map(({ when, readsAs }) => ({ test: testOf(when, context, earlier), readsAs: substitute(readsAs, node, earlier) }))
    .filter((rule) => rule.test !== false);
  const member = { name: field.name, node, test, substitutes, adjusted: false, field };
  // These two may look at the field itself.
  const withField = earlier.with(-1, [...earlier[earlier.length - 1], member]);
  return {
    ...member,
    adjusted: field.adjustedWhen ? testOf(field.adjustedWhen, context, withField) : false,
    expect: field.expect && { ...field.expect, test: testOf(field.expect.that, context, withField) },
  };
}

/** A field's `absent`, in its long form. */
export function rulesOf({ absent }: Field): Extract<Field["absent"], readonly unknown[]> {
  if (absent === undefined) return [];
  return Array.isArray(absent) ? absent : [{ readsAs: absent as AbsentValue }];
}

function substitute(readsAs: AbsentValue, node: Node, earlier: Earlier): Substitute["readsAs"] {
  if (readsAs === "computed") return readsAs;
  if (looksOutside(node, 0, readsAs === "default")) {
    throw new PathpackError("syntax", "its type depends on fields outside it, so it can only be computed when absent");
  }
  if (readsAs === "default") return { constant: defaultOf(node) };
  if ("value" in readsAs) return { constant: nodeFromJson(node, readsAs.value) };
  const { reference, nodes } = findField(readsAs.field, earlier);
  const own = signatureOf(node);
  if (own === undefined || nodes.some((other) => signatureOf(other) !== own)) {
    throw new PathpackError("syntax", `it cannot read as ${readsAs.field}`, {
      expected: "a field of the same type, with no list and no condition inside it",
    });
  }
  return { copy: reference };
}

function looksOutside(node: Node, depth: number, hasEmptyLists: boolean): boolean {
  if (node.kind === "block") return looksOutside(node.inner, depth, hasEmptyLists);
  if (node.kind === "list")
    return !(hasEmptyLists && typeof node.count !== "number") && looksOutside(node.item, depth, hasEmptyLists);
  if (node.kind !== "struct") return false;
  return node.members.some(({ test, substitutes, node: inner }) => {
    const copies = substitutes.flatMap(({ readsAs }) =>
      typeof readsAs === "object" && "copy" in readsAs ? [readsAs.copy] : [],
    );
    const tests = [test, ...substitutes.map((rule) => rule.test)].flatMap(comparisonsIn);
    const references = [...copies, ...tests.map(({ reference }) => reference)];
    return references.some(({ up }) => up > depth) || looksOutside(inner, depth + 1, hasEmptyLists);
  });
}

/** Undefined for a type that cannot be copied: copies of lists could grow a record far beyond its bytes. */
function signatureOf(node: Node): string | undefined {
  if (node.kind === "scalar") return node.type;
  if (node.kind === "bits") return node.parts.map(({ name, width }) => `${name}:${width}`).join();
  if (node.kind !== "struct" || node.members.some(({ field }) => field.when)) return undefined;
  const parts = node.members.map((member) => signatureOf(member.node));
  return parts.includes(undefined) ? undefined : `{${node.members.map(({ name }, at) => `${name}:${parts[at]}`)}}`;
}

function resolve(type: FieldType, context: Context, earlier: Earlier): Node {
  if (typeof type === "string") {
    if (!isVector(type)) return scalarNode(type);
    const vector = VECTORS[type];
    return "bits" in vector ? bitsNode(vector, "bool") : resolveStruct(vector, context, []);
  }
  if ("fields" in type) return resolveStruct(type, context, earlier);
  if ("bits" in type) return bitsNode(type);
  if ("as" in type) {
    const names = namesByType.get(type) ?? new Names(type);
    namesByType.set(type, names);
    return { ...scalarNode(type.as), names };
  }
  if ("block" in type) {
    const inner = resolve(type.block, context, earlier);
    return { kind: "block", inner, minSize: 4 + inner.minSize, isFixed: inner.isFixed };
  }
  if ("bytes" in type) return { kind: "bytes", ...counted(type.bytes, scalarNode("u8"), earlier) };
  const item = resolve(type.list, context, earlier);
  return { kind: "list", item, ...counted(type.length, item, earlier) };
}

function scalarNode(type: ScalarType): ScalarNode {
  return { kind: "scalar", type, minSize: SCALARS[type].size, isFixed: SCALARS[type].machine !== undefined };
}

function bitsNode({ bits, as }: BitsType, partType?: "bool"): BitsNode {
  let end = 0;
  const parts = bits.map(({ name, width }) => {
    end += width;
    return {
      name,
      shift: end - width,
      width,
      node: scalarNode(partType ?? (width > 16 ? "u32" : width > 8 ? "u16" : "u8")),
    };
  });
  return { kind: "bits", type: as, parts, minSize: SCALARS[as].size, isFixed: true };
}

function counted(length: Length, item: Node, earlier: Earlier): { count: Count; minSize: number; isFixed: boolean } {
  if (typeof length === "number") return { count: length, minSize: length * item.minSize, isFixed: item.isFixed };
  if (typeof length === "string") return { count: length, minSize: SCALARS[length].size, isFixed: false };
  const { reference, nodes } = findScalar(length.field, earlier);
  requireInteger(length.field, nodes);
  return { count: reference, minSize: 0, isFixed: false };
}
