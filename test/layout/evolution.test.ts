import fc from "fast-check";
import { fromHex, Version } from "pathpack";
import { fromBinary } from "pathpack/layout";
import { describe, expect, it } from "vitest";
import { diffLayouts } from "../../src/layout/evolution/diff-layouts.js";
import { layoutWithRows } from "./random-layouts.js";

const field = (name, type, more = {}) => ({ name, type, ...more });
const layout = (fields, more = {}) => ({ name: "Mod.Toll", fields, ...more });
const road = field("road", "entity");
const price = field("price", "f32");
const fee = field("fee", "f32");
const lanes = field("lanes", "u8");
const since = (version, { name, type }) => field(name, type, { when: { field: "v", is: ">=", value: version } });
const gated = (when, { name, type }) => field(name, type, { when });
const versioned = (current, ...fields) =>
  layout([field("v", "u8"), ...fields], { ownVersion: { field: "v", current } });
const kinds = (names, as = "u8") => field("kind", { enum: names, as });
const plain = layout([road, price]);

function summary(before, after, options?) {
  const changes = diffLayouts([before].flat(), [after].flat(), options);
  return changes.map(({ breaking, rule, record }) => (breaking ? `${rule} ${record?.hex}` : `(${rule})`));
}

// In the records, each value is its position counted from 1, unless the break needs another.
it.each([
  ["a field with no gate", plain, layout([road, price, lanes]), "added-field 0100000000000040"],
  ["a field in front", plain, layout([fee, road, price]), "added-field 0100000000000040"],
  ["a field under today's version", versioned(1, road), versioned(1, road, since(1, fee)), "added-field 0101000000"],
  ["a first own version", plain, versioned(1, road, price), "added-field 0100000000000040"],
  ["a field that is not read", plain, layout([road]), "removed-field 0100000000000040"],
  ["another order", layout([price, fee]), layout([fee, price]), "changed-order 0000803f00000040"],
  ["another type of one size", layout([price]), layout([field("price", "i32")]), "changed-type 0000803f"],
  ["an entity as a number", layout([road]), layout([field("road", "i32")]), "changed-type 01000000"],
  ["another sign", layout([field("a", "i16")]), layout([field("a", "u16")]), "changed-type ffff"],
  ["too few bytes skipped", plain, layout([field("unused", { bytes: 6 })]), "changed-type 0100000000000040"],
  ["too many bytes skipped", plain, layout([field("unused", { bytes: 5 }), price]), "added-field 0100000000000040"],
  ["a byte as a bool", layout([lanes]), layout([field("lanes", "bool")]), "changed-type 02"],
  [
    "a renumbered enum",
    layout([kinds({ A: 0, B: 1, C: 2 })]),
    layout([kinds({ A: 0, B: 1, X: 2, C: 3 })]),
    "changed-enum 02",
  ],
  ["a dropped branch", versioned(2, road, since(2, lanes)), versioned(2, road, lanes), "dropped-branch 0101000000"],
  ["a dropped tag", layout([lanes, gated({ tag: "TradeCostFix" }, fee)]), layout([lanes, fee]), "dropped-branch 01"],
  [
    "a moved game gate",
    layout([lanes, gated({ from: "pathfindState" }, fee)]),
    layout([lanes, gated({ from: "taxiDispatchCenter" }, fee)]),
    "dropped-branch 01",
  ],
  [
    "a field behind a value of a renamed field",
    layout([field("mode", "u8"), road]),
    layout([field("kind", "u8"), road, gated({ field: "kind", is: "==", value: 7 }, fee)]),
    "added-field 0701000000",
  ],
  [
    "a field behind a flag that was in use",
    layout([field("f", { flags: { A: 1, B: 2 }, as: "u8" })]),
    layout([field("f", { flags: { A: 1, B: 2 }, as: "u8" }), gated({ field: "f", anyBit: "B" }, fee)]),
    "added-field 02",
  ],
  [
    "a wider item",
    layout([field("all", { list: "u8", length: "u8" })]),
    layout([field("all", { list: "u16", length: "u8" })]),
    "changed-type 0101",
  ],
  ["a buffer that becomes a component", layout([lanes], { kind: "buffer" }), layout([lanes]), "changed-kind 01"],
  ["a component that becomes shared", layout([lanes]), layout([lanes], { kind: "shared" }), "changed-kind 01"],
  ["another stride", layout([road], { stride: 4 }), layout([road], { stride: 2 }), "changed-stride 01000000"],
  ["another name", layout([lanes]), layout([lanes], { name: "Mod.Booth" }), "renamed-component 01"],
  ["another assembly", layout([lanes], { assembly: "A" }), layout([lanes], { assembly: "B" }), "renamed-component 01"],
  ["a dropped former name", layout([lanes], { formerNames: ["Old.Toll"] }), layout([lanes]), "renamed-component 01"],
  ...["Mod.Toll, Other", "Mod.Toll,Mod", " Mod.Toll", "Mod.Toll, Mod "].map((former) => [
    `the former name "${former}"`,
    layout([lanes], { assembly: "Mod" }),
    layout([lanes], { assembly: "Mod", name: "Mod.Booth", formerNames: [former] }),
    "renamed-component 01",
  ]),
  [
    "one former name for two types",
    [],
    ["A", "B"].map((name) => layout([], { name, formerNames: ["C"] })),
    "shared-former-name undefined",
  ],
  ["a change to empty", layout([lanes]), layout([], { kind: "empty" }), "changed-kind 01"],
  ["a removed tag", layout([], { kind: "empty" }), [], "removed-component undefined"],
  [
    "a system that becomes a component",
    layout([lanes], { kind: "system" }),
    layout([lanes]),
    "removed-component undefined",
  ],
  ...["All", "Max", "Last", "ByCount"].map((end) => [
    `an enum whose ${end} moves`,
    layout([kinds({ A: 0, [end]: 1 })]),
    layout([kinds({ A: 0, B: 1, [end]: 2 })]),
    "changed-enum 01",
  ]),
  [
    "a name that passes to a new value",
    layout([kinds({ A: 0, B: 1 })]),
    layout([kinds({ X: 0, B: 1, A: 2 })]),
    "changed-enum 00",
  ],
  [
    "a gate that every released game passes",
    layout([lanes]),
    layout([lanes, gated({ from: "taxiFee" }, fee)]),
    "added-field 01",
  ],
  [
    "a block that ends elsewhere",
    layout([field("in", { block: { fields: [lanes] } }), field("more", "u8")]),
    layout([field("in", { block: { fields: [lanes, field("last", "u8")] } })]),
    "changed-type 010000000102",
  ],
  [
    "a float's threshold that moves by a little",
    layout([price, gated({ field: "price", is: ">", value: 0.5 }, lanes)]),
    layout([price, gated({ field: "price", is: ">=", value: 0.5 }, lanes)]),
    "added-field 0000003f",
  ],
  [
    "a test that NaN fails",
    layout([price, gated({ not: { field: "price", is: "<", value: 0 } }, lanes)]),
    layout([price, gated({ field: "price", is: ">=", value: 0 }, lanes)]),
    "removed-field 0100807f01",
  ],
  [
    "a test of text",
    layout([field("s", "string"), gated({ field: "s", is: "!=", value: "" }, lanes)]),
    layout([field("s", "string"), gated({ not: { field: "s", oneOf: ["", "no"] } }, lanes)]),
    "removed-field 020000006e6f01",
  ],
  [
    "a list that takes another count",
    layout([field("a", "u8"), field("b", "u8"), field("all", { list: "u8", length: { field: "a" } })]),
    layout([field("a", "u8"), field("b", "u8"), field("all", { list: "u8", length: { field: "b" } })]),
    "added-field 0001",
  ],
])("%s breaks old saves, with the smallest record that shows it", (_, before, after, expected) => {
  expect(summary(before, after).filter((change) => change !== "(added-component)")).toEqual([expected]);
});

it.each([
  ["a field under a higher version", versioned(1, road), versioned(2, road, since(2, fee)), "(added-field)"],
  ["a field under a new game gate", plain, layout([road, price, gated({ from: "deathFix" }, fee)]), "(added-field)"],
  ["a field under a new tag", plain, layout([road, price, gated({ tag: "TradeCostFix" }, fee)]), "(added-field)"],
  [
    "a field under a higher version that is not declared as one",
    layout([field("schemaVersion", "u8"), gated({ field: "schemaVersion", is: "==", value: 2 }, road)]),
    layout([
      field("schemaVersion", "u8"),
      gated({ field: "schemaVersion", is: ">=", value: 2 }, road),
      gated({ field: "schemaVersion", is: ">", value: 2 }, fee),
    ]),
    "(added-field)",
  ],
  ["a renamed field", plain, layout([road, fee]), "(renamed-field)"],
  [
    "a field that is now discarded",
    layout([price, field("unused", "f32")]),
    layout([field("unused", "i32"), field("unused2", "f32")]),
    "(renamed-field)",
  ],
  [
    "a vector read part by part",
    layout([field("at", "float2")]),
    layout([price, fee]),
    "(renamed-field) (renamed-field)",
  ],
  ["two fields skipped as bytes", plain, layout([field("unused", { bytes: 8 })]), "(renamed-field)"],
  ["two fields discarded as one", plain, layout([field("unused", "i64")]), "(renamed-field)"],
  ["spare bytes put to use", layout([road, field("unused", { bytes: 4 })]), plain, "(renamed-field)"],
  ["a longer enum", layout([kinds({ A: 0, Count: 1 })]), layout([kinds({ A: 0, B: 1, Count: 2 })]), "(changed-enum)"],
  [
    "a mask that grows",
    layout([field("f", { flags: { A: 1, B: 2, All: 3 }, as: "u8" })]),
    layout([field("f", { flags: { A: 1, B: 2, C: 4, All: 7 }, as: "u8" })]),
    "(changed-enum)",
  ],
  [
    "a fixed list that gains a count",
    versioned(1, field("all", { list: "f32", length: 3 })),
    versioned(
      2,
      { ...since(2, lanes), absent: { value: 3 } },
      field("all", { list: "f32", length: { field: "lanes" } }),
    ),
    "(added-field)",
  ],
  [
    "a count that gets a name",
    layout([field("all", { list: "f32", length: "u8" })]),
    layout([lanes, field("all", { list: "f32", length: { field: "lanes" } })]),
    "(renamed-field)",
  ],
  [
    "another default for old records",
    versioned(2, { ...since(2, lanes), absent: { value: 1 } }),
    versioned(2, { ...since(2, lanes), absent: { value: 4 } }),
    "(changed-default)",
  ],
  [
    "a field behind a new enum value",
    layout([kinds({ A: 0 })]),
    layout([kinds({ A: 0, B: 1 }), gated({ field: "kind", is: "==", value: "B" }, fee)]),
    "(changed-enum) (added-field)",
  ],
  ["a component that becomes a buffer", plain, { ...plain, kind: "buffer" }, "(changed-kind)"],
  ["a change from empty", layout([], { kind: "empty" }), plain, "(changed-kind)"],
  [
    "the enableable and filtered bits",
    plain,
    { ...plain, enableable: true, stride: 8 },
    "(changed-kind) (changed-kind)",
  ],
  [
    "a declared new name",
    plain,
    { ...plain, name: "Mod.Booth", formerNames: ["Mod.Toll, Mod"] },
    "(renamed-component)",
  ],
  [
    "a former name without an assembly",
    { ...plain, assembly: "A" },
    { ...plain, assembly: "B", formerNames: ["Mod.Toll"] },
    "(renamed-component)",
  ],
])("%s is harmless", (_, before, after, expected) => {
  expect(summary(before, after).join(" ")).toBe(expected);
});

it("goes on past a break that leaves the reader in step, and lists a vector once", () => {
  const [before, after] = [
    layout([price, field("at", "float3"), lanes]),
    layout([field("price", "i32"), field("at", "int3")]),
  ];
  expect(diffLayouts([before], [after]).map(({ rule, field }) => `${rule} ${field}`)).toEqual([
    "changed-type price",
    "changed-type at.x",
    "removed-field lanes",
  ]);
});

it("names the value for which the new code throws", () => {
  const { fields, ...rest } = versioned(2, road);
  const strict = { ...rest, fields: [{ ...fields[0], expect: { that: { field: "v", is: "==", value: 2 } } }, road] };
  expect(diffLayouts([versioned(1, road)], [strict])).toMatchObject([
    { breaking: true, rule: "dropped-branch", message: "old data whose v is 1 is refused" },
  ]);
});

it("says so when it lets an end mark move", () => {
  const [before, after] = [
    { Low: 0, Count: 1 },
    { Low: 0, High: 1, Count: 2 },
  ].map((names) => [layout([kinds(names)])]);
  expect(diffLayouts(before, after)).toMatchObject([{ message: "kind gains High, and renumbers Count" }]);
});

describe("with 64 flags that each gate a field", () => {
  const bit = (place) => ({ field: "f", anyBit: String(1n << BigInt(place)) });
  const optional = Array.from({ length: 64 }, (_, place) => field(`n${place}`, "u8", { when: bit(place) }));
  const before = layout([field("f", "u64"), ...optional]);

  it("a new name is harmless", () => {
    expect(summary(before, layout(before.fields.with(9, { ...optional[8], name: "other" })))).toEqual([
      "(renamed-field)",
    ]);
  });

  it("a break in one record of 2^64 is found", () => {
    const every = { all: optional.map(({ when }) => when) };
    expect(summary(before, layout([...before.fields, gated(every, fee)]))[0]).toMatch(/^added-field f{16}01/);
  });
});

it("what it cannot decide is never harmless", () => {
  const bit = (name, place) => ({ field: name, anyBit: 2 ** place });
  const tangled = { any: Array.from({ length: 31 }, (_, place) => ({ all: [bit("a", place), bit("b", place)] })) };
  const fields = [field("a", "u32"), field("b", "u32")];
  const [before, after] = [price, fee].map((last) => layout([...fields, gated(tangled, last)]));
  expect(summary(before, after)).toEqual(["not-compared undefined"]);
});

describe("a game gate on a new field", () => {
  const after = layout([lanes, gated({ from: "economyFix" }, fee)]);

  it("breaks if the old release is said to have saved under it", () => {
    expect(summary(layout([lanes]), after, { version: Version.current })).toEqual(["added-field 01"]);
  });

  it("breaks if another of the old components knew a later gate", () => {
    const other = layout([gated({ from: "deathFix" }, road)], { name: "Mod.Other" });
    expect(summary([layout([lanes]), other], [after, other])).toEqual(["added-field 01"]);
  });
});

describe("for random layouts", () => {
  const layouts = layoutWithRows.map(({ layout }) => layout);
  const breaks = (before, after) => diffLayouts([before], [after]).filter(({ breaking }) => breaking);

  it("a field that is never stored breaks nothing", () => {
    const never = field("zz", "u8", { when: { any: [] } });
    fc.assert(fc.property(layouts, (old) => breaks(old, { ...old, fields: [...old.fields, never] }).length === 0));
  });

  it("a field with no gate breaks a record that the old layout reads and the new one does not", () => {
    fc.assert(
      fc.property(layouts, (old) => {
        const now = { ...old, fields: [...old.fields, field("zz", "u8")] };
        const [{ rule, record }] = breaks(old, now);
        const options = { version: record.gameVersion, formatTags: record.formatTags };
        expect(rule).toBe("added-field");
        expect(() => fromBinary(old, fromHex(record.hex), options)).not.toThrow();
        expect(() => fromBinary(now, fromHex(record.hex), options)).toThrow();
      }),
    );
  });
});
