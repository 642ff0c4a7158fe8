import { PathpackError } from "../base/errors.js";
import type { Progress } from "../base/progress.js";
import { formatCount } from "../base/wording.js";
import { Version, type VersionLike } from "../serialization/version.js";

export interface GenerateOptions {
  /** Default: 1. */
  seed?: number;
  /** Exactly this many, empty ones included. From 15 on, every kind of owner has one. Default: 500. */
  paths?: number;
  /** Exactly this many in all. Default: 24 a path. */
  elements?: number;
  /** Incompressible system data, which stands for the bulk of a real save. Default: none. */
  terrainBytes?: number;
  /** Decides the header variant and the layouts. Default: the newest known build. */
  version?: VersionLike;
  progress?: Progress;
}

export interface Settings extends Required<Omit<GenerateOptions, "progress">> {
  version: Version;
}

export const GENERATE_LIMITS = {
  seed: 0xffffffff,
  paths: 2_000_000,
  elements: 50_000_000,
  terrainBytes: 10_000_000_000,
} as const;

const ELEMENTS_PER_PATH = 24;

export function settingsFrom(options: GenerateOptions): Settings {
  const { seed = 1, paths = 500, elements = paths * ELEMENTS_PER_PATH, terrainBytes = 0 } = options;
  const numbers = { seed, paths, elements, terrainBytes };
  for (const name of Object.keys(numbers) as (keyof typeof numbers)[]) {
    const value = numbers[name];
    const limit = GENERATE_LIMITS[name];
    if (Number.isInteger(value) && value >= 0 && value <= limit) continue;
    throw new PathpackError(value > limit ? "limit" : "usage", `bad value for ${name}`, {
      expected: `a whole number from 0 to ${formatCount(limit)}`,
      found: String(value),
    });
  }
  if (paths === 0 && elements > 0) throw new PathpackError("usage", "elements need at least one path");
  return { ...numbers, version: Version.from(options.version ?? Version.current) };
}
