// `npm run bench` runs the files in suites/, and `npm run bench -- NAME` runs one. Each exports a Suite as its default.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { alignColumns } from "../src/text/align-columns.js";
import type { Result, Suite } from "./harness.js";

const known = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known.filter((name) => name !== "tenfold");
const unknown = chosen.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". The suites are: ${known.join(", ")}.`);
  process.exit(2);
}

// So that the scratch folders are deleted.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of chosen) {
  const suite: Suite = (await import(`./suites/${name}.js`)).default;
  const start = performance.now();
  const results = await suite();
  const title = `${name} (${Math.round((performance.now() - start) / 1000)} s)`;
  const rows = [[title, "measured", "target", ""], ...results.map(cellsOf)];
  console.log(["", ...alignColumns(rows)].join("\n"));
}

function cellsOf({ work, value, atLeast, atMost, unit = "×" }: Result): string[] {
  const target =
    atLeast !== undefined ? `at least ${atLeast}${unit}` : atMost !== undefined ? `at most ${atMost}${unit}` : "";
  if (value === undefined) return [work, "-", target, "skipped"];
  if (Number.isNaN(value)) return [work, "-", target, "FAILED"];
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  return [work, `${value.toFixed(value < 10 ? 2 : 0)}${unit}`, target, target && (met ? "met" : "MISSED")];
}
