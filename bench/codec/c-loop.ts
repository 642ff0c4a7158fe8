import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Outcome } from "../harness.js";
import { digestOf } from "./workload.js";

export function runCLoop(direction: "decode" | "encode", bytes: Uint8Array): Outcome {
  const compiler = [process.env.CC ?? "cc", "gcc", "clang"].find((name) => !spawnSync(name, ["--version"]).error);
  if (compiler === undefined) return { skipped: "no C compiler was found; name one in CC" };
  const folder = mkdtempSync(join(tmpdir(), "pathpack-bench-"));
  try {
    const [program, input, output] = ["loop.exe", "input", "output"].map((name) => join(folder, name));
    execFileSync(compiler, ["-O3", "-o", program, fileURLToPath(new URL("loop.c", import.meta.url))]);
    writeFileSync(input, bytes);
    const milliseconds = Number(execFileSync(program, [direction, input, output], { encoding: "utf8" }));
    return { digest: digestOf(readFileSync(output)), milliseconds };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
