// Takes a save apart by the format's rules, with none of pathpack's code.
import { decompress } from "@bokuweb/zstd-wasm";
import { unzipSync } from "fflate";
import { saveCodecs } from "../../src/save/stream/codecs.js";

// This only starts the zstd package, which breaks if it is started twice in one process.
await saveCodecs();

export function entriesOf(file) {
  return Object.fromEntries(Object.entries(unzipSync(file)).map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

export function entryEnding(file, ending) {
  return Object.entries(entriesOf(file)).find(([name]) => name.endsWith(ending))[1];
}

/** Each buffer of the stream: its bytes as stored, and its content. */
export function buffersOf(file) {
  const stream = file[0] === 0x50 ? entryEnding(file, ".SaveGameData") : Buffer.from(file);
  const compressed = stream.readInt32LE(0) > 13 && stream[17] === 2;
  const buffers = [];
  for (let offset = 0; offset < stream.length; ) {
    const framed = compressed && offset > 0;
    const start = offset + (framed ? 8 : 4);
    const data = stream.subarray(start, start + stream.readInt32LE(start - 4));
    const content = framed && data.length > 0 ? Buffer.from(decompress(data)) : data;
    buffers.push({ stored: stream.subarray(offset, start + data.length), content });
    offset = start + data.length;
  }
  return buffers;
}

export function blocksOf(content) {
  const blocks = [];
  for (let offset = 0; offset < content.length; offset += 4 + blocks.at(-1).length) {
    blocks.push(content.subarray(offset + 4, offset + 4 + content.readInt32LE(offset)));
  }
  return blocks;
}

/** The positions at which two lists of byte arrays differ. */
export const differing = (a, b) => [...a.keys()].filter((index) => !a[index].equals(b[index]));
