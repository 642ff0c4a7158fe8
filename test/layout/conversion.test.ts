// Carrying one record from a release's layout to another's. test/save/migrate.test.ts has the same within a save.

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromHex } from "../../src/base/bytes.js";
import { toHex } from "../../src/base/wording.js";
import { Conversion } from "../../src/layout/conversion.js";
import { fromBinary, toBinary } from "../../src/layout/index.js";
import { shapeOf } from "../../src/layout/resolve.js";
import { Directions } from "../../src/save/migrate/directions.js";
import { Context } from "../../src/serialization/context.js";

const field = (name, type, more = {}) => ({ name, type, ...more });
const struct = (types) => ({ fields: Object.entries(types).map(([name, type]) => field(name, type)) });
const listOf = (list, length = "u8") => ({ list, length });

/** The new record's bytes, and what was lost. A release is its fields' types by name, or a layout's keys. */
function carried(before, hex, after, { rename = {}, set = {} } = {}) {
  const [old, now] = [before, after].map((own) => ({ name: "Mod.Booth", ...(own.fields ? own : struct(own)) }));
  const guidance = new Directions({ from: [old], to: [now] }, [], rename, set).guidanceFor(old, now);
  const conversion = new Conversion({ guidance });
  const [from, to] = [old, now].map((layout) => shapeOf(layout, new Context()));
  const value = conversion.convert(from, fromBinary(old, fromHex(hex)), to);
  return [toHex(toBinary(now, value)), ...conversion.losses.map(({ path, reason }) => `${path} ${reason}`)];
}

const expected = (hex, ...losses) => [hex.replaceAll(" ", ""), ...losses];

describe("a number in another type", () => {
  it.each([
    ["i16", "ffff", "i64", "ffffffffffffffff"],
    ["u64", "0700000000000000", "u8", "07"],
    ["f32", "00004040", "u8", "03"],
    ["f32", "0000c03f", "f64", "000000000000f83f"],
    ["f64", "000000000000f07f", "f32", "0000807f"],
    ["bool", "01", "i32", "01000000"],
    ["u8", "01", "bool", "01"],
  ])("%s %s is the %s %s", (from, hex, to, result) => {
    expect(carried({ a: from }, hex, { a: to })).toEqual([result]);
  });

  it.each([
    ["f64", "9a9999999999b93f", "f32", "cdcccc3d"],
    ["f64", "ffffffffffffef7f", "f32", "ffff7f7f"],
    ["f32", "00003040", "i16", "0300"],
    ["f32", "0000807f", "i64", "ffffffffffffff7f"],
    ["i32", "01000001", "f32", "0000804b"],
    ["i16", "ffff", "u16", "0000"],
    ["u32", "ffffffff", "i32", "ffffff7f"],
    ["f32", "0000c07f", "i32", "00000000"],
    ["u8", "02", "bool", "00"],
    ["i32", "07000000", "entity", "ffffffff"],
    ["entity", "07000000", "i32", "00000000"],
  ])("%s %s is lost, and the %s is %s", (from, hex, to, result) => {
    expect(carried({ a: from }, hex, { a: to })).toEqual([result, "a inexact"]);
  });
});

describe("an enum's value", () => {
  const [before, after] = [
    { k: { enum: { Cash: 0, Card: 1 }, as: "u8" } },
    { k: { enum: { Free: 0, Chip: 1, Cash: 2 }, as: "u8" } },
  ];

  it("goes by its name, also a new one", () => {
    expect(carried(before, "00", after)).toEqual(["02"]);
    expect(carried(before, "01", after, { rename: { Card: "Free" } })).toEqual(["00"]);
    expect(carried(before, "01", after)).toEqual(["01", "k inexact"]);
  });

  it("keeps a number that has no name, unless another value moves there", () => {
    expect(carried(before, "09", after)).toEqual(["09"]);
    expect(carried(before, "02", after)).toEqual(["00", "k inexact"]);
  });

  it("is lost if it is a flag past the new width", () => {
    const flags = (as, B) => ({ k: { flags: { A: 1, B }, as } });
    expect(carried(flags("u16", 256), "0101", flags("u8", 2))).toEqual(["03"]);
    expect(carried(flags("u16", 256), "0101", { k: { flags: { A: 1 }, as: "u8" } })).toEqual(["01", "k inexact"]);
  });
});

describe("fields within others", () => {
  const stops = (types) => ({ stops: listOf(struct(types)) });

  it("are matched, renamed and set in every item of a list", () => {
    const directions = { rename: { "stops.wait": "delay" }, set: { "stops.lane": 9 } };
    expect(
      carried(
        stops({ id: "u8", wait: "u8" }),
        "02 0102 0304",
        stops({ lane: "u8", delay: "u16", id: "u8" }),
        directions,
      ),
    ).toEqual(expected("02 09 0200 01 09 0400 03"));
  });

  it("name the item that loses a value", () => {
    expect(carried(stops({ id: "u8", wait: "u8" }), "02 0100 0304", stops({ id: "u8" }))).toEqual(
      expected("02 01 03", "stops[1].wait dropped"),
    );
  });

  it("a list of fixed length grows with zeros, and shrinks with a loss", () => {
    expect(carried({ a: listOf("u8", 2) }, "0102", { a: listOf("u8", 3) })).toEqual(["010200"]);
    expect(carried({ a: listOf("u8", 2) }, "0102", { a: listOf("u8", 1) })).toEqual(["01", "a inexact"]);
  });

  it("a list is cut to what its new count can hold", () => {
    expect(carried({ a: listOf("u8", "i32") }, `00010000${"07".repeat(256)}`, { a: listOf("u8") })).toEqual(
      expected(`ff${"07".repeat(255)}`, "a inexact"),
    );
  });

  it("a block comes or goes, and a vector gains an axis", () => {
    expect(carried({ a: "u8" }, "07", { a: { block: "u16" } })).toEqual(expected("02000000 0700"));
    expect(carried({ a: { block: "u8" } }, "01000000 07", { a: "u8" })).toEqual(["07"]);
    expect(carried({ a: "int2" }, "01000000 02000000", { a: "int3" })).toEqual(expected("01000000 02000000 00000000"));
  });

  it("a nested struct gets its own newest version", () => {
    const part = (current, ...more) => ({
      part: { fields: [field("v", "u8"), field("a", "u8"), ...more], ownVersion: { field: "v", current } },
    });
    const added = field("b", "u8", { when: { field: "v", is: ">=", value: 2 }, absent: { value: 5 } });
    expect(carried(part(1), "01 07", part(2, added))).toEqual(expected("02 07 05"));
  });
});

it("two fields can trade their names", () => {
  expect(carried({ a: "u8", b: "u8" }, "0102", { a: "u8", b: "u8" }, { rename: { a: "b", b: "a" } })).toEqual(["0201"]);
});

it("a value is lost where the new release stores it only under a condition", () => {
  const after = {
    fields: [field("paid", "bool"), field("fee", "u8", { when: { field: "paid", is: "==", value: true } })],
  };
  expect(carried({ paid: "bool", fee: "u8" }, "01 07", after)).toEqual(["0107"]);
  expect(carried({ paid: "bool", fee: "u8" }, "00 07", after)).toEqual(["00", "fee dropped"]);
});

it("to shuffled, wider fields and back gives the same bytes", () => {
  const WIDER = { u8: "i16", i16: "f32", u32: "i64", f32: "f64", bool: "u8" };
  const SAMPLES = { u8: "fe", i16: "0180", u32: "ffffffff", f32: "cdcccc3d", bool: "01" };
  const releases = fc
    .array(fc.constantFrom(...Object.keys(WIDER)), { minLength: 1, maxLength: 6 })
    .map((types) => types.map((type, at) => [`f${at}`, type]))
    .chain((fields) => fc.tuple(fc.constant(fields), fc.shuffledSubarray(fields, { minLength: fields.length })));
  fc.assert(
    fc.property(releases, ([fields, shuffled]) => {
      const before = Object.fromEntries(fields);
      const after = Object.fromEntries([["added", "u8"], ...shuffled.map(([name, type]) => [name, WIDER[type]])]);
      const hex = fields.map(([, type]) => SAMPLES[type]).join("");
      const [there, ...losses] = carried(before, hex, after);
      expect([...carried(after, there, before), ...losses]).toEqual([hex]);
    }),
  );
});
