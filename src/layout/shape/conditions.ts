// Turns a condition into a test: the context's part is decided, and the rest is tied to earlier fields.

import { PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import type { Context } from "../../serialization/context.js";
import type { Comparison, Condition, Operand } from "../definition.js";
import { scalarFromJson } from "../text/from-json.js";
import { isOpen } from "./gates.js";
import { parseWhole } from "./names.js";
import { isInteger } from "./scalars.js";
import { numberOf } from "./scope.js";
import type { Member, Node, Reference, ScalarNode, Test } from "./shape.js";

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
  const compare = (is: Comparison, value: Operand): Test => ({ reference, is, value: operandOf(value, nodes) });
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
export function findField(name: string, earlier: Earlier): { reference: Reference; nodes: Node[] } {
  const path = name.split(".");
  const level = earlier.findLastIndex((members) => members.some((member) => member.name === path[0]));
  let nodes = (earlier[level] ?? []).filter((member) => member.name === path[0]).map(({ node }) => node);
  for (const step of path.slice(1)) nodes = nodes.flatMap((node) => childrenOf(node, step));
  if (nodes.length === 0) throw new PathpackError("not-found", `no earlier field is named ${quote(name)}`);
  return { reference: { up: earlier.length - 1 - level, path }, nodes };
}

export function findScalar(name: string, earlier: Earlier): { reference: Reference; nodes: ScalarNode[] } {
  const { reference, nodes } = findField(name, earlier);
  if (!nodes.every((node) => node.kind === "scalar"))
    throw new PathpackError("syntax", `${name} is not a single value`);
  const isText = ({ type }: ScalarNode): boolean => type === "string" || type === "char";
  if (nodes.some(isText) && !nodes.every(isText)) throw new PathpackError("syntax", `${name} is only sometimes text`);
  return { reference, nodes };
}

export function requireInteger(name: string, nodes: readonly ScalarNode[]): void {
  if (!nodes.every(({ type }) => isInteger(type))) throw new PathpackError("syntax", `${name} is not an integer`);
}

function childrenOf(node: Node, name: string): Node[] {
  if (node.kind === "block") return childrenOf(node.inner, name);
  if (node.kind === "bits") return node.parts.filter((part) => part.name === name).map((part) => part.node);
  if (node.kind !== "struct") return [];
  const live = node.members.filter((member) => member.name === name).map((member) => member.node);
  return [...live, node.declared.get(name) ?? []].flat();
}

function operandOf(operand: Operand, nodes: readonly ScalarNode[]): number | bigint | string {
  const node = nodes.findLast(({ names }) => names) ?? nodes[nodes.length - 1];
  // C# widens both sides, so a byte may be compared with 256 or −1.
  if (isInteger(node.type) && Number.isSafeInteger(operand)) return operand as number;
  if (isInteger(node.type) && typeof operand === "string" && !node.names)
    return parseWhole(operand) ?? numberOf(scalarFromJson(node, operand));
  const value = scalarFromJson(node, operand);
  return node.type === "string" || node.type === "char" ? String(value) : numberOf(value);
}
