import type { Zstd } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import type { Progress } from "../base/progress.js";
import { plural } from "../base/wording.js";
import { formatTagsOf } from "../layout/format-tags.js";
import type { LayoutLibrary } from "../layout/library.js";
import { joinBlocks } from "../save/ecs/blocks.js";
import { writeArchetypeTable, writeComponentTable, writeSystemTable } from "../save/ecs/tables.js";
import { ROUTE_PATH_SYSTEM } from "../save/paths/names.js";
import { BufferFormat, SaveHeader } from "../save/stream/header.js";
import { frameBuffer } from "../save/stream/stream.js";
import { Context } from "../serialization/context.js";
import { serialize, written } from "../serialization/serialize.js";
import { Version } from "../serialization/version.js";
import type { PlannedCity } from "./city.js";
import { ComponentWriter, qualify, splitIntoArchetypes } from "./entities/components.js";
import { lineGroups, pathGroups } from "./entities/path-groups.js";
import { crowdGroups, townGroups } from "./entities/town-groups.js";
import type { Settings } from "./options.js";
import { Random } from "./random.js";
import { span } from "./town/geometry.js";
import { PREFABS } from "./town/ways.js";

/** Which release began to write tags is unknown, so they start here with the first that is known to. */
export function headerFor(version: Version): SaveHeader {
  if (!version.isAtLeast(Version.saveCompression)) return new SaveHeader(version);
  const tags = formatTagsOf(version);
  return new SaveHeader(version, BufferFormat.CompressedZStd, tags.length > 0 ? [...tags] : undefined);
}

/** The save data, a buffer at a time and as often as wanted. The entities are made once, and the terrain each time. */
export function streamOf(
  city: PlannedCity,
  settings: Settings,
  layouts: LayoutLibrary,
  zstd: Zstd,
  progress?: Progress,
): () => Generator<Uint8Array> {
  const header = headerFor(settings.version);
  const frame = (bytes: Uint8Array): Uint8Array => frameBuffer(bytes, header.compressed ? zstd : undefined);
  const groups = [...townGroups(city, settings), ...lineGroups(city, settings), ...pathGroups(city)];
  groups.push(
    ...crowdGroups(
      city,
      groups.reduce((sum, { count }) => sum + count, 0),
      settings,
    ),
  );
  const pieces = splitIntoArchetypes(groups, settings.archetypes);
  const systems = systemsOf(city, settings, header);
  const components = new ComponentWriter(layouts, new Context(header));
  const archetypes = pieces.map(({ start, end, columns }) => ({
    entityCount: end - start,
    components: columns.map((column) => components.typeOf(column)),
  }));
  const types = [...new Set(archetypes.flatMap((archetype) => archetype.components))];
  const systemNames = systems.map(({ name }) => qualify(name));

  const total = pieces.length + systems.length;
  const made = [
    frameBuffer(serialize(header)),
    frame(written((writer) => writeComponentTable(writer, types))),
    frame(written((writer) => writeSystemTable(writer, systemNames))),
    frame(written((writer) => writeArchetypeTable(writer, archetypes, types))),
    ...pieces.map(({ start, end, columns }, done) => {
      progress?.(done, total);
      return frame(joinBlocks(columns.flatMap((column) => components.blockOf(column, start, end) ?? [])));
    }),
  ];
  return function* () {
    yield* made;
    const { systemsShareBuffer } = header;
    if (systemsShareBuffer)
      yield written((writer) => writer.writeInt32(systems.reduce((sum, { size }) => sum + 4 + size, 0)));
    for (const [at, { content }] of systems.entries()) {
      const block = joinBlocks([content()]);
      yield systemsShareBuffer ? block : frame(block);
      progress?.(pieces.length + at + 1, total);
    }
  };
}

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

function systemsOf(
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
    // The count of prefabs whose assets are missing.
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
