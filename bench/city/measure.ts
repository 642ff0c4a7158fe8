// One whole command in a fresh process: its time and its peak memory.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { REPORT_PEAK } from "../command.js";

/** A command is stopped here, so that the benchmark as a whole stays under 8 GB. */
const MAX_MEGABYTES = 7000;
const MAX_MILLISECONDS = 300_000;

/** Both figures are NaN if the command failed or was stopped. */
export interface Cost {
  milliseconds: number;
  megabytes: number;
}

/** Standard output is discarded. Status 1, which means findings or differences, counts as success. */
export async function measure(bin: string, args: readonly string[], label: string): Promise<Cost> {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_PEAK, bin, ...args], {
    stdio: ["ignore", "ignore", "pipe"],
    timeout: MAX_MILLISECONDS,
    killSignal: "SIGKILL",
  });
  const stop = (): boolean => child.kill();
  process.once("exit", stop);
  let messages = "";
  child.stderr.on("data", (text) => {
    messages = `${messages}${text}`.slice(-2000);
  });
  const watch = setInterval(() => residentMegabytes(child.pid) > MAX_MEGABYTES && child.kill("SIGKILL"), 50);
  const [status] = await once(child, "close");
  clearInterval(watch);
  process.off("exit", stop);
  const milliseconds = performance.now() - start;
  const megabytes = (Number(messages.trim().split("\n").at(-1)) * 1024) / 1e6;
  // Node also exits with 1 on an uncaught error, after a stack trace.
  if ((status !== 0 && status !== 1) || Number.isNaN(megabytes) || /\n\s+at /.test(messages)) {
    console.error(`  ${label}: ${status === null ? "stopped: out of time or memory" : `failed: ${messages.trim()}`}`);
    return { milliseconds: Number.NaN, megabytes: Number.NaN };
  }
  console.error(`  ${label}: ${milliseconds.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`);
  return { milliseconds, megabytes };
}

/** 0 where there is no /proc, or the process has ended. */
function residentMegabytes(pid: number | undefined): number {
  try {
    return (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024) / 1e6;
  } catch {
    return 0;
  }
}
