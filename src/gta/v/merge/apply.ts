import { Draft, type DraftNode } from "../edit/draft.js";
import { renumber, type YndEditResult } from "../edit/renumber.js";
import { sameAddress, type YndNetwork } from "../model/network.js";
import { linkLength } from "../model/new-records.js";
import type { YndLink } from "../model/square.js";
import type { Claim } from "./clashes.js";
import type { NodeRef } from "./edits.js";

/** Makes edits that do not clash, of any number of mods, to their base. */
export function applyEdits(base: YndNetwork, claims: readonly Claim[]): YndEditResult {
  const draft = new Draft(base);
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
  for (const { mod, edit } of claims) {
    if (!edit.target) continue;
    const { node, target, rank, field, after } = edit;
    const { links } = entryOf(node).node;
    const { area, id } = target.address ?? entryOf(target).address;
    const record = links.filter((link) => sameAddress(link, { area, id }))[rank];
    if (!after) gone.add(record);
    else if (record) field?.copy(after, record);
    else madeBy.set(links[links.push({ ...after, area, id }) - 1], mod);
  }
  for (const { node } of draft.touched()) node.links = node.links.filter((link) => !gone.has(link));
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
