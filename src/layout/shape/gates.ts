// The conditions that a context decides.

import type { Context } from "../../serialization/context.js";
import { Version } from "../../serialization/version.js";
import type { ComponentLayout, Condition, FieldType } from "../definition.js";

export type Gate = Exclude<Condition, { field: string } | { not: unknown } | { all: unknown } | { any: unknown }>;

const versions = new WeakMap<Gate, Version>();

export function versionOf(gate: Gate): Version | undefined {
  if ("tag" in gate || "purpose" in gate) return undefined;
  const version = versions.get(gate) ?? Version.parse(Object.values(gate)[0]);
  versions.set(gate, version);
  return version;
}

export function isOpen(gate: Gate, context: Context): boolean {
  if ("tag" in gate) return context.hasTag(gate.tag);
  if ("purpose" in gate) return context.purpose === gate.purpose;
  const version = versionOf(gate) as Version;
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
