import { PathpackError } from "pathpack";
import { openSave, readPaths } from "pathpack/save";
import { expect, it } from "vitest";
import {
  block,
  buildPackage,
  buildStream,
  cars,
  HEADERS,
  i32,
  join,
  refusal,
  TREES,
  VERSION_1_4,
  zstdFrame,
} from "./build.js";

const read = async (bytes, options) => readPaths(await openSave(bytes, options));
const streamWith = (options) => buildStream([TREES, cars()], { systems: { "Game.Last": i32(1) }, ...options });
const stream = streamWith({});
const rawStream = streamWith({ header: HEADERS["pre-release"] });
const cok = buildPackage({ "a.SaveGameData": stream });
const withInt = (bytes, offset, value) => join(bytes.subarray(0, offset), i32(value), bytes.subarray(offset + 4));
const firstTable = block(HEADERS.tagged).length;

it.each([
  ["LZ4", streamWith({ header: join(VERSION_1_4, [1]) }), "unsupported", /LZ4/],
  ["an unknown buffer format", streamWith({ header: join(VERSION_1_4, [9]) }), "unsupported", /buffer format/],
  ["the 4-byte version form", streamWith({ header: join([0], i32(1), [2]) }), "unsupported", /4-byte/],
  ["an asset package", buildPackage({ "Bench.Prefab": i32(1) }), "not-a-save", /asset package.*Bench\.Prefab/],
  ["a repacked save", buildPackage({ "a.SaveGameData": stream }, 6), "unsupported", /repacked/],
  ["two cities", buildPackage({ "a.SaveGameData": stream, "b.MapData": stream }), "ambiguous", /more than one/],
  ["text", Buffer.from("not a city at all"), "not-a-save", /not a save/],
  ["nothing", new Uint8Array(0), "not-a-save", /not a save/],
  ["a negative buffer size", withInt(stream, firstTable, -1), "bad-count", /component table.*negative/],
  ["a huge buffer size", withInt(stream, firstTable, 0x7fffffff), "limit", /component table/],
  ["a huge stored size", withInt(stream, firstTable + 4, 0x7fffffff), "truncated", /component table/],
  ["a frame that claims more", streamWith({ compress: (bytes) => zstdFrame(bytes, 2 ** 30) }), "corrupt", /disagree/],
  ["a huge table count", withInt(rawStream, 21, 0x7fffffff), "truncated", /component table/],
  ["a negative table count", withInt(rawStream, 21, -1), "bad-count", /component table/],
  ["a negative entity count", buildStream([{ ...cars(), count: -1 }]), "out-of-range", /entityCount/],
  ["a huge entity count", buildStream([{ ...cars(), count: 0x7fffffff }]), "truncated", /PathElement/],
])("refuses %s", async (_, bytes, code, message) => {
  const error = await refusal(read(bytes));
  expect(error.code).toBe(code);
  expect(error.message).toMatch(message);
});

it("holds buffers to the limit that it is given", async () => {
  expect((await refusal(read(stream, { maxBufferSize: 100 }))).code).toBe("limit");
});

const FILES = [
  ["compressed stream", stream],
  ["raw stream", rawStream],
  ["package", cok],
];

it.each(FILES)("refuses a %s that is cut short at any point", async (_, bytes) => {
  expect((await read(bytes)).length).toBe(3);
  for (let length = 0; length < bytes.length; length++) {
    expect(["truncated", "not-a-save", "corrupt"]).toContain((await refusal(read(bytes.subarray(0, length)))).code);
  }
});

it.each(FILES)("gives paths or our error for a huge or negative number anywhere in a %s", async (_, bytes) => {
  for (let offset = 0; offset + 4 <= bytes.length; offset++) {
    for (const value of [-1, 0x7fffffff, -0x80000000, 0x3fffffff]) {
      const outcome = await read(withInt(bytes, offset, value)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome, `${value} at ${offset}`).toBeInstanceOf(PathpackError);
    }
  }
});
