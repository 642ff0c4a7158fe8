import type { Progress } from "../base/progress.js";
import { readMetadata } from "./package/metadata.js";
import { OWNER_KINDS, type OwnerKind } from "./paths/owners.js";
import type { SavePaths } from "./paths/paths.js";

export interface PathFigures {
  buffers: number;
  elements: number;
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
  /** By their size once decompressed. */
  largestComponents: { name: string; bytes: number; entities: number }[];
}

const LARGEST_SHOWN = 10;

export async function summarizeSave(paths: SavePaths, progress?: Progress): Promise<SaveSummary> {
  const { save, buffers } = paths;
  const { cityName, displayName, population } = await readMetadata(save);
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
    largestComponents: (await componentSizes(paths, progress)).slice(0, LARGEST_SHOWN),
  };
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

async function componentSizes({ save }: SavePaths, progress?: Progress): Promise<SaveSummary["largestComponents"]> {
  const sizes = new Map<string, SaveSummary["largestComponents"][number]>();
  for (const archetype of save.archetypes) {
    for (const { type, content } of await save.readBlocks(archetype)) {
      const { bytes = 0, entities = 0 } = sizes.get(type.name) ?? {};
      sizes.set(type.name, {
        name: type.name,
        bytes: bytes + content.length,
        entities: entities + archetype.entityCount,
      });
    }
    progress?.(archetype.index + 1, save.archetypes.length);
  }
  return [...sizes.values()].sort((a, b) => b.bytes - a.bytes);
}
