import { describeValue, type Shape } from "../base/arguments.js";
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
  /** At least this many. The town grows to have about a quarter of them; the rest are parking, markings and pipes. */
  lanes?: number;
  /** At least this many, by adding trees and citizens at home. */
  entities?: number;
  /** At least this many, as far as the entities go round. */
  archetypes?: number;
  /** Decides the header, its format tags and the layouts. Default: 1.4.2f1, the newest whose layouts are known. */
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
  lanes: 12_000_000,
  entities: 100_000_000,
  archetypes: 60_000,
} as const;

const ELEMENTS_PER_PATH = 24;

export const GENERATE_OPTIONS: Shape<GenerateOptions> = {
  seed: "any",
  paths: "any",
  elements: "any",
  terrainBytes: "any",
  lanes: "any",
  entities: "any",
  archetypes: "any",
  version: "any",
  progress: "function",
};

export function settingsFrom(options: GenerateOptions): Settings {
  const {
    seed = 1,
    paths = 500,
    elements = Number.isInteger(paths) ? paths * ELEMENTS_PER_PATH : 0,
    terrainBytes = 0,
  } = options;
  const { lanes = 0, entities = 0, archetypes = 0 } = options;
  const numbers = { seed, paths, elements, terrainBytes, lanes, entities, archetypes };
  for (const name of Object.keys(numbers) as (keyof typeof numbers)[]) {
    const value = numbers[name];
    const limit = GENERATE_LIMITS[name];
    if (Number.isInteger(value) && value >= 0 && value <= limit) continue;
    throw new PathpackError(typeof value === "number" && value > limit ? "limit" : "usage", `bad value for ${name}`, {
      expected: `a whole number from 0 to ${formatCount(limit)}`,
      found: describeValue(value),
    });
  }
  if (paths === 0 && elements > 0) throw new PathpackError("usage", "elements need at least one path");
  return { ...numbers, version: Version.from(options.version ?? "1.4.2f1") };
}
