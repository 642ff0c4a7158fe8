import type { ZstdJob, ZstdThread } from "../../base/codecs.js";
import type { Save } from "../save.js";
import { BATCH_SIZE, BATCHES_AHEAD } from "../stream/zstd-jobs.js";
import { type Block, splitBlocks } from "./blocks.js";
import type { Archetype } from "./tables.js";

// With fewer, the work is done before a thread has started.
const LEAST_BATCHES = 8;

/**
 * `save.readBlocks`, for a caller that will ask for these archetypes in this order. Where the host has a second thread,
 * that decompresses the next few meanwhile.
 */
export function blocksInOrder(
  save: Save,
  archetypes: readonly Archetype[],
): (archetype: Archetype) => Promise<Block[]> {
  const thread = save.header.compressed ? save.codecs.zstdThread : undefined;
  const batches = inBatches(save, archetypes);
  if (!thread || batches.length < LEAST_BATCHES) return (archetype) => save.readBlocks(archetype);

  const batchOf = new Map(batches.flatMap((batch, index) => batch.map((archetype) => [archetype, index] as const)));
  const buffers = new Map<Archetype, Promise<Uint8Array | undefined>>();
  let sent = 0;
  return async (archetype) => {
    const last = Math.min((batchOf.get(archetype) ?? 0) + BATCHES_AHEAD, batches.length - 1);
    for (; sent <= last; sent++) {
      const { unpacked } = await send(save, thread, batches[sent]);
      for (const [at, next] of batches[sent].entries())
        buffers.set(
          next,
          unpacked.then((results) => results[at]),
        );
    }
    const buffer = await buffers.get(archetype);
    buffers.delete(archetype);
    return buffer ? splitBlocks(archetype, buffer) : save.readBlocks(archetype);
  };
}

function inBatches({ archetypeBuffers }: Save, archetypes: readonly Archetype[]): Archetype[][] {
  const batches: Archetype[][] = [];
  let size = BATCH_SIZE;
  for (const archetype of archetypes) {
    if (size >= BATCH_SIZE) {
      batches.push([]);
      size = 0;
    }
    batches[batches.length - 1].push(archetype);
    size += archetypeBuffers[archetype.index].size;
  }
  return batches;
}

/** Settles when the batch has been read and handed over. */
async function send(
  save: Save,
  thread: ZstdThread,
  batch: readonly Archetype[],
): Promise<{ unpacked: Promise<(Uint8Array | undefined)[]> }> {
  const jobs: ZstdJob[] = [];
  try {
    for (const { index } of batch) {
      const location = save.archetypeBuffers[index];
      jobs.push({ bytes: await save.readStored(location), size: location.size });
    }
  } catch {
    // The caller meets the same error when it comes to that archetype.
  }
  return { unpacked: thread.run(jobs) };
}
