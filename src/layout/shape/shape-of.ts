import { PathpackError } from "../../base/errors.js";
import { Context } from "../../serialization/context.js";
import type { ComponentLayout } from "../definition.js";
import { checkStructure } from "../file/check-structure.js";
import { testOf } from "./conditions.js";
import { type Gate, gatesOf, isOpen } from "./gates.js";
import { resolveStruct } from "./resolve.js";
import type { StructNode } from "./shape.js";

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
