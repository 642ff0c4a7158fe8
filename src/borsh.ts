// The entry of pathpack/borsh: the second back end of IReader and IWriter, and a field for borsh schemas.

export { pathBufferField } from "./pathfind/components/borsh-field.js";
export { BorshReader, BorshWriter } from "./serialization/borsh.js";
