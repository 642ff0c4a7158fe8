// A generated city of real size.

import { runCommand, scratchFolder } from "../command.js";

const SIZES = { paths: 160_000, elements: 2_700_000, lanes: 1_000_000, entities: 6_000_000 };
/** These do not grow with a city. The terrain brings the file to about 120 MB. */
const FIXED = { archetypes: 4000, terrain: 60 };

/** For trying the suites out: PATHPACK_BENCH_SCALE=0.05 makes every city a twentieth of its size. */
const SCALE = Number(process.env.PATHPACK_BENCH_SCALE ?? 1);

let shared: string | undefined;

/** 6 million entities, a million lanes, 86,000 travellers and 4,000 archetypes. All suites of a run read this one. */
export function largeCity(): string {
  shared ??= generateCity(scratchFolder()("city.cok"));
  return shared;
}

/** The large city, or one with a multiple of its entities, lanes and travellers. */
export function generateCity(path: string, times = 1, flags: readonly string[] = []): string {
  const scaled = (sizes: Record<string, number>, factor: number): string[] =>
    Object.entries(sizes).flatMap(([name, size]) => [`--${name}`, `${Math.ceil(size * factor)}`]);
  const sizes = [...scaled(SIZES, times * SCALE), ...scaled(FIXED, SCALE)];
  const { milliseconds, megabytes } = runCommand(["generate", "-o", path, ...sizes, ...flags]);
  console.error(`  generate ${sizes.join(" ")}: ${milliseconds.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`);
  return path;
}
