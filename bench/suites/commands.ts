// Whole commands on the large city, against zstd, against `check`, and against limits on memory.

import { statSync } from "node:fs";
import { openSaveFile } from "../../dist/node/index.js";
import { largeCity } from "../city/city.js";
import { contenders, countElements } from "../city/zstd.js";
import { type Cost, inScratchFolder, inTurns, runCommand } from "../command.js";
import { type Result, race } from "../harness.js";

/** Less than the text takes, so a command that held it would fail. */
const SMALL_HEAP = ["--max-old-space-size=128"];
const MEGABYTES = { info: 250, check: 250, traffic: 500, view: 500, selftest: 500, "decode --component all": 600 };

export default function commands(): Promise<Result[]> {
  const city = largeCity();
  const onCity =
    (command: string, ...flags: string[]) =>
    (): Cost =>
      runCommand([command, city, ...flags], [], 1);
  return inScratchFolder(async (file) => {
    const timed = await inTurns({
      check: onCity("check"),
      traffic: onCity("traffic"),
      "check --deep": onCity("check", "--deep"),
    });
    const others = await inTurns(
      {
        info: onCity("info"),
        view: onCity("view", "-o", file("map.html")),
        selftest: onCity("selftest"),
        "decode --component all": onCity("decode", "--component", "all", "-o", file("tables")),
        "decode to NDJSON, in a 128 MB heap": () =>
          runCommand(["decode", city, "-o", file("paths.ndjson")], SMALL_HEAP),
        "encode from NDJSON, in a 128 MB heap": () =>
          runCommand(["encode", file("paths.ndjson"), "-o", file("paths.bin")], SMALL_HEAP),
      },
      1,
    );
    const costs = { ...timed, ...others };
    const digest = await countElements(await openSaveFile(city));
    const zstd = race(new URL("../city/zstd.ts", import.meta.url), Object.keys(contenders), city, digest);
    return [
      { work: "traffic, time over check", value: costs.traffic.milliseconds / costs.check.milliseconds, atMost: 2 },
      {
        work: "open and decode the paths, time over zstd",
        value: zstd["open and decode"] / zstd["zstd, the paths"],
        atMost: 1.5,
      },
      {
        work: "check --deep, time over zstd",
        value: costs["check --deep"].milliseconds / zstd["zstd, every archetype"],
        atMost: 3,
      },
      ...Object.entries(MEGABYTES).map(([name, atMost]) => ({
        work: `${name}, peak memory`,
        value: costs[name as keyof typeof MEGABYTES].megabytes,
        atMost,
        unit: " MB",
      })),
      { work: "view, size of the page", value: statSync(file("map.html")).size / 1e6, atMost: 15, unit: " MB" },
    ];
  });
}
