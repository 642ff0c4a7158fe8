// Two saves with the same archetypes, such as one and its edited copy, are compared an archetype at a time.

import { equalBytes } from "../../base/bytes.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import type { PathDifference } from "../../pathfind/edit/diff-elements.js";
import { splitBlocks } from "../ecs/blocks.js";
import { checkHeldTogether } from "../limits.js";
import type { Save } from "../save.js";
import { diffPaths, diffQueues, withQueues } from "./diff.js";
import { PATH_ELEMENT } from "./names.js";
import { pathsInBlocks, type SavePaths } from "./paths.js";

export interface ComparedSave {
  readonly save: Save;
  /** Wraps the reading of each archetype, to report its problems and say which file an error is about. */
  reading(read: () => SavePaths): SavePaths;
}

/** `diffSaves` for saves that are `numberedAlike`. Archetypes with the same compressed bytes are not decompressed. */
export async function diffCopies(first: ComparedSave, second: ComparedSave): Promise<Iterable<PathDifference>> {
  const [a, b] = [first.save, second.save];
  for (const save of [a, b]) checkHeldTogether(save, save.archetypesWith(PATH_ELEMENT), "paths");
  const readAlike = a.hash === b.hash;
  const pairs: { index: number; stored: Uint8Array[] }[] = [];
  for (const { index } of a.archetypesWith(PATH_ELEMENT)) {
    const stored = [await a.readStored(a.archetypeBuffers[index]), await b.readStored(b.archetypeBuffers[index])];
    const isSameSize = a.archetypeBuffers[index].size === b.archetypeBuffers[index].size;
    if (!readAlike || !isSameSize || !equalBytes(stored[0], stored[1])) pairs.push({ index, stored });
  }
  function* runs(): Generator<Iterable<PathDifference>> {
    const columns = [new PathBuffers(), new PathBuffers()];
    for (let pair = pairs.shift(); pair; pair = pairs.shift()) {
      const { index, stored } = pair;
      const [before, after] = [first, second].map(({ save, reading }, side) =>
        reading(() => {
          const blocks = splitBlocks(save.archetypes[index], save.unpack(save.archetypeBuffers[index], stored[side]));
          return pathsInBlocks(save, blocks, columns[side]);
        }),
      );
      yield* diffPaths(before, after);
    }
  }
  return withQueues(runs(), await diffQueues(a, b));
}
