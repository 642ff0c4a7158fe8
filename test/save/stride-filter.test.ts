import fc from "fast-check";
import { applyStrideFilter, undoStrideFilter } from "pathpack/save";
import { expect, it } from "vitest";
import { hex } from "./build.js";

it("gives the format's example", () => {
  const [plain, stored] = [hex("05010000 06010000 03020100"), hex("0501FD FE0001 FE0001 FF0000")];
  expect([applyStrideFilter(plain, 4), undoStrideFilter(stored, 4)]).toEqual([stored, plain]);
});

it("is undone at any stride and length", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 600, size: "max" }), fc.integer({ min: 1, max: 30 }), (bytes, stride) => {
      const plain = bytes.subarray(bytes.length % stride);
      expect(undoStrideFilter(applyStrideFilter(plain, stride), stride)).toEqual(plain);
    }),
  );
});
