// A save as its parts, and the steps that put it together again: tables, buffers, frames, the package.

import { zipSync } from "fflate";
import { concatBytes } from "../../dist/base/bytes.js";
import { decodePathBuffers, encodePathBuffers } from "../../dist/index.js";
import { hasBlock, joinBlocks, packBlock, unpackBlock } from "../../dist/save/ecs/blocks.js";
import { writeArchetypeTable, writeComponentTable, writeSystemTable } from "../../dist/save/ecs/tables.js";
import { LANE, PATH_ELEMENT, ROUTE_PATH_SYSTEM } from "../../dist/save/paths/names.js";
import { saveCodecs } from "../../dist/save/stream/codecs.js";
import { frameBuffer } from "../../dist/save/stream/stream.js";
import { knownStride } from "../../dist/save/stream/stride-filter.js";
import { openSave, SaveHeader } from "../../dist/save.js";
import { serialize, written } from "../../dist/serialization/serialize.js";

const KEPT_ENTITIES = 2;
const KEPT_ELEMENTS = 3;
const { zstd } = await saveCodecs();

export const i32 = (...values) => new Uint8Array(Int32Array.from(values).buffer);

/** A save cut down to a few entities of each archetype, so that an input takes little time. Its targets stay lanes. */
export async function smallParts(bytes) {
  const save = await openSave(bytes);
  const { version } = save;
  const kept = save.archetypes.filter((archetype, index) => index < 9 || index % 4 === 0 || !hasPaths(archetype));
  const counts = kept.map(({ entityCount }) => Math.min(entityCount, KEPT_ENTITIES));
  const firstLane = counts.slice(0, kept.indexOf(save.archetypesWith(LANE)[0])).reduce((sum, count) => sum + count, 0);

  function rowsOf(block, { shape, data }, count) {
    const size = data.length / block.archetype.entityCount;
    const each = (row) => Array.from({ length: count }, (_, index) => row(index));
    if (block.type.name !== PATH_ELEMENT) {
      if (shape === "shared") return [];
      return each((row) => (shape === "list" ? i32(0) : data.subarray(row * size, (row + 1) * size)));
    }
    const paths = decodePathBuffers(data, { version });
    paths.targets.set(paths.targets.map((_, index) => firstLane + (index % KEPT_ENTITIES)));
    return each((row) => encodePathBuffers([paths.at(row).slice(0, KEPT_ELEMENTS)], { version }));
  }

  const archetypes = [];
  for (const [index, archetype] of kept.entries()) {
    const blocks = (await save.readBlocks(archetype)).map((block) => {
      const stride = knownStride(block.type.name, version);
      const unpacked = unpackBlock(block, stride);
      return packBlock(block.type, rowsOf(block, unpacked, counts[index]), {
        stride,
        mask: unpacked.mask?.slice(0, 1),
      });
    });
    archetypes.push({ entityCount: counts[index], components: archetype.components, blocks });
  }
  const entries = [];
  for (const { name, data } of save.package.entries) entries.push([name, await data.read(0, data.size)]);
  const systems = [
    { name: "Game.Simulation.TerrainSystem, Game", content: i32(1, 2) },
    { name: `${ROUTE_PATH_SYSTEM}, Game`, content: i32(1, 0) },
  ];
  return { header: save.header, types: save.components, systems, archetypes, entries };
}

const hasPaths = ({ components }) => components.some(({ name }) => name === PATH_ELEMENT);

/** Before compression, with it, with tags and raw, and as given. */
export function headerVariants({ version, bufferFormat, formatTags }) {
  return [[], [bufferFormat], [0, formatTags.slice(0, 2)], [bufferFormat, formatTags.slice(0, 2)]].map(
    (fields) => new SaveHeader(version, ...fields),
  );
}

export function blockIndexOf({ components }, type) {
  return components.filter(hasBlock).indexOf(type);
}

export function buffersOf({ header, types, systems, archetypes }) {
  const contents = systems.map(({ content }) => content);
  return [
    serialize(header),
    written((writer) => writeComponentTable(writer, types)),
    written((writer) =>
      writeSystemTable(
        writer,
        systems.map(({ name }) => name),
      ),
    ),
    written((writer) => writeArchetypeTable(writer, archetypes, types)),
    ...archetypes.map(({ blocks }) => joinBlocks(blocks)),
    ...(header.systemsShareBuffer ? [joinBlocks(contents)] : contents.map((content) => joinBlocks([content]))),
  ];
}

export function framesOf(buffers, { compressed }) {
  return buffers.map((buffer, index) => frameBuffer(buffer, compressed && index > 0 ? zstd : undefined));
}

export function streamOf(parts) {
  return concatBytes(framesOf(buffersOf(parts), parts.header));
}

export function packageOf(entries, options = {}) {
  return zipSync(Object.fromEntries(entries), { level: 0, mtime: new Date(2024, 0, 1), ...options });
}

export function entriesWith({ entries: [[name], ...others] }, stream) {
  return [[name, stream], ...others];
}
