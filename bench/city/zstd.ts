// Contenders that set reading a save against the time that zstd alone needs for the same frames.

import { nodeCodecs, openSaveFile } from "../../dist/node/index.js";
import { readPaths } from "../../dist/save/paths/paths.js";
import type { Save } from "../../dist/save/save.js";
import { saveCodecs } from "../../dist/save/stream/codecs.js";
import type { Contender } from "../harness.js";

const { zstd } = await saveCodecs(nodeCodecs);

/** The digest of every contender. */
export async function countElements(save: Save): Promise<string> {
  return `${(await readPaths(save)).buffers.elementCount}`;
}

/** Decompresses again the very frames that `read` needs. */
function zstdAlone(read: (save: Save) => Promise<unknown>): Contender {
  return async (path) => {
    const frames: [Uint8Array, number][] = [];
    const decompress = (frame: Uint8Array, size: number): Uint8Array => {
      frames.push([frame.slice(), size]);
      return zstd.decompress(frame, size);
    };
    await read(await openSaveFile(path, { codecs: { ...nodeCodecs, zstd: { ...zstd, decompress } } }));
    return {
      digest: await countElements(await openSaveFile(path)),
      run: () => {
        for (const [frame, size] of frames) zstd.decompress(frame, size);
      },
    };
  };
}

export const contenders: Record<string, Contender> = {
  "open and decode": async (path) => ({
    digest: await countElements(await openSaveFile(path)),
    run: async () => readPaths(await openSaveFile(path)),
  }),
  "zstd, the paths": zstdAlone(readPaths),
  "zstd, every archetype": zstdAlone(async (save) => {
    for (const archetype of save.archetypes) await save.readBlocks(archetype);
  }),
};
