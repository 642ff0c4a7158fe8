import { PathpackError } from "../../base/errors.js";
import { plural, quote } from "../../base/wording.js";

/** `buffers`: counted buffers back to back. `block`: the same behind an i32 size. `elements`: one path, no count. */
export const FRAMINGS = ["buffers", "block", "elements"] as const;
export type Framing = (typeof FRAMINGS)[number];

export function checkFraming(framing: Framing, buffersToWrite = 0): void {
  if (!FRAMINGS.includes(framing)) {
    throw new PathpackError("usage", "unknown framing", { expected: FRAMINGS.join(", "), found: quote(`${framing}`) });
  }
  if (framing === "elements" && buffersToWrite > 1) {
    throw new PathpackError("loss", "without counts, the buffers would run together", {
      expected: "one buffer",
      found: plural(buffersToWrite, "buffer"),
    });
  }
}
