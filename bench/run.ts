// `npm run bench` runs every file in suites/, and `npm run bench -- NAME` runs one. Each exports a Suite as its default.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { alignColumns } from "../src/text/align-columns.js";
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
