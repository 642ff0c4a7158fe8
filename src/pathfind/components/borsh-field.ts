import type { BinaryReader, BinaryWriter, CustomField } from "@dao-xyz/borsh";
import { BorshReader, BorshWriter } from "../../serialization/borsh.js";
import type { ReaderOptions } from "../../serialization/interfaces.js";
import { readPathBuffer, writePathBuffer } from "../raw/plain-buffers.js";
import type { PathElement } from "./path-element.js";

/** For `@field(pathBufferField({ version }))` on a `PathElement[]` property of a borsh class. */
export function pathBufferField(options: ReaderOptions & { allowLoss?: boolean } = {}): CustomField<PathElement[]> {
  return {
    serialize(elements: PathElement[], borsh: BinaryWriter): void {
      const writer = new BorshWriter(options);
      writePathBuffer(writer, elements, options);
      borsh.set(writer.toBytes());
    },
    deserialize: (borsh: BinaryReader): PathElement[] => readPathBuffer(new BorshReader(borsh, options)),
  };
}
