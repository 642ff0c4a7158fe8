// RoutePathSystem's list of route segments that await a new path.

import { unlessDamaged } from "../ecs/blocks.js";
import { checkSaveArgument, type Save } from "../save.js";
import { readSystem } from "../systems/system.js";
import { ROUTE_PATH_SYSTEM } from "./names.js";

/** The route segments for which the game will find a new path after loading. Undefined if the save has no such list. */
export async function readRouteQueue(save: Save): Promise<{ readonly segments: readonly number[] } | undefined> {
  checkSaveArgument(save);
  const system = await readSystem(save, ROUTE_PATH_SYSTEM);
  return system && { segments: system.value.lazyUpdateSet as number[] };
}

/** Undefined also if the list is malformed, as when the system failed while saving. */
export async function queuedSegments(save: Save): Promise<Set<number> | undefined> {
  const queue = await unlessDamaged(readRouteQueue(save));
  return queue && new Set(queue.segments);
}
