import { readFileSync } from "node:fs";
import { FORMAT_TAGS, Version } from "pathpack";
import { expect, it } from "vitest";
import { errorOf } from "../support/codecs.js";
import { describeWithData, outsideData } from "../support/outside-data.js";

it.each([
  ["1.3.3f1 (1166.85c0) [5841.24389]", 301797254804627269n, 76449216],
  ["1.3.5f1 (1335.8e75) [5962.14277]", 301832439184635845n, 87527029],
  ["1.4.2f1 (1382.9124) [5996.32957]", 306283262256119997n, 90607908],
  ["1.6.0f1 (419.d6c6) [6216.19404]", 315255277153176524n, 27514566],
  ["0.11.1a1 [3972.27909]", 49558292154051845n, 0],
])("parses and prints %s", (text, packed, extra) => {
  expect(Version.parse(text)).toMatchObject({ packed, extra });
  expect(String(new Version(packed, extra))).toBe(text);
  expect(JSON.stringify(new Version(packed, extra))).toBe(`"${text}"`);
  expect(Version.parse(String(packed)).packed).toBe(packed);
});

it("takes a short label as the known build, and a name in any case", () => {
  expect(Version.parse(" v1.4.2F1 ").packed).toBe(306283262256119997n);
  expect(Version.parse("TAXIDISPATCHCENTER").packed).toBe(49558292154051845n);
  expect(Version.parse("0.12.1a1").isAtLeast(Version.totalPathfindCost)).toBe(true);
  expect(Version.parse("12.10.13b14(1.a)[2.3]").toString()).toBe("12.10.13b14 (1.a) [2.3]");
  expect(Version.parse("2.1.3b4")).toMatchObject({ major: 2, minor: 1, build: 3, releaseType: 2, increment: 4 });
});

it.each([
  ["0.11.1a1", "taxiDispatchCenter"],
  ["0.13.3a1", "usedPathfindMethods"],
  ["0.13.3a2", "pathfindState"],
])("refuses %s, which lies on both sides of %s", (label, gate) => {
  expect(errorOf(() => Version.parse(label))).toMatchObject({ code: "ambiguous", hint: expect.stringContaining(gate) });
});

it("takes a short label of no known build as the newest constant that bears it", () => {
  const newest = new Map();
  for (const version of Object.values(Version.constants).toSorted((a, b) => a.compare(b)))
    newest.set(version.label, version);
  for (const label of ["0.11.1a1", "0.13.3a1", "0.13.3a2", ...Version.builds.map((build) => build.label)])
    newest.delete(label);
  expect([...newest.keys()].map((label) => Version.parse(label).packed)).toEqual([...newest.values()].map(BigInt));
});

it.each([
  "",
  "x1.4.2f1",
  "1.4.2f1x",
  "1.4",
  "1.64.0f1",
  "1.4.2x1",
  "1.4.2f1 [65536.0]",
  "9223372036854775808",
  "constructor",
  5,
])("refuses %j", (text) => {
  expect(errorOf(() => Version.from(text)).code).toBe("bad-version");
});

it("compares by the packed value alone", () => {
  const values = [1n, 0x7fffffffn, 0x80000000n, 0x100000000n, 49558292154051844n, 49558292154051845n];
  for (const [i, a] of values.entries()) {
    for (const [j, b] of values.entries()) {
      const [left, right] = [new Version(a, 9), new Version(b)];
      expect([left.compare(right), left.isAtLeast(right), left >= right]).toEqual([Math.sign(i - j), i >= j, i >= j]);
    }
  }
});

describeWithData("the game's list of versions", () => {
  const list = () => JSON.parse(readFileSync(outsideData("..", "formats", "cs2-versions.json"), "utf8"));

  it("has every constant, by name, value and label", () => {
    const { constants } = list();
    expect(Object.keys(Version.constants)).toEqual(constants.map(({ name }) => name));
    for (const { name, label, value } of constants) {
      expect([Version[name].packed, String(Version[name])]).toEqual([BigInt(value), label]);
      expect(Version.parse(label).packed).toBe(BigInt(value));
      expect(Version.parse(name).packed).toBe(BigInt(value));
    }
  });

  it("has every build and format tag", () => {
    expect(Version.builds.map(String)).toEqual(list().builds.map(({ label }) => label));
    expect(FORMAT_TAGS).toEqual(list().formatTags);
  });
});
