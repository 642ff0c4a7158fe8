// What every other folder uses: the error type, findings, progress, bytes and byte sources. Start at errors.ts.

export type { ByteSource } from "./byte-source.js";
export { type Codecs, fromHex, hexOf as toHex } from "./bytes.js";
export { Coverage } from "./coverage.js";
export { type ErrorCode, PathpackError } from "./errors.js";
export type { Finding } from "./finding.js";
export { bitsToFloat, floatToBits, formatFloatBits } from "./float.js";
