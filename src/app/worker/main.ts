import { init as startZstd } from "@bokuweb/zstd-wasm";
import type { Chosen, OpenedMap, WorkerCall, WorkerReply } from "../protocol.js";
import { failureMessage } from "./session.js";
import { tasksIn } from "./tasks.js";

/** The build puts zstd's WebAssembly here, as base64. */
declare const ZSTD_WASM: string;

// The package's type names only a path, but it takes bytes too. The library finds it started, and fetches nothing.
const started = (startZstd as (bytes: Uint8Array) => Promise<void>)(
  Uint8Array.from(atob(ZSTD_WASM), (character) => character.charCodeAt(0)),
);

addEventListener("message", async ({ data: { id, task, parameters, dlls } }: MessageEvent<WorkerCall>) => {
  const reply = (message: WorkerReply, transfer: Transferable[] = []): void => postMessage(message, { transfer });
  try {
    await started;
    const tasks = tasksIn({ dlls, onStep: (step) => reply({ id, step }) });
    const result: unknown = await Reflect.apply(tasks[task], undefined, parameters);
    reply({ id, result }, task === "open" ? largeColumns(result as OpenedMap) : []);
  } catch (error) {
    reply({ id, failure: failureMessage(error, parameters[0] as Chosen) });
  }
});

/** They are handed over and not copied. The worker has no further use for them. */
function largeColumns({ scene: { graph, paths } }: OpenedMap): Transferable[] {
  return paths ? [graph.links.curves, paths.places, paths.x, paths.y].map(({ buffer }) => buffer as ArrayBuffer) : [];
}
