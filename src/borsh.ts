export { pathBufferField } from "./pathfind/components/borsh-field.js";
export { BorshReader } from "./serialization/borsh-reader.js";
export { BorshWriter } from "./serialization/borsh-writer.js";
