// Where a new layout goes wrong in one old record, and what kind of slip that is.

import type { ComponentLayout } from "../definition.js";
import { shapeOf } from "../resolve.js";
import { bitWidthOf, isInteger, type Names, rangeOf, SCALARS } from "../scalars.js";
import { holds, type Node, type StructNode, type Test } from "../shape.js";
import type { ChangeRule } from "./change.js";
import {
  describeLeafValue,
  type FlatRecord,
  isUnused,
  oneOf,
  type RecordLeaf,
  readRecord,
  type Slot,
  THE_VALUE,
} from "./records.js";

export interface Misreading {
  readonly rule: ChangeRule;
  readonly message: string;
  readonly saved?: RecordLeaf;
  readonly read?: RecordLeaf;
  /** The path of the field, where the slip is in a whole struct and not just in its first value. */
  readonly field?: string;
}

/** A way to misread one value. `test` says for which of the saved values. */
interface Slip extends Pick<Misreading, "rule" | "message"> {
  readonly test: Test;
}

/** Those of a record that `old` saved, up to the first that puts the reader out of step. */
export function misreadingsOf(record: FlatRecord, old: ComponentLayout, now: ComponentLayout): Misreading[] {
  const { context, bytes, leaves: before } = record;
  const { leaves: after, fits } = readRecord(now, context, bytes);
  const shapes = [shapeOf(old, context), shapeOf(now, context)] as const;
  const [savedPaths, readPaths] = [before, after].map(
    (leaves) => new Set(leaves.filter((leaf) => !isUnused(leaf)).map(({ path }) => path)),
  );
  const belongTogether = (saved: RecordLeaf, read: RecordLeaf): boolean =>
    saved.path === read.path ||
    (!readPaths.has(saved.path) && !savedPaths.has(read.path) && !areSwapped(saved, read, shapes));

  /** Gives the places behind a run of bytes that are passed over. */
  function pastUnused(start: readonly [number, number]): [number, number] | undefined {
    let [from, to] = start;
    let lead = 0;
    do {
      const [saved, read] = [before.at(lead <= 0 ? from++ : from - 1), after.at(lead >= 0 ? to++ : to - 1)];
      if (!saved || !read || !belongTogether(saved, read) || !passesOver(saved, read)) return undefined;
      lead += (lead <= 0 ? sizeOf(saved) : 0) - (lead >= 0 ? sizeOf(read) : 0);
    } while (lead !== 0);
    return [from, to];
  }

  function shiftAt(from: number, to: number): Misreading {
    const [saved, read] = [before.at(from), after.at(to)];
    const isSwap =
      saved && read && areSwapped(saved, read, shapes) && !readPaths.has(saved.path) && !savedPaths.has(read.path);
    if (read && !savedPaths.has(read.path) && !isSwap) {
      const field = wholeFieldAt(after, to, savedPaths);
      return { rule: "added-field", message: `${field} is read, but the old data does not hold it`, field, read };
    }
    if (saved && !readPaths.has(saved.path) && !isSwap) {
      const field = wholeFieldAt(before, from, readPaths);
      return { rule: "removed-field", message: `${field} is in the old data, but is not read`, field, saved };
    }
    return { rule: "changed-order", message: `${read?.path} is read where ${saved?.path} was saved`, saved, read };
  }

  const slips: Misreading[] = [];
  for (let [from, to] = [0, 0]; from < before.length || to < after.length; ) {
    const [saved, read] = [before.at(from), after.at(to)];
    if (!saved || !read || !belongTogether(saved, read)) return [...slips, shiftAt(from, to)];
    const past = pastUnused([from, to]);
    const scope = { record: { value: saved.value } };
    const slip = (past ? [] : slipsBetween(saved, read)).find(({ test }) => holds(test, scope)) ?? refusal(read);
    if (slip) slips.push({ rule: slip.rule, message: slip.message, saved, read });
    if (slip && (read.refused || read.role !== "value" || sizeOf(saved) !== sizeOf(read))) break;
    [from, to] = past ?? [from + 1, to + 1];
  }
  if (fits || slips.length > 0) return slips;
  const read = after.find(({ role }) => role === "size");
  return [{ rule: "changed-type", message: `${read ? "a block ends elsewhere" : "it no longer fits"}`, read }];
}

/** NaN, which equals no size, for text and for a block. */
export function sizeOf({ role, type }: Slot): number {
  return role !== "size" && SCALARS[type].machine ? SCALARS[type].size : Number.NaN;
}

/** Bytes that are dropped, or were spare, have no type. Only their number must agree. */
export function passesOver(saved: Slot, read: Slot): boolean {
  return sizeOf(saved) + sizeOf(read) > 0 && (isUnused(read) || (isUnused(saved) && saved.type === "u8"));
}

/** Whether these are two fields that both shapes have, so that the one is no new name for the other. */
export function areSwapped(saved: Slot, read: Slot, [old, now]: readonly [StructNode, StructNode]): boolean {
  const hasKey = (node: Node, [name, ...rest]: string[]): boolean => {
    if (node.kind === "list" || node.kind === "block")
      return hasKey(node.kind === "list" ? node.item : node.inner, [name, ...rest]);
    if (node.kind !== "struct" || name === undefined) return node.kind !== "struct" && name === undefined;
    return node.members.some((member) => member.name === name && member.test !== false && hasKey(member.node, rest));
  };
  if (saved.key === read.key || isUnused(saved) || isUnused(read)) return false;
  return hasKey(old, read.key.split(".")) && hasKey(now, saved.key.split("."));
}

/** The outermost field that starts with this value, and of which the other side has nothing. */
function wholeFieldAt(leaves: readonly RecordLeaf[], at: number, otherPaths: ReadonlySet<string>): string {
  const { path } = leaves[at];
  const outside = [leaves[at - 1]?.path ?? "", ...otherPaths];
  const outer = [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index));
  return outer.find((name) => !outside.some((other) => other.startsWith(`${name}.`))) ?? path;
}

function refusal(read: RecordLeaf): Omit<Slip, "test"> | undefined {
  if (!read.refused) return undefined;
  return { rule: "dropped-branch", message: `old data whose ${read.path} is ${describeLeafValue(read)} is refused` };
}

/** For a value that is read from the place of another. */
export function slipsBetween(saved: Slot, read: Slot): Slip[] {
  const moves = saved.names && read.names ? movesBetween(saved.names, read.names) : [];
  const renumberings = moves.map(({ name, was, is }): Slip => {
    const test = saved.names?.isFlags && was !== 0n ? { reference: THE_VALUE, anyBit: was } : oneOf([was]);
    return { rule: "changed-enum", message: `in ${saved.path}, ${name} was saved as ${was} and is now ${is}`, test };
  });
  return [...changesOfType(saved, read), ...renumberings];
}

function changesOfType(saved: Slot, read: Slot): Slip[] {
  const isSameRole = (saved.role === "size") === (read.role === "size");
  // Parts may be added behind the old ones.
  if (saved.type === read.type && isSameRole && !movesParts(saved, read)) return [];
  const name = saved.path === read.path ? "" : `${read.path}, `;
  const message = `${saved.path} was saved as ${describeType(saved)} and is read as ${name}${describeType(read)}`;
  const change = (test: Test, outcome = ""): Slip[] => [{ rule: "changed-type", message: message + outcome, test }];
  if (!isSameRole || (saved.bits && read.bits)) return change(true);
  if (saved.type === "bool" && ["u8", "i8"].includes(read.type)) return [];
  if (saved.type === "u8" && read.type === "bool") return change({ reference: THE_VALUE, is: ">", value: 1 });
  if (!isInteger(saved.type) || !isInteger(read.type) || bitWidthOf(saved.type) !== bitWidthOf(read.type))
    return change(true);

  // Only the sign differs, which matters to the numbers that just one of the types holds.
  if (saved.names?.isFlags) return [];
  const [least, most] = rangeOf(read.type);
  if (least < 0) return change({ reference: THE_VALUE, is: ">", value: most }, `, which changes numbers above ${most}`);
  return change({ reference: THE_VALUE, is: "<", value: 0 }, ", which changes negative numbers");
}

function movesParts(saved: Slot, read: Slot): boolean {
  const parts = read.bits?.parts;
  return (saved.bits?.parts ?? []).some(({ name, shift, width }, at) => {
    const now = parts?.find((part) => part.name === name) ?? parts?.at(at);
    return parts && (now?.shift !== shift || now.width !== width);
  });
}

function describeType({ type, bits, role }: Slot): string {
  if (role === "size") return "a block's size";
  return bits ? `${type} (${bits.parts.map(({ name, width }) => `${name}:${width}`).join(" ")})` : type;
}

/** It moves whenever its enum grows, and no record holds it. */
export function isEndMark(name: string): boolean {
  return /^(k|m_|_*)count_*$/i.test(name);
}

interface Move {
  readonly name: string;
  readonly was: bigint;
  readonly is: bigint;
}

const knownMoves = new WeakMap<Names, { now: Names; moves: Move[] }>();

/** The names whose old number would now be taken for something else. */
function movesBetween(old: Names, now: Names): Move[] {
  const known = knownMoves.get(old);
  if (known?.now === now) return known.moves;
  const kept = [...old.numbers].flatMap(([name, number]) => {
    const is = now.numbers.get(name);
    return is === undefined || isEndMark(name) ? [] : [{ name, was: BigInt(number), is: BigInt(is) }];
  });
  // Flags are bits, whatever their sign. A mask of several, and a second name for a number that stays, hold no data.
  const stays = ({ was, is }: Move): boolean => was === is || (old.isFlags && was === -is && isSignBit(was));
  const steady = new Set(kept.filter(stays).map(({ was }) => was));
  const isMask = ({ was }: Move): boolean => old.isFlags && old.flagsOf(was).length > 1;
  const moves = kept.filter((move) => !steady.has(move.was) && !isMask(move));
  knownMoves.set(old, { now, moves });
  return moves;
}

function isSignBit(number: bigint): boolean {
  return [7n, 15n, 31n, 63n].some((place) => number === 1n << place || number === -1n << place);
}
