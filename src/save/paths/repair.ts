// What can be done about a path with a bad element or index. Checking and repairing both ask here, so they agree.

import { PathFlags } from "../../pathfind/components/flags.js";
import type { PathOwner } from "../../pathfind/components/path-owner.js";
import type { PathRule } from "../../pathfind/edit/check.js";
import { hasComponent } from "../ecs/tables.js";
import { PATH_OWNER } from "./names.js";
import type { PathGroup, SavePaths } from "./paths.js";

/** The rules whose findings a new path mends. */
export const REPAIRED_RULES: readonly string[] = [
  "target-out-of-range",
  "delta-not-finite",
  "index-past-end",
  "missing-target",
  "delta-out-of-range",
] satisfies PathRule[];

/** Why a repair leaves these alone. */
export const LEFT_TO_GAME = {
  stuck: "the game clears a blockage itself, and a new path would only postpone that",
  failed: "the game deals with a failed search itself",
};

const NEW_PATH = "A repair has the game find this path anew after loading.";
const EARLIER_COPY = "The file is damaged and cannot be repaired: use an earlier copy or an autosave.";

/** For each rule, a plain sentence on what a repair does about it, or on what else a player can do. */
export const RULE_REMEDIES: Readonly<Record<PathRule, string>> = {
  "target-out-of-range": "A repair has the game find this path anew, or sets a bad origin or destination to none.",
  "delta-not-finite": NEW_PATH,
  "index-past-end": NEW_PATH,
  "missing-target": `This is normal after a road is demolished. ${NEW_PATH}`,
  "delta-out-of-range": NEW_PATH,
  "size-mismatch": "A newer game or a mod may store this data in another way. If the city loads, leave it.",
  "entity-out-of-range": "The game loads such a number as none, so a repair leaves it.",
  "bad-checksum": EARLIER_COPY,
  unreadable: EARLIER_COPY,
  "broken-path":
    "A repair leaves it, since the gap may be meant. Rebuilding the road there makes traffic find new paths.",
  stuck: `A repair leaves it: ${LEFT_TO_GAME.stuck}.`,
  failed: `A repair leaves it: ${LEFT_TO_GAME.failed}.`,
  "non-canonical": "It is harmless: the game reads this form, and saves it in its own.",
};

/** `awaiting`: the game will find a new path as it is. `none`: no safe way to get one is known. */
export type Prospect = "repair" | "awaiting" | "none";

/** `queued` is the route segments that await a new path, if the save has a readable list of them. */
export function prospectOf(paths: SavePaths, buffer: number, queued: ReadonlySet<number> | undefined): Prospect {
  const { entity, owner, pathOwner } = paths.detailsOf(buffer);
  if (pathOwner) return isObsolete(pathOwner) ? "awaiting" : "repair";
  if (owner !== "route-segment" || !queued || hasUnreadableOwner(paths.groupOf(buffer))) return "none";
  return queued.has(entity) ? "awaiting" : "repair";
}

export function isObsolete({ state }: PathOwner): boolean {
  return (state & PathFlags.Obsolete) !== 0;
}

/** An index equal to the length is a traveller that has arrived. */
export function isPastEnd({ elementIndex }: PathOwner, length: number): boolean {
  return elementIndex < 0 || elementIndex > length;
}

export function hasUnreadableOwner({ pathOwners, archetype }: PathGroup): boolean {
  return !pathOwners && hasComponent(archetype, PATH_OWNER);
}
