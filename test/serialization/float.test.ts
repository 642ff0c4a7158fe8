import fc from "fast-check";
import { bitsToFloat, floatToBits, formatFloatBits } from "pathpack";
import { expect, it } from "vitest";

it.each([
  [0, "0"],
  [0x80000000, "-0"],
  [0x3f800000, "1"],
  [0x3dcccccd, "0.1"],
  [0x3f7fffff, "0.99999994"],
  [0x3f800001, "1.0000001"],
  [1, "1e-45"],
  [0x00800000, "1.1754944e-38"],
  [0x7f7fffff, "3.4028235e+38"],
  [0x4b800000, "16777216"],
  // 7.038531e-26 gives these bits by way of an f64, but their neighbour when it is read straight to an f32.
  [0x15ae43fe, "7.0385313e-26"],
  // Exactly halfway to the next f32, so every reader takes this, the even one.
  [0x4c000004, "33554450"],
  // 2^-96: the nearest decimal of eight digits is another float's, but the next one up is this one's.
  [0x0f800000, "1.2621775e-29"],
  [0x7f800000, "Infinity"],
  [0xff800000, "-Infinity"],
  [0x7fa00001, "NaN(0x7fa00001)"],
  [0xffc00000, "NaN(0xffc00000)"],
])("prints the bits %i as %s", (bits, text) => {
  expect(formatFloatBits(bits)).toBe(text);
});

it("prints a decimal that gives the same bits", () => {
  fc.assert(
    fc.property(fc.noBias(fc.integer()), (bits) => {
      fc.pre(!Number.isNaN(bitsToFloat(bits)));
      expect(floatToBits(Number(formatFloatBits(bits >>> 0)))).toBe(bits >>> 0);
    }),
    { numRuns: 3000 },
  );
});

it("prints a short decimal as it was typed", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 999_999 }), fc.integer({ min: -30, max: 2 }), (digits, exponent) => {
      const value = Number(`${digits}e${exponent}`);
      expect(formatFloatBits(floatToBits(value))).toBe(String(value));
    }),
  );
});

it("prints no digit that could be spared", () => {
  const powersOfTwo = Array.from({ length: 254 }, (_, exponent) => (exponent + 1) << 23);
  const anySize = fc.noBias(fc.integer({ min: 1, max: 0x7f7fffff }));
  const everyday = fc.noBias(fc.integer({ min: 0x38000000, max: 0x4a000000 }));
  for (const bits of [...powersOfTwo, ...fc.sample(anySize, 1000), ...fc.sample(everyday, 3000)]) {
    const printed = Number(formatFloatBits(bits));
    expect(floatToBits(printed)).toBe(bits);
    // If any shorter decimal were the same float, one of the two around the printed one would be.
    const [mantissa, exponent] = printed.toExponential().split("e");
    const shorter = mantissa.replace(".", "").slice(0, -1);
    for (const whole of shorter ? [Number(shorter), Number(shorter) + 1] : []) {
      expect(Math.fround(Number(`${whole}e${Number(exponent) - shorter.length + 1}`))).not.toBe(bitsToFloat(bits));
    }
  }
});
