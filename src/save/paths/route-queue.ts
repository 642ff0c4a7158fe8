// RoutePathSystem's list of route segments that await a new path.

import { isDamage } from "../ecs/blocks.js";
import type { BufferEdits } from "../rewrite.js";
import { checkSaveArgument, type Save } from "../save.js";
import { readSystem } from "../systems/system.js";
import { ROUTE_PATH_SYSTEM } from "./names.js";

export interface RouteQueue {
  readonly segments: readonly number[];
  /** Adds the system's buffer, with this list in place of the old one. */
  write(segments: readonly number[], edits: BufferEdits): void;
}

/** The route segments for which the game will find a new path after loading. Undefined if the save has no such list. */
export async function readRouteQueue(save: Save): Promise<RouteQueue | undefined> {
  checkSaveArgument(save);
  const system = await readSystem(save, ROUTE_PATH_SYSTEM);
  if (!system) return undefined;
  return {
    segments: system.value.lazyUpdateSet as number[],
    write: (segments, edits) => system.replace({ lazyUpdateSet: [...segments] }, edits),
  };
}

/** Undefined also if the list is malformed, as when the system failed while saving. */
export async function queuedSegments(save: Save): Promise<Set<number> | undefined> {
  try {
    const queue = await readRouteQueue(save);
    return queue && new Set(queue.segments);
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}
