import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { openFile } from "pathpack/node";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/command.js";

it("gives any sequence of ranges as the file has them", async () => {
  const bytes = Uint8Array.from({ length: 40_000 }, (_, index) => index % 251);
  // A backslash is a separator on Windows, and part of the name elsewhere.
  const path = join(scratchFolder(), process.platform === "win32" ? "a b.bin" : "a\\b.bin");
  writeFileSync(path, bytes);
  const file = await openFile(path);
  const range = fc.tuple(
    fc.oneof(fc.nat(41_000), fc.integer({ min: 39_990, max: 40_010 })),
    fc.oneof(fc.nat(16), fc.nat(2000)),
  );
  const property = fc.asyncProperty(range, async ([offset, length]) => {
    expect(Buffer.compare(await file.read(offset, length), bytes.subarray(offset, offset + length))).toBe(0);
  });
  await fc.assert(property, { numRuns: 1000 });
});
