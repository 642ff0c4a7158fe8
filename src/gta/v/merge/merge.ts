// Mods that ship the same squares, joined three ways: each is compared with the base, and all their edits are made to it.

import { checkArgument, checkMembers, checkOptions, listOf, wrongArgument } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { listSome, plural } from "../../../base/wording.js";
import { checkYndNetwork, describeError } from "../check/check.js";
import type { GtaVDifference } from "../check/diff.js";
import { type DraftNode, NetworkDraft, renumber, type YndEditResult } from "../edit/draft.js";
import { YndEditor } from "../edit/editor.js";
import { sameAddress, YndNetwork } from "../model/network.js";
import { linkLength, updateJunction, type YndLink, YndSquare } from "../model/square.js";
import { countEdits, describeEdit, describeSubject, differencesOf, otherBaseWarning, sweepsOf } from "./describe.js";
import { editsOf, type ModEdit, type NodeRef, resultOf } from "./edits.js";

export interface YndMod {
  /** Names it in messages, and in `prefer`. */
  name: string;
  /** Those of the other network, Cayo Perico or the mainland, are passed over. */
  squares: Iterable<YndSquare>;
}

export interface YndMergeOptions {
  /** Names of mods whose edits win a clash, the strongest first. */
  prefer?: readonly string[];
}

export interface YndMerge {
  /** The squares to ship in place of the mods': theirs, and any that link to new ids. Undefined while a clash is open. */
  squares: YndSquare[] | undefined;
  clashes: YndClash[];
  /** A line for each mod, that counts its edits. */
  changes: string[];
  warnings: string[];
}

/**
 * Joins mods that were made from one base.
 * @example
 * const { squares, clashes } = mergeYndMods(mainland, [{ name: "bridge", squares: a }, { name: "works", squares: b }]);
 */
export function mergeYndMods(base: YndNetwork, mods: Iterable<YndMod>, options: YndMergeOptions = {}): YndMerge {
  checkOptions(options, { prefer: "array" });
  const { prefer = [] } = options;
  const compared = listOf(mods, "object", "mods").map((mod) => compare(base, mod));
  const names = compared.map(({ name }) => name);
  if (new Set(names).size < names.length) throw wrongArgument(listSome(names, 8), "mods of different names", "mods");
  listOf(prefer, names, "prefer");
  const { claims, clashes } = settleClashes(base, compared, prefer);
  const changes = compared.map(({ name, edits }) => `${name}: ${countEdits(edits) || "no edits"}`);
  const warnings = compared.flatMap(({ warnings }) => warnings);
  if (clashes.some(({ winner }) => winner === undefined)) return { squares: undefined, clashes, changes, warnings };

  const merged = applyEdits(base, claims);
  // For the base's own faults. Without its layers, since every id is now up to date.
  const editor = new YndEditor(new YndNetwork(merged.network.squares, base.isIsland));
  editor.repair();
  const { network, changed } = editor.finish();
  const areas = new Set(
    [...compared.flatMap(({ squares }) => squares), ...merged.changed, ...changed].map(({ area }) => area),
  );
  refuseErrors(base, network);
  const squares = network.squares.filter(({ area }) => areas.has(area));
  return { squares, clashes, changes, warnings: [...warnings, ...editor.warnings] };
}

/** What a mod's squares change in the base, without the values that follow from those changes. */
export function diffYndMod(base: YndNetwork, mod: YndMod): { differences: GtaVDifference[]; warnings: string[] } {
  const { edits, warnings } = compare(base, mod);
  return { differences: differencesOf(base, edits), warnings };
}

function compare(
  base: YndNetwork,
  mod: YndMod,
): { name: string; squares: YndSquare[]; edits: ModEdit[]; warnings: string[] } {
  checkArgument(base, YndNetwork, "base");
  checkMembers(mod, { name: "string", squares: "iterable" }, "a mod, as { name, squares }", "mod");
  const { name } = mod;
  const squares = listOf(mod.squares, YndSquare, "squares").filter(({ isIsland }) => isIsland === base.isIsland);
  const { edits, repair } = editsOf(base, squares);
  const foreign = squares.filter(({ area }) => base.lacks(area)).map(({ fileName }) => fileName);
  const warnings = [
    otherBaseWarning(name, sweepsOf(base, edits)),
    foreign.length > 0 && `the base lacks ${listSome(foreign, 4)} of ${name}, whose nodes all count as added`,
    repair.changes.length > 0 &&
      `${name} is taken as it would be after a repair, which makes ${plural(repair.changes.length, "change")}`,
    ...repair.warnings.map((warning) => `${name}: ${warning}`),
  ];
  return { name, squares, edits, warnings: warnings.filter((warning) => typeof warning === "string") };
}

function refuseErrors(base: YndNetwork, merged: YndNetwork): void {
  const isNew = (file: string | undefined): boolean =>
    merged.squares.some(
      (square) => (square.origin.file ?? square.fileName) === file && square !== base.square(square.area),
    );
  const error = checkYndNetwork(merged).find(({ severity, file }) => severity === "error" && isNew(file));
  if (!error) return;
  const reason = `the merged squares would have an error, ${describeError(error)}`;
  throw new PathpackError("refused", reason, { hint: "check each mod over the base, and mend it first" });
}

/** Makes edits that do not clash, of any number of mods, to their base. */
function applyEdits(base: YndNetwork, claims: readonly Claim[]): YndEditResult {
  const draft = new NetworkDraft(base);
  const added = new Map<string, DraftNode>();
  const entryOf = ({ key, address }: NodeRef): DraftNode =>
    (address ? draft.find(address) : added.get(key)) as DraftNode;
  const moved = new Map<DraftNode, string>();
  const madeBy = new Map<YndLink, string>();
  // A mod's edit that adds a thing comes before those of its fields.
  for (const { mod, edit } of claims) {
    if (edit.target) continue;
    const { node, field, after } = edit;
    if (!after) entryOf(node).destination = undefined;
    else if (!field)
      added.set(
        node.key,
        draft.add(node.area, (address) => ({ ...after.node, ...address, links: [] })),
      );
    else field.copy(after, entryOf(node));
    if (field?.name === "height map") draft.rebuilt.add(node.area);
    if (field?.name === "position" && node.address) moved.set(entryOf(node), mod);
  }
  const gone = new Set<YndLink>();
  const relinkedBy = new Map<DraftNode, Set<string>>();
  for (const { mod, edit } of claims) {
    if (!edit.target) continue;
    const { node, target, rank, field, after } = edit;
    const { links } = entryOf(node).node;
    const { area, id } = target.address ?? entryOf(target).address;
    const record = links.filter((link) => sameAddress(link, { area, id }))[rank];
    if (!field) relinkedBy.set(entryOf(node), (relinkedBy.get(entryOf(node)) ?? new Set()).add(mod));
    if (!after) gone.add(record);
    else if (record) field?.copy(after, record);
    else madeBy.set(links[links.push({ ...after, area, id }) - 1], mod);
  }
  for (const { node } of draft.touched()) node.links = node.links.filter((link) => !gone.has(link));
  // Each mod set the flag for the links that it saw.
  for (const [{ node }, mods] of relinkedBy) if (mods.size > 1) updateJunction(node);
  for (const [entry, mover] of moved) {
    for (const link of entry.node.links) {
      const other = draft.find(link);
      // A mod measured its links to where it saw their ends, and another mod may have moved one of those.
      const authors = [mover, moved.get(other as DraftNode) ?? mover, madeBy.get(link) ?? mover];
      if (!other || authors.every((author) => author === mover)) continue;
      const backs = other.node.links.filter((back) => sameAddress(back, entry.address));
      for (const record of [link, ...backs]) record.length = linkLength(entry.node, other.node);
    }
  }
  return renumber(draft);
}

// Which edits of several mods stand, and which cannot both be made.

export interface YndClash {
  /** One line, with what each mod wants. */
  message: string;
  /** Their names. */
  mods: string[];
  square: number;
  /** The preferred mod that settled it, if one did. */
  winner?: string;
}

interface Contender {
  readonly name: string;
  readonly edits: readonly ModEdit[];
}

interface Claim {
  readonly mod: string;
  readonly edit: ModEdit;
}

/** Gives one edit for each value. Of a clash that no preferred mod settles, it is the first mod's. */
function settleClashes(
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
