// RoutePathSystem's list of route segments that await a new path.

import { written } from "../../serialization/serialize.js";
import { isDamage } from "../ecs/problems.js";
import type { BufferEdits } from "../rewrite.js";
import { checkSaveArgument, type Save } from "../save.js";
import { readSystemBlock } from "../systems/system-block.js";
import { ROUTE_PATH_SYSTEM } from "./names.js";

export interface RouteQueue {
  readonly segments: readonly number[];
  /** Adds the system's buffer, with this list in place of the old one. */
  write(segments: readonly number[], edits: BufferEdits): void;
}

/** The route segments for which the game will find a new path after loading. Undefined if the save has no such list. */
export async function readRouteQueue(save: Save): Promise<RouteQueue | undefined> {
  checkSaveArgument(save);
  const block = await readSystemBlock(save, ROUTE_PATH_SYSTEM, (reader) =>
    reader.readList(() => reader.readInt32(), "segments", 4),
  );
  if (!block) return undefined;
  const write = (segments: readonly number[], edits: BufferEdits): void => {
    const content = written(
      (writer) => writer.writeList(segments, (segment) => writer.writeEntity(segment)),
      save.context,
    );
    block.replace(content, edits);
  };
  return { segments: block.value, write };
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
