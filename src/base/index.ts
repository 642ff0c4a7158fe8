// What every other folder uses: the error type, findings, progress, bytes and byte sources. Start at errors.ts.

export type { BytesLike } from "./arguments.js";
export type { ByteInput, ByteSource } from "./byte-source.js";
export { fromHex, hexOf as toHex } from "./bytes.js";
export type { Codecs } from "./codecs.js";
export { Coverage, type Gap } from "./coverage.js";
export { type ErrorCode, type ErrorDetails, type OptionAdvice, PathpackError, type SpellOption } from "./errors.js";
export type { Finding, Severity } from "./finding.js";
export { bitsToFloat, floatToBits, formatFloatBits } from "./float.js";
