// What a layout reads as, in memory.

import { equalBytes } from "../../base/bytes.js";
import type { Entity, EntityRef } from "../../serialization/entity.js";
import { NO_ENTITY } from "../../serialization/entity.js";

/** A NaN is text such as `NaN(0x7fa00001)`, since a number would not keep its bits. `Number(float)` is always a number. */
export type Float = number | `NaN(0x${string})`;

/** Enums and flags are numbers, and 64-bit integers bigints. */
export type Value = number | bigint | boolean | string | Entity | Uint8Array | Value[] | RecordValue;

export interface RecordValue {
  [field: string]: Value | undefined;
}

export function isRecord(value: unknown): value is RecordValue {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Uint8Array);
}

/** Whatever the order of keys. Zero and −0 differ, as their bits do. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a === "bigint" || typeof b === "bigint") return `${a}` === `${b}`;
  if (a instanceof Uint8Array) return b instanceof Uint8Array && equalBytes(a, b);
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => sameValue(item, b[at]));
  if (!isRecord(a) || !isRecord(b)) return Object.is(a, b);
  return Object.keys({ ...a, ...b }).every((key) => sameValue(a[key], b[key]));
}

/** So that an edit of one record does not reach the others that read the same constant. */
export function copyOf(value: Value | undefined): Value | undefined {
  return typeof value === "object" ? structuredClone(value) : value;
}

/** The saved number, or a live entity's slot. */
export function entityNumberOf(entity: EntityRef): number {
  if (typeof entity === "number") return entity;
  return entity.index === 0 && entity.version === 0 ? NO_ENTITY : entity.index;
}
