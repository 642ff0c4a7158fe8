import { decodePathBuffers, decodePathInformation, patchPathBuffers, toHex } from "pathpack";
import { openSave } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { hex } from "../save/build.js";
import { rowsOf } from "../support/rows.js";

const TWO = hex("01000000 05000000 10 00  01000000 06000000 10 00");
const row = (buffer, target) => ({ buffer, elements: [{ target, delta: [0, 1], flags: [] }] });

describe("rows for a raw file", () => {
  it("are not placed by position when only some have a number", async () => {
    const rows = await rowsOf(row(1, 7), row(undefined, 8));
    expect(() => patchPathBuffers(TWO, { rows })).toThrow("line 2: it has no `buffer` number");
  });

  it("are counted in a note when the selection leaves them out", async () => {
    const { bytes, notes } = patchPathBuffers(TWO, {
      rows: await rowsOf(row(0, 7), row(1, 8)),
      select: { buffers: [1] },
    });
    expect(toHex(bytes)).toBe(toHex(hex("01000000 05000000 10 00  01000000 08000000 10 00")));
    expect(notes).toEqual(["skipped 1 row outside the selection"]);
  });
});

it.each([
  ["a target past i32", { retarget: new Map([[5, 2 ** 32 + 1]]) }, "out-of-range"],
  ["flags by name", { setFlags: "Leader" }, "usage"],
])("an edit with %s is refused", (_, edit, code) => {
  expect(() => patchPathBuffers(TWO, edit)).toThrow(expect.objectContaining({ code }));
});

it("what is not bytes is refused, not misread", async () => {
  for (const input of [new Uint32Array(6), "0100"]) {
    expect(() => decodePathBuffers(input)).toThrow("this is not bytes");
    expect(() => decodePathInformation(input)).toThrow("this is not bytes");
  }
  await expect(openSave("city.cok")).rejects.toThrow("pathpack/node opens a file");
});
