import { openSave, readComponent, readMetadata, readPaths } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { insideLargerBuffer } from "../support/codecs.js";
import {
  buildPackage,
  buildStream,
  cars,
  HEADERS,
  hex,
  i32,
  join,
  reading,
  refusal,
  THREE_PATHS,
  TREES,
  zstdFrame,
} from "./build.js";

const SYSTEMS = { "Game.First": i32(7), "Game.Second": i32(8, 9) };
const OWNERS = ["Game.Pathfind.PathOwner", 2, hex("01000000 0400 00000000 0000 00000000 4000")];
const plain = (paths) =>
  [...paths].map(({ entity, owner, elements }) => [entity, owner, elements.map((e) => [e.target, e.x, e.y, e.flags])]);
const EXPECTED = [
  [
    5,
    "car",
    [
      [300, 0.25, 1, 2],
      [301, 0, 1, 0],
      [70000, 1, 0.5, 1],
    ],
  ],
  [6, "car", []],
  [7, "car", [[-1, 0.75, 0.125, 0]]],
];

describe("streams and packages", () => {
  it.each([
    ["pre-release", [], [20]],
    ["untagged", [], [8, 12]],
    ["untagged and raw", [], [8, 12]],
    ["tagged", ["FishResource", "NotYetKnown"], [8, 12]],
  ])("reads the %s header", async (variant, tags, systemSizes) => {
    const save = await openSave(buildStream([TREES, cars(OWNERS)], { header: HEADERS[variant], systems: SYSTEMS }));
    expect(String(save.version)).toBe("1.4.2f1 (1382.9124) [5996.32957]");
    expect([...save.context.formatTags]).toEqual(tags);
    expect(save.systems).toEqual(Object.keys(SYSTEMS));
    expect(save.systemBuffers.map(({ size }) => size)).toEqual(systemSizes);
    expect([save.entityCount, save.trailingSize]).toEqual([8, 0]);
    const paths = await readPaths(save);
    expect(plain(paths)).toEqual(EXPECTED);
    expect([...paths].map(({ pathOwner }) => [pathOwner.elementIndex, pathOwner.state])).toEqual([
      [1, 4],
      [0, 0],
      [0, 0x40],
    ]);
  });

  it("reads frames that state no size", async () => {
    const stream = buildStream([TREES, cars()], { compress: (bytes) => zstdFrame(bytes, null) });
    expect(plain(await readPaths(await openSave(stream)))).toEqual(EXPECTED);
  });

  it.each([
    ["SaveGameData", "SaveGameMetadata"],
    ["MapData", "MapMetadata"],
  ])("finds the %s entry by its suffix, in a view or a Blob", async (data, metadata) => {
    const bytes = buildPackage({
      [`Åre.${metadata}`]: Buffer.from('\ufeff{"cityName":"Åre"}'),
      [`Åre.${data}.cid`]: Buffer.from("0".repeat(32)),
      [`Åre.${data}`]: buildStream([TREES, cars()]),
    });
    for (const input of [insideLargerBuffer(bytes), new Blob([bytes])]) {
      const save = await openSave(input);
      expect(plain(await readPaths(save))).toEqual(EXPECTED);
      expect(await readMetadata(save)).toEqual({ cityName: "Åre" });
    }
  });

  it("reads no buffer that the paths do not need", async () => {
    const filler = (byte) => new Uint8Array(100_000).fill(byte);
    const rocks = { count: 5, components: [["Game.Rock", 2, filler(0xa1)]] };
    const bytes = buildStream([rocks, cars()], { systems: { "Game.Terrain": filler(0xa2) } });
    // ZIP readers search the last 64 KiB for the directory, so the package ends in something else.
    for (const file of [bytes, buildPackage({ "a.SaveGameData": bytes, "a.Texture": filler(0) })]) {
      const ranges = [];
      const read = async (offset, length) => ranges[ranges.push(file.subarray(offset, offset + length)) - 1];
      const save = await openSave({ size: file.length, read });
      const saw = (byte) => ranges.some((range) => Buffer.from(range).includes(Buffer.alloc(8, byte)));
      expect(plain(await readPaths(save))).toEqual(EXPECTED);
      expect([saw(0xa1), saw(0xa2)]).toEqual([false, false]);
      expect(ranges.length).toBeLessThan(25);
      await save.readBlocks(save.archetypes[0]);
      expect([saw(0xa1), saw(0xa2)]).toEqual([true, false]);
    }
  });
});

describe("component kinds", () => {
  const FILTERED = hex("05 01 FD FE 00 01 FE 00 01 FF 00 00");
  const rowsOf = async (kind, content, options = {}, name = "Mod.Thing") => {
    const components = [
      ["Mod.Before", 2, i32(1, 2, 3)],
      [name, kind, content],
      ["Mod.After", 17, [7]],
    ];
    const save = await openSave(buildStream([TREES, { count: 3, components }]));
    const rows = await readComponent(
      save,
      name,
      reading((reader) => reader.readInt32()),
      options,
    );
    expect(rows.map(({ entity }) => entity)).toEqual([5, 6, 7]);
    return rows.map(({ enabled, values }) => (enabled ? values.map(({ value }) => value) : "off"));
  };

  it.each([
    [1, undefined, [[], [], []]],
    [17, [0b110], ["off", [], []]],
    [2, i32(4, 5, 6), [[4], [5], [6]]],
    [18, join([0b101], i32(4, 6)), [[4], "off", [6]]],
    [4, i32(2, 4, 5, 0, 1, 6), [[4, 5], [], [6]]],
    [20, join([0b011], i32(0, 2, 4, 5)), [[], [4, 5], "off"]],
    [8, i32(9, 2, 4, 1), [[9], [9], [4]]],
    [34, FILTERED, [[0x105], [0x106], [0x10203]]],
    [36, join(hex("02 FE 01 FF 00 00 00 00 00 00 00 00"), FILTERED), [[0x105, 0x106], [], [0x10203]]],
  ])("reads kind %i", async (kind, content, expected) => {
    expect(await rowsOf(kind, content, { stride: 4 })).toEqual(expected);
  });

  it("knows the strides of the game's types, and asks for any other", async () => {
    expect(await rowsOf(34, FILTERED, {}, "Game.Prefabs.PrefabRef")).toEqual([[0x105], [0x106], [0x10203]]);
    expect((await refusal(rowsOf(34, FILTERED))).message).toMatch(/Mod\.Thing.*stride/);
  });

  it.each([
    ["an unknown kind", 40, i32(0), "unsupported"],
    ["too few records", 2, i32(4, 5), "truncated"],
    ["too many records", 2, i32(4, 5, 6, 7), "left-over"],
    ["a run past the end", 8, i32(9, 4), "bad-count"],
    ["a huge list", 4, i32(0x7fffffff, 0, 0), "truncated"],
    ["a negative list", 4, i32(-1, 0, 0), "bad-count"],
    ["a broken stride", 34, FILTERED.subarray(1), "size-mismatch"],
  ])("refuses %s, naming the component", async (_, kind, content, code) => {
    expect(await refusal(rowsOf(kind, content, { stride: 4 }))).toMatchObject({
      code,
      message: expect.stringContaining("Mod.Thing"),
    });
  });

  it("gives enableable paths to the enabled entities", async () => {
    const components = [["Game.Pathfind.PathElement", 20, join([0b10110], THREE_PATHS)]];
    const paths = await readPaths(await openSave(buildStream([{ count: 5, components }])));
    expect([...paths].map(({ entity, elements }) => [entity, elements.length])).toEqual([
      [1, 3],
      [2, 0],
      [4, 1],
    ]);
    expect([0, 1, 3, 4].map((entity) => paths.bufferOf(entity))).toEqual([-1, 0, -1, 2]);
  });
});

describe("a component of an unexpected size", () => {
  it("is reported by name, and the rest is read", async () => {
    const widened = ["Game.Pathfind.PathInformation", 2, new Uint8Array(3 * 26)];
    const paths = await readPaths(await openSave(buildStream([TREES, cars(widened, OWNERS)])));
    expect(paths.problems).toMatchObject([
      { component: widened[0], error: { code: "size-mismatch", found: "78 bytes" } },
    ]);
    expect(plain(paths)).toEqual(EXPECTED);
    expect(paths.at(0)).toMatchObject({ information: undefined, pathOwner: { elementIndex: 1 } });
  });

  it("loses only its own archetype's paths, when asked to keep going", async () => {
    const broken = { count: 5, components: [["Game.Pathfind.PathElement", 4, THREE_PATHS]] };
    const save = await openSave(buildStream([broken, cars()]));
    expect((await refusal(readPaths(save))).message).toContain("Game.Pathfind.PathElement in archetype 0");
    const paths = await readPaths(save, { keepGoing: true });
    expect(paths.problems.map(({ component }) => component)).toEqual(["Game.Pathfind.PathElement"]);
    expect(plain(paths)).toEqual(EXPECTED);
  });
});

it("finds and reads thousands of small buffers in few trips to the file", async () => {
  const file = buildStream(Array(2000).fill(cars()));
  let trips = 0;
  const read = async (offset, length) => {
    trips++;
    return file.subarray(offset, offset + length);
  };
  const paths = await readPaths(await openSave({ size: file.length, read }));
  expect(paths.length).toBe(6000);
  expect(paths.at(5999).elements).toEqual(paths.at(2).elements);
  expect(trips).toBeLessThan(100);
});
