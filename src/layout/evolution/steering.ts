// The fields whose values decide what else a record holds, and the values of theirs that are worth trying.

import type { IntegerType } from "../definition.js";
import { fitInteger, isInteger, SCALARS, wrapInteger } from "../shape/scalars.js";
import { holds } from "../shape/scope.js";
import type { Node, Reference, StructNode, Test } from "../shape/shape.js";
import type { Value } from "../values/value.js";
import type { Slot } from "./slots.js";

type FieldTest = Extract<Test, { reference: Reference }>;

export interface Steering {
  readonly tests: FieldTest[];
  isCount: boolean;
}

/** The longest list that is made for a test record, or followed past the end of one. */
export const SMALL_COUNT = 256;

const known = new WeakMap<StructNode, Map<string, Steering>>();

/** By a slot's key. */
export function steeringOf(root: StructNode): ReadonlyMap<string, Steering> {
  const found = known.get(root) ?? new Map<string, Steering>();
  if (known.has(root)) return found;

  function entryOf({ up, path }: Reference, structs: readonly string[][]): Steering {
    const key = [...structs[structs.length - 1 - up], ...path].join(".");
    const entry = found.get(key) ?? { tests: [], isCount: false };
    found.set(key, entry);
    return entry;
  }
  function visitTest(test: Test, structs: readonly string[][]): void {
    if (typeof test === "boolean") return;
    if ("reference" in test) entryOf(test.reference, structs).tests.push(test);
    else for (const part of "not" in test ? [test.not] : "all" in test ? test.all : test.any) visitTest(part, structs);
  }
  function visit(node: Node, path: string[], structs: readonly string[][]): void {
    if ("count" in node && typeof node.count === "object") entryOf(node.count, structs).isCount = true;
    if (node.kind === "list") visit(node.item, path, structs);
    if (node.kind === "block") visit(node.inner, path, structs);
    for (const { name, node: inner, test, expect } of node.kind === "struct" ? node.members : []) {
      for (const each of [test, expect?.test ?? true]) visitTest(each, [...structs, path]);
      if (test !== false) visit(inner, [...path, name], [...structs, path]);
    }
  }
  visit(root, [], []);
  known.set(root, found);
  return found;
}

/** The numbers on both sides of where a test's answer changes. */
function edgesOf(test: FieldTest): bigint[] {
  if ("anyBit" in test) return [0n, BigInt(test.anyBit) & -BigInt(test.anyBit), BigInt(test.anyBit)];
  if (typeof test.value === "string" || !Number.isFinite(Number(test.value))) return [];
  const at = typeof test.value === "bigint" ? test.value : BigInt(Math.trunc(test.value));
  if (test.is === ">=" || test.is === "<") return [at - 1n, at];
  return test.is === ">" || test.is === "<=" ? [at, at + 1n] : [at - 1n, at, at + 1n];
}

/** Today's own version, then the earlier ones that the layout has a branch for. */
export function ownVersionsOf({ holder, key, type }: Slot, root: StructNode): Value[] {
  if (!holder?.ownVersion) return [];
  const { field, current } = holder.ownVersion;
  const tests = steeringOf(root).get(key)?.tests ?? [];
  const storesMore = (version: bigint): boolean =>
    holder.members.some(({ name, test }) => name !== field && holds(test, { record: { [field]: version } }));
  // Most authors start at 1, so 0 counts only where a test sets it apart by more than `== 1`.
  const knowsZero = tests.some((test) =>
    edgesOf(test).length === 2 ? edgesOf(test)[0] === 0n : edgesOf(test)[1] === 0n,
  );
  const earlier = tests.flatMap(edgesOf).filter((at) => at >= (knowsZero ? 0 : 1) && at < current && storesMore(at));
  const versions = new Set([BigInt(current), ...earlier.sort((a, b) => Number(b - a))]);
  return [...versions].map((version) => wrapInteger(type as IntegerType, version));
}

/**
 * Values that between them take every branch that these shapes hang on a slot; none if they hang none on it. The first
 * shape is the one that stores the slot, so a number that its enum has no name for is left out. The others may know it
 * as `otherKey`.
 */
export function branchingValuesOf(slot: Slot, shapes: readonly StructNode[], otherKey = slot.key): Value[] {
  const { key, type, role, names, bits } = slot;
  if (role === "version") return ownVersionsOf(slot, shapes[0]);
  const entries = (at: string): Steering[] =>
    shapes.flatMap((shape, index) => steeringOf(shape).get(index === 0 ? at : otherKey + at.slice(key.length)) ?? []);
  const testsAt = (at: string): FieldTest[] => entries(at).flatMap(({ tests }) => tests);
  const tests = testsAt(key);
  const isCount = role === "count" || entries(key).some((entry) => entry.isCount);
  let edges = [...tests.flatMap(edgesOf), ...(isCount ? [0n, 1n] : [])];
  for (const { name, shift, width } of bits?.parts ?? []) {
    const ofPart = testsAt(`${key}.${name}`).flatMap(edgesOf);
    for (const edge of ofPart) if (edge >= 0 && edge < 2 ** width) edges.push(0n, edge << BigInt(shift));
  }
  if (edges.length === 0 && tests.length === 0) return [];
  if (type === "bool") return [false, true];
  if (type === "entity") return [-1, 1];
  if (type === "string" || type === "char") {
    return [SCALARS[type].zero, "a", ...tests.flatMap((test) => ("value" in test ? [String(test.value)] : []))];
  }
  if (!isInteger(type)) return [...new Set([...edges, 1n].map(Number))];

  // Such a number is taken never to have gone past the highest that is tested.
  if (!names && [key, otherKey].some(isVersionName)) {
    const own = (steeringOf(shapes[0]).get(key)?.tests ?? []).flatMap((test) => edgesOf(test).slice(1, 2));
    edges = [1n, ...edges].filter((edge) => edge === 1n || (edge > 1 && own.some((tested) => edge <= tested)));
  }
  if (isCount) edges = edges.filter((edge) => edge >= 0 && edge <= SMALL_COUNT);
  const named = [...(names?.numbers.values() ?? [])].map(BigInt);
  const allBits = named.reduce((all, bit) => all | bit, 0n);
  if (names) edges = names.isFlags ? [0n, ...edges.map((edge) => edge & allBits)] : named;
  const size = (edge: bigint): number => (edge < 0 ? 0.5 - Number(edge) : Number(edge));
  return [...new Set(edges)].sort((a, b) => size(a) - size(b)).flatMap((edge) => fitInteger(type, edge) ?? []);
}

/** For an own version number that the layout does not declare, as where code writes back the one that it loaded. */
export function isVersionName(key: string): boolean {
  return /version$/i.test(key);
}
