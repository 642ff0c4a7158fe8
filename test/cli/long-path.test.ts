import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pathpack, scratchFolder } from "../support/command.js";

/** One buffer whose elements all have target 0, delta (0, 1) and these flags. */
function longPath(length, flags = 0) {
  const bytes = Buffer.alloc(4 + 6 * length).fill(Buffer.of(0, 0, 0, 0, 0x10, flags), 4);
  bytes.writeInt32LE(length);
  return bytes;
}

describe("one long path needs no object per element", () => {
  const LENGTH = 600_000;
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=24" };
  const run = (input, ...args) => pathpack([...args, "--game-version", "1.4.2f1"], { input, env });

  it("to be patched", () => {
    const { bytes } = run(longPath(LENGTH), "patch", "-", "--set-flags", "Leader", "-o", "-");
    expect(bytes.equals(longPath(LENGTH, 0x40))).toBe(true);
  });

  it("to be compared", () => {
    const other = join(scratchFolder(), "longer.bin");
    writeFileSync(other, longPath(LENGTH + 1));
    expect(run(longPath(LENGTH), "diff", "-", other)).toMatchObject({
      status: 1,
      stdout: `buffer 0, element ${LENGTH}: added (target 0, x 0, y 1, flags none)\n`,
    });
  });

  it("to have an error placed", () => {
    const damaged = longPath(LENGTH);
    damaged[damaged.length - 2] = 0x33;
    expect(run(damaged, "info", "-").stderr).toContain(`buffers[0].elements[${LENGTH - 1}].codes`);
  });

  it("to be explained", () => {
    expect(run(longPath(40_000), "explain", "-").stdout.slice(-200)).toContain("buffers[0].elements[39999].flags");
  });
});
