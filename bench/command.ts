// Whole commands, each in a fresh process.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN } from "../test/support/command.js";

const REPORT_PEAK = new URL("report-peak.mjs", import.meta.url).href;
const ROUNDS = 3;

/** On a busy machine, CPU time says more than the clock does. */
export const IS_CPU_TIME = process.env.PATHPACK_BENCH_CLOCK === "cpu";

export interface Cost {
  milliseconds: number;
  /** Peak resident memory, in millions of bytes. */
  megabytes: number;
}

export interface CommandRun extends Cost {
  stdout: string;
  stderr: string;
}

/** Runs the built command. Status 1 means findings or differences. */
export function runCommand(args: readonly string[], nodeFlags: string[] = [], highestStatus = 0): CommandRun {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [...nodeFlags, "--import", REPORT_PEAK, BIN, ...args],
    {
      maxBuffer: 2 ** 28,
    },
  );
  const elapsed = performance.now() - start;
  if (status === null || status > highestStatus) throw new Error(`pathpack ${args.join(" ")} failed: ${stderr}`);
  const [kibibytes, microseconds] = (`${stderr}`.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return {
    milliseconds: IS_CPU_TIME ? microseconds / 1000 : elapsed,
    megabytes: (kibibytes * 1024) / 1e6,
    stdout: `${stdout}`,
    stderr: `${stderr}`,
  };
}

/** The best time and the highest peak of each. They take turns, so that a slow spell of the machine meets them all. */
export async function inTurns<Name extends string>(
  works: Record<Name, () => Cost | Promise<Cost>>,
  rounds = ROUNDS,
): Promise<Record<Name, Cost>> {
  const costs = {} as Record<Name, Cost>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(works) as Name[]) {
      const now = await works[name]();
      const { milliseconds, megabytes } = costs[name] ?? now;
      costs[name] = {
        milliseconds: Math.min(milliseconds, now.milliseconds),
        megabytes: Math.max(megabytes, now.megabytes),
      };
    }
  }
  for (const [name, { milliseconds, megabytes }] of Object.entries<Cost>(costs))
    console.error(`  ${name}: ${milliseconds.toFixed(0)} ms${megabytes ? `, ${megabytes.toFixed(0)} MB` : ""}`);
  return costs;
}

/** Gives a path in a folder that is deleted when the run ends, at the latest. Gigabytes must not stay behind. */
export function scratchFolder(): (name: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "pathpack-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return (name) => join(folder, name);
}

export async function inScratchFolder<T>(work: (file: (name: string) => string) => T | Promise<T>): Promise<T> {
  const file = scratchFolder();
  try {
    return await work(file);
  } finally {
    rmSync(file(""), { recursive: true, force: true });
  }
}
