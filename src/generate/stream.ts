import type { Zstd } from "../base/bytes.js";
import type { Progress } from "../base/progress.js";
import { formatTagsOf } from "../layout/format-tags.js";
import type { LayoutLibrary } from "../layout/library.js";
import { joinBlocks } from "../save/ecs/blocks.js";
import { writeArchetypeTable, writeComponentTable, writeSystemTable } from "../save/ecs/tables.js";
import { BufferFormat, SaveHeader } from "../save/stream/header.js";
import { frameBuffer } from "../save/stream/stream.js";
import { Context } from "../serialization/context.js";
import { serialize, written } from "../serialization/serialize.js";
import { Version } from "../serialization/version.js";
import type { PlannedCity } from "./city.js";
import { splitIntoArchetypes } from "./entities/archetypes.js";
import { ComponentWriter } from "./entities/component-writer.js";
import { qualify } from "./entities/components.js";
import { crowdGroups } from "./entities/crowd-groups.js";
import { lineGroups } from "./entities/line-groups.js";
import { pathGroups } from "./entities/path-groups.js";
import { townGroups } from "./entities/town-groups.js";
import type { Settings } from "./options.js";
import { systemsOf } from "./systems.js";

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
