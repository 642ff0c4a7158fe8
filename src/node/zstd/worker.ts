// The other end of thread.ts.

import { parentPort } from "node:worker_threads";
import type { ZstdJob } from "../../base/codecs.js";
import { saveCodecs } from "../../save/stream/codecs.js";
import { runZstdJob } from "../../save/stream/zstd-jobs.js";
import { nodeCodecs } from "../codecs.js";

const { zstd } = await saveCodecs(nodeCodecs);

parentPort?.on("message", (jobs: ZstdJob[]) => {
  const results = jobs.map(resultOf);
  parentPort?.postMessage(
    results,
    results.flatMap((bytes) => (bytes ? (bytes.buffer as ArrayBuffer) : [])),
  );
});
parentPort?.postMessage("ready");

/** In memory of its own, which can be handed over. */
function resultOf(job: ZstdJob): Uint8Array | undefined {
  try {
    const bytes = runZstdJob(zstd, job);
    return !bytes || bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  } catch {
    return undefined;
  }
}
