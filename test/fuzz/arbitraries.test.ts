import fc from "fast-check";
import { encodePathBuffers } from "pathpack";
import { deltaBits, expectationOf, fuzzCase, gameVersion, pathBuffer, pathElement } from "pathpack/fuzz";
import { expect, it } from "vitest";

const GATE = 49558292154051845n;
const sample = (arbitrary, numRuns = 2000) => fc.sample(arbitrary, { numRuns, unbiased: true });
const expectAll = (found, wanted) => expect(wanted.filter((value) => !found.includes(value))).toEqual([]);

it.each([0, 1])("axis %i of a delta reaches the floats that uniform sampling misses", (axis) => {
  expectAll(
    sample(deltaBits).map((delta) => delta[axis].toString(16)),
    // 0, 1 and their neighbours, −0, a denormal, the infinities, a quiet and a signalling NaN.
    [
      "0",
      "1",
      "80000001",
      "3f800000",
      "3f7fffff",
      "3f800001",
      "80000000",
      "7fffff",
      "7f800000",
      "ff800000",
      "7fc00000",
      "7fa00001",
    ],
  );
});

it("elements reach all nine code bytes, every flag, and null and very large targets", () => {
  const elements = sample(pathElement);
  const codes = new Set(elements.map((element) => encodePathBuffers([[element]])[8]));
  expect(codes).toEqual(new Set([0x00, 0x01, 0x02, 0x10, 0x11, 0x12, 0x20, 0x21, 0x22]));
  expectAll(
    elements.map(({ flags }) => flags),
    [0, 1, 2, 4, 8, 16, 32, 64, 128, 255],
  );
  expectAll(
    elements.map(({ target }) => target),
    [-1, 0, 2 ** 24 + 1, 2 ** 31 - 1],
  );
});

it("buffers are sometimes empty and sometimes longer than 255", () => {
  const lengths = sample(pathBuffer, 1000).map(({ length }) => length);
  expect(Math.min(...lengths)).toBe(0);
  expect(Math.max(...lengths)).toBeGreaterThan(255);
});

it("versions reach the very edge of the gate", () => {
  expectAll(
    sample(gameVersion).map(({ packed }) => packed),
    [GATE - 1n, GATE, GATE + 1n, 306283262256119997n],
  );
});

it("cases of every sort come on both sides of the gate", () => {
  const sorts = sample(fuzzCase, 3000).map((request) => {
    const { group, error, mayRefuse } = expectationOf(request);
    return `${error?.code ?? (mayRefuse ? "odd code" : group)} ${request.version.packed >= GATE}`;
  });
  const wanted = ["encode", "decode", "odd code", "truncated", "left-over", "bad-count"];
  expectAll(
    sorts,
    wanted.flatMap((sort) => [`${sort} true`, `${sort} false`]),
  );
});
