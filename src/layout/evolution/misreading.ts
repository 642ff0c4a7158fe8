// Where a new layout first goes wrong in one old record, and what kind of slip that is.

import type { IntegerType } from "../definition.js";
import { isInteger, rangeOf, SCALARS, widthOf, wrapInteger } from "../shape/scalars.js";
import type { Value } from "../values/value.js";
import type { ChangeRule } from "./change.js";
import { firstRenumbered } from "./enums.js";
import type { FlatRecord, Reading } from "./records.js";
import { isUnused, type Leaf } from "./slots.js";

export interface Misreading {
  readonly rule: ChangeRule;
  readonly message: string;
  readonly saved?: Leaf;
  readonly read?: Leaf;
  /** What `saved` must hold for the break to show, if not any value will do. */
  readonly showsWith?: Value;
}

export function firstMisreading(record: FlatRecord, reading: Reading): Misreading | undefined {
  const [savedPaths, readPaths] = [record, reading].map(
    ({ leaves }) => new Set(leaves.filter((leaf) => !isUnused(leaf)).map(({ path }) => path)),
  );
  for (let at = 0; at < Math.max(record.leaves.length, reading.leaves.length); at++) {
    const [saved, read] = [record.leaves.at(at), reading.leaves.at(at)];
    const isStillRead = saved !== undefined && readPaths.has(saved.path);
    const wasSaved = read !== undefined && savedPaths.has(read.path);
    if (saved && read && (saved.path === read.path || (!isStillRead && !wasSaved))) {
      const retyped = changeOfType(saved, read) ?? changeOfNames(saved, read);
      if (retyped) return { ...retyped, saved, read };
    } else if (read && !wasSaved) {
      return { rule: "added-field", message: `${read.path} is read, but the old data does not hold it`, read };
    } else if (saved && !isStillRead) {
      return { rule: "removed-field", message: `${saved.path} is in the old data, but is not read`, saved };
    } else {
      return { rule: "changed-order", message: `${read?.path} is read where ${saved?.path} was saved`, saved, read };
    }
  }
  return reading.isExpected ? undefined : { rule: "dropped-branch", message: "a value of the old data is refused" };
}

function changeOfType(saved: Leaf, read: Leaf): Misreading | undefined {
  const [from, to] = [saved, read].map(describeType);
  const name = saved.path === read.path ? "" : `${read.path}, `;
  const change = {
    rule: "changed-type",
    message: `${saved.path} was saved as ${from} and is read as ${name}${to}`,
  } as const;
  // Parts may be added behind the old ones.
  if (saved.bits && read.bits) return movesParts(saved, read) || saved.type !== read.type ? change : undefined;
  if ((saved.role === "size") !== (read.role === "size")) return change;
  if (isUnused(read) && isSameSize(saved, read)) return undefined;
  if (saved.type === read.type || (saved.type === "bool" && ["u8", "i8"].includes(read.type))) return undefined;
  if (saved.type === "u8" && read.type === "bool") return { ...change, showsWith: 2 };
  if (!isInteger(saved.type) || !isInteger(read.type) || widthOf(saved.type) !== widthOf(read.type)) return change;

  // Only the sign differs, which matters to the numbers that just one of the types holds.
  if (saved.role !== "value" || saved.names?.isFlags) return undefined;
  const [least, most] = rangeOf(read.type);
  const held = saved.names
    ? [...saved.names.numbers.values()]
    : [-1n, most + 1n].map((n) => wrapInteger(saved.type as IntegerType, n));
  const showsWith = held.find((number) => number < least || number > most);
  return showsWith === undefined ? undefined : { ...change, showsWith };
}

function isSameSize(a: Leaf, b: Leaf): boolean {
  const [first, second] = [SCALARS[a.type], SCALARS[b.type]];
  return first.machine !== undefined && second.machine !== undefined && first.size === second.size;
}

function movesParts(saved: Leaf, read: Leaf): boolean {
  const parts = read.bits?.parts ?? [];
  return (saved.bits?.parts ?? []).some(({ name, shift, width }, at) => {
    const now = parts.find((part) => part.name === name) ?? parts.at(at);
    return now?.shift !== shift || now.width !== width;
  });
}

function describeType({ type, bits, role }: Leaf): string {
  if (role === "size") return "a block's size";
  return bits ? `${type} (${bits.parts.map(({ name, width }) => `${name}:${width}`).join(" ")})` : type;
}

function changeOfNames(saved: Leaf, read: Leaf): Misreading | undefined {
  const moved = saved.names && read.names && firstRenumbered(saved.names, read.names);
  if (moved === undefined) return undefined;
  const [was, is] = [saved, read].map(({ names }) => names?.numbers.get(moved));
  return {
    rule: "changed-enum",
    message: `in ${saved.path}, ${moved} was saved as ${was} and is now ${is}`,
    showsWith: was,
  };
}
