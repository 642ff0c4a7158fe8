import { checkPathBuffers, checkPathInformation, fromHex, PathInformation } from "pathpack";
import { checkSave, openSave, patchSave } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { buildStream, refusal } from "../save/build.js";

const findingsOf = (hex, options = {}) => checkPathBuffers(fromHex(hex), options);
const rulesOf = (element) => findingsOf(`01000000 ${element} 00`).map(({ rule }) => rule);

it.each([
  ["target 0", "00000000 10", []],
  ["the largest target", "ffffff7f 01", []],
  ["target -1", "ffffffff 10", ["missing-target"]],
  ["target -2", "feffffff 10", ["target-out-of-range"]],
  ["an infinite x", "05000000 12 0000807f", ["delta-not-finite"]],
  ["an x of minus infinity", "05000000 12 000080ff", ["delta-not-finite"]],
  ["an infinite y", "05000000 21 0000807f", ["delta-not-finite"]],
  ["a y of minus infinity", "05000000 21 000080ff", ["delta-not-finite"]],
  ["a NaN", "05000000 20 0000c07f", ["delta-not-finite"]],
  ["a delta past 1, since a raw file does not say what is a lane", "05000000 22 00000040 ffff7f7f", []],
])("an element with %s", (_, element, rules) => {
  expect(rulesOf(element)).toEqual(rules);
});

it("says which element of which buffer, and what it holds", () => {
  const hex =
    "01000000 05000000 10 00  04000000 06000000 10 00  ffffffff 10 00  f9ffffff 21 0000807f 00  07000000 02 0000803f 00";
  expect(findingsOf(hex).map((finding) => Object.values(finding).join(" / "))).toEqual([
    "missing-target / warning / the target is none, as after a lane is demolished / 1 / 1",
    "target-out-of-range / error / target -7 is not an entity number / 1 / 2",
    "delta-not-finite / error / the delta (1, Infinity) is not finite / 1 / 2",
    "non-canonical / warning / the delta codes are 0x02, where the game writes 0x01 / 1 / 3",
  ]);
});

it.each([
  ["buffers", "1.4.2f1", "02000000 05000000 22 0000003f 0000003f 00  06000000 20 00000000 00"],
  ["block", "marriages", "1a000000 02000000 05000000 22 0000003f 0000003f  06000000 20 00000000"],
  ["elements", "marriages", "05000000 20 0000003f  06000000 20 00000000"],
])("finds a stored zero with the %s framing in %s", (framing, version, hex) => {
  expect(findingsOf(hex, { framing, version })).toMatchObject([{ rule: "non-canonical", buffer: 0, element: 1 }]);
});

it("checks the ends and the state of PathInformation records", () => {
  const records = [
    { origin: -1, destination: 0, state: 0xffbd },
    { origin: -2, state: 0x40 },
    { destination: -3, state: 2 },
  ];
  expect(checkPathInformation(records.map((fields) => new PathInformation(fields)))).toEqual([
    { record: 1, rule: "target-out-of-range", severity: "error", message: "origin -2 is not an entity number" },
    { record: 1, rule: "stuck", severity: "warning", message: "the path is marked Stuck" },
    { record: 2, rule: "target-out-of-range", severity: "error", message: "destination -3 is not an entity number" },
    { record: 2, rule: "failed", severity: "warning", message: "the last search for a path failed" },
  ]);
});

describe("in a save of a car (entity 0) and a lane (entity 1)", () => {
  const saveWith = (element) =>
    openSave(
      buildStream([
        {
          count: 1,
          components: [
            ["Game.Vehicles.Car", 1],
            ["Game.Pathfind.PathElement", 4, fromHex(`01000000 ${element} 00`)],
          ],
        },
        { count: 1, components: [["Game.Net.Lane", 1]] },
      ]),
    );

  it.each([
    ["a delta from 0 to 1 on the lane", "01000000 10", []],
    ["a delta from 1 to 0 on the lane", "01000000 01", []],
    ["an x just past 1 on the lane", "01000000 12 0100803f", ["delta-out-of-range"]],
    ["a y just below 0 on the lane", "01000000 20 01000080", ["delta-out-of-range"]],
    ["an x of 2 on what is no lane", "00000000 12 00000040", []],
    ["target 2", "02000000 10", ["target-out-of-range"]],
  ])("an element with %s", async (_, element, rules) => {
    expect((await checkSave(await saveWith(element))).map(({ rule }) => rule)).toEqual(rules);
  });

  it("an edit cannot name entity 2", async () => {
    const error = await refusal(patchSave(await saveWith("01000000 10"), { retarget: new Map([[1, 2]]) }));
    expect(error).toMatchObject({ code: "refused", expected: "0 to 1, or none", found: "2" });
  });
});
