// RoutePathSystem's list of route segments that await a new path.

import { concatBytes } from "../../base/bytes.js";
import { withDetails } from "../../base/errors.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { BufferEdits } from "../rewrite.js";
import type { Save } from "../save.js";
import { ROUTE_PATH_SYSTEM } from "./names.js";

export interface RouteQueue {
  readonly segments: readonly number[];
  /** Adds the system's buffer, with this list in place of the old one. */
  write(segments: readonly number[], edits: BufferEdits): void;
}

/** Undefined if the save has no such system. */
export async function readRouteQueue(save: Save): Promise<RouteQueue | undefined> {
  const index = save.systems.indexOf(ROUTE_PATH_SYSTEM);
  if (index < 0) return undefined;
  const shared = save.header.systemsShareBuffer;
  const location = save.systemBuffers[shared ? 0 : index];
  const bytes = await (shared ? save.readBuffer(location) : save.readTable(location));
  try {
    const reader = save.readerFor(bytes);
    for (let before = 0; shared && before < index; before++) reader.skip(reader.readCount(1, "size"));
    const start = reader.offset;
    const block = reader.begin();
    const segments = reader.readList(() => reader.readInt32(), "segments", 4);
    reader.end(block);
    const write = (queued: readonly number[], edits: BufferEdits): void => {
      const writer = new BinaryWriter();
      const written = writer.begin();
      writer.writeList(queued, (segment) => writer.writeEntity(segment));
      writer.end(written);
      edits.set(location, concatBytes([bytes.subarray(0, start), writer.toBytes(), bytes.subarray(reader.offset)]));
    };
    return { segments, write };
  } catch (error) {
    throw withDetails(error, { within: ROUTE_PATH_SYSTEM });
  }
}
