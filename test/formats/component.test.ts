import { readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { defineLayout, encodeRows, layoutsToJson } from "pathpack/layout";
import { applyStrideFilter } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { TOLL_1, TOLL_2, Toll } from "../layout/toll.js";
import { ascii, block, HEADERS, hex, i32, join } from "../save/build.js";
import { pathpack, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";

const Mark = defineLayout("Mod.Mark", { size: "u8", grade: "u8" }, { stride: 2 });
const Gated = defineLayout("Mod.Gated", { a: "u16", b: { type: "u8", when: { tag: "FishResource" } } });
const Pair = { ...Mark, name: "Mod.Pair`1" };
const rowsOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .map(({ save: _, ...row }) => row);

/** An uncompressed stream with an archetype of three entities for each `[qualified name, kind, content]`. */
function streamOf(...types) {
  const table = (entries) => join(i32(entries.length), ...entries.map((entry) => block(entry)));
  const buffers = [
    table(types.map(([name, kind]) => join([kind], ascii(name)))),
    table([]),
    table(types.map((_, index) => i32(3, 1, index))),
    ...types.map(([, , content]) => (content ? block(content) : [])),
  ];
  return join(block(HEADERS["untagged and raw"]), ...buffers.map((buffer) => block(buffer)));
}

function folderWith(files) {
  const cwd = scratchFolder();
  const all = { "layouts.json": layoutsToJson({ layouts: [Toll, Mark, Gated, Pair] }), ...files };
  for (const [name, content] of Object.entries(all)) writeFileSync(joinPath(cwd, name), content);
  return {
    run: (component, ...args) => pathpack([...args, "--component", component, "--layouts", "layouts.json"], { cwd }),
    read: (name) => new Uint8Array(readFileSync(joinPath(cwd, name))),
    write: (name, content) => writeFileSync(joinPath(cwd, name), content),
  };
}

const mark = (size, grade) => ({ size, grade });
const filtered = (text, stride) => applyStrideFilter(hex(text), stride);
const [A, B, C] = [mark(1, 2), mark(3, 4), mark(5, 6)];
const off = { enabled: false };
const on = (data) => ({ enabled: true, ...data });

describe("every kind of block is read, and an edit gives the format's bytes", () => {
  it.each([
    [2, hex("0102 0304 0506"), [{ value: A }, { value: B }, { value: C }], { value: C }, hex("0102 0506 0506")],
    [
      4,
      hex("01000000 0102 00000000 00000000"),
      [{ elements: [A] }, { elements: [] }, { elements: [] }],
      { elements: [B] },
      hex("01000000 0102 01000000 0304 00000000"),
    ],
    [
      8,
      hex("0102 02000000 0506 01000000"),
      [{ value: A }, { value: A }, { value: C }],
      { value: C },
      hex("0102 01000000 0506 02000000"),
    ],
    [17, hex("85"), [on(), off, on()], on(), hex("87")],
    [18, hex("05 0102 0506"), [on({ value: A }), off, on({ value: C })], on({ value: B }), hex("07 0102 0304 0506")],
    [20, hex("02 01000000 0304"), [off, on({ elements: [B] }), off], off, hex("00")],
    [34, hex("01 02 02 fd 02 02"), [{ value: A }, { value: B }, { value: C }], { value: A }, hex("01 00 04 fd 00 04")],
    [
      36,
      join(filtered("00000000 02000000 00000000", 4), hex("01 02 ff 02")),
      [{ elements: [] }, { elements: [A, B] }, { elements: [] }],
      { elements: [C] },
      join(filtered("00000000 01000000 00000000", 4), hex("05 01")),
    ],
    [
      50,
      hex("05 01 04 fd 04"),
      [on({ value: A }), off, on({ value: C })],
      on({ value: B }),
      hex("07 01 02 02 fd 02 02"),
    ],
    [
      52,
      join([4], filtered("01000000", 4), hex("05 01")),
      [off, off, on({ elements: [C] })],
      on({ elements: [A] }),
      join([6], filtered("01000000 01000000", 4), hex("01 04 fd 04")),
    ],
  ])("kind %i", (kind, content, rows, edit, edited) => {
    const { run, read } = folderWith({
      "a.SaveGameData": streamOf(["Mod.Mark, Mod", kind, content]),
      "edit.ndjson": JSON.stringify({ entity: 1, ...edit }),
    });
    expect(rowsOf(run("Mark", "decode", "a.SaveGameData", "--format", "ndjson"))).toEqual(
      rows.map((row, entity) => ({ entity, ...row })),
    );
    run("Mark", "decode", "a.SaveGameData", "-o", "rows.csv");
    expect(run("Mark", "patch", "a.SaveGameData", "--rows", "rows.csv", "--dry-run").stdout).toBe(
      "nothing to change\n",
    );
    expect(run("Mark", "patch", "a.SaveGameData", "--rows", "edit.ndjson", "-o", "b.SaveGameData").status).toBe(0);
    expect(read("b.SaveGameData")).toEqual(streamOf(["Mod.Mark, Mod", kind, edited]));
  });
});

describe("in a save", () => {
  const marks = (text) => hex(text.repeat(3));

  it("two mods' types of one name stay apart, and a generic type is found", () => {
    const { run } = folderWith({
      "a.SaveGameData": streamOf(
        ["Mod.Mark, One", 2, marks("0102")],
        ["Mod.Mark, Two", 2, marks("0304")],
        ["Mod.Pair`1[[Mod.Stop, One, Version=1.0.0.0]], One", 2, marks("0506")],
      ),
    });
    const decode = (name) => run(name, "decode", "a.SaveGameData", "--format", "ndjson");
    expect(decode("Mod.Mark").stderr).toContain('give one of "Mod.Mark, One", "Mod.Mark, Two"');
    expect(rowsOf(decode("Mod.Mark, Two"))).toEqual([3, 4, 5].map((entity) => ({ entity, value: B })));
    expect(rowsOf(decode("Pair<Stop>"))).toEqual([6, 7, 8].map((entity) => ({ entity, value: C })));
    expect(decode("Piar").stderr).toContain("did you mean Mod.Pair`1[Mod.Stop]");
  });

  it("a block that does not fit is named and left out, and explain shows where", () => {
    const { run } = folderWith({
      "a.SaveGameData": streamOf(["Mod.Mark, Mod", 2, hex("0102 0304 05")], ["Mod.Mark, Mod", 2, marks("0506")]),
    });
    const decoded = run("Mark", "decode", "a.SaveGameData", "--format", "ndjson");
    expect([decoded.status, rowsOf(decoded).map(({ entity }) => entity)]).toEqual([2, [3, 4, 5]]);
    expect(decoded.stderr).toContain("byte 5 of Mod.Mark in archetype 0, entity 2, grade: the data is cut short");
    expect(run("Mark", "explain", "a.SaveGameData", "--entity", "2").stdout).toMatch(/4 +05 +size +5\n$/);
    const { findings } = JSON.parse(run("Mark", "check", "a.SaveGameData", "--json").stdout);
    expect(findings).toMatchObject([{ rule: "size-mismatch", component: "Mod.Mark", entity: 2 }]);
  });

  it("an absent column keeps the stored values, and diff names the field", () => {
    const { run, read } = folderWith({
      "a.SaveGameData": streamOf(["Mod.Mark, Mod", 2, marks("0102")]),
      "rows.csv": "entity;grade\n2;9\n",
    });
    expect(run("Mark", "patch", "a.SaveGameData", "--rows", "rows.csv", "-o", "b.SaveGameData").stderr).toContain(
      "no column size",
    );
    expect(read("b.SaveGameData")).toEqual(streamOf(["Mod.Mark, Mod", 2, hex("0102 0102 0109")]));
    const diff = run("Mark", "diff", "a.SaveGameData", "b.SaveGameData", "--json");
    expect([diff.status, JSON.parse(diff.stdout).differences]).toMatchObject([
      1,
      [{ entity: 2, field: "grade", before: "2", after: "9" }],
    ]);
  });

  it.each([
    [{ entity: 0, value: { road: 3, price: 1, exempt: [] } }, "an entity that the save does not have"],
    [{ entity: 0, value: { road: 1, price: 1, exempt: [] }, save: "s0" }, "from another save"],
    [{ entity: 3, value: { road: 1, price: 1, exempt: [] } }, "this entity has no MyMod.Toll"],
    [{ entity: 0, enabled: false }, "cannot be disabled"],
  ])("patch refuses %j", (row, words) => {
    const { run } = folderWith({
      "a.SaveGameData": streamOf(["MyMod.Toll, Mod", 2, marks(TOLL_1)]),
      "row.json": JSON.stringify(row),
    });
    const { status, stderr } = run("Toll", "patch", "a.SaveGameData", "--rows", "row.json", "--dry-run");
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  });

  it("generate gives a town's travellers the component, and migrate refuses", () => {
    const { run } = folderWith({});
    expect(run("Toll", "generate", "-o", "town.cok", "--paths", "40").status).toBe(0);
    const entitiesOf = (name) =>
      rowsOf(run(name, "decode", "town.cok", "--format", "ndjson")).map(({ entity }) => entity);
    expect(entitiesOf("Toll").length).toBeGreaterThan(10);
    expect(entitiesOf("Toll")).toEqual(entitiesOf("PathOwner"));
    expect(run("Toll", "migrate", "town.cok", "-o", "new.cok").stderr).toContain("a whole save cannot be migrated");
  });
});

describe("in a raw file", () => {
  it("text and bytes go both ways, in each framing, and a row is patched in place", () => {
    const tolls = hex(TOLL_1 + TOLL_2);
    const { run, read, write } = folderWith({ "a.bin": tolls });
    for (const form of ["json", "ndjson", "csv"]) {
      run("Toll", "decode", "a.bin", "-o", `a.${form}`);
      run("Toll", "encode", `a.${form}`, "--framing", "block", "-o", `${form}.bin`);
      expect(read(`${form}.bin`)).toEqual(block(tolls));
    }
    write("edit.csv", "record,price\n0,2\n");
    run("Toll", "patch", "csv.bin", "--framing", "block", "--rows", "edit.csv", "--in-place");
    expect(read("csv.bin")).toEqual(block(hex(`01 07000000 00000040${TOLL_2}`)));
  });

  it("the tags are the version's unless they are given, and a guess is named but not written on", () => {
    const { run, read } = folderWith({ "old.bin": hex("0100"), "both.bin": hex("010002 030004") });
    const decode = (...args) => run("Gated", "decode", ...args, "--format", "ndjson");
    expect(rowsOf(decode("both.bin", "--game-version", "1.3.3f1"))).toEqual([
      { value: { a: 1, b: 2 } },
      { value: { a: 3, b: 4 } },
    ]);
    expect(rowsOf(decode("both.bin", "--game-version", "1.2.3f1"))).toHaveLength(3);
    expect(rowsOf(decode("both.bin", "--format-tags", "none"))).toHaveLength(3);
    expect(decode("both.bin").stderr).toContain("more than one layout");
    expect(decode("both.bin", "--format-tags", "FishResorce").stderr).toContain("FishResource");
    expect(decode("old.bin").stderr).toContain("the only one that fits");
    expect(run("Gated", "migrate", "old.bin", "-o", "new.bin").stderr).toContain("so can new data cut short");
    run("Gated", "migrate", "old.bin", "--from", "1.2.3f1", "-o", "new.bin");
    expect(read("new.bin")).toEqual(hex("010000"));
  });

  it("a flag about paths is refused", () => {
    expect(folderWith({ "a.bin": hex(TOLL_1) }).run("Toll", "decode", "a.bin", "--target", "7").stderr).toContain(
      "--target does not go with --component",
    );
  });
});

describeWithData("saves that the game's serializer wrote", () => {
  const town = (name) => outsideData("cs2", "towns", name);
  const decode = (name, ...args) => rowsOf(pathpack(["decode", town(name), "--format", "ndjson", ...args]));

  it("lanes-1.2 has the elements that the game's loader read, as paths and through the layout", () => {
    const bitsOf = (float) =>
      typeof float === "string" && float.startsWith("NaN")
        ? Number(float.slice(4, 14))
        : new Uint32Array(Float32Array.of(float).buffer)[0];
    const names = ["Secondary", "PathStart", "Action", "Return", "Reverse", "WaitPosition", "Leader", "Hangaround"];
    const linesOf = (rows) =>
      rows.flatMap(({ entity, elements }) =>
        elements.map(({ target, x, y, delta = [x, y], flags }, index) =>
          [
            entity,
            index,
            target ?? -1,
            ...delta.map(bitsOf),
            flags.reduce((all, flag) => all | (1 << names.indexOf(flag)), 0),
          ].join(),
        ),
      );
    const expected = readFileSync(town("lanes-1.2.csv"), "utf8")
      .trim()
      .toLowerCase()
      .split(/\r?\n/)
      .filter((line) => /^\d/.test(line));
    expect(expected.length).toBeGreaterThan(1000);
    expect(linesOf(decode("lanes-1.2.cok"))).toEqual(expected);
    expect(linesOf(decode("lanes-1.2.cok", "--component", "PathElement"))).toEqual(expected);
  });

  it.each(["lanes-1.2.cok", "millbrook.cok", "millbrook-bypass.cok", "zoo.cok"])(
    "%s gives its PathOwner, Curve and Lane rows",
    (name) => {
      const [owners, curves, lanes] = ["PathOwner", "Game.Net.Curve", "Game.Net.Lane"].map((component) =>
        decode(name, "--component", component),
      );
      const paths = decode(name).filter(({ pathOwner }) => pathOwner);
      expect(owners.map(({ entity, value }) => [entity, value.elementIndex, value.state])).toEqual(
        expect.arrayContaining(paths.map(({ entity, pathOwner }) => [entity, pathOwner.index, pathOwner.state])),
      );
      expect(Math.min(owners.length, curves.length, lanes.length)).toBeGreaterThan(0);
      // A wrong stride would scramble the floats, far beyond any map.
      const coordinates = curves.flatMap(({ value }) => Object.values(value.bezier).flatMap(Object.values));
      expect(coordinates.filter((coordinate) => !(Math.abs(coordinate) < 30_000))).toEqual([]);
    },
  );
});

it("keeps the floats that a spreadsheet rounded, beside a real edit in the same row", () => {
  const Gauge = defineLayout("Mod.Gauge", { small: "f32", zero: "f32", exact: "f64", count: "u8" });
  const bytesOf = (count) => encodeRows(Gauge, [[{ small: -3.8146973e-7, zero: -0, exact: 0.1 + 0.2, count }]]);
  const { run, read } = folderWith({
    "layouts.json": layoutsToJson({ layouts: [Gauge] }),
    "gauge.bin": bytesOf(1),
    "rows.csv": "record,small,zero,exact,count\n0,-3.81E-07,0,0.3,2\n",
  });
  const { stdout, stderr } = run("Gauge", "patch", "gauge.bin", "--rows", "rows.csv", "-o", "out.bin");
  expect(stdout + stderr).toContain("record 0: count 1 -> 2\n");
  expect(read("out.bin")).toEqual(bytesOf(2));
});
