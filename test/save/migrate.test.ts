import { toHex } from "pathpack";
import { migrateRows, migrateValue } from "pathpack/layout";
import {
  addComponent,
  describeMigration,
  generateSave,
  migrateSave,
  openSave,
  readRecords,
  saveToBytes,
} from "pathpack/save";
import { beforeAll, describe, expect, it } from "vitest";
import { buildStream, hex } from "./build.js";

const field = (name, type, more = {}) => ({ name, type, ...more });
const layout = (fields, more = {}) => ({ name: "Tolls.Booth", assembly: "Tolls", fields, ...more });
const versioned = (current, fields, more = {}) =>
  layout([field("v", "u8"), ...fields], { ownVersion: { field: "v", current }, ...more });
const since = (value) => ({ field: "v", is: ">=", value });
const [price, lanes, fee] = [field("price", "i16"), field("lanes", "u8"), field("fee", "i16")];
const plain = layout([price]);

let city;
let archetype;
beforeAll(async () => {
  city = await openSave(Buffer.concat(await piecesOf(generateSave({ paths: 30, container: "stream" }))));
  archetype = city.archetypes
    .filter(({ entityCount }) => entityCount >= 3)
    .sort((a, b) => a.entityCount - b.entityCount)[0];
});

/** Each row is a record, a list of them, or null for a disabled one. The last is repeated for the other entities. */
function saved(old, ...rows) {
  const all = Array.from({ length: archetype.entityCount }, (_, at) => rows[Math.min(at, rows.length - 1)]);
  const rowOf = (row, at) => ({
    entity: archetype.firstEntity + at,
    enabled: row !== null,
    values: [row ?? []].flat(),
  });
  return addComponent(city, old, { archetypes: [archetype], rows: all.map(rowOf) });
}

async function piecesOf(generated) {
  const pieces = [];
  for await (const piece of await generated) pieces.push(piece);
  return pieces;
}

/** Adds a name to the system table, and a buffer with one block behind the last. */
async function withSystem(save, name, content) {
  const int = (number) => Buffer.from(Int32Array.of(number).buffer);
  const block = (bytes) => Buffer.concat([int(bytes.length), Buffer.from(bytes)]);
  const framed = (bytes) => Buffer.concat([int(bytes.length), block(save.codecs.zstd.compress(bytes, 3))]);
  const [bytes, at] = [await saveToBytes(save), save.tableBuffers[2]];
  const table = Buffer.concat([
    int(save.systems.length + 1),
    (await save.readBuffer(at)).subarray(4),
    block(block(Buffer.from(name))),
  ]);
  return openSave(
    Buffer.concat([bytes.subarray(0, at.offset), framed(table), bytes.subarray(at.end), framed(block(content))]),
  );
}

const migrate = async (save, old, now, more = {}) =>
  migrateSave(await save, { from: [old].flat(), to: [now].flat(), ...more });
const blockOf = async ({ save }) => toHex((await save.readBlocks(save.archetypes[archetype.index])).at(-1).content);
const startOf = async (result, expected) =>
  expect((await blockOf(await result)).slice(0, expected.replaceAll(" ", "").length)).toBe(
    expected.replaceAll(" ", ""),
  );
const failure = (result) =>
  result.then(
    () => undefined,
    (error) => error,
  );

it("adds a field, and leaves every other byte", async () => {
  const before = await saved(plain, { price: 258 }, { price: -1 });
  const result = await migrate(before, plain, layout([lanes, price]), { set: { m_Lanes: "3" } });
  await startOf(result, "03 0201 03 ffff");
  expect(result.migrated).toMatchObject([
    { entities: archetype.entityCount, newFields: [{ field: "lanes", value: "3", source: "set" }] },
  ]);
  const after = await openSave(await saveToBytes(result.save));
  const buffersOf = (save) =>
    Promise.all(
      [...save.tableBuffers, ...save.archetypeBuffers, ...save.systemBuffers].map(async (at) =>
        toHex(await save.readStored(at)),
      ),
    );
  const [was, is] = [await buffersOf(before), await buffersOf(after)];
  expect([...was.keys()].filter((at) => was[at] !== is[at])).toEqual([4 + archetype.index]);
  expect((await failure(migrate(after, plain, layout([lanes, price])))).message).toMatch(
    /does not fit the old release.*migrated already/,
  );
});

it("leaves what the new release can read, which upgrades that itself", async () => {
  const save = await saved(versioned(1, [price]), { price: 5 });
  const result = await migrate(save, versioned(1, [price]), versioned(2, [fee, { ...lanes, when: since(2) }]));
  expect(result.save).toBe(save);
  expect(describeMigration(result)).toEqual([expect.stringContaining("nothing to migrate")]);
});

it("gives a new field its absent value, else zero or none, and writes the new version", async () => {
  const now = versioned(2, [
    price,
    { ...lanes, when: since(2), absent: { value: 4 } },
    field("road", "entity"),
    field("at", "float2"),
  ]);
  const result = await migrate(saved(versioned(1, [price]), { price: 5 }), versioned(1, [price]), now, {
    set: { "Booth.at.y": 1 },
  });
  await startOf(result, "02 0500 04 ffffffff 00000000 0000803f");
  expect(result.migrated[0].newFields.map(({ field, source }) => `${field} ${source}`)).toEqual([
    "lanes absent",
    "road zero",
    "at.x zero",
    "at.y set",
  ]);
});

it.each([
  ["a wider number", [price], { price: -2 }, [field("price", "i32")], "feffffff"],
  ["a number as a float", [price], { price: 2 }, [field("price", "f32")], "00000040"],
  [
    "an enum by name",
    [field("k", { enum: { A: 0, B: 1 }, as: "u8" })],
    { k: 1 },
    [field("k", { enum: { B: 7, A: 1 }, as: "u16" })],
    "0700",
  ],
  [
    "flags by name",
    [field("k", { flags: { A: 1, B: 128 }, as: "i8" })],
    { k: -127 },
    [field("k", { flags: { A: 256, B: 2 }, as: "u16" })],
    "0201",
  ],
  [
    "a count that gets a field",
    [field("all", { list: "u8", length: "i32" })],
    { all: [8, 9] },
    [field("n", "u8"), field("all", { list: "i16", length: { field: "n" } })],
    "02 0800 0900",
  ],
  ["a field that held only zero", [price, lanes], { price: 1, lanes: 0 }, [price], "0100 0100"],
  [
    "a magic number",
    [price],
    { price: 1 },
    [field("unused", "u8", { expect: { that: { field: "unused", is: "==", value: 77 } } }), price],
    "4d 0100",
  ],
])("carries %s without a loss", async (_, before, row, after, expected) => {
  await startOf(migrate(saved(layout(before), row), layout(before), layout(after)), expected);
});

it.each([
  ["a dropped field", layout([price, lanes]), [{ price: 1, lanes: 2 }], plain, "0100 0100", "dropped"],
  [
    "a number that does not fit",
    plain,
    [{ price: 300 }, { price: 7 }],
    layout([field("price", "u8")]),
    "ff 07",
    "inexact",
  ],
  [
    "an enum's lost name",
    layout([field("k", { enum: { A: 1, B: 2 }, as: "u8" })]),
    [{ k: 1 }],
    layout([field("k", { enum: { B: 1 }, as: "u16" })]),
    "0000",
    "inexact",
  ],
  [
    "a buffer's second element",
    layout([price], { kind: "buffer" }),
    [[{ price: 1 }, { price: 2 }], []],
    plain,
    "0100 0000",
    "dropped",
  ],
  [
    "a disabled row",
    layout([price], { enableable: true }),
    [null, { price: 2 }],
    layout([price, lanes]),
    "0000 00 0200 00",
    "dropped",
  ],
  [
    "a unit that the new code converts",
    versioned(1, [price]),
    [{ price: 1 }],
    versioned(2, [{ ...price, adjustedWhen: { not: since(2) } }, lanes]),
    "02 0100 00",
    "computed",
  ],
])("%s needs consent", async (_, old, rows, now, expected, reason) => {
  const save = await saved(old, ...rows);
  expect(await failure(migrate(save, old, now))).toMatchObject({ code: "loss" });
  const result = await migrate(save, old, now, { allowLoss: true });
  expect(result.migrated[0].losses).toMatchObject([{ reason }]);
  await startOf(result, expected);
});

it.each([
  [{ kind: "buffer", enableable: true, stride: 3 }, 4 + 16 + 32],
  [{ enableable: true }, 2 + 16],
])("writes the new kind %o, and keeps the enabled bits", async (more, kind) => {
  const [old, now] = [layout([price], { enableable: true }), layout([price, lanes], more)];
  const { save } = await migrate(saved(old, { price: 1 }, null, { price: 3 }), old, now);
  expect(save.components.at(-1).kind).toBe(kind);
  expect((await readRecords(save, now)).slice(0, 3).map(({ values }) => values)).toEqual([
    [{ price: 1, lanes: 0 }],
    [],
    [{ price: 3, lanes: 0 }],
  ]);
});

it("writes a shared component as runs, and a tag as no block", async () => {
  const save = await saved(plain, { price: 1 }, { price: 1 }, { price: 2 });
  await startOf(migrate(save, plain, layout([price], { kind: "shared" })), "0100 02000000 0200");
  const tagged = (await migrate(save, plain, layout([], { kind: "empty" }), { allowLoss: true })).save;
  expect(await tagged.readBuffer(tagged.archetypeBuffers[archetype.index])).toEqual(
    await city.readBuffer(city.archetypeBuffers[archetype.index]),
  );
});

it("goes back to an earlier release, under its name and version", async () => {
  const later = versioned(2, [price, { ...lanes, when: since(2) }], {
    name: "Tolls.Gate",
    formerNames: ["Tolls.Booth"],
  });
  const result = await migrate(saved(later, { price: 6, lanes: 0 }), later, versioned(1, [price]));
  await startOf(result, "01 0600 01 0600");
  expect(result.save.components.at(-1).qualifiedName).toBe(
    "Tolls.Booth, Tolls, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null",
  );
});

it("leaves the game's own data, whatever copies of its types the releases hold", async () => {
  const owner = (...more) => ({ name: "Game.Common.Owner", fields: [field("owner", "entity"), ...more] });
  const result = await migrate(saved(plain, { price: 1 }), [plain, owner()], [layout([price, lanes]), owner(lanes)]);
  expect(result.migrated.map(({ name }) => name)).toEqual(["Tolls.Booth"]);
});

it("asks which is which where fields are only numbered, and their types do not tell", async () => {
  const lists = (...types) =>
    layout(types.map((list, at) => field(at > 0 ? `items${at + 1}` : "items", { list, length: "u8" })));
  const [old, save] = [lists("u8"), await saved(lists("u8"), { items: [7] })];
  await startOf(migrate(save, old, lists("u8", "i16")), "01 07 00");
  for (const now of [lists("u8", "u8"), lists("i16", "u8")])
    expect(await failure(migrate(save, old, now))).toMatchObject({ code: "ambiguous" });
  await startOf(migrate(save, old, lists("u8", "u8"), { rename: { items: "items2" } }), "00 01 07");
  await startOf(migrate(save, old, lists("u8", "u8"), { rename: { "Booth.items": "items" } }), "01 07 00");
});

describe("new names", () => {
  const gate = layout([price], { name: "Tolls.Gate" });

  it("are suggested, and never guessed", async () => {
    const save = await saved(plain, { price: 6 });
    expect(await failure(migrate(save, plain, gate))).toMatchObject({
      code: "loss",
      hint: expect.stringContaining("Tolls.Booth=Tolls.Gate"),
    });
    expect(await migrate(save, plain, gate, { allowLoss: true })).toMatchObject({ save, abandoned: ["Tolls.Booth"] });
  });

  it.each([
    [{ Booth: "Gate" }, gate, "Tolls.Gate, Tolls", "0600"],
    [{ Tolls: "Roads" }, { ...plain, assembly: undefined }, "Tolls.Booth, Roads", "0600"],
    [{}, { ...plain, assembly: "Roads" }, "Tolls.Booth, Roads", "0600"],
    [{ "Booth.m_Price": "fee" }, layout([lanes, fee]), "Tolls.Booth, Tolls", "00 0600"],
  ])("%o", async (rename, now, name, bytes) => {
    const result = await migrate(saved(plain, { price: 6 }), plain, now, { rename });
    expect(result.save.components.at(-1).qualifiedName).toMatch(`${name}, Version=`);
    await startOf(result, bytes);
  });

  it("of fields are suggested by position, or where there is no other choice", async () => {
    const numbers = (...names) => layout([...names.map((name) => field(name, "i16")), lanes]);
    const advised = async (old, row, now) => (await failure(migrate(saved(old, row), old, now))).hint.match(/\w+=\w+/g);
    const row = { limit: 1, oldLimit: 2, filter: 3, lanes: 0 };
    const old = numbers("limit", "oldLimit", "filter");
    expect(await advised(old, row, numbers("modified", "original"))).toEqual(["limit=modified", "oldLimit=original"]);
    expect(await advised(old, row, layout([lanes, field("a", "u8"), field("b", "u8"), price]))).toEqual(["OLD=NEW"]);
    expect(await advised(plain, { price: 1 }, layout([lanes, fee]))).toEqual(["price=fee"]);
  });

  it("are written where a former name has another version of the assembly than the save", async () => {
    const withVersion = (version) => ({ ...gate, formerNames: [`Tolls.Booth, Tolls, Version=${version}`] });
    const save = await saved(plain, { price: 6 });
    expect((await migrate(save, plain, withVersion("0.0.0.0"))).migrated).toEqual([]);
    expect((await migrate(save, plain, withVersion("1.0.0.0"))).migrated).toMatchObject([
      { newName: "Tolls.Gate, Tolls" },
    ]);
  });

  it("take the place of a type that only an archetype without entities has, and its block goes too", async () => {
    const other = ["Tolls.Other, Tolls", 2, hex("")];
    const save = openSave(
      buildStream([
        { count: 1, components: [["Tolls.Booth, Tolls", 2, hex("0600")]] },
        { count: 0, components: [["Tolls.Gate, Tolls", 2, hex("")], other] },
      ]),
    );
    const after = (await migrate(save, plain, gate, { rename: { Booth: "Gate" } })).save;
    const buffers = await Promise.all(after.archetypeBuffers.map(async (at) => toHex(await after.readBuffer(at))));
    expect(after.archetypes.map(({ components }) => components.map(({ name }) => name))).toEqual([
      ["Tolls.Gate"],
      ["Tolls.Other"],
    ]);
    expect(buffers).toEqual(["020000000600", "00000000"]);
  });

  it("cannot join two types that hold data", async () => {
    const both = await addComponent(await saved(plain, { price: 6 }), gate, { archetypes: [archetype] });
    expect(await failure(migrate(both, plain, gate, { rename: { Booth: "Gate" } }))).toMatchObject({ code: "refused" });
  });

  it.each([
    [{ rename: { Boot: "Gate" } }, "not-found"],
    [{ rename: { price: "cost" } }, "not-found"],
    [{ set: { lane: 1 } }, "not-found"],
    [{ set: { price: 1 } }, "usage"],
    [{ set: { lanes: 256 } }, "out-of-range"],
    [{ set: { road: 10_000_000 } }, "refused"],
    [{ components: ["Gate"] }, "not-found"],
  ])("%o is refused", async (more, code) => {
    const now = layout([price, lanes, field("road", "entity")]);
    expect(await failure(migrate(saved(plain, { price: 6 }), plain, now, more))).toMatchObject({ code });
  });
});

describe("nothing is converted twice by accident", () => {
  const ledger = (more) => ({ name: "Tolls.Ledger", assembly: "Tolls", kind: "system", ...more });

  it.each([
    ["a swap", layout([price, fee]), layout([fee, price]), "0200 0100"],
    ["another stride", layout([price, fee], { stride: 2 }), layout([price, fee], { stride: 4 }), "01 00"],
  ])("%s must be asked for by name", async (_, old, now, expected) => {
    const save = await saved(old, { price: 1, fee: 2 });
    expect(await failure(migrate(save, old, now))).toMatchObject({
      code: "ambiguous",
      hint: expect.stringContaining("Tolls.Booth"),
    });
    await startOf(migrate(save, old, now, { components: ["Booth"] }), expected);
  });

  it("so must the rows of a mod that keeps a version in a system", async () => {
    const keeper = ledger({ fields: [field("dataVersion", "i32")] });
    const [old, now] = [
      [plain, keeper],
      [layout([price, lanes]), keeper],
    ];
    const save = await withSystem(await saved(plain, { price: 1 }), "Tolls.Ledger, Tolls", [1, 0, 0, 0]);
    expect(await failure(migrate(save, old, now))).toMatchObject({
      code: "ambiguous",
      reason: expect.stringContaining("Tolls.Ledger"),
    });
    await startOf(migrate(save, old, now, { components: ["Booth"] }), "0100 00");
  });

  it("a system is migrated too, and what was not chosen is named", async () => {
    const [old, now] = [
      [plain, ledger({ fields: [lanes] })],
      [layout([price, lanes]), ledger({ name: "Tolls.Books", fields: [price, lanes] })],
    ];
    const save = await withSystem(await saved(plain, { price: 1 }), "Tolls.Ledger, Tolls", [9]);
    const result = await migrate(save, old, now, { components: ["Books"], rename: { Ledger: "Books" } });
    expect(result.postponed).toEqual(["Tolls.Booth"]);
    expect(result.save.qualifiedSystems.at(-1)).toBe("Tolls.Books, Tolls");
    expect(toHex(await result.save.readBuffer(result.save.systemBuffers.at(-1)))).toBe("03000000000009");
  });

  it("a record that is newer than its layout is refused, in a save, as bytes and as a value", async () => {
    const [old, now] = [versioned(1, [price]), versioned(2, [price, lanes])];
    expect(await failure(migrate(saved(old, { v: 3, price: 1 }), old, now))).toMatchObject({
      code: "refused",
      found: "3",
    });
    expect(() => migrateRows(old, Uint8Array.of(2, 0, 0))).toThrow("newer than its layout");
    expect(() =>
      migrateValue(layout([field("in", { fields: old.fields, ownVersion: old.ownVersion })]), {
        in: { v: 2, price: 0 },
      }),
    ).toThrow("newer");
  });
});
