// A merge keeps every edit, or is refused.

import { cpSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ruleCounts, squaresIn, town } from "./support.js";
import { EDITS, workshop } from "./workshop.js";

const ESCROWED = "FXAP".padEnd(64, "x");
const refusal = (text) => ({ status: 2, stderr: expect.stringContaining(text) });

/** A resource for each edit, under its name. */
function serverOf(...edits) {
  const shop = workshop();
  for (const name of edits) shop.ship(`resources/${name}/stream`, EDITS[name]);
  return shop;
}

/** Which of the edits the town has with these squares on top, which must leave no finding. */
function editsIn(folder) {
  const network = town().with(squaresIn(folder));
  expect(ruleCounts(network)).toEqual({});
  const nodes = new Map();
  network.forEachNode((node) => nodes.set(`${node.x},${node.y}`, node));
  const has = {
    quarry: nodes.has("260,50"),
    shorten: !nodes.has("50,50"),
    close: nodes.get("150,50").flags & 1,
    hurry: nodes.get("220,50").speed === 3,
  };
  return Object.keys(has).filter((name) => has[name]);
}

describe("the base", () => {
  it.each(["resources", "resources/quarry resources/close", "resources/quarry/stream resources/close --allow-loss"])(
    "is not the mod of merge %s",
    (inputs) => {
      const { run, path } = serverOf("quarry", "close");
      expect(run(`merge ${inputs} -o out`)).toMatchObject(refusal("paths.rpf"));
      expect(existsSync(path("out"))).toBe(false);
    },
  );

  it("is not a folder with the map and a mod", () => {
    const { run, ship, path } = serverOf("close");
    ship("all/quarry/stream", EDITS.quarry);
    cpSync(path("map"), path("all/map"), { recursive: true });
    expect(run("merge all resources -o out")).toMatchObject(refusal("also holds a mod"));
  });

  it("may be a part of the map, but not a mod of loose squares", () => {
    const { run, ship, path } = serverOf("close", "hurry");
    ship("loose", (editor) => editor.changeNodes([{ area: 528, id: 4 }], { density: 1 }));
    for (const mods of ["resources/close", "resources"])
      expect(run(`merge loose ${mods} -o out`)).toMatchObject(refusal("may be a mod"));
    expect(run("merge map/nodes528.ynd resources -o out").status).toBe(0);
    expect(editsIn(path("out"))).toEqual(["close", "hurry"]);
  });

  it("is asked for by check and repair, which advise no command without it", () => {
    const { run } = serverOf("shorten", "close");
    const { stdout } = run("check resources");
    expect(stdout).toMatch(/square-conflict[\s\S]*paths\.rpf/);
    expect(stdout).not.toContain("pathpack ");
    expect(run("patch resources --repair --in-place")).toMatchObject(refusal("paths.rpf"));
    expect(run("check map resources").stdout).toContain("pathpack merge");
  });
});

it("is advised in place of a repair that would cut the roads to a hidden square", () => {
  const { run, ship, snapshot } = serverOf("shorten");
  ship("resources/zoo/stream", EDITS.close);
  const before = snapshot("resources");
  expect(run("check map resources")).toMatchObject({ status: 1, stdout: expect.not.stringContaining("--repair") });
  expect(run("patch map resources --repair --in-place")).toMatchObject(refusal("merge the mods"));
  expect(snapshot("resources")).toEqual(before);
});

it.each([ESCROWED, "RSC7 cut short"])("stops at an unreadable mod that shares a square: %s", (content) => {
  const { run, write, path } = serverOf("quarry", "close");
  write("resources/paid/stream/nodes528.ynd", content);
  expect(run("merge map resources -o out")).toMatchObject(refusal("--allow-loss"));
  expect(existsSync(path("out"))).toBe(false);
  expect(run("merge map resources -o out --allow-loss").stderr).toMatch(/^lost: resources.paid/m);
  expect(editsIn(path("out"))).toEqual(["quarry", "close"]);
});

describe("an output named stream", () => {
  it("becomes a resource that wins, and leaves the server without findings", () => {
    const { run, write, names } = serverOf("quarry", "close");
    const { stderr } = run("merge map resources -o resources/zz_roads/stream");
    expect(stderr).toContain("ensure zz_roads");
    expect(stderr).not.toContain("warning");
    expect(names("resources/zz_roads")).toContain("fxmanifest.lua");
    write("server.cfg", "ensure quarry\nensure close\nensure zz_roads");
    expect(run("check map resources")).toMatchObject({ status: 0, stdout: "no findings\n" });
  });

  it("keeps its own manifest, and is warned of a name that loses", () => {
    const { run, write, path } = serverOf("quarry", "close");
    write("merged/fxmanifest.lua", "-- mine");
    expect(run("merge map resources -o merged/stream").stderr).toMatch(
      /merged would lose square 527, 528 to resources.quarry/,
    );
    expect(readFileSync(path("merged/fxmanifest.lua"), "utf8")).toBe("-- mine");
  });
});

describe("merging again", () => {
  const AGAIN = "merge map resources -o resources/zz/stream --force";
  function merged() {
    const shop = serverOf("shorten", "close");
    expect(shop.run(AGAIN).status).toBe(0);
    return { ...shop, edits: () => editsIn(shop.path("resources/zz/stream")) };
  }

  it("takes the mods as they are now, and not the earlier output", () => {
    const { run, ship, edits, path } = merged();
    ship("resources/close/stream", EDITS.hurry);
    renameSync(path("resources/shorten"), path("resources/renamed"));
    expect(run(AGAIN).status).toBe(0);
    expect(edits()).toEqual(["shorten", "hurry"]);
    expect(run("merge map resources -o other").stderr).toContain("is an earlier merge");
  });

  it("needs --allow-loss once a mod has lost its squares, and then leaves none stale", () => {
    const { run, edits, path, names } = merged();
    rmSync(path("resources/shorten/stream"), { recursive: true });
    for (const line of [AGAIN, "merge map resources -o other"])
      expect(run(line)).toMatchObject(refusal("only copy of the edits of shorten"));
    // As the refusal advises.
    run("merge map resources resources/zz -o kept");
    expect(editsIn(path("kept"))).toEqual(["shorten", "close"]);
    expect(run(`${AGAIN} --allow-loss`).status).toBe(0);
    expect([edits(), names("resources/zz/stream")]).toEqual([["close"], ["nodes528.ynd"]]);
  });

  it("needs it for an output that was edited since, or that no merge recorded", () => {
    const { run, ship } = merged();
    ship("resources/zz/stream", EDITS.farAway);
    ship("old/stream", EDITS.quarry);
    expect(run(AGAIN)).toMatchObject(refusal("nodes495.ynd"));
    expect(run("merge map resources -o old/stream --force")).toMatchObject(refusal("--allow-loss"));
  });
});
