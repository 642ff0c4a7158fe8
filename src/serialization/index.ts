// The game's IWriter and IReader, and the version context that a layout branches on. Start at interfaces.ts.

export { BinaryReader } from "./binary-reader.js";
export { BinaryWriter } from "./binary-writer.js";
export { Context, Purpose } from "./context.js";
export { type Entity, type EntityRef, EntityTable, NO_ENTITY, NULL_ENTITY } from "./entity.js";
export type {
  Bezier4x3,
  Color,
  Hash128,
  IReader,
  ISerializable,
  IWriter,
  Quaternion,
  ReaderOptions,
  Vector2,
  Vector3,
  Vector4,
  WriterOptions,
} from "./interfaces.js";
export { deserialize, serialize } from "./serialize.js";
export { TracingReader, tracedValue } from "./tracing-reader.js";
export { Version, type VersionLike } from "./version.js";
export { FORMAT_TAGS } from "./version-data.js";
