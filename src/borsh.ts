// The entry of pathpack/borsh: the second back end of IReader and IWriter, and a field for borsh schemas.

export { pathBufferField } from "./pathfind/components/borsh-field.js";
export { BorshReader } from "./serialization/borsh-reader.js";
export { BorshWriter } from "./serialization/borsh-writer.js";
