import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
chmodSync("dist/cli/bin.js", 0o755);

// In this order, since each bundles what those before it make.
await import("./build/kernel.mjs");
await import("./build/grammar.mjs");
await import("./build/pages.mjs");
await import("./build/command.mjs");
