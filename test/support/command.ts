import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const projectFile = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const BIN = projectFile("dist/cli/bin.js");

/** Runs the built command. `options` go to spawnSync: `input`, `cwd`, `env`. */
export function pathpack(args, options = {}) {
  const run = spawnSync(process.execPath, [BIN, ...args], { maxBuffer: 1 << 30, ...options });
  return { status: run.status, bytes: run.stdout, stdout: run.stdout.toString(), stderr: run.stderr.toString() };
}

/** A folder that is removed after the current test. Its name has a space and an accent, as users' folders do. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pathpack é "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
