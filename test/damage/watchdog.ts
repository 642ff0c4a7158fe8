// Runs inputs in a child process, so that a hang or a crash is survived and pinned on its input.

import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

export const MIB = 2 ** 20;
export const CAPS = { heap: 256 * MIB, buffers: 256 * MIB, resident: 768 * MIB };
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Modules find their data files from where they were, not from the bundle. */
const keepOwnUrls = {
  name: "keep-own-urls",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.[jt]s$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path).href)),
      loader: "default",
    })),
};

/**
 * `source` names a function of inputs.ts, which gets the job. `onResult` is called for each input, with its `outcome`.
 * That of a fault is "fault", and comes with the `input` in base64. Gives the peaks of memory.
 */
export async function watch(settings, onResult) {
  const scratch = mkdtempSync(join(tmpdir(), "pathpack-damage-"));
  try {
    // Bundled, because under a TypeScript loader each import() of the product takes longer than a whole input.
    await build({
      entryPoints: [beside("worker.ts")],
      outfile: join(scratch, "worker.mjs"),
      bundle: true,
      format: "esm",
      platform: "node",
      packages: "external",
      plugins: [keepOwnUrls],
    });
    symlinkSync(beside("../../node_modules"), join(scratch, "node_modules"), "junction");
    return await runAll({ from: 0, caps: CAPS, hangSeconds: 30, ...settings, scratch }, onResult);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export async function resultsOf(settings) {
  const results = [];
  await watch(settings, (result) => results.push(result));
  return results;
}

async function runAll(job, onResult) {
  const peaks = { buffers: 0, resident: 0 };
  for (let from = job.from; from !== undefined; ) {
    const { death, position } = await runWorker({ ...job, from }, ({ results, next, peakBuffers, peakResident }) => {
      results.forEach(onResult);
      from = next;
      peaks.buffers = Math.max(peaks.buffers, peakBuffers);
      peaks.resident = Math.max(peaks.resident, peakResident);
    });
    if (!death) continue;
    if (position < 0) throw new Error(`the fuzzer did not start: ${death}`);
    // Results since the last report died with the process, and a fault may be among them.
    if (from < position) await runAll({ ...job, from, until: position }, onResult);
    await runWorker({ ...job, from: position, describe: true }, ({ results }) =>
      onResult({ ...results[0], outcome: "fault", fault: death, ms: 0 }),
    );
    from = position + 1;
  }
  return peaks;
}

async function runWorker(job, onMessage) {
  const { scratch } = job;
  const positionFile = join(scratch, "position");
  writeFileSync(positionFile, Int32Array.of(-1));
  const child = fork(join(scratch, "worker.mjs"), [JSON.stringify(job)], {
    execArgv: [
      `--max-old-space-size=${job.caps.heap / MIB}`,
      "--max-semi-space-size=32",
      "--single-threaded-gc",
      "--expose-gc",
    ],
    env: { ...process.env, PATHPACK_DAMAGE_SCRATCH: scratch },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  let errors = "";
  child.stderr.on("data", (text) => {
    errors = (errors + text).slice(0, 4000);
  });
  child.on("message", onMessage);

  const readPosition = () => readFileSync(positionFile).readInt32LE();
  let [seen, seconds, hang] = [-1, 0, undefined];
  const timer = setInterval(() => {
    const position = readPosition();
    [seen, seconds] = [position, position === seen && position >= 0 ? seconds + 1 : 0];
    if (seconds < job.hangSeconds) return;
    hang = `it hangs: no end after ${seconds} s`;
    child.kill("SIGKILL");
  }, 1000);
  const [status, signal] = await once(child, "close");
  clearInterval(timer);
  const position = readPosition();
  const reason = /^FATAL ERROR.*/m.exec(errors)?.[0] ?? errors;
  return { position, death: hang ?? (status === 0 ? undefined : `the process died (${signal ?? status}): ${reason}`) };
}
