// Which edits of several mods stand, and which cannot both be made.

import type { YndNetwork } from "../model/network.js";
import { describeEdit, describeSubject, sweepsOf } from "./describe.js";
import { type ModEdit, resultOf } from "./edits.js";

export interface YndClash {
  /** One line, with what each mod wants. */
  message: string;
  /** Their names. */
  mods: string[];
  square: number;
  /** The preferred mod that settled it, if one did. */
  winner?: string;
}

export interface Contender {
  readonly name: string;
  readonly edits: readonly ModEdit[];
}

export interface Claim {
  readonly mod: string;
  readonly edit: ModEdit;
}

/** Gives one edit for each value. Of a clash that no preferred mod settles, it is the first mod's. */
export function settleClashes(
  base: YndNetwork,
  mods: readonly Contender[],
  prefer: readonly string[],
): { claims: Claim[]; clashes: YndClash[] } {
  const rankOf = (name: string): number => (prefer.includes(name) ? prefer.indexOf(name) : prefer.length);
  const ranked = mods.toSorted((a, b) => rankOf(a.name) - rankOf(b.name));
  const claims = ranked.flatMap(({ name, edits }) => edits.map((edit): Claim => ({ mod: name, edit })));
  const clashes: YndClash[] = [];
  /** The claims are in order of preference. */
  const report = (rivals: readonly Claim[]): void => {
    const { edit } = rivals.find((claim) => isRemoval(claim.edit)) ?? rivals[0];
    const wishes = new Map<string, string>();
    for (const claim of rivals.toReversed()) {
      const isElsewhere = claim.edit.node.key !== edit.node.key || claim.edit.target?.key !== edit.target?.key;
      wishes.set(
        claim.mod,
        `${claim.mod}: ${isElsewhere ? `${describeSubject(claim.edit)}: ` : ""}${describeEdit(claim.edit)}`,
      );
    }
    const names = mods.map(({ name }) => name).filter((name) => wishes.has(name));
    const message = `${describeSubject(edit)}: ${names.map((name) => wishes.get(name)).join("; ")}`;
    const winner = prefer.includes(rivals[0].mod) ? { winner: rivals[0].mod } : {};
    clashes.push({ message, mods: names, square: base.numberOf(edit.node.area), ...winner });
  };

  // A mod that changes a value across a whole square has no stake in one node, so another mod may remove it.
  const swept = new Set(mods.flatMap(({ edits }) => sweepsOf(base, edits)).flatMap(({ edits }) => edits));
  const removed = new Set<string>();
  const kept = new Set<string>();
  for (const [key, rivals] of groupBy(claims, ({ edit }) =>
    edit.isQuiet || swept.has(edit) ? [] : isRemoval(edit) ? [connectionOf(edit)] : needsOf(edit),
  )) {
    const removes = ({ edit }: Claim): boolean => isRemoval(edit) && connectionOf(edit) === key;
    if (!rivals.some(removes)) continue;
    if (!rivals.every(removes)) report(rivals);
    (removes(rivals[0]) ? removed : kept).add(key);
  }

  const standing = claims.filter(({ edit }) =>
    isRemoval(edit) ? !kept.has(connectionOf(edit)) : !needsOf(edit).some((key) => removed.has(key)),
  );
  const winners: Claim[] = [];
  for (const rivals of groupBy(standing, ({ edit }) => [edit.key]).values()) {
    const meant = rivals.filter(({ edit }) => !edit.isQuiet);
    if (meant.some(({ edit }) => resultOf(edit) !== resultOf(meant[0].edit))) report(meant);
    winners.push(meant[0] ?? rivals[0]);
  }
  return { claims: winners, clashes };
}

const isRemoval = (edit: ModEdit): boolean => edit.after === undefined;

/** The node, or the link, by a key that is the same from both of its ends. */
function connectionOf(edit: ModEdit): string {
  return edit.target ? `${[edit.node.key, edit.target.key].sort().join(" - ")} #${edit.rank}` : edit.node.key;
}

/** What must be there for the edit to be made. */
function needsOf(edit: ModEdit): string[] {
  if (isRemoval(edit)) return [];
  return edit.target ? [edit.node.key, edit.target.key, connectionOf(edit)] : [edit.node.key];
}

function groupBy(claims: readonly Claim[], keysOf: (claim: Claim) => string[]): Map<string, Claim[]> {
  const groups = new Map<string, Claim[]>();
  for (const claim of claims)
    for (const key of keysOf(claim)) if (!groups.get(key)?.push(claim)) groups.set(key, [claim]);
  return groups;
}
