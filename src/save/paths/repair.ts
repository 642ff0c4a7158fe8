// What can be done about a path with a bad element or index. Checking and repairing both ask here, so they agree.

import { PathFlags } from "../../pathfind/components/flags.js";
import type { PathOwner } from "../../pathfind/components/path-owner.js";
import { hasComponent } from "../ecs/tables.js";
import { PATH_OWNER } from "./names.js";
import type { PathGroup, SavePaths } from "./paths.js";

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
export function isPastEnd({ elementIndex }: Pick<PathOwner, "elementIndex">, length: number): boolean {
  return elementIndex < 0 || elementIndex > length;
}

export function hasUnreadableOwner({ pathOwners, archetype }: PathGroup): boolean {
  return !pathOwners && hasComponent(archetype, PATH_OWNER);
}
