// A generated city of real size, and the commands that are timed on it.

import { extname } from "node:path";
import { BIN } from "../../test/support/command.js";
import { measure } from "./measure.js";

const SIZES = { paths: 160_000, elements: 2_700_000, lanes: 1_000_000, entities: 6_000_000 };
/** These do not grow with a city. The terrain brings the file to about 120 MB. */
const FIXED = { archetypes: 4000, terrain: 60 };

/** For trying the suites out: PATHPACK_BENCH_SCALE=0.05 makes every city a twentieth of its size. */
const SCALE = Number(process.env.PATHPACK_BENCH_SCALE ?? 1);

/** 6 million entities, a million lanes, 100,000 travellers and 4,000 archetypes; or a multiple of the first three. */
export async function generateCity(path: string, times = 1): Promise<string> {
  const scaled = (sizes: Record<string, number>, factor: number): string[] =>
    Object.entries(sizes).flatMap(([name, size]) => [`--${name}`, `${Math.ceil(size * factor)}`]);
  const flags = [...scaled(SIZES, times * SCALE), ...scaled(FIXED, SCALE)];
  const { milliseconds } = await measure(BIN, ["generate", "-o", path, ...flags], `generate ${flags.join(" ")}`);
  if (Number.isNaN(milliseconds)) throw new Error("the city could not be generated");
  return path;
}

export interface Work {
  readonly args: readonly string[];
  /** The file that it writes. */
  readonly output?: string;
}

/** The arguments that print what the work would write, for the commands whose output is large. */
export function onStandardOutput({ args, output = "" }: Work): readonly string[] {
  if (args[0] === "decode") return [...args.slice(0, -2), "--format", extname(output).slice(1)];
  return args[0] === "encode" ? args.with(-1, "-") : args;
}

/** In an order in which each finds the files that it reads. `file` gives a path in a scratch folder. */
export function worksOn(city: string, file: (name: string) => string) {
  const writing = (name: string, ...args: string[]): Work => ({
    args: [...args, "-o", file(name)],
    output: file(name),
  });
  return {
    "decode to NDJSON": writing("rows.ndjson", "decode", city),
    "encode from NDJSON": writing("ndjson.bin", "encode", file("rows.ndjson")),
    "decode to CSV": writing("rows.csv", "decode", city),
    "encode from CSV": writing("csv.bin", "encode", file("rows.csv")),
    "decode to GeoJSON": writing("paths.geojson", "decode", city),
    "patch of every path": writing("patched.cok", "patch", city, "--set-flags", "Leader"),
    diff: { args: ["diff", city, file("patched.cok")] },
    view: writing("map.html", "view", city),
    selftest: { args: ["selftest", city] },
  } satisfies Record<string, Work>;
}

/** Those that the baseline lacks. */
export function newWorksOn(city: string, file: (name: string) => string) {
  return {
    "decode to Parquet": { args: ["decode", city, "-o", file("rows.parquet")], output: file("rows.parquet") },
    "check --deep": { args: ["check", city, "--deep"] },
    traffic: { args: ["traffic", city] },
  } satisfies Record<string, Work>;
}
