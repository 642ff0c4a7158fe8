import { checkMembers, checkOptions, listOf } from "../../../base/arguments.js";
import { changeFlags, describeFlagChange, type GtaVNode } from "../model/fields.js";
import { type GtaVPosition, type GtaVRegion, isInRegion } from "../model/grid.js";

/** A node must pass each test that is given, by any one of its values. */
export interface GtaVSelection {
  regions?: readonly GtaVRegion[];
  /** Hashes: see `gtaVStreetHash`. */
  streets?: readonly number[];
  /** Ends included. */
  heights?: readonly { min: number; max: number }[];
}

export const NODE_VALUES = ["speed", "special", "density", "street"] as const;

/** Flags to set and to clear, and new values. */
export type GtaVNodeChange = { set?: number; clear?: number } & Partial<Pick<GtaVNode, (typeof NODE_VALUES)[number]>>;

export function selector(selection: GtaVSelection): (node: GtaVPosition & Pick<GtaVNode, "street">) => boolean {
  checkOptions(selection, { regions: "array", streets: "array", heights: "array" }, "selection");
  const { regions, streets, heights } = selection ?? {};
  const corners = { minX: "number", minY: "number", maxX: "number", maxY: "number" } as const;
  for (const region of regions ?? []) checkMembers(region, corners, "{ minX, minY, maxX, maxY }", "region");
  for (const range of heights ?? []) checkMembers(range, { min: "number", max: "number" }, "{ min, max }", "heights");
  listOf(streets ?? [], "count", "streets");
  return (node) =>
    (regions?.some((region) => isInRegion(node, region)) ?? true) &&
    (streets?.includes(node.street) ?? true) &&
    (heights?.some(({ min, max }) => node.z >= min && node.z <= max) ?? true);
}

export function checkNodeChange(change: GtaVNodeChange): void {
  const values = { speed: "count", special: "count", density: "count", street: "count" } as const;
  checkOptions(change, { set: "count", clear: "count", ...values }, "change");
}

/** The fields after the change, and what differs, in words: nothing, if nothing does. */
export function changedNode(
  node: GtaVNode,
  change: GtaVNodeChange,
): { fields: Omit<GtaVNode, keyof GtaVPosition>; text: string } {
  const {
    set = 0,
    clear = 0,
    speed = node.speed,
    special = node.special,
    density = node.density,
    street = node.street,
  } = change;
  const fields = { flags: changeFlags(node.flags, set, clear), speed, special, density, street };
  const values = NODE_VALUES.filter((key) => fields[key] !== node[key]).map(
    (key) => `${key} ${node[key]} -> ${fields[key]}`,
  );
  return { fields, text: [describeFlagChange(node.flags, fields.flags), ...values].filter(Boolean).join(", ") };
}
