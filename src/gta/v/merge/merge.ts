// Mods that ship the same squares, joined three ways: each is compared with the base, and all their edits are made to it.

import { checkArgument, checkMembers, checkOptions, listOf, wrongArgument } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { listSome, plural } from "../../../base/wording.js";
import { checkYndNetwork } from "../check/check.js";
import type { GtaVDifference } from "../check/diff.js";
import { type DraftNode, NetworkDraft, renumber, type YndEditResult } from "../edit/draft.js";
import { YndEditor } from "../edit/editor.js";
import { sameAddress, YndNetwork } from "../model/network.js";
import { linkLength, updateJunction, type YndLink, YndSquare } from "../model/square.js";
import { type Claim, settleClashes, type YndClash } from "./clashes.js";
import { countEdits, differencesOf, otherBaseWarning, sweepsOf } from "./describe.js";
import { editsOf, type ModEdit, type NodeRef } from "./edits.js";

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
  const reason = `the merged squares would have an error, ${error.rule}${error.node ? ` at ${error.node}` : ""}: ${error.message}`;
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
