import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { fromHex } from "pathpack";
import {
  decodeColumns,
  decodeRows,
  fromBinary,
  LayoutLibrary,
  layoutsFromJson,
  layoutsToJson,
  parseTypeName,
} from "pathpack/layout";
import { describe, expect, it } from "vitest";
import { projectFile } from "../support/command.js";
import { layoutWithRows } from "./random-layouts.js";
import { errorOf, TOLL_1, Toll } from "./toll.js";

const fileOf = (fields, types = {}) =>
  JSON.stringify({ format: "pathpack-layouts", version: 1, layouts: [{ name: "T", fields }], types });
const load = (...parts) => layoutsFromJson(fileOf(...parts)).layouts[0];
const byte = { name: "a", type: "u8" };
const fitsSchema = new Ajv({ allowUnionTypes: true }).compile(
  JSON.parse(readFileSync(projectFile("spec/layouts.schema.json"), "utf8")),
);

it("the specification's example is the manual's layout", () => {
  const [, text] = /```json\n(.*?)```/s.exec(readFileSync(projectFile("spec/layouts.md"), "utf8"));
  expect(fitsSchema(JSON.parse(text))).toBe(true);
  expect(fromBinary(layoutsFromJson(text).layouts[0], fromHex(TOLL_1))).toEqual({
    version: 1,
    road: 7,
    price: 1.5,
    exempt: 1,
  });
});

it("the schema accepts the catalogue and every layout that we write, but no misspelt key", () => {
  expect(fitsSchema(JSON.parse(readFileSync(projectFile("src/layout/catalogue/game.json"), "utf8")))).toBe(true);
  fc.assert(fc.property(layoutWithRows, ({ layout }) => fitsSchema(JSON.parse(layoutsToJson({ layouts: [layout] })))));
  expect(fitsSchema(JSON.parse(fileOf([{ ...byte, wen: { tag: "A" } }])))).toBe(false);
});

it("a system is a kind of layout, without what only components have", () => {
  const systemFile = (more = {}) =>
    layoutsToJson({ layouts: [{ name: "S", kind: "system", fields: [byte], ...more }] });
  expect(fitsSchema(JSON.parse(systemFile()))).toBe(true);
  expect(fromBinary(layoutsFromJson(systemFile()).layouts[0], fromHex("07"))).toEqual({ a: 7 });
  expect(() => systemFile({ enableable: true })).toThrow("neither enableable nor filtered");
  expect(() => systemFile({ stride: 4 })).toThrow("neither enableable nor filtered");
});

describe("a layout that makes no sense is refused with its place", () => {
  it.each([
    [[{ name: "a", type: "u24" }], "fields[0].type", "u24"],
    [[{ ...byte, wen: {} }], "fields[0]", "unknown key"],
    [[{ name: "a b", type: "u8" }], "fields[0].name", "letters"],
    [[{ name: "__proto__", type: "u8" }], "fields[0].name", "letters"],
    [[{ ...byte, when: { from: "soon" } }], "fields[0].when.from", "not a game version"],
    [[{ name: "b", type: "u8", when: { field: "a", is: ">", value: 0 } }, byte], "b", "no earlier field"],
    [
      [
        { name: "a", type: "f32" },
        { name: "b", type: { list: "u8", length: { field: "a" } } },
      ],
      "b",
      "not an integer",
    ],
    [[byte, { name: "b", type: "u16", when: { tag: "A" }, absent: { field: "a" } }], "b", "same type"],
    [[{ ...byte, when: { tag: "A" }, absent: { value: 256 } }], "a", "does not fit"],
    [[{ name: "a", type: { bits: [{ name: "x", width: 7 }], as: "u8" } }], "fields[0].type.bits", "add up to 8"],
    [[{ name: "a", type: { enum: { Big: 256 }, as: "u8" } }], "fields[0].type.enum.Big", "fits u8"],
    [[byte, byte], undefined, "both stored"],
  ])("%j", (fields, path, words) => {
    const error = errorOf(() => load(fields));
    expect([error.within, error.path]).toEqual(["the layout of T", path]);
    expect(error.message).toContain(words);
  });

  it("and so is a later version of the file", () => {
    expect(errorOf(() => layoutsFromJson('{"format":"pathpack-layouts","version":2,"new":1}')).message).toContain(
      "newer pathpack",
    );
  });
});

describe("a hostile layout", () => {
  it("cannot contain itself, double itself, or make a huge default", () => {
    expect(errorOf(() => load([{ name: "a", type: "A" }], { A: { list: "A", length: "u8" } })).code).toBe("limit");
    const pairOf = (type) => ({
      fields: [
        { name: "a", type },
        { name: "b", type },
      ],
    });
    const doubling = Object.fromEntries(
      Array.from({ length: 28 }, (_, level) => [`T${level}`, pairOf(level > 0 ? `T${level - 1}` : "u8")]),
    );
    expect(errorOf(() => load([{ name: "a", type: "T27" }], doubling)).code).toBe("limit");
    expect(
      errorOf(() => load([{ name: "a", type: { list: "u8", length: 1e9 }, when: { tag: "A" }, absent: "default" }]))
        .code,
    ).toBe("limit");
  });

  it.each([true, false])("cannot repeat what takes no bytes (compiled: %s)", (compile) => {
    const nothing = { fields: [] };
    for (const layout of [
      load([]),
      load([byte, { name: "b", type: { list: nothing, length: 2e9 } }]),
      load([{ name: "b", type: { list: nothing, length: "u8" } }]),
    ]) {
      expect(errorOf(() => decodeRows(layout, fromHex("0100"), { compile })).code).toBe("bad-count");
      expect(errorOf(() => decodeColumns(layout, fromHex("0100"), { compile })).code).toBe("bad-count");
    }
  });

  it("cannot make columns far larger than the limit", () => {
    const absent = Array.from({ length: 100 }, (_, index) => ({
      name: `f${index}`,
      type: "f64",
      when: { field: "a", is: ">", value: 0 },
    }));
    expect(
      errorOf(() => decodeColumns(load([byte, ...absent]), new Uint8Array(10_000), { maxColumnsSize: 1e6 })).code,
    ).toBe("limit");
  });

  it("puts none of its text into generated code", () => {
    const sources = [];
    const { Function: RealFunction } = globalThis;
    globalThis.Function = new Proxy(RealFunction, {
      construct: (_, parts) => sources.push(parts.join()) && new RealFunction(...parts),
    });
    try {
      const layout = load([
        { name: "zzName", type: "string" },
        {
          name: "zzOther",
          type: "string",
          when: { field: "zzName", is: "==", value: '");zzCode' },
          absent: { value: "zzConstant" },
        },
      ]);
      expect(decodeRows(layout, fromHex("00000000"))).toEqual([[{ zzName: "", zzOther: "zzConstant" }]]);
      expect(decodeColumns(layout, fromHex("00000000")).columns.zzOther).toEqual(["zzConstant"]);
    } finally {
      globalThis.Function = RealFunction;
    }
    expect(sources.length).toBeGreaterThan(1);
    expect(sources.join()).not.toContain("zz");
  });
});

it("reads columns and rows where code generation is forbidden", () => {
  const program = `
    import { decodeColumns, decodeRows, layoutsFromJson } from "pathpack/layout";
    const [layout] = layoutsFromJson(process.argv[1]).layouts;
    const bytes = Buffer.from("${TOLL_1.replaceAll(" ", "")}", "hex");
    console.log(decodeColumns(layout, bytes).column("price")[0], decodeRows(layout, bytes)[0][0].exempt);`;
  const flags = [
    "--disallow-code-generation-from-strings",
    "--input-type=module",
    "-e",
    program,
    layoutsToJson({ layouts: [Toll] }),
  ];
  expect(spawnSync(process.execPath, flags, { cwd: projectFile(""), encoding: "utf8" }).stdout).toBe("1.5 1\n");
});

describe("type names", () => {
  const FULL = "Version=1.0.0.0, Culture=neutral, PublicKeyToken=null";
  it.each([
    [`Game.Net.Lane, Game, ${FULL}`, "Game.Net.Lane", "Game"],
    ["Mod.Outer+Inner", "Mod.Outer+Inner", undefined],
    [
      `Mod.Pair\`2[[Mod.A, Mod, ${FULL}],[Mod.Box\`1[[System.Int32, mscorlib, ${FULL}]], Mod]], Other, ${FULL}`,
      "Mod.Pair`2[Mod.A,Mod.Box`1[System.Int32]]",
      "Other",
    ],
    ["Mod.Odd\\,Name, Mod", "Mod.Odd\\,Name", "Mod"],
  ])("%s", (text, name, assembly) => {
    expect(parseTypeName(text)).toEqual({ name, assembly });
  });

  const named = (name, more = {}) => ({ name, fields: [], ...more });
  const own = [
    named("A.Settings", { assembly: "One" }),
    named("A.Settings", { assembly: "Two" }),
    named("A.New", { formerNames: ["A.Old, One"] }),
    named("Game.Net.Lane"),
  ];
  const game = [named("Game.Net.Lane"), named("Game.Net.Node"), named("Game.Areas.Node")];
  const library = new LayoutLibrary(own, game);

  it("a save's type gets the layout of its assembly or former name, and a user's before the game's", () => {
    expect(library.layoutFor("A.Settings, Two")).toBe(own[1]);
    expect(library.layoutFor("A.Settings, Three")).toBeUndefined();
    expect(library.layoutFor("A.Old, One")).toBe(own[2]);
    expect(library.layoutFor("Game.Net.Lane, Game")).toBe(own[3]);
    expect(library.layoutFor("Game.Net.Node, SomeMod")).toBeUndefined();
  });

  it("a typed name may be short, but not ambiguous or misspelt", () => {
    expect([library.find("areas.node"), library.find("lane"), library.find("Settings, two")]).toEqual([
      game[2],
      own[3],
      own[1],
    ]);
    expect(errorOf(() => library.find("Node")).hint).toMatch(/Game.Areas.Node.*Game.Net.Node/);
    expect(errorOf(() => library.find("A.Settings")).hint).toMatch(/A.Settings, Two.*A.Settings, One/);
    expect(errorOf(() => library.find("Setings")).hint).toContain("A.Settings");
  });
});
