// A save as its parts, and the steps that put it together again: tables, buffers, frames, the package.

import { zipSync } from "fflate";
import { concatBytes } from "../../dist/base/bytes.js";
import { hasBlock, joinBlocks } from "../../dist/save/ecs/blocks.js";
import { writeArchetypeTable, writeComponentTable, writeSystemTable } from "../../dist/save/ecs/tables.js";
import { saveCodecs } from "../../dist/save/stream/codecs.js";
import { SaveHeader } from "../../dist/save/stream/header.js";
import { frameBuffer } from "../../dist/save/stream/stream.js";
import { serialize, written } from "../../dist/serialization/serialize.js";

const { zstd } = await saveCodecs();

export const i32 = (...values) => new Uint8Array(Int32Array.from(values).buffer);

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
