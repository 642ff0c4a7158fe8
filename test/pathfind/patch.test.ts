import {
  decodePathBuffers,
  decodePathInformation,
  floatToBits,
  parsePathRows,
  patchPathBuffers,
  toHex,
} from "pathpack";
import { openSave } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { hex } from "../save/build.js";
import { rowsOf } from "../support/rows.js";

const TWO = hex("01000000 05000000 10 00  01000000 06000000 10 00");
const row = (buffer, target) => ({ buffer, elements: [{ target, delta: [0, 1], flags: [] }] });

describe("a delta that a spreadsheet saved as it shows it", () => {
  const stored = (bits) => hex(`01000000 05000000 12 ${toHex(new Uint8Array(Uint32Array.of(bits).buffer))} 00`);
  const changesBy = async (bits, text) => patchPathBuffers(stored(bits), { rows: await parsePathRows(text) }).changes;
  const sheet = (cell) => `buffer,target,x,y,flags\n0,5,${cell},1,\n`;

  it.each([
    [floatToBits(1.1920929e-7), "1.19E-07", "1.2E-07"],
    [floatToBits(0.0000012345678), "1.23457E-06", "1.23E-06"],
    [floatToBits(0.00012345679), "0.000123457", "0.00012346"],
    [floatToBits(1.2345678e-12), "1.23E-12", "0"],
    [0x7fa00001, "nan", "NaN(0x7fa00002)"],
  ])("keeps the bits %i for %s, but not for %s", async (bits, resaved, edited) => {
    expect(await changesBy(bits, sheet(resaved))).toEqual([]);
    expect(await changesBy(bits, sheet(edited))).toHaveLength(1);
  });

  it("is an edit in JSON, which no spreadsheet saves", async () => {
    const row = '{"elements":[{"target":5,"delta":[1.19e-7,1],"flags":[]}]}';
    expect(await changesBy(floatToBits(1.1920929e-7), row)).toHaveLength(1);
  });
});

describe("a sheet that lacks lines of a path", () => {
  const THREE = hex("03000000 05000000 10 00  06000000 10 00  07000000 10 00");
  const sheet = (elements) =>
    `buffer,element,target,x,y,flags\n${elements.map((at) => `0,${at},${5 + at},0,1,\n`).join("")}`;
  const targetsAfter = async (text, allowLoss = false) => [
    ...decodePathBuffers(patchPathBuffers(THREE, { rows: await parsePathRows(text), allowLoss }).bytes).targets,
  ];

  it.each([[[1, 2]], [[0, 2]], [[0, 1]], [[2, 0]], [[0, 1, 3]]])("needs allowLoss for the lines %j", async (kept) => {
    await expect(targetsAfter(sheet(kept))).rejects.toMatchObject({ code: "loss", within: "buffer 0" });
    expect(await targetsAfter(sheet(kept), true)).toEqual(kept.toSorted().map((at) => 5 + at));
  });

  it("needs it without an element column too", async () => {
    await expect(targetsAfter("buffer,target,x,y,flags\n0,5,0,1,\n")).rejects.toMatchObject({ code: "loss" });
  });

  it("is not one that is sorted, longer, or emptied on purpose", async () => {
    expect(await targetsAfter(sheet([2, 0, 1]))).toEqual([5, 6, 7]);
    expect(await targetsAfter(sheet([0, 1, 2, 9]))).toEqual([5, 6, 7, 14]);
    expect(await targetsAfter(`${sheet([])}0,,,,,\n`)).toEqual([]);
  });
});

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
