// Two saves with the same archetypes, such as one and its edited copy, are compared an archetype at a time.

import { equalBytes } from "../../base/bytes.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import type { PathDifference } from "../../pathfind/edit/diff-elements.js";
import { type BlockDifference, BlockDigest, diffBlocks } from "../diff-blocks.js";
import { splitBlocks } from "../ecs/blocks.js";
import { checkHeldTogether } from "../limits.js";
import type { Save } from "../save.js";
import { diffPaths, diffQueues, withQueues } from "./diff.js";
import { pathsInBlocks, type SavePaths } from "./paths.js";

export interface ComparedSave {
  readonly save: Save;
  /** Wraps the reading of each archetype, to report its problems and say which file an error is about. */
  reading(read: () => SavePaths): SavePaths;
}

/** `diffSaves` in parts and then `diffBlocks`, for saves that are `numberedAlike`. Archetypes with the same compressed bytes are not decompressed. */
export async function* diffCopies(
  first: ComparedSave,
  second: ComparedSave,
): AsyncGenerator<(PathDifference | BlockDifference)[]> {
  const [a, b] = [first.save, second.save];
  const queues = await diffQueues(a, b);
  const columns = [new PathBuffers(), new PathBuffers()];
  const digests = [new BlockDigest(a), new BlockDigest(b)];
  for (const { index } of a.archetypes) {
    const stored = [await a.readStored(a.archetypeBuffers[index]), await b.readStored(b.archetypeBuffers[index])];
    const isSameSize = a.archetypeBuffers[index].size === b.archetypeBuffers[index].size;
    if (a.hash === b.hash && isSameSize && equalBytes(stored[0], stored[1])) continue;
    const [before, after] = [first, second].map(({ save, reading }, side) =>
      reading(() => {
        const archetype = save.archetypes[index];
        checkHeldTogether(save, [archetype], "paths");
        const blocks = splitBlocks(archetype, save.unpack(save.archetypeBuffers[index], stored[side]));
        digests[side].add(archetype, blocks);
        return pathsInBlocks(save, blocks, columns[side]);
      }),
    );
    for (const part of diffPaths(before, after)) yield withQueues(part, queues);
  }
  if (queues.length > 0) yield queues;
  yield await diffBlocks(digests[0], digests[1]);
}
