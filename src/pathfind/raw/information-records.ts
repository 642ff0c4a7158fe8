import { listOf } from "../../base/arguments.js";
import { atField } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { IReader, ReaderOptions } from "../../serialization/interfaces.js";
import { PathInformation } from "../components/path-information.js";
import type { EncodeOptions } from "./encode.js";
import { checkFraming, type Framing } from "./framing.js";
import { checkRawOptions } from "./options.js";

/** PathInformation records back to back; behind an i32 size with the `block` framing. */
export function* walkPathInformation(reader: IReader, framing: Framing = "buffers"): Generator<PathInformation> {
  checkFraming(framing);
  const block = framing === "block" ? reader.begin("block") : undefined;
  for (let index = 0; reader.remaining > 0; index++) {
    yield reader.field("records", () => reader.read(new PathInformation(), index));
  }
  if (block) reader.end(block);
  reader.expectEnd();
}

/** Raw PathInformation records, back to back, in the layout of that version. */
export function decodePathInformation(
  bytes: Uint8Array,
  options: ReaderOptions & { framing?: Framing } = {},
): PathInformation[] {
  checkRawOptions(options);
  return [...walkPathInformation(new BinaryReader(bytes, options), options.framing)];
}

/** The reverse of `decodePathInformation`. A field that the version has no place for is refused, unless that is allowed. */
export function encodePathInformation(records: Iterable<PathInformation>, options: EncodeOptions = {}): Uint8Array {
  checkRawOptions(options);
  checkFraming(options.framing ?? "buffers");
  const writer = new BinaryWriter(options);
  const block = options.framing === "block" ? writer.begin() : undefined;
  let index = 0;
  for (const record of listOf(records, PathInformation, "records")) {
    atField(["records", index++], () => record.serializeVersioned(writer, options.allowLoss));
  }
  if (block) writer.end(block);
  return writer.toBytes();
}
