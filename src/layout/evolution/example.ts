// Records as text for people.

import { formatFloatBits } from "../../base/float.js";
import { plural, toHex } from "../../base/wording.js";
import type { ComponentLayout } from "../definition.js";
import { bitsOfFloat } from "../values/floats.js";
import type { Float } from "../values/value.js";
import type { ExampleRecord } from "./change.js";
import { type FlatRecord, type Reading, readRecord } from "./records.js";
import type { Leaf } from "./slots.js";

const SHOWN_VALUES = 12;

export function describeLeafValue({ type, value, names }: Pick<Leaf, "type" | "value" | "names">): string {
  if (type === "f32") return formatFloatBits(bitsOfFloat(value as Float));
  if (type === "string" || type === "char") return JSON.stringify(value);
  if (type === "entity" && value === -1) return "none";
  if (names?.isFlags) return names.flagsOf(value as number).join("|") || "0";
  return names?.nameOf(value as number) ?? String(value);
}

/** Such as `version 1, price 2.5`. */
export function describeLeaves(leaves: readonly Leaf[]): string {
  const shown = leaves.filter(({ role }) => role !== "size").map((leaf) => `${leaf.path} ${describeLeafValue(leaf)}`);
  return [...shown.slice(0, SHOWN_VALUES), ...(shown.length > SHOWN_VALUES ? ["..."] : [])].join(", ");
}

/** The same, with where the bytes and the layout part. */
export function describeReading({ leaves, readable, remaining }: Reading): string {
  const leftOver = remaining > 0 ? `${plural(remaining, "byte")} left over` : "";
  const end = readable < leaves.length ? `too few bytes for ${leaves[readable].path}` : leftOver;
  return [describeLeaves(leaves.slice(0, readable)), end].filter(Boolean).join(", ");
}

/** `now` is left out where the game would not read the record at all. */
export function exampleOf({ bytes, leaves, context }: FlatRecord, now?: ComponentLayout): ExampleRecord {
  return {
    hex: toHex(bytes),
    saved: describeLeaves(leaves),
    read: now ? describeReading(readRecord(now, context, bytes)) : "",
    gameVersion: String(context.version.packed),
    formatTags: [...context.formatTags],
  };
}
