// What the columns do not keep: where each buffer lies in the bytes, and in which form each delta was stored.

import type { Framing } from "../../layout/definition.js";
import { Version } from "../../serialization/version.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { DeltaCode, deltaCodeOf, minElementSize } from "../components/path-element.js";
import type { DecodeOptions } from "./codec.js";

/** Bytes that decoded to `count` buffers of some PathBuffers, from `firstBuffer` on. */
export interface StoredBuffers {
  readonly bytes: Uint8Array;
  readonly firstBuffer: number;
  readonly count: number;
  readonly version: Version;
  readonly framing?: Framing;
}

export interface OddForm {
  buffer: number;
  element: number;
  codes: number;
  /** What the game would write for the same values. */
  gameCodes: number;
}

const CODES_OFFSET = 4;

/** Gives the offset of each buffer, and of the end. Reports each element that the game would write differently. */
export function scanStored(buffers: PathBuffers, stored: StoredBuffers, onOdd?: (form: OddForm) => void): number[] {
  const { bytes, firstBuffer, count, version, framing = "buffers" } = stored;
  const { offsets, xBits, yBits } = buffers;
  const baseSize = minElementSize(version);
  let offset = framing === "block" ? 4 : 0;
  const starts = [offset];
  for (let buffer = firstBuffer; buffer < firstBuffer + count; buffer++) {
    if (framing !== "elements") offset += 4;
    for (let at = offsets[buffer]; at < offsets[buffer + 1]; at++) {
      const codes = bytes[offset + CODES_OFFSET];
      const gameCodes = deltaCodeOf(xBits[at]) | (deltaCodeOf(yBits[at]) << 4);
      if (codes !== gameCodes) onOdd?.({ buffer, element: at - offsets[buffer], codes, gameCodes });
      offset += baseSize + ((codes & 0xf) === DeltaCode.Stored ? 4 : 0) + (codes >> 4 === DeltaCode.Stored ? 4 : 0);
    }
    starts.push(offset);
  }
  return starts;
}

export function wholeFile(bytes: Uint8Array, buffers: PathBuffers, { version, framing }: DecodeOptions): StoredBuffers {
  return { bytes, firstBuffer: 0, count: buffers.length, version: Version.from(version ?? Version.current), framing };
}
