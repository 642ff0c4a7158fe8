import { PathpackError } from "../base/errors.js";
import { plural } from "../base/wording.js";
import { ROUTE_PATH_SYSTEM } from "../save/paths/names.js";
import type { SaveHeader } from "../save/stream/header.js";
import { written } from "../serialization/serialize.js";
import { Version } from "../serialization/version.js";
import type { PlannedCity } from "./city.js";
import type { Settings } from "./options.js";
import { Random } from "./random.js";
import { span } from "./town/geometry.js";
import { PREFABS } from "./town/ways.js";

/** A system's one block. */
export interface System {
  readonly name: string;
  readonly size: number;
  content(): Uint8Array;
}

// Far under the limit for one buffer, because each part is held in memory several times while it is compressed.
const TERRAIN_PART_SIZE = 100_000_000;
const PREFAB_HASH_SIZE = 16;
const MAX_SHARED_TERRAIN = 1_000_000_000;

export function checkTerrain({ terrainBytes }: Settings, header: SaveHeader): void {
  if (!header.systemsShareBuffer || terrainBytes <= MAX_SHARED_TERRAIN) return;
  throw new PathpackError("limit", "a pre-release save has one buffer for all systems, and this terrain does not fit", {
    expected: `at most ${plural(MAX_SHARED_TERRAIN, "byte")}`,
    found: plural(terrainBytes, "byte"),
  });
}

export function systemsOf(
  { town, lines, calls, stops, cohorts: [segments] }: PlannedCity,
  { seed, terrainBytes }: Settings,
  header: SaveHeader,
): System[] {
  const waiting = calls.flatMap(({ isQueued }, row) => (isQueued ? [segments.firstEntity + row] : []));
  const queue = written((writer) => writer.writeList(waiting, (entity) => writer.writeEntity(entity)));
  const terrain = span(1, Math.max(1, Math.ceil(terrainBytes / TERRAIN_PART_SIZE))).map((part): System => {
    const name = part === 1 ? "Game.Simulation.TerrainSystem" : `Pathpack.TerrainPart${part}`;
    const size = Math.min(TERRAIN_PART_SIZE, terrainBytes - (part - 1) * TERRAIN_PART_SIZE);
    return { name, size, content: () => new Random(seed, name).bytes(size) };
  });
  const named = [...town.streets, ...town.districts, ...town.carParks, ...lines, ...stops].filter(
    ({ name }) => name !== undefined,
  );
  const names = written((writer) =>
    writer.writeList(named, ({ entity, name = "" }) => {
      writer.writeEntity(entity);
      writer.writeString(name);
    }),
  );
  const prefabs = written((writer) => {
    writer.writeInt32(PREFABS.length);
    // None is missing.
    if (header.version.isAtLeast(Version.obsoletePrefabFix)) writer.writeInt32(0);
    for (const { type, name } of PREFABS) {
      for (const text of [type, name]) writer.writeString(text);
      if (header.formatTags?.includes("PrefabIDHash")) writer.writeBytes(new Uint8Array(PREFAB_HASH_SIZE));
    }
  });
  const system = (name: string, bytes: Uint8Array): System => ({ name, size: bytes.length, content: () => bytes });
  return [
    ...terrain,
    system("Game.UI.NameSystem", names),
    system("Game.Prefabs.PrefabSystem", prefabs),
    system(ROUTE_PATH_SYSTEM, queue),
  ];
}
