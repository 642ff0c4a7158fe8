// The process that runs inputs, under watchdog.ts. It notes each input's number in a file before it starts on it.

import { openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import { Worker } from "node:worker_threads";
import { PathpackError } from "../../dist/base/errors.js";
import { expectPrintable, Violation } from "./inert-text.js";
import { SOURCES } from "./inputs.js";

const REPORT_EVERY = 500;
const job = JSON.parse(process.argv[2]);
const inputs = SOURCES[job.source](job);
const position = openSync(join(job.scratch, "position"), "r+");
// A busy worker never gets the event for a parent that has gone, but its next message fails.
const send = (message) =>
  new Promise((resolve) => process.send(message, (error) => (error ? process.exit() : resolve())));

// Node caps only the heap. A thread can watch the rest while this one is busy.
const guard = `setInterval(() => {
  if (process.memoryUsage.rss() < ${job.caps.resident}) return;
  require("node:fs").writeSync(2, "over the cap on resident memory");
  process.kill(process.pid, "SIGKILL");
}, 20)`;
new Worker(guard, { eval: true, execArgv: [] }).unref();
process.on("disconnect", () => process.exit());

let results = [];
let peakBuffers = 0;

/** "ok", or the code of our own error. Anything else is thrown. */
async function outcomeOf({ target, bytes, command, portable }) {
  let outcome = "ok";
  try {
    await target.run(bytes, command, portable);
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
    expectPrintable(error.message);
    if (error.message.length > 2000)
      throw new Violation(`a message floods the terminal: ${error.message.slice(0, 200)}`);
    outcome = error.code;
  }
  // Memory that was claimed and never touched is not resident, but it counts here.
  const buffers = getHeapStatistics().external_memory;
  peakBuffers = Math.max(peakBuffers, buffers);
  if (buffers > job.caps.buffers) throw new RangeError(`${buffers} bytes of ArrayBuffers are over the cap`);
  return outcome;
}

// Taking stack traces would be a tenth of the run, so only a second try at a fault does.
Error.stackTraceLimit = 0;

async function traced(input, error) {
  Error.stackTraceLimit = 6;
  const again = await outcomeOf(input).then(
    () => error,
    (thrown) => thrown,
  );
  Error.stackTraceLimit = 0;
  return String(again?.stack ?? again);
}

async function report(next) {
  await send({ results, next, peakBuffers, peakResident: 1024 * process.resourceUsage().maxRSS });
  results = [];
}

const isHalfFull = () => getHeapStatistics().external_memory > job.caps.buffers / 2;
const end = Math.min(inputs.length, job.until ?? inputs.length);
let index = job.from;
for (let spent = false; index < end && !spent; index++) {
  const input = inputs.at(index);
  const result = { index, parser: input.target.name, command: input.command, file: input.file };
  const kept = () => ({ ...result, input: Buffer.from(input.bytes).toString("base64") });
  if (job.describe) {
    results.push(kept());
    break;
  }
  writeSync(position, Int32Array.of(index), 0, 4, 0);
  const began = performance.now();
  try {
    results.push({ ...result, outcome: await outcomeOf(input), ms: performance.now() - began });
  } catch (error) {
    const ms = performance.now() - began;
    results.push({ ...kept(), outcome: "fault", fault: await traced(input, error), ms });
  }
  // What this input leaves behind must not be blamed on the next, which gets a new process if collecting does not help.
  if (isHalfFull()) globalThis.gc();
  spent = isHalfFull();
  if (results.length >= REPORT_EVERY) await report(index + 1);
}
await report(index < end ? index : undefined);
process.exit();
