import type { Zstd } from "../base/codecs.js";
import type { Progress } from "../base/progress.js";
import { joinBlocks } from "../save/ecs/blocks.js";
import { type ComponentType, writeArchetypeTable, writeComponentTable, writeSystemTable } from "../save/ecs/tables.js";
import { BufferFormat, SaveHeader } from "../save/stream/header.js";
import { frameBuffer } from "../save/stream/stream.js";
import { serialize, written } from "../serialization/serialize.js";
import { Version } from "../serialization/version.js";
import { FORMAT_TAGS } from "../serialization/version-data.js";
import type { City } from "./city.js";
import { qualify, typeOf } from "./components.js";
import type { Settings } from "./options.js";
import { pathGroups } from "./path-groups.js";
import { systemsOf } from "./systems.js";
import { townGroups } from "./town-groups.js";

const TAGS_OF_1_3 = 12;

/** Which release began to write tags is unknown, so they start here with the first that is known to. */
export function headerFor(version: Version): SaveHeader {
  if (!version.isAtLeast(Version.saveCompression)) return new SaveHeader(version);
  if (!version.isAtLeast(Version.parse("1.3.3f1"))) return new SaveHeader(version, BufferFormat.CompressedZStd);
  const tags = FORMAT_TAGS.slice(0, version.isAtLeast(Version.parse("1.4.2f1")) ? undefined : TAGS_OF_1_3);
  return new SaveHeader(version, BufferFormat.CompressedZStd, tags);
}

/** The save data, a buffer at a time. */
export function* streamOf(city: City, settings: Settings, zstd: Zstd, progress?: Progress): Generator<Uint8Array> {
  const header = headerFor(settings.version);
  const frame = (bytes: Uint8Array): Uint8Array => frameBuffer(bytes, header.compressed ? zstd : undefined);
  const groups = [...townGroups(city), ...pathGroups(city)].filter(({ count }) => count > 0);
  const systems = systemsOf(city, settings);
  const types = new Map(groups.flatMap(({ columns }) => columns).map((column) => [column.name, typeOf(column)]));
  const archetypes = groups.map(({ count, columns }) => ({
    entityCount: count,
    components: columns.map(({ name }) => types.get(name) as ComponentType),
  }));
  const systemNames = systems.map(({ name }) => qualify(name));

  yield frameBuffer(serialize(header));
  yield frame(written((writer) => writeComponentTable(writer, [...types.values()])));
  yield frame(written((writer) => writeSystemTable(writer, systemNames)));
  yield frame(written((writer) => writeArchetypeTable(writer, archetypes, [...types.values()])));

  let done = 0;
  for (const { columns } of groups) {
    yield frame(joinBlocks(columns.flatMap(({ content }) => (content ? [content(settings.version)] : []))));
    progress?.(++done, groups.length + systems.length);
  }
  const { systemsShareBuffer } = header;
  if (systemsShareBuffer)
    yield written((writer) => writer.writeInt32(systems.reduce((sum, { size }) => sum + 4 + size, 0)));
  for (const { content } of systems) {
    const block = joinBlocks([content()]);
    yield systemsShareBuffer ? block : frame(block);
    progress?.(++done, groups.length + systems.length);
  }
}
