import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN } from "../test/support/command.js";

export const REPORT_PEAK = new URL("report-peak.mjs", import.meta.url).href;

export interface CommandRun {
  milliseconds: number;
  /** Peak resident memory, in millions of bytes. */
  megabytes: number;
  stdout: string;
}

/** Runs the built command in a fresh process. It must end with the `expected` status. */
export function runCommand(args: string[], nodeFlags: string[] = [], expected = 0): CommandRun {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [...nodeFlags, "--import", REPORT_PEAK, BIN, ...args],
    { encoding: "utf8" },
  );
  const milliseconds = performance.now() - start;
  if (status !== expected) throw new Error(`pathpack ${args.join(" ")} failed: ${stderr}`);
  return { milliseconds, megabytes: (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6, stdout };
}

export async function inScratchFolder<T>(work: (file: (name: string) => string) => T | Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "pathpack-bench-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  // Gigabytes must not stay behind when the run is interrupted.
  const interrupted = (): void => {
    remove();
    process.exit(130);
  };
  process.once("SIGINT", interrupted).once("SIGTERM", interrupted);
  try {
    return await work((name) => join(folder, name));
  } finally {
    process.off("SIGINT", interrupted).off("SIGTERM", interrupted);
    remove();
  }
}

/** 70,000 paths with 2.7 million elements and 115 MB of terrain, which make 120 MB; or multiples of those. */
export function generateLargeSave(path: string, paths = 1, terrain = 1): string {
  const sizes = { "--paths": 70_000 * paths, "--elements": 2_700_000 * paths, "--terrain": 115 * terrain };
  runCommand(["generate", "-o", path, ...Object.entries(sizes).flat().map(String)]);
  return path;
}
