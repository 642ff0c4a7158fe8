// Every command on ten times the city of commands.ts. Only what a later command reads is written to disk.

import { rmSync } from "node:fs";
import { BIN } from "../../test/support/command.js";
import { generateCity, newWorksOn, onStandardOutput, type Work, worksOn } from "../city/city.js";
import { type Cost, measure } from "../city/measure.js";
import { inScratchFolder } from "../command.js";
import type { Result } from "../harness.js";

export default async function tenfold(): Promise<Result[]> {
  const [once, large] = [await costsAt(1), await costsAt(10)];
  return [...large].flatMap(([name, { milliseconds, megabytes }]) => [
    // Linear, with a fifth allowed for noise.
    { work: `${name}, time over one city's`, value: milliseconds / (once.get(name)?.milliseconds ?? 0), atMost: 12 },
    { work: `${name}, peak memory`, value: megabytes, atMost: 4000, unit: " MB" },
  ]);
}

function costsAt(times: number): Promise<Map<string, Cost>> {
  return inScratchFolder(async (file) => {
    const city = await generateCity(file("city.cok"), times);
    const works = Object.entries<Work>({ ...worksOn(city, file), ...newWorksOn(city, file) });
    const costs = new Map<string, Cost>();
    for (const [index, [name, work]] of works.entries()) {
      const needed = works.slice(index + 1).flatMap(([, later]) => later.args);
      const args = needed.includes(work.output ?? "") ? work.args : onStandardOutput(work);
      costs.set(name, await measure(BIN, args, `${name}, ${times} × the city`));
      for (const [, { output }] of works.slice(0, index + 1)) {
        if (output && !needed.includes(output)) rmSync(output, { force: true });
      }
    }
    return costs;
  });
}
