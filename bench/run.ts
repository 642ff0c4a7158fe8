// `npm run bench` runs every file in suites/, and `npm run bench -- NAME` runs one. Each exports a Suite as its default.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import type { Result, Suite } from "./harness.js";

const known = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". The suites are: ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of chosen) {
  const suite: Suite = (await import(`./suites/${name}.js`)).default;
  const rows = [[name, "measured", "target", ""], ...(await suite()).map(cellsOf)];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  console.log();
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    );
}

function cellsOf({ work, value, atLeast, atMost, unit = "×" }: Result): string[] {
  const target = atLeast === undefined ? `at most ${atMost}${unit}` : `at least ${atLeast}${unit}`;
  if (value === undefined) return [work, "-", target, "skipped"];
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  return [work, `${value.toFixed(value < 10 ? 2 : 0)}${unit}`, target, met ? "met" : "MISSED"];
}
