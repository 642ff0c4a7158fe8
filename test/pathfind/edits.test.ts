import { fromHex, patchPathBuffers } from "pathpack";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/codecs.js";
import { rowsOf } from "../support/rows.js";

const [FIRST, SECOND, THIRD] = [
  "02000000 05000000 10 02 06000000 10 00",
  "01000000 ffffffff 10 00",
  "02000000 06000000 01 00 feffffff 01 00",
];
const BYTES = fromHex(FIRST + SECOND + THIRD);
const OLD = fromHex("01000000 05000000 10  01000000 06000000 10");

const patched = (patch) => patchPathBuffers(BYTES, patch);
const row = (buffer, ...targets) => ({
  buffer,
  elements: targets.map((target) => ({ target, delta: [0, 1], flags: [] })),
});

it.each([
  [{}, [0, 1, 2]],
  [{ buffers: [2, 0] }, [0, 2]],
  [{ targets: [6] }, [0, 2]],
  [{ targets: [5, -1] }, [0, 1]],
  [{ findings: ["missing-target"] }, [1]],
  [{ findings: ["missing-target", "target-out-of-range"], targets: [6] }, [2]],
  [{ buffers: [1], targets: [6] }, []],
])("the selection %j takes the buffers %j", (select, buffers) => {
  const { changes, notes } = patched({ select, setFlags: 0x40 });
  expect(changes.map(({ buffer }) => buffer)).toEqual(buffers);
  expect(notes).toEqual(buffers.length > 0 ? [] : ["no path matches the selection"]);
});

it("sets, clears and swaps at once, and counts the elements that changed", () => {
  const retarget = new Map([
    [5, 6],
    [6, 5],
  ]);
  expect(patched({ select: { buffers: [0] }, setFlags: 0x40, clearFlags: 2, retarget })).toEqual({
    bytes: fromHex(`02000000 06000000 10 40 05000000 10 40 ${SECOND} ${THIRD}`),
    changes: [{ buffer: 0, description: "element 0: target 5 -> 6, flags PathStart -> Leader (and 1 more element)" }],
    notes: [],
  });
  expect(patched({ clearFlags: 2 }).changes).toEqual([
    { buffer: 0, description: "element 0: flags PathStart -> none" },
  ]);
  expect(patched({ canonicalize: true })).toEqual({ bytes: BYTES, changes: [], notes: [] });
});

it("edits and rewrites bare elements without adding a count", () => {
  const [odd, options] = [fromHex("05000000 12 00000000 00"), { framing: "elements" }];
  expect(patchPathBuffers(odd, { setFlags: 1 }, options).bytes).toEqual(fromHex("05000000 10 01"));
  expect(patchPathBuffers(odd, { canonicalize: true }, options).changes).toEqual([
    { buffer: 0, description: "rewritten in the game's form" },
  ]);
  expect(patchPathBuffers(fromHex("05000000 10 01"), { canonicalize: true }, options).changes).toEqual([]);
});

it.each([
  [
    { setFlags: 0x43, clearFlags: 0x46 },
    { code: "usage", reason: "PathStart|Leader is both set and cleared" },
  ],
  [{ clearFlags: "Leader" }, { code: "usage" }],
  [{ setFlags: 256 }, { code: "out-of-range" }],
  [
    { retarget: new Map([[6, -3]]) },
    {
      code: "refused",
      within: "buffer 0",
      path: "elements[1].target",
      expected: "an entity number or none",
      found: "-3",
    },
  ],
  [{ retarget: new Map([[5, -2]]) }, { code: "refused", path: "elements[0].target" }],
  [
    { select: { buffers: [2] }, retarget: new Map([[6, -3]]) },
    { code: "refused", within: "buffer 2" },
  ],
])("refuses the edit %j", (patch, error) => {
  expect(errorOf(() => patched(patch))).toMatchObject(error);
});

it("drops flags in the old layout only with consent, and says so", () => {
  const options = { version: "marriages" };
  const refusal = errorOf(() => patchPathBuffers(OLD, { setFlags: 0x40 }, options));
  expect(refusal).toMatchObject({ code: "loss", within: "buffer 0", path: "elements[0]", found: "Leader" });
  expect(patchPathBuffers(OLD, { setFlags: 0x40, allowLoss: true }, options)).toEqual({
    bytes: OLD,
    changes: [],
    notes: ["flags were dropped from 2 paths, since this layout has none"],
  });
  expect(patchPathBuffers(OLD, { retarget: new Map([[6, 0]]) }, options)).toMatchObject({
    bytes: fromHex("01000000 05000000 10  01000000 00000000 10"),
    notes: [],
  });
});

describe("rows", () => {
  it("without numbers go to the selected buffers in order", async () => {
    const rows = await rowsOf(row(undefined, -1, 7, 8), row(undefined));
    expect(patched({ rows, select: { buffers: [1, 2] } })).toEqual({
      bytes: fromHex(`${FIRST} 03000000 ffffffff 10 00 07000000 10 00 08000000 10 00  00000000`),
      changes: [
        { buffer: 1, description: "1 -> 3 elements; element 1: added (target 7, x 0, y 1, flags none)" },
        { buffer: 2, description: "emptied (was 2 elements)" },
      ],
      notes: [],
    });
    expect(errorOf(() => patched({ rows }))).toMatchObject({ code: "ambiguous", expected: "3 rows", found: "2" });
  });

  it("with numbers leave the other buffers alone, whatever else is asked", async () => {
    expect(patched({ rows: await rowsOf(row(1, 7)), setFlags: 1 }).bytes).toEqual(
      fromHex(`${FIRST} 01000000 07000000 10 01 ${THIRD}`),
    );
  });

  it.each([
    [3, "refused"],
    [2, "ambiguous"],
  ])("are refused if buffer %i follows buffer 2", async (buffer, code) => {
    const rows = await rowsOf(row(2, 7), row(buffer, 8));
    expect(errorOf(() => patched({ rows }))).toMatchObject({ code, within: "the row at line 2" });
  });

  it("are missed in a note when there are none", async () => {
    expect(patched({ rows: await rowsOf(), select: { buffers: [] } }).notes).toEqual(["no rows were given"]);
  });
});
