// Whole commands in fresh processes, on a city of real size, against the baseline commit built in the same run.

import { createHash } from "node:crypto";
import { createReadStream, existsSync, rmSync, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { openSaveFile } from "../../dist/node/index.js";
import { BIN } from "../../test/support/command.js";
import { generateCity, newWorksOn, onStandardOutput, type Work, worksOn } from "../city/city.js";
import { type Cost, measure } from "../city/measure.js";
import { BASELINE, buildBaseline } from "../city/release.js";
import { contenders, countElements } from "../city/zstd.js";
import { inScratchFolder } from "../command.js";
import { type Result, race, ratio } from "../harness.js";

const TARGETS: Record<string, { speed: number; memoryShare?: number; megabytes?: number }> = {
  "patch of every path": { speed: 3, memoryShare: 0.5 },
  diff: { speed: 3, memoryShare: 0.5 },
  view: { speed: 4, megabytes: 500 },
  selftest: { speed: 4, megabytes: 500 },
};
const TEXT_TARGET = { speed: 3 };
/** A shared machine has slow spells, so a command that is quicker than this runs twice and keeps its best. */
const QUICK_MS = 6000;

export default function commands(): Promise<Result[]> {
  return inScratchFolder(async (file) => {
    const baseline = buildBaseline(file("baseline"));
    const city = await generateCity(file("city.cok"));
    console.error(`  the city takes ${(statSync(city).size / 1e6).toFixed(0)} MB`);
    const results: Result[] = [];
    for (const [name, work] of Object.entries<Work>(worksOn(city, file))) {
      const isText = !(name in TARGETS);
      const before = baseline ? await best(baseline, work, `${name}, ${BASELINE}`) : undefined;
      const expected = before && isText ? await digestOf(work.output) : undefined;
      const now = await best(BIN, work, name);
      if (expected && expected !== (await digestOf(work.output))) throw new Error(`${name} differs from ${BASELINE}`);
      results.push(...compare(name, now, before));
      if (name.startsWith("decode")) results.push(await withoutDisk(name, work, baseline));
    }
    const page = existsSync(file("map.html")) ? statSync(file("map.html")).size / 1e6 : Number.NaN;
    results.push({ work: "view, size of the page", value: page, atMost: 15, unit: " MB" });

    const digest = await countElements(await openSaveFile(city));
    const times = race(new URL("../city/zstd.ts", import.meta.url), Object.keys(contenders), city, digest);
    const opening = times["open and decode"] / times["zstd, the paths"];
    results.push({ work: "open and decode the paths, time over zstd", value: opening, atMost: 1.5 });
    for (const [name, work] of Object.entries<Work>(newWorksOn(city, file))) {
      const { milliseconds, megabytes } = await best(BIN, work, name);
      results.push(
        name === "check --deep"
          ? { work: `${name}, time over zstd`, value: milliseconds / times["zstd, every archetype"], atMost: 3 }
          : { work: `${name}, time`, value: milliseconds / 1000, unit: " s" },
        { work: `${name}, peak memory`, value: megabytes, unit: " MB" },
      );
    }
    return results;
  });
}

function compare(name: string, now: Cost, before: Cost | undefined): Result[] {
  const { speed, memoryShare, megabytes }: (typeof TARGETS)[string] = TARGETS[name] ?? TEXT_TARGET;
  const share = ratio(now.megabytes, before?.megabytes);
  return [
    { work: `${name}, speed over ${BASELINE}`, value: ratio(before?.milliseconds, now.milliseconds), atLeast: speed },
    { work: `${name}, peak memory`, value: now.megabytes, atMost: megabytes, unit: " MB" },
    ...(memoryShare ? [{ work: `${name}, memory over ${BASELINE}`, value: share, atMost: memoryShare }] : []),
  ];
}

/** A file is flushed and read back, which costs both versions the same. This row leaves that out. */
async function withoutDisk(name: string, toFile: Work, baseline: string | undefined): Promise<Result> {
  const work = { args: onStandardOutput(toFile) };
  const label = `${name} on standard output`;
  const before = baseline ? await best(baseline, work, `${label}, ${BASELINE}`) : undefined;
  const now = await best(BIN, work, label);
  return { work: `${label}, speed over ${BASELINE}`, value: ratio(before?.milliseconds, now.milliseconds) };
}

async function best(bin: string, { args, output }: Work, label: string): Promise<Cost> {
  const run = (): Promise<Cost> => {
    for (const path of output ? [output, `${output}.cid`] : []) rmSync(path, { force: true });
    return measure(bin, args, label);
  };
  const first = await run();
  const second = first.milliseconds < QUICK_MS ? await run() : first;
  return second.milliseconds < first.milliseconds ? second : first;
}

async function digestOf(path: string | undefined): Promise<string | undefined> {
  if (!path || !existsSync(path)) return undefined;
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}
