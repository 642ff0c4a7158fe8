// The entry of pathpack/borsh: the second back end of IReader and IWriter, and fields for borsh schemas. The bytes are
// the game's, whose strings are not Borsh's.

import type { CustomField } from "@dao-xyz/borsh";
import { readRow } from "./layout/from-binary.js";
import type { LayoutOf } from "./layout/inferred.js";
import { withPlainNaNs } from "./layout/plain-nans.js";
import { rowShapeOf } from "./layout/resolve.js";
import { type LossOptions, writeNode } from "./layout/to-binary.js";
import type { RecordValue } from "./layout/value.js";
import type { PathElement } from "./pathfind/components/path-element.js";
import { readPathBuffer, writePathBuffer } from "./pathfind/raw/plain-buffers.js";
import { BorshReader, BorshWriter } from "./serialization/borsh.js";
import { Context } from "./serialization/context.js";
import type { IReader, IWriter, ReaderOptions } from "./serialization/interfaces.js";

export { BorshReader, BorshWriter };

type FieldOptions = ReaderOptions & LossOptions;

/** For `@field(layoutField(Toll))` on a property of a borsh class. It holds a record, or for a buffer type a list of them. */
export function layoutField<V = RecordValue>(layout: LayoutOf<V>, options: FieldOptions = {}): CustomField<V | V[]> {
  const node = rowShapeOf(layout, new Context(options));
  return borshField(
    (reader) => withPlainNaNs<V | V[]>(node, readRow(node, reader)),
    (writer, row) => writeNode(node, writer, row, options.allowLoss),
    options,
  );
}

/** For `@field(pathBufferField({ version }))` on a `PathElement[]` property of a borsh class. */
export function pathBufferField(options: FieldOptions = {}): CustomField<PathElement[]> {
  return borshField(readPathBuffer, (writer, elements) => writePathBuffer(writer, elements, options), options);
}

function borshField<T>(
  read: (reader: IReader) => T,
  write: (writer: IWriter, value: T) => void,
  options: FieldOptions,
): CustomField<T> {
  return {
    serialize(value, borsh): void {
      const writer = new BorshWriter(options);
      write(writer, value);
      borsh.set(writer.toBytes());
    },
    deserialize: (borsh) => read(new BorshReader(borsh, options)),
  };
}
