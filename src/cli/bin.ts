#!/usr/bin/env node
const { readFileSync } = process.getBuiltinModule("node:fs");

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const args = process.argv.slice(2);

// Answered here, because loading the argument parser takes as long as starting Node.
if (args.length === 1 && (args[0] === "--version" || args[0] === "-V")) {
  process.stdout.write(`${version}\n`);
} else {
  const { main } = await import("./main.js");
  await main(args, version);
}

export {};
