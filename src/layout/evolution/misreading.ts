// Where a new layout goes wrong in one old record, and what kind of slip that is.

import type { IntegerType } from "../definition.js";
import { bitWidthOf, isInteger, type Names, rangeOf, SCALARS, wrapInteger } from "../scalars.js";
import type { Value } from "../value.js";
import type { ChangeRule } from "./change.js";
import { describeLeafValue, isUnused, type Leaf } from "./records.js";

export interface Misreading {
  readonly rule: ChangeRule;
  readonly message: string;
  readonly saved?: Leaf;
  readonly read?: Leaf;
  /** The path of the field, where the slip is in a whole struct and not just in its first value. */
  readonly field?: string;
  /** What `saved` must hold for the break to show, if not any value will do. */
  readonly showsWith?: Value;
}

export interface Comparison {
  /** Up to the first that puts the reader out of step. */
  readonly slips: Misreading[];
  /** Which value is read where. */
  readonly pairs: [saved: Leaf, read: Leaf][];
}

/** The values of one record as they were saved, beside those that the new layout reads from its bytes. */
export function compareLeaves(before: readonly Leaf[], after: readonly Leaf[]): Comparison {
  const [savedPaths, readPaths] = [before, after].map(
    (leaves) => new Set(leaves.filter((leaf) => !isUnused(leaf)).map(({ path }) => path)),
  );
  const belongTogether = (saved: Leaf, read: Leaf): boolean =>
    saved.path === read.path || (!readPaths.has(saved.path) && !savedPaths.has(read.path));

  /** Bytes that are passed over have no type, so only their number must agree. Gives the places behind them. */
  function pastUnused(start: readonly [number, number]): [number, number] | undefined {
    let [from, to] = start;
    let lead = 0;
    do {
      const [savedSize, readSize] = [lead <= 0 ? sizeOf(before[from++]) : 0, lead >= 0 ? sizeOf(after[to++]) : 0];
      lead += savedSize - readSize;
      const [saved, read] = [before[from - 1], after[to - 1]];
      if (Number.isNaN(lead) || !belongTogether(saved, read)) return undefined;
      if (!isUnused(read) && !(isUnused(saved) && saved.type === "u8")) return undefined;
    } while (lead !== 0);
    return [from, to];
  }

  function shiftAt(from: number, to: number): Misreading {
    const [saved, read] = [before.at(from), after.at(to)];
    if (read && !savedPaths.has(read.path)) {
      const field = wholeFieldAt(after, to, savedPaths);
      return { rule: "added-field", message: `${field} is read, but the old data does not hold it`, field, read };
    }
    if (saved && !readPaths.has(saved.path)) {
      const field = wholeFieldAt(before, from, readPaths);
      return { rule: "removed-field", message: `${field} is in the old data, but is not read`, field, saved };
    }
    return { rule: "changed-order", message: `${read?.path} is read where ${saved?.path} was saved`, saved, read };
  }

  const { slips, pairs }: Comparison = { slips: [], pairs: [] };
  for (let [from, to] = [0, 0]; from < before.length || to < after.length; ) {
    const [saved, read] = [before.at(from), after.at(to)];
    if (!saved || !read || !belongTogether(saved, read)) return { slips: [...slips, shiftAt(from, to)], pairs };
    pairs.push([saved, read]);
    const past = pastUnused([from, to]);
    const slip = (past ? undefined : (changeOfType(saved, read) ?? changeOfNames(saved, read))) ?? refusal(read);
    if (slip) slips.push({ ...slip, saved, read });
    if (slip && (read.refused || read.role !== "value" || sizeOf(saved) !== sizeOf(read))) break;
    [from, to] = past ?? [from + 1, to + 1];
  }
  return { slips, pairs };
}

/** NaN, which equals no size, for text, a block and what is not there. */
function sizeOf(leaf: Leaf | undefined): number {
  return leaf && leaf.role !== "size" && SCALARS[leaf.type].machine ? SCALARS[leaf.type].size : Number.NaN;
}

/** The outermost field that starts with this value, and of which the other side has nothing. */
function wholeFieldAt(leaves: readonly Leaf[], at: number, otherPaths: ReadonlySet<string>): string {
  const { path } = leaves[at];
  const outside = [leaves[at - 1]?.path ?? "", ...otherPaths];
  const outer = [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index));
  return outer.find((name) => !outside.some((other) => other.startsWith(`${name}.`))) ?? path;
}

function refusal(read: Leaf): Misreading | undefined {
  if (!read.refused) return undefined;
  return { rule: "dropped-branch", message: `old data whose ${read.path} is ${describeLeafValue(read)} is refused` };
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
  if (saved.type === read.type || (saved.type === "bool" && ["u8", "i8"].includes(read.type))) return undefined;
  if (saved.type === "u8" && read.type === "bool") return { ...change, showsWith: 2 };
  if (!isInteger(saved.type) || !isInteger(read.type) || bitWidthOf(saved.type) !== bitWidthOf(read.type))
    return change;

  // Only the sign differs, which matters to the numbers that just one of the types holds.
  if (saved.role !== "value" || saved.names?.isFlags) return undefined;
  const [least, most] = rangeOf(read.type);
  const held = saved.names
    ? [...saved.names.numbers.values()]
    : [-1n, most + 1n].map((n) => wrapInteger(saved.type as IntegerType, n));
  const showsWith = held.find((number) => number < least || number > most);
  if (showsWith === undefined) return undefined;
  const changed = least < 0 ? `numbers above ${most}` : "negative numbers";
  return { ...change, message: `${change.message}, which changes ${changed}`, showsWith };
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

/** Such a name marks the end of an enum, which moves whenever it grows, and which no record holds. */
const END_MARK = /(^|[a-z_])(Count|Last|Max|All|COUNT|LAST|MAX|ALL)$/;

/** The first name whose old number would now be taken for something else. */
export function firstRenumbered(old: Names, now: Names): string | undefined {
  const entries = [...old.numbers].map(([name, number]) => ({ name, was: BigInt(number), is: now.numbers.get(name) }));
  const stays = entries.filter(({ was, is }) => is !== undefined && BigInt(is) === was);
  return entries.find(({ name, was, is }) => {
    if (is === undefined || BigInt(is) === was) return false;
    const isMask = old.isFlags && (was & (was - 1n)) !== 0n;
    const isEnd = END_MARK.test(name) && entries.every((other) => other.was <= was || END_MARK.test(other.name));
    // An insertion pushes a name just one place on. One that leaps over others to a free number, while its own number gets
    // a new name, has been given to a new value, as the game did with ParkingLaneFlags.SecondaryStart.
    const heir = [...now.numbers].find(([other, number]) => BigInt(number) === was && !old.numbers.has(other));
    const leaps = stays.some((other) => other.was > was && other.was < is);
    const isReused = heir !== undefined && leaps && entries.every((other) => other.was !== BigInt(is));
    return !isMask && !isEnd && !isReused;
  })?.name;
}
