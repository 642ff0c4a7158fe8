import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkGroupWorld } from "pathpack/gta";
import { describe, expect, it } from "vitest";
import { pathpack, scratchFolder } from "../../support/command.js";
import { checked, external, group, IDE, internal, section, stub, textOf, VC, worldOf } from "./support.js";

function workshop(files) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text, "latin1");
  }
  const run = (line) => pathpack(line.split(" "), { cwd });
  return {
    cwd,
    run,
    text: (name) => textOf(join(cwd, name)),
    json: (line) => JSON.parse(run(`${line} --json`).stdout),
  };
}

describe("a near miss", () => {
  // The externals are on lines 4, 17, 30 and 43.
  const paths = section(stub(0, 0), stub(2, 0), stub(100, 0), stub(101.5, 0), stub(200, 0), stub(203.5, 0));

  it("is named within 3 units", () => {
    const open = checkGroupWorld(worldOf({ "a.ipl": paths })).filter(({ rule }) => rule === "open-external");
    expect(open.map(({ message }) => /misses (.* units)/.exec(message)?.[1])).toEqual([
      "a.ipl:17 by 2.0 units",
      "a.ipl:4 by 2.0 units",
      "a.ipl:43 by 1.5 units",
      "a.ipl:30 by 1.5 units",
      undefined,
      undefined,
    ]);
  });

  it("is joined alone, by one changed line", () => {
    const { run, text, json } = workshop({ "a.ipl": paths });
    expect(run("patch a.ipl --join a.ipl:4 -o b.ipl").stdout).toContain("joins goes from 0 to 1");
    expect(text("b.ipl")).toBe(paths.replace(external(0, 0, 0), external(0, 2, 0)));
    expect(json("info b.ipl").vehicle).toMatchObject({ joins: 1, openExternals: 4 });
  });

  it.each([
    ["a.ipl:4 --limit connections=1", "the join would make 2 "],
    ["a.ipl:3", "not an open external"],
    ["a.ipl:56", "no other open external lies within 3 units"],
    ["a.ipl", "FILE:LINE"],
  ])("is refused for --join %s", (flags, message) => {
    const { run, cwd } = workshop({ "a.ipl": paths });
    const { status, stderr } = run(`patch a.ipl --join ${flags} -o b.ipl`);
    expect([status, existsSync(join(cwd, "b.ipl"))]).toEqual([2, false]);
    expect(stderr).toContain(message);
  });

  it("is joined in a GTA III model that is placed at an angle", () => {
    const road = (id) => group(`car, ${id}, road${id}`, "2, -1, 0, 0, 0, 0, 0, 1, 1", "1, 0, 0, 0, 160, 0, 0, 1, 1");
    const { run, json } = workshop({
      "map/a.ide": section(road(1), road(2)),
      // The first external lands at (-10, 0), the second at (-12, 0).
      "map/a.ipl":
        "inst\n1, road1, 0, 0, 0, 1, 1, 1, 0, 0, -0.707107, 0.707107\n2, road2, -12, -10, 0, 1, 1, 1, 0, 0, 0, 1\nend\n",
    });
    expect(run("patch map --join a.ide:4 --in-place").stdout).toContain("y 160 -> 192");
    expect(json("info map").vehicle).toMatchObject({ joins: 1, openExternals: 0 });
  });
});

it("tells when an edit opens a join", () => {
  const { run } = workshop({ "a.ipl": section(stub(0, 0), stub(0, 0.5)), "b.ipl": section(stub(0, 0), stub(0, 5)) });
  run("decode b.ipl -o b.json");
  expect(run("patch a.ipl --paths b.json --dry-run").stderr).toContain("number of joins, from 1 to 0");
});

it("sets the flags of the internal nodes in a region", () => {
  const paths = section(stub(0, 0), stub(100, 0));
  const { run, text } = workshop({ "a.ipl": paths });
  run("patch a.ipl --region -5,-5,5,20 --set-flags SwitchedOff -o b.ipl");
  expect(text("b.ipl")).toBe(paths.replace(internal(-1, 0, 10), internal(-1, 0, 10, { flags: 1 })));
});

it.each([
  ["in modloader", "game", {}],
  ["in modloader, with a level list", "game", { "game/data/gta_vc.dat": "IPL DATA\\MAPS\\PATHS.IPL\n" }],
  ["given after the game", "game/data game/modloader/roads", {}],
])("loads a mod's file %s in place of the game's", (_, inputs, more) => {
  const { json } = workshop({
    "game/data/maps/paths.ipl": textOf(VC),
    "game/modloader/roads/Paths.ipl": section(stub(0, 0)),
    ...more,
  });
  expect(json(`info ${inputs}`).groups).toBe(1);
});

it.each([
  ["speed 7", "2, -1, 0, 0, 0, 0, 0, 1, 1, 7, 0, 1"],
  ["flags 255", "2, -1, 0, 0, 0, 0, 0, 1, 1, 1, 255, 1"],
  ["a spawn rate of 5", "2, -1, 0, 0, 0, 0, 0, 1, 1, 1, 0, 5"],
  ["7 lanes", "2, -1, 0, 0, 0, 0, 0, 7, 1, 1, 0, 1"],
])("warns of %s", (_, line) => {
  expect(checked({ "a.ipl": section(group("1, -1", line)) })).toEqual(["warning odd-value 3"]);
});

it("warns of a model name that is not its id's", () => {
  const ide = textOf(IDE).replace(/^(car, \d+, )\w+/m, "$1other");
  const rules = (text) => checked({ "town.ide": text }).filter((rule) => rule.includes("model-name"));
  expect([rules(textOf(IDE)).length, rules(ide).length]).toEqual([0, 1]);
});

it("keeps the stored values of a column that a sheet has lost, and says so", () => {
  const { run, cwd } = workshop({ "a.ipl": textOf(VC) });
  const csv = run("decode a.ipl --format csv").stdout;
  writeFileSync(join(cwd, "a.csv"), csv.replace("flags", "flgas").replace(",640,", ",648.5,"));
  const { stdout, stderr } = run("patch a.ipl --paths a.csv --dry-run");
  expect(stdout).toBe("a.ipl:35: group 2 (road), node 0: x 640 -> 648.5\n1 file changed\n");
  expect(stderr).toContain("no flags, so the stored values are kept");
});
