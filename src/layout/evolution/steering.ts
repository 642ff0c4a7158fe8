// The fields whose values decide what else a record holds.

import { comparisonsOf, type FieldReference, type FieldTest, type Node, type StructNode } from "../shape.js";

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

  function entryOf({ up, path }: FieldReference, structs: readonly string[][]): Steering {
    const key = [...structs[structs.length - 1 - up], ...path].join(".");
    const entry = found.get(key) ?? { tests: [], isCount: false };
    found.set(key, entry);
    return entry;
  }
  function visit(node: Node, path: string[], structs: readonly string[][]): void {
    if ("count" in node && typeof node.count === "object") entryOf(node.count, structs).isCount = true;
    if (node.kind === "list") visit(node.item, path, structs);
    if (node.kind === "block") visit(node.inner, path, structs);
    for (const member of node.kind === "struct" ? node.members : []) {
      for (const test of comparisonsOf(member)) entryOf(test.reference, [...structs, path]).tests.push(test);
      if (member.test !== false) visit(member.node, [...path, member.name], [...structs, path]);
    }
  }
  visit(root, [], []);
  known.set(root, found);
  return found;
}

/** The numbers on both sides of where a test's answer changes. */
export function edgesOf(test: FieldTest): bigint[] {
  if ("anyBit" in test) return [0n, BigInt(test.anyBit) & -BigInt(test.anyBit), BigInt(test.anyBit)];
  if (typeof test.value === "string" || !Number.isFinite(Number(test.value))) return [];
  const at = typeof test.value === "bigint" ? test.value : BigInt(Math.trunc(test.value));
  if (test.is === ">=" || test.is === "<") return [at - 1n, at];
  return test.is === ">" || test.is === "<=" ? [at, at + 1n] : [at - 1n, at, at + 1n];
}

/** For an own version number that the layout does not declare, as where code writes back the one that it loaded. */
export function isVersionName(key: string): boolean {
  return /((^|[._])v|V)ersion$|VERSION$/.test(key);
}
