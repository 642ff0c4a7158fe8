import fc from "fast-check";
import { BinaryReader, BinaryWriter, EntityTable, fromHex, toHex } from "pathpack";
import { arbitraryOf } from "pathpack/fuzz";
import {
  bits,
  block,
  bytes,
  decodeColumns,
  decodeRows,
  defineLayout,
  diffValues,
  encodeColumns,
  entitiesIn,
  enumOf,
  explainRows,
  flags,
  fromBinary,
  list,
  migrateRows,
  migrateValue,
  readValue,
  struct,
  switchOn,
  toBinary,
  valueFromJson,
  valueToJson,
  writeValue,
} from "pathpack/layout";
import { describe, expect, it } from "vitest";
import { errorOf, TOLL_1, TOLL_2, Toll } from "./toll.js";

const of = (type) => defineLayout("Test", { v: type });

describe("each type has the format's bytes, and a JSON form", () => {
  it.each([
    ["bool", "01", "true"],
    ["i8", "ff", "-1"],
    ["u16", "feff", "65534"],
    ["i32", "feffffff", "-2"],
    ["u64", "ffffffffffffffff", '"18446744073709551615"'],
    ["i64", "feffffffffffffff", '"-2"'],
    ["f32", "00000080", "-0"],
    ["f32", "cdcccc3d", "0.1"],
    ["f32", "000080ff", '"-Infinity"'],
    ["f32", "0100a07f", '"NaN(0x7fa00001)"'],
    ["f64", "9a9999999999b93f", "0.1"],
    ["f64", "010000000000f0ff", '"NaN(0xfff0000000000001)"'],
    ["char", "c3a9", '"é"'],
    ["string", "03000000 1b eda0bd edb880", '"\\u001b😀"'],
    ["entity", "ffffffff", "null"],
    ["int2", "01000000 02000000", '{"x":1,"y":2}'],
    ["bool3", "05", '{"x":true,"y":false,"z":true}'],
    ["color32", "01020304", '{"r":1,"g":2,"b":3,"a":4}'],
    [enumOf("i8", { Left: -1 }), "ff", '"Left"'],
    [enumOf("i8", { Left: -1 }), "05", "5"],
    [flags("i16", { A: 1, Both: 3 }), "0380", '["A","0x8002"]'],
    [flags("u64", { Top: "9223372036854775808" }), "0000000000000080", '["Top"]'],
    [bits("u16", { low: 4, high: 12 }), "2143", '{"low":1,"high":1074}'],
    [list("u8", 2), "0102", "[1,2]"],
    [list("u8", "u16"), "0100 07", "[7]"],
    [bytes(), "02000000 abcd", '"abcd"'],
    [block("u16"), "02000000 0700", "7"],
  ])("%j as %s", (type, hex, json) => {
    const layout = of(type);
    expect(valueToJson(layout, fromBinary(layout, fromHex(hex)))).toBe(`{"v":${json}}`);
    expect(toBinary(layout, valueFromJson(layout, `{"v":${json}}`))).toEqual(fromHex(hex));
  });
});

describe("a field is present", () => {
  it("by the record's own version, and otherwise reads as its constant", () => {
    expect(structuredClone(decodeRows(Toll, fromHex(TOLL_1 + TOLL_2)))).toEqual([
      [{ version: 1, road: 7, price: 1.5, exempt: 1 }],
      [{ version: 2, road: -1, price: Number.NaN, exempt: 0x82 }],
    ]);
    expect(toHex(toBinary(Toll, { road: 7, price: 1.5, exempt: 2 }))).toBe("02070000000000c03f02");
  });

  it.each([
    [{ from: "pathfindState" }, { version: "pathfindState" }, { version: "usedPathfindMethods" }],
    [{ before: "pathfindState" }, { version: "usedPathfindMethods" }, { version: "pathfindState" }],
    [{ after: "pathfindState" }, { version: "1.4.2f1" }, { version: "pathfindState" }],
    [{ tag: "FishResource" }, { formatTags: ["FishResource"] }, {}],
    [{ not: { tag: "FishResource" } }, {}, { formatTags: ["FishResource"] }],
    [{ purpose: "NewGame" }, { purpose: "NewGame" }, {}],
  ])("when %j", (when, open, shut) => {
    const layout = of({ type: "u8", when });
    expect(fromBinary(layout, fromHex("07"), open)).toEqual({ v: 7 });
    expect(fromBinary(layout, fromHex(""), shut)).toEqual({});
  });

  it("by a switch, a flag's name, or a count in an outer record", () => {
    const layout = defineLayout("Test", {
      mode: enumOf("u8", { Near: 1, Far: 2 }),
      distance: switchOn("mode", { Near: "u8", 2: "u16" }),
      has: flags("u8", { Stops: 4 }),
      count: { type: "u8", when: { field: "has", anyBit: "Stops" }, absent: "default" },
      line: struct({ stops: list("i8", { field: "count" }) }),
    });
    expect(decodeRows(layout, fromHex("01 09 04 02 ff01  02 0001 00  03 00")).flat()).toEqual([
      { mode: 1, distance: 9, has: 4, count: 2, line: { stops: [-1, 1] } },
      { mode: 2, distance: 256, has: 0, count: 0, line: { stops: [] } },
      { mode: 3, has: 0, count: 0, line: { stops: [] } },
    ]);
  });
});

describe("writing refuses", () => {
  it.each([
    [{ version: 1, road: 7, price: 1, exempt: 2 }, "loss", ["exempt"]],
    [{ road: 7, price: 1, exempt: 256 }, "out-of-range", ["exempt"]],
    [{ road: 7, exempt: 0 }, "syntax", ["price"]],
    [{ road: 7, price: 1e39, exempt: 0 }, "out-of-range", ["price"]],
    [{ road: 7, price: 1, exempt: 0, prize: 2 }, "syntax", undefined],
  ])("%j", (value, code, steps) => {
    const error = errorOf(() => toBinary(Toll, value));
    expect([error.code, error.steps]).toEqual([code, steps]);
  });

  it("a list that its count field contradicts, and a column that would be lost or cut", () => {
    const layout = defineLayout("Test", { count: "u8", items: list("u8", { field: "count" }) });
    expect(errorOf(() => toBinary(layout, { count: 2, items: [1] })).message).toContain(
      "expected 2 items, as count says",
    );
    expect(errorOf(() => encodeColumns(Toll, { length: 1, columns: { version: [1], exempt: [2] } })).code).toBe("loss");
    expect(errorOf(() => encodeColumns(Toll, { length: 1, columns: { exempt: [256] } })).steps).toEqual(["exempt", 0]);
  });
});

describe("migration", () => {
  const gate = { from: "pathfindState" };
  const Changed = defineLayout("Changed", {
    size: [
      { type: "u8", when: { not: gate } },
      { type: "i32", when: gate },
    ],
    speed: { type: "f32", adjustedWhen: { before: "taxiDispatchCenter" } },
    limit: { type: "f32", when: gate, absent: { field: "speed" } },
    length: { type: "u8", when: { from: "usedPathfindMethods" }, absent: "computed" },
  });
  const lossesOf = (value, from, to) =>
    migrateValue(Changed, value, { from: { version: from }, to: { version: to } }).losses.map(
      ({ path, reason }) => `${path} ${reason}`,
    );

  it("stores what an absent field read as, and widens a number", () => {
    const { bytes: migrated, losses } = migrateRows(Changed, fromHex("ff 0000803f 05"), {
      from: { version: "usedPathfindMethods" },
    });
    expect([migrated, losses]).toEqual([fromHex("ff000000 0000803f 0000803f 05"), []]);
    expect(migrateRows(Toll, fromHex(TOLL_1)).bytes).toEqual(fromHex("02 07000000 0000c03f 01"));
  });

  it("reports each kind of loss", () => {
    expect(lossesOf({ size: 3, speed: 1, limit: 1, length: 0 }, "1.4.2f1", "usedPathfindMethods")).toEqual([]);
    expect(lossesOf({ size: 256, speed: 1, limit: 2, length: 0 }, "1.4.2f1", "usedPathfindMethods")).toEqual([
      "size inexact",
      "limit dropped",
    ]);
    expect(lossesOf({ size: 3, speed: 1 }, "totalPathfindCost", "1.4.2f1")).toEqual(["length computed"]);
    expect(lossesOf({ size: 3, speed: 1, length: 0 }, "usedPathfindMethods", "totalPathfindCost")).toEqual([
      "length computed",
    ]);
    expect(lossesOf({ size: 3, speed: 1 }, "0.10.0a1", "totalPathfindCost")).toEqual(["speed computed"]);
  });

  it("refuses a loss unless it is allowed, and an own version that does not exist", () => {
    expect(errorOf(() => migrateRows(Toll, fromHex(TOLL_2), { ownVersion: 1 })).code).toBe("loss");
    const { bytes: migrated, losses } = migrateRows(Toll, fromHex(TOLL_2 + TOLL_2), { ownVersion: 1, allowLoss: true });
    expect(migrated).toEqual(fromHex("01 ffffffff 0100a07f".repeat(2)));
    expect(losses).toEqual([{ field: "exempt", reason: "dropped", count: 2, first: "records[0].exempt" }]);
    expect(errorOf(() => migrateRows(Toll, fromHex(TOLL_2), { ownVersion: 3 })).message).toContain(
      "newest own version is 2",
    );
  });
});

const Line = defineLayout("Line", { name: "string", stops: list(struct({ stop: "entity", wait: "f32" })) });
const LINE = "01000000 41 02000000 05000000 00000000 ffffffff 00000080";

it("finds the entities in a record, live ones too", () => {
  expect(entitiesIn(Line, fromBinary(Line, fromHex(LINE))).map(({ path, entity }) => [path, entity])).toEqual([
    ["stops[0].stop", 5],
    ["stops[1].stop", -1],
  ]);
  const entities = new EntityTable([{ index: 40, version: 2 }]);
  const writer = new BinaryWriter({ entities });
  writeValue(of("entity"), writer, { v: { index: 40, version: 2 } });
  expect(toHex(writer.toBytes())).toBe("00000000");
  expect(readValue(of("entity"), new BinaryReader(writer.toBytes(), { entities }))).toEqual({
    v: { index: 40, version: 2 },
  });
});

it("compares by field, and floats by their bits", () => {
  expect(
    diffValues(Line, fromBinary(Line, fromHex(LINE)), { name: "A", stops: [{ stop: 5, wait: -0 }] }).map(
      ({ path, before, after }) => [path, before, after],
    ),
  ).toEqual([
    ["stops[0].wait", "0", "-0"],
    ["stops[1].stop", "none", undefined],
    ["stops[1].wait", "-0", undefined],
  ]);
});

it("gives columns by path, with offsets for a list, and only those asked for", () => {
  const { columns, lists } = decodeColumns(Line, fromHex(`${LINE} 00000000 00000000`), { only: "entities" });
  expect({ columns, lists }).toEqual({
    columns: { "stops[].stop": Int32Array.of(5, -1) },
    lists: { stops: Uint32Array.of(0, 2, 2) },
  });
  expect(errorOf(() => decodeColumns(Line, fromHex(LINE), { only: ["stop"] })).code).toBe("not-found");
});

it("explains all that was read before an error", () => {
  const lines = [];
  const error = errorOf(() => {
    for (const line of explainRows(Line, fromHex(LINE).subarray(0, 19))) lines.push(line.trim().split(/ {2,}/));
  });
  expect(lines).toEqual([
    ["0", "01 00 00 00 41", "records[0].name", '"A"'],
    ["5", "02 00 00 00", "records[0].stops.count", "2"],
    ["9", "05 00 00 00", "records[0].stops[0].stop", "5"],
    ["13", "00 00 00 00", "records[0].stops[0].wait", "0"],
    ["17", "ff ff", "(2 bytes not read)"],
  ]);
  expect(error.steps).toEqual(["records", 0, "stops", 1, "stop"]);
});

describe("a NaN is a number", () => {
  const Probe = defineLayout("Probe", { id: "u8", at: "float2", readings: list("f64"), label: "string" });
  const label = toHex(toBinary(defineLayout("Label", { text: "string" }), { text: "NaN(0x7fa00001)" }));
  const stored = `0100a07f0200c0ff 01000000 010000000000f0ff ${label}`;

  it.each([true, false])("that keeps its bits in an edited copy (compiled: %s)", (compile) => {
    const [[probe]] = decodeRows(Probe, fromHex(`01 ${stored}`), { compile });
    expect([probe.at.x, probe.at.y, probe.readings[0], probe.label]).toEqual([NaN, NaN, NaN, "NaN(0x7fa00001)"]);
    expect(toBinary(Probe, { ...probe, id: 2, at: { ...probe.at } })).toEqual(fromHex(`02 ${stored}`));
    expect(toHex(toBinary(Probe, { ...probe, at: { ...probe.at, x: 1 } }))).toMatch(/^010000803f0200c0ff/);
  });

  it("also where an absent field reads as one", () => {
    const Old = defineLayout("Old", { id: "u8", at: { type: "f32", when: { tag: "A" }, absent: { value: "NaN" } } });
    for (const _ of ["first", "cached"]) expect(fromBinary(Old, fromHex("01"))).toEqual({ id: 1, at: NaN });
    expect(toHex(toBinary(Old, fromBinary(Old, fromHex("01"))))).toBe("01");
  });
});

describe("lists in lists that would fill the memory", () => {
  const nested = (depth, length) => (depth === 0 ? "u8" : { list: nested(depth - 1, length), length });
  const layoutWith = (type, when = undefined) => ({
    name: "Deep",
    fields: [
      { name: "id", type: "u8" },
      { name: "all", type, when },
    ],
  });
  const overLimit = expect.objectContaining({ code: "limit" });

  it.each([
    [30, "i32"],
    [12, 10],
    [1, 2 ** 31 - 1],
  ])("are refused as random records, %i deep with the length %s", (depth, length) => {
    expect(() => fc.sample(arbitraryOf(layoutWith(nested(depth, length))), { seed: 1, numRuns: 20 })).toThrow(
      overLimit,
    );
  });

  it("are refused as a default", () => {
    expect(() => toBinary(layoutWith(nested(12, 10), { tag: "A" }), { id: 1, all: [] })).toThrow(overLimit);
  });
});
