// The commands on ten times the large city. It takes ten minutes and 3 GB, so it runs only when it is named.

import { generateCity, largeCity } from "../city/city.js";
import { type Cost, inScratchFolder, inTurns, runCommand } from "../command.js";
import type { Result } from "../harness.js";

export default async function tenfold(): Promise<Result[]> {
  const once = await inScratchFolder((file) => costsOn(largeCity(), file));
  const large = await inScratchFolder((file) => costsOn(generateCity(file("city.cok"), 10), file));
  return Object.entries(large).flatMap(([name, { milliseconds, megabytes }]) => [
    // Linear, with a fifth allowed for noise.
    { work: `${name}, time over one city's`, value: milliseconds / once[name].milliseconds, atMost: 12 },
    { work: `${name}, peak memory`, value: megabytes, atMost: 4000, unit: " MB" },
  ]);
}

function costsOn(city: string, file: (name: string) => string): Promise<Record<string, Cost>> {
  const works = {
    "decode to CSV": ["decode", city, "-o", file("paths.csv")],
    "encode from CSV": ["encode", file("paths.csv"), "-o", file("paths.bin")],
    "decode to Parquet": ["decode", city, "-o", file("paths.parquet")],
    "patch of every path": ["patch", city, "--set-flags", "Leader", "-o", file("patched.cok")],
    view: ["view", city, "-o", file("map.html")],
    selftest: ["selftest", city],
    "check --deep": ["check", city, "--deep"],
    traffic: ["traffic", city],
  };
  const runs = Object.entries(works).map(([name, args]) => [name, () => runCommand(args, [], 1)] as const);
  return inTurns(Object.fromEntries(runs), 1);
}
