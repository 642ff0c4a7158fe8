// The long run: npm run fuzz [-- --runs N --seed N --from N --only PARSER --jobs N]

import { mkdtempSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { plural, printable } from "../../dist/base/wording.js";
import { parseInteger } from "../../dist/formats/options.js";
import { tableLines } from "../../dist/formats/report.js";
import { lacksRoslyn } from "../dotnet/roslyn.js";
import { CAPS, MIB, watch } from "./watchdog.js";

const text = { type: "string" };
const { values } = parseArgs({ options: { runs: text, seed: text, from: text, only: text, jobs: text } });
const number = (name, usual) => (values[name] === undefined ? usual : parseInteger(name, values[name], 0, 2 ** 31 - 1));
const [seed, runs, from] = [number("seed", Date.now() % 2 ** 31), number("runs", 1_000_000), number("from", 0)];
const jobs = Math.max(1, Math.min(runs, number("jobs", availableParallelism())));
const only = values.only ? ` --only ${values.only}` : "";

const parsers = new Map();
const kinds = new Set();
let slowest = { ms: 0 };
let folder;
let done = 0;

/** Shows the first fault of each kind, and keeps its input. */
function showFault({ index, parser, command, fault, input }) {
  const lines = fault
    .split("\n")
    .slice(0, 5)
    .map((line) => printable(line).slice(0, 300));
  const kind = `${parser} ${lines[0].replace(/\d+|["'].*/g, "")} ${lines[1]}`;
  if (kinds.size === kinds.add(kind).size) return;
  folder ??= mkdtempSync(join(tmpdir(), "pathpack-faults-"));
  const file = join(folder, `${parser}-${seed}-${index}`);
  writeFileSync(file, input, "base64");
  console.log(`\nfault in ${parser}: ${command}\n${lines.join("\n")}\n  input: ${file}`);
  console.log(`  again: npm run fuzz -- --seed ${seed} --from ${index} --runs 1${only}`);
}

function count(result) {
  const { parser, outcome, ms } = result;
  const tally = parsers.get(parser) ?? { inputs: 0, accepted: 0, faults: 0, ms: 0, slowest: 0 };
  parsers.set(parser, tally);
  tally.inputs++;
  tally.accepted += outcome === "ok";
  tally.faults += outcome === "fault";
  tally.ms += ms;
  tally.slowest = Math.max(tally.slowest, ms);
  if (ms > slowest.ms) slowest = result;
  if (outcome === "fault") showFault(result);
  if (++done % 100_000 === 0) console.error(`${plural(done, "input")} done`);
}

console.log(`seed ${seed}, ${plural(runs, "input")} in ${plural(jobs, "process", "processes")}`);
if (lacksRoslyn) console.log("the parser of assemblies is left out, since its seeds need the .NET SDK");
const startOf = (job) => from + Math.floor((runs * job) / jobs);
const shares = Array.from({ length: jobs }, (_, job) => ({ from: startOf(job), runs: startOf(job + 1) }));
const peaks = await Promise.all(
  shares.map((share) => watch({ source: "damagedInputs", seed, only: values.only, ...share }, count)),
);
const peak = (kind) => Math.max(...peaks.map((ofJob) => ofJob[kind]));

const rows = [...parsers].map(([parser, tally]) => [parser, ...Object.values(tally).map(Math.round)]);
const total = (column) => rows.reduce((sum, row) => sum + row[column], 0);
const mib = (bytes) => `${Math.ceil(bytes / MIB)} MiB`;
console.log(tableLines(["parser", "inputs", "accepted", "faults", "total ms", "slowest ms"], rows).join("\n"));
console.log(`\n${plural(total(1), "input")}, ${plural(total(2), "result")}, ${plural(total(3), "fault")}`);
console.log(`slowest: ${Math.round(slowest.ms)} ms, input ${slowest.index} (${slowest.parser}: ${slowest.command})`);
console.log(`peaks: ${mib(peak("resident"))} resident, ${mib(peak("buffers"))} of ArrayBuffers`);
console.log(`caps: ${mib(CAPS.resident)} resident, ${mib(CAPS.buffers)} of ArrayBuffers, ${mib(CAPS.heap)} of heap`);
if (total(3) > 0) process.exitCode = 1;
