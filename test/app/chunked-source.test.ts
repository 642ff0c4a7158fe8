import fc from "fast-check";
import { expect, it } from "vitest";
import { chunkedSource } from "../../src/app/worker/file-host.js";

const MIB = 2 ** 20;

it("gives any range of a file, across chunks and past its end", async () => {
  const bytes = Buffer.from(Uint32Array.from({ length: 0.8 * MIB }, (_, at) => at).buffer);
  const source = chunkedSource(new Blob([bytes]), "city.cok");
  const nearEdge = fc.tuple(fc.nat(4), fc.integer({ min: -2, max: 2 })).map(([at, by]) => Math.max(at * MIB + by, 0));
  await fc.assert(
    fc.asyncProperty(nearEdge, nearEdge, async (offset, length) =>
      bytes.subarray(offset, offset + length).equals(await source.read(offset, length)),
    ),
  );
});

it("says so when the browser has let go of the file", async () => {
  const gone = { size: 3 * MIB, slice: () => ({ arrayBuffer: () => Promise.reject(new Error("NotReadableError")) }) };
  await expect(chunkedSource(gone, "city.cok").read(0, 4)).rejects.toThrow(/city.cok: the file has changed or gone/);
});
