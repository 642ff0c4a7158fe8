import { checkOptions } from "../base/arguments.js";
import type { Progress } from "../base/progress.js";
import { hasBlock } from "./ecs/blocks.js";
import { ComponentKind, type ComponentType } from "./ecs/tables.js";
import { type ComponentSizes, measureComponents, modsOf, type SaveMod } from "./mods/list.js";
import { readMetadata } from "./package/ids.js";
import { OWNER_KINDS, type OwnerKind } from "./paths/names.js";
import { checkPathsArgument, type SavePaths } from "./paths/paths.js";

export interface PathFigures {
  buffers: number;
  elements: number;
}

export interface ComponentSummary {
  name: string;
  assembly: string | null;
  /** As a layout names it. */
  kind: "component" | "buffer" | "shared" | "empty";
  enableable: boolean;
  entities: number;
  /** Once decompressed. */
  bytes: number;
}

export interface SaveSummary extends PathFigures {
  /** The city's or the map's name, if the package gives one. */
  city: string | null;
  population: number | null;
  version: string;
  packedVersion: string;
  formatTags: string[];
  save: string;
  entities: number;
  archetypes: number;
  owners: Partial<Record<OwnerKind, PathFigures>>;
  /** Every type that the save lists, also those that no entity has. */
  components: ComponentSummary[];
  /** By their size once decompressed. */
  largestComponents: { name: string; bytes: number; entities: number }[];
  /** The mods that have types in the save. */
  mods: SaveMod[];
  /** Every mod that the city was ever saved with, active or not. */
  modsEnabled: string[];
  /** The DLC that the save needs, and its asset mods as `Mod:` with their Paradox Mods number. */
  requires: string[];
}

const LARGEST_SHOWN = 10;

/** The figures that `info` prints. It decompresses every archetype, one at a time, to measure the components. */
export async function summarizeSave(paths: SavePaths, progress?: Progress): Promise<SaveSummary> {
  checkPathsArgument(paths);
  checkOptions({ progress }, { progress: "function" });
  const { save, buffers } = paths;
  const { cityName, displayName, population, modsEnabled, contentPrerequisites } = await readMetadata(save);
  const sizes = await measureComponents(save, save.components, progress);
  return {
    city: [cityName, displayName].find((name) => typeof name === "string") ?? null,
    population: typeof population === "number" ? population : null,
    version: save.version.toString(),
    packedVersion: String(save.version.packed),
    formatTags: save.header.formatTags ?? [],
    save: save.hash,
    entities: save.entityCount,
    archetypes: save.archetypes.length,
    buffers: buffers.length,
    elements: buffers.elementCount,
    owners: figuresByOwner(paths),
    components: [...sizes].map(([type, size]) => ({ ...describeType(type), ...size })),
    largestComponents: largest(sizes),
    mods: modsOf(save, sizes),
    modsEnabled: stringsIn(modsEnabled),
    requires: stringsIn(contentPrerequisites),
  };
}

function describeType({ name, assembly, kind }: ComponentType): Omit<ComponentSummary, "entities" | "bytes"> {
  const { Empty, BufferElementData, SharedComponentData, Enableable } = ComponentKind;
  const withData = kind & BufferElementData ? "buffer" : kind & SharedComponentData ? "shared" : "component";
  return {
    name,
    assembly: assembly ?? null,
    kind: kind & Empty ? "empty" : withData,
    enableable: (kind & Enableable) !== 0,
  };
}

function stringsIn(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
}

function figuresByOwner({ groups, buffers: { offsets } }: SavePaths): SaveSummary["owners"] {
  const owners: SaveSummary["owners"] = {};
  for (const kind of OWNER_KINDS) {
    const figures = { buffers: 0, elements: 0 };
    for (const { rows, firstBuffer } of groups.filter(({ owner }) => owner === kind)) {
      figures.buffers += rows.count;
      figures.elements += offsets[firstBuffer + rows.count] - offsets[firstBuffer];
    }
    if (figures.buffers > 0) owners[kind] = figures;
  }
  return owners;
}

function largest(sizes: ComponentSizes): SaveSummary["largestComponents"] {
  const withData = [...sizes].filter(([type]) => hasBlock(type));
  const named = withData.map(([{ name }, { bytes, entities }]) => ({ name, bytes, entities }));
  return named.sort((a, b) => b.bytes - a.bytes).slice(0, LARGEST_SHOWN);
}
