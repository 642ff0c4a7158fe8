// What could not be read is in every result, and is no pass where it was asked about.

import { readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { defineLayout, flags, layoutsToJson, loadCatalogue } from "pathpack/layout";
import { describe, expect, it } from "vitest";
import { ascii, buildPackage, buildStream, HEADERS, hex, i32, join, VERSION_1_6 } from "../save/build.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

const NEWER = join(VERSION_1_6, [2]);
const OWNER = "Game.Common.Owner";
const one = (...components) => ({ count: 1, components });

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(joinPath(cwd, name), content);
  const run = (line) => pathpack(line.split(" "), { cwd });
  return Object.assign(run, {
    read: (name) => readFileSync(joinPath(cwd, name)),
    write: (name, text) => writeFileSync(joinPath(cwd, name), text),
  });
}

/** The second entity's Owner is longer than the known one, unless `second` says otherwise. */
const newerSave = (owner, second = i32(0, 0)) =>
  buildStream([one([OWNER, 2, i32(owner)]), one([OWNER, 2, second], ["Mod.Toll, Mod", 2, i32(5)])], { header: NEWER });

describe("a component that does not fit a newer save", () => {
  it("gives the rows that can be read in every form, says what is missing, and exits 2", () => {
    const run = folderWith({ "a.cok": newerSave(1) });
    const json = run("decode a.cok --component Owner --format json");
    expect([json.status, JSON.parse(json.stdout)]).toMatchObject([
      2,
      {
        records: [{ entity: 0 }],
        unread: [{ rule: "does-not-fit", name: OWNER, asked: true, remedy: expect.stringContaining("Game.dll") }],
      },
    ]);
    expect(run("decode a.cok --component Owner")).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("does not fit"),
    });
    expect(run("decode a.cok --component Owner -o rows.csv")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("does not fit"),
    });
    expect(`${run.read("rows.csv")}`.trim().split("\n")).toHaveLength(2);
    expect(JSON.parse(run("inspect a.cok --entity 1 --json").stdout).unread).toMatchObject([
      { name: OWNER, asked: true },
      { name: "Mod.Toll", asked: false },
    ]);
  });

  it("is a limit of a deep check, but no pass when it is named, unless it is accepted", () => {
    const run = folderWith({ "a.cok": newerSave(1) });
    expect(run("check a.cok --deep")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/no findings in 0 of 2 components\n$/),
    });
    expect(run("check a.cok --component Owner --ignore does-not-fit:Road").status).toBe(2);
    expect(run("check a.cok --component Owner --ignore does-not-fit:Owner").status).toBe(0);
  });

  it("makes diff exit 2, or 1 if the rest differs, and its rows are not called removed", () => {
    const run = folderWith({ "a.cok": newerSave(1), "fits.cok": newerSave(1, i32(0)), "other.cok": newerSave(0) });
    const diff = (other) => {
      const { status, stdout } = run(`diff a.cok ${other} --component Owner --json`);
      const { differences, unread } = JSON.parse(stdout);
      return [status, differences.map(({ entity }) => entity), unread.map(({ name }) => name)];
    };
    expect([diff("fits.cok"), diff("other.cok")]).toEqual([
      [2, [], [OWNER]],
      [1, [0], [OWNER]],
    ]);
  });
});

it.each([
  ["numbered alike", []],
  ["numbered otherwise", [one(["Mod.Gone, Mod", 1])]],
])("diff of saves that are %s names every type that differs, came or went", (_, more) => {
  const same = ["Mod.Same, Mod", 2, i32(1)];
  const run = folderWith({
    "a.cok": buildStream([one(same, ["Mod.Toll, Mod", 2, i32(5)], ["Mod.Gone, Mod", 1]), ...more], {
      systems: { "Mod.Ledger, Mod": i32(1), "Mod.Still, Mod": i32(1) },
    }),
    "b.cok": buildStream([one(same, ["Mod.Toll, Mod", 2, i32(6)])], {
      systems: { "Mod.Ledger, Mod": i32(2), "Mod.Still, Mod": i32(1), "Mod.New, Mod": i32(1) },
    }),
  });
  const { status, stdout } = run("diff a.cok b.cok --json --ignore changed:Toll");
  expect([status, JSON.parse(stdout).differences.map(({ kind, component }) => `${kind} ${component}`)]).toEqual([
    1,
    ["removed Mod.Gone", "changed Mod.Ledger", "added Mod.New"],
  ]);
  expect(run("diff a.cok b.cok").stdout).toContain("Mod.Toll");
});

it("names given layouts that the save has no data for", () => {
  const layouts = layoutsToJson({
    layouts: ["Toll", "Other"].map((name) => defineLayout(`Mod.${name}`, { price: "i32" })),
  });
  const run = folderWith({ "a.cok": newerSave(1, i32(0)), "l.json": layouts });
  const { status, stdout } = run("check a.cok --deep --layouts l.json --json");
  expect([status, JSON.parse(stdout).unread]).toMatchObject([0, [{ rule: "unused-layout", name: "Mod.Other" }]]);
});

it("info lists what a save requires, unchanged", () => {
  const requires = ["BridgesAndPorts", "Mod:123456"];
  const metadata = Buffer.from(JSON.stringify({ contentPrerequisites: requires }));
  const run = folderWith({ "a.cok": buildPackage({ "A.SaveGameData": newerSave(1), "A.SaveGameMetadata": metadata }) });
  expect(JSON.parse(run("info a.cok --json").stdout).requires).toEqual(requires);
});

it("hides a flag's name in a build that dropped it, and still reads it in rows", () => {
  const citizen = (header) =>
    buildStream([one(["Game.Citizens.Citizen", 2, join(hex("0010"), new Uint8Array(12))])], { header });
  const run = folderWith({ "old.cok": citizen(HEADERS.untagged), "new.cok": citizen(NEWER) });
  const stateIn = (name) => JSON.parse(run(`decode ${name} --component Citizen --format ndjson`).stdout).value.state;
  expect([stateIn("old.cok"), stateIn("new.cok")]).toEqual([["NeedsNewJob"], ["0x1000"]]);
  run.write("rows.csv", "entity,state\n0,NeedsNewJob\n");
  expect(run("patch new.cok --component Citizen --rows rows.csv --dry-run")).toMatchObject({
    status: 0,
    stdout: "nothing to change\n",
  });
});

describe("a sheet for --rows", () => {
  const Stops = defineLayout("Mod.Stops", { kind: flags("u8", { NA: 1, EU: 2 }) }, { kind: "buffer" });
  const files = {
    "a.cok": buildStream([one(["Mod.Stops, Mod", 4, join(i32(2), [1, 2])])]),
    "l.json": layoutsToJson({ layouts: [Stops] }),
  };
  const patch = (sheet, more = "") =>
    folderWith({ ...files, "r.csv": sheet })(
      `patch a.cok --component Stops --layouts l.json --rows r.csv --dry-run${more}`,
    );

  it("changes nothing when untouched, though a flag is named NA", () => {
    expect(patch("entity,element,kind\n0,0,NA\n0,1,EU\n").stdout).toBe("nothing to change\n");
  });

  it("needs --allow-loss if it lacks lines of a buffer", () => {
    expect(patch("entity,element,kind\n0,1,EU\n")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--allow-loss"),
    });
    expect(patch("entity,element,kind\n0,1,EU\n", " --allow-loss").stdout).toContain("1 row changed");
  });

  it("is refused if it has none of the component's columns", () => {
    expect(patch("entity,element,lane\n0,0,5\n0,1,6\n")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("none of"),
    });
  });
});

describe.each(["untagged", "pre-release"])("a system in a save with the %s header", (header) => {
  const Ledger = defineLayout("Mod.Ledger", { city: "string", total: "i32" }, { kind: "system" });
  const saveWith = (content) =>
    buildStream([one(["Game.Objects.Tree", 1])], {
      header: HEADERS[header],
      systems: { "Mod.Before, Mod": i32(9), "Mod.Ledger, Mod": content },
    });
  const files = { "a.cok": saveWith(join(ascii("Ely"), i32(7))), "l.json": layoutsToJson({ layouts: [Ledger] }) };
  const ledger = "--component Ledger --layouts l.json";

  it("is one row without an entity, which can be explained, edited and compared", () => {
    const run = folderWith(files);
    const row = JSON.parse(run(`decode a.cok ${ledger} --format ndjson`).stdout);
    expect([row.entity, row.value]).toEqual([undefined, { city: "Ely", total: 7 }]);
    expect(run(`explain a.cok ${ledger}`).stdout).toMatch(/07 00 00 00.*total/);
    run.write("r.csv", run(`decode a.cok ${ledger} --format csv`).stdout.replace("Ely,7", "Ely,8"));
    expect(run(`patch a.cok ${ledger} --rows r.csv -o b.SaveGameData`).status).toBe(0);
    run.write("expected.cok", saveWith(join(ascii("Ely"), i32(8))));
    expect(run("diff b.SaveGameData expected.cok").status).toBe(0);
    expect(run(`diff a.cok b.SaveGameData ${ledger}`)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/total.*7.*8/),
    });
  });

  it.each(["csv", "ndjson"])("is not put back from the %s of another save, whose entities it may name", (form) => {
    const trees = { count: 2, components: [["Game.Objects.Tree", 1]] };
    const systems = { "Mod.Ledger, Mod": join(ascii("Ely"), i32(8)) };
    const run = folderWith({ ...files, "later.cok": buildStream([trees], { header: HEADERS[header], systems }) });
    run.write("rows", run(`decode a.cok ${ledger} --format ${form}`).stdout);
    expect(run(`patch later.cok ${ledger} --rows rows --dry-run`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("it is from another save"),
    });
  });

  it("is named with its field when it does not fit", () => {
    const run = folderWith({ ...files, "a.cok": saveWith(join(ascii("Ely"), [7])) });
    const { status, stdout } = run("check a.cok --deep --layouts l.json --json");
    const [finding, ...others] = JSON.parse(stdout).findings;
    expect([status, finding.entity, others]).toEqual([1, undefined, []]);
    expect(finding).toMatchObject({
      rule: "size-mismatch",
      severity: "error",
      component: "Mod.Ledger",
      field: "total",
    });
  });
});

it.each([
  ["Game.Net.Curve", 2],
  ["Game.Vehicles.Blocker", 0],
])("a map names a %s that does not fit, and fails only for what it draws", async (name, status) => {
  const { fields, ...layout } = (await loadCatalogue()).layouts.find((known) => known.name === name);
  const run = folderWith({
    "city.cok": readFileSync(projectFile("corpus/samples/city.cok")),
    "longer.json": layoutsToJson({ layouts: [{ ...layout, fields: [...fields, { name: "more", type: "i32" }] }] }),
  });
  expect(run("view city.cok --layouts longer.json -o map.svg")).toMatchObject({
    status,
    stderr: expect.stringContaining(name),
  });
});
