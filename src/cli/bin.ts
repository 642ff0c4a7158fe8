#!/usr/bin/env node
const { readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const args = process.argv.slice(2);

// Answered here, because loading the argument parser takes as long as starting Node.
if (!(args.length === 1 && ["--version", "-V"].includes(args[0]) && printed(`${version}\n`))) {
  const { main } = await import("./main.js");
  await main(args, version);
}

/** A failure is left to `main`, which tries again and reports it. */
function printed(text: string): boolean {
  try {
    writeFileSync(1, text);
    return true;
  } catch {
    return false;
  }
}

export {};
