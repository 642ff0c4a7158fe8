// From a layout and a context to a shape: start at `shapeOf`. All fields are resolved, stored or not, so that a layout
// whose references make no sense is refused in every context.

import { atField, PathpackError } from "../base/errors.js";
import { quote } from "../base/wording.js";
import { Context } from "../serialization/context.js";
import { Version } from "../serialization/version.js";
import { checkStructure } from "./check-structure.js";
import type {
  AbsentValue,
  BitsType,
  Comparand,
  Comparison,
  ComponentLayout,
  Condition,
  Field,
  FieldType,
  Length,
  ScalarType,
  StructType,
} from "./definition.js";
import { nodeFromJson, scalarFromJson } from "./json.js";
import { isInteger, isVector, Names, parseWhole, SCALARS, VECTORS } from "./scalars.js";
import {
  type BitsNode,
  type Count,
  childrenOf,
  comparisonsIn,
  defaultOf,
  type FieldReference,
  type ListNode,
  type Member,
  type Node,
  numberOf,
  type RowNode,
  type ScalarNode,
  type StructNode,
  type Substitute,
  type Test,
} from "./shape.js";

/** Contexts that decide a layout's gates alike share a shape, and so also its compiled code. */
const known = new WeakMap<ComponentLayout, { gates: Gate[]; shapes: Map<string, StructNode> }>();

/** One record of the layout, with the context's gates decided. A layout must not change once it has been used. */
export function shapeOf(layout: ComponentLayout, context: Context): StructNode {
  try {
    let entry = known.get(layout);
    if (!entry) {
      checkStructure(layout);
      entry = { gates: gatesOf(layout), shapes: new Map() };
      known.set(layout, entry);
    }
    let key = "";
    for (const gate of entry.gates) key += isOpen(gate, context) ? "1" : "0";
    const shape = entry.shapes.get(key) ?? resolveStruct(layout, context, []);
    entry.shapes.set(key, shape);
    return shape;
  } catch (error) {
    const name = typeof layout?.name === "string" ? ` of ${layout.name}` : "";
    throw error instanceof PathpackError ? error.with({ within: `the layout${name}` }) : error;
  }
}

/** Refuses a layout that makes no sense, and says where. Every function that takes a layout does this by itself. */
export function checkLayout(layout: ComponentLayout): void {
  const context = new Context();
  shapeOf(layout, context);
  strideOf(layout, context);
}

/** Undefined for a type that is not filtered. */
export function strideOf({ stride }: ComponentLayout, context: Context): number | undefined {
  return typeof stride === "object" ? stride.find(({ when }) => testOf(when, context, []))?.bytes : stride;
}

const KIND_BITS = { system: 0, empty: 1, component: 2, buffer: 4, shared: 8 };

/** The byte that a save's component table has for this type. A system is not in that table, and gets 0. */
export function kindByteOf({ kind = "component", enableable, stride }: ComponentLayout): number {
  return KIND_BITS[kind] | (enableable ? 16 : 0) | (stride === undefined ? 0 : 32);
}

const buffers = new WeakMap<StructNode, ListNode>();

/** `isBuffer` is for a save, whose recorded kind counts for more than the layout's. */
export function rowShapeOf(layout: ComponentLayout, context: Context, isBuffer = layout?.kind === "buffer"): RowNode {
  const item = shapeOf(layout, context);
  if (!isBuffer) return item;
  const buffer = buffers.get(item) ?? { kind: "list", count: "i32", item, minSize: 4, isFixed: false };
  buffers.set(item, buffer);
  return buffer;
}

export type Gate = Exclude<Condition, { field: string } | { not: unknown } | { all: unknown } | { any: unknown }>;

const versions = new WeakMap<Gate, Version>();

export function versionOfGate(gate: Gate): Version | undefined {
  if ("tag" in gate || "purpose" in gate) return undefined;
  const version = versions.get(gate) ?? Version.parse(Object.values(gate)[0]);
  versions.set(gate, version);
  return version;
}

export function isOpen(gate: Gate, context: Context): boolean {
  if ("tag" in gate) return context.hasTag(gate.tag);
  if ("purpose" in gate) return context.purpose === gate.purpose;
  const version = versionOfGate(gate) as Version;
  if ("after" in gate) return !version.isAtLeast(context.version);
  return context.version.isAtLeast(version) === "from" in gate;
}

/** Every gate that a layout tests, each once. */
export function gatesOf(layout: ComponentLayout): Gate[] {
  const gates = new Map<string, Gate>();
  const visitCondition = (condition: Condition | undefined): void => {
    if (!condition || "field" in condition) return;
    if ("not" in condition) visitCondition(condition.not);
    else if ("all" in condition) condition.all.forEach(visitCondition);
    else if ("any" in condition) condition.any.forEach(visitCondition);
    else gates.set(JSON.stringify(condition), condition);
  };
  const visit = (type: FieldType): void => {
    if (typeof type === "string") return;
    for (const [, from] of droppedNamesOf(type)) visitCondition({ from });
    if ("list" in type) visit(type.list);
    if ("block" in type) visit(type.block);
    for (const field of "fields" in type ? type.fields : []) {
      const absent = Array.isArray(field.absent) ? field.absent.map(({ when }) => when) : [];
      [field.when, field.adjustedWhen, field.expect?.that, ...absent].forEach(visitCondition);
      visit(field.type);
    }
  };
  visit(layout);
  if (typeof layout.stride === "object") for (const { when } of layout.stride) visitCondition(when);
  return [...gates.values()];
}

const namesByType = new WeakMap<object, Names>();

function resolveStruct(type: StructType, context: Context, outer: Earlier): StructNode {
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
  if (!field.adjustedWhen && !field.expect) return member;
  // `adjustedWhen` and `expect` may test the field itself, and not only earlier ones.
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
    const hidden = droppedNamesOf(type).flatMap(([name, from]) => (isOpen({ from }, context) ? name : []));
    if (hidden.length > 0) return { ...scalarNode(type.as), names: new Names(type, hidden) };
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

function droppedNamesOf(type: Exclude<FieldType, string>): [name: string, version: string][] {
  return "flags" in type ? Object.entries(type.droppedIn ?? {}) : [];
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

/** The fields so far of each open struct, innermost last. */
export type Earlier = readonly (readonly Member[])[];

export function testOf(condition: Condition | undefined, context: Context, earlier: Earlier): Test {
  if (condition === undefined) return true;
  const testsOf = (parts: readonly Condition[]): Test[] => parts.map((part) => testOf(part, context, earlier));
  if ("all" in condition) return join("all", testsOf(condition.all));
  if ("any" in condition) return join("any", testsOf(condition.any));
  if ("not" in condition) {
    const test = testOf(condition.not, context, earlier);
    return typeof test === "boolean" ? !test : { not: test };
  }
  if (!("field" in condition)) return isOpen(condition, context);

  const { reference, nodes } = findScalar(condition.field, earlier);
  if ("anyBit" in condition) {
    requireInteger(condition.field, nodes);
    return { reference, anyBit: operandOf(condition.anyBit, nodes) as number | bigint };
  }
  const compare = (is: Comparison, value: Comparand): Test => ({ reference, is, value: operandOf(value, nodes) });
  if ("is" in condition) return compare(condition.is, condition.value);
  return join(
    "any",
    condition.oneOf.map((value) => compare("==", value)),
  );
}

function join(kind: "all" | "any", parts: Test[]): Test {
  const decisive = kind === "any";
  if (parts.includes(decisive)) return decisive;
  const open = parts.filter((part) => typeof part !== "boolean");
  if (open.length <= 1) return open[0] ?? !decisive;
  return kind === "all" ? { all: open } : { any: open };
}

/** `nodes` has every type that the field has in any context. */
function findField(name: string, earlier: Earlier): { reference: FieldReference; nodes: Node[] } {
  const path = name.split(".");
  const level = earlier.findLastIndex((members) => members.some((member) => member.name === path[0]));
  let nodes = (earlier[level] ?? []).filter((member) => member.name === path[0]).map(({ node }) => node);
  for (const step of path.slice(1)) nodes = nodes.flatMap((node) => childrenOf(node, step));
  if (nodes.length === 0) throw new PathpackError("not-found", `no earlier field is named ${quote(name)}`);
  return { reference: { up: earlier.length - 1 - level, path }, nodes };
}

function findScalar(name: string, earlier: Earlier): { reference: FieldReference; nodes: ScalarNode[] } {
  const { reference, nodes } = findField(name, earlier);
  if (!nodes.every((node) => node.kind === "scalar"))
    throw new PathpackError("syntax", `${name} is not a single value`);
  const isText = ({ type }: ScalarNode): boolean => type === "string" || type === "char";
  if (nodes.some(isText) && !nodes.every(isText)) throw new PathpackError("syntax", `${name} is only sometimes text`);
  return { reference, nodes };
}

function requireInteger(name: string, nodes: readonly ScalarNode[]): void {
  if (!nodes.every(({ type }) => isInteger(type))) throw new PathpackError("syntax", `${name} is not an integer`);
}

function operandOf(operand: Comparand, nodes: readonly ScalarNode[]): number | bigint | string {
  const node = nodes.findLast(({ names }) => names) ?? nodes[nodes.length - 1];
  // C# widens both sides, so a byte may be compared with 256 or −1.
  if (isInteger(node.type) && Number.isSafeInteger(operand)) return operand as number;
  if (isInteger(node.type) && typeof operand === "string" && !node.names)
    return parseWhole(operand) ?? numberOf(scalarFromJson(node, operand));
  const value = scalarFromJson(node, operand);
  return node.type === "string" || node.type === "char" ? String(value) : numberOf(value);
}
