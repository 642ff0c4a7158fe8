// A system's data is one block. Pre-release saves keep the blocks of all systems in a single buffer.

import { concatBytes } from "../../base/bytes.js";
import { withDetails } from "../../base/errors.js";
import type { BinaryReader } from "../../serialization/binary-reader.js";
import { joinBlocks } from "../ecs/blocks.js";
import type { BufferEdits } from "../rewrite.js";
import type { Save } from "../save.js";

export interface SystemBlock<T> {
  readonly value: T;
  /** Adds the system's buffer, with this in place of the block's content. */
  replace(content: Uint8Array, edits: BufferEdits): void;
}

/** `read` must take the whole block. Undefined if the save has no such system. */
export async function readSystemBlock<T>(
  save: Save,
  system: string,
  read: (reader: BinaryReader) => T,
): Promise<SystemBlock<T> | undefined> {
  const index = save.systems.indexOf(system);
  if (index < 0) return undefined;
  const shared = save.header.systemsShareBuffer;
  const location = save.systemBuffers[shared ? 0 : index];
  const bytes = await (shared ? save.readBuffer(location) : save.readTable(location));
  try {
    const reader = save.readerFor(bytes);
    for (let before = 0; shared && before < index; before++) reader.skip(reader.readCount(1, "size"));
    const before = bytes.subarray(0, reader.offset);
    const block = reader.begin();
    const value = read(reader);
    reader.end(block);
    const after = bytes.subarray(reader.offset);
    return {
      value,
      replace: (content, edits) => void edits.set(location, concatBytes([before, joinBlocks([content]), after])),
    };
  } catch (error) {
    throw withDetails(error, { within: system });
  }
}
