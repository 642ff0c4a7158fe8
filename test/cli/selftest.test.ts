import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { selfTestSave } from "pathpack/save";
import { expect, it } from "vitest";
import { buildStream, hex, i32 } from "../save/build.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

it("tests a folder of saves, changes nothing, and names nothing private", () => {
  const folder = scratchFolder();
  const city = readFileSync(projectFile("corpus/samples/city.cok"));
  const damaged = Buffer.from(city);
  damaged[city.indexOf("cityName")] ^= 1;
  mkdirSync(join(folder, "player"));
  writeFileSync(join(folder, "player", "Secret A.cok"), city);
  writeFileSync(join(folder, "player", "Secret B.cok"), damaged);
  writeFileSync(join(folder, "player", "Secret B.cok.cid"), "0".repeat(32));

  const { status, stdout } = pathpack(["selftest", folder]);
  const [, first, second, summary] = stdout.split("\n\n");
  expect([status, summary]).toEqual([1, "1 of 2 saves passed\n"]);
  expect(first.match(/^ {2}ok /gm)).toHaveLength(10);
  expect(second).toMatch(/FAILED +checksums +bad-checksum/);
  expect(stdout).not.toMatch(/Secret|player|Falls/);
  expect(readdirSync(join(folder, "player"))).toHaveLength(3);
});

it.each([
  ["round trip", [["Game.Pathfind.PathElement", 4, hex("01000000 00000000 12 00000000 00")]]],
  [
    "lanes",
    [
      ["Game.Net.Curve", 2, new Uint8Array(48).fill(0x47)],
      ["Game.Net.Lane", 2, new Uint8Array(24)],
    ],
  ],
  ["paths", [["Game.Pathfind.PathElement", 4, i32(5)]]],
])("fails the step %s on a save that departs from the format as known", async (step, components) => {
  const steps = await selfTestSave(buildStream([{ count: 1, components }]));
  expect(steps.filter(({ passed }) => !passed)).toMatchObject([{ step }]);
});

it("passes a map that a mod has enlarged", async () => {
  const curve = new Uint8Array(Float32Array.from({ length: 12 }, (_, at) => [-114_000, 300, 28_000][at % 3]).buffer);
  const components = [
    ["Game.Net.Curve", 2, curve],
    ["Game.Net.Lane", 2, new Uint8Array(24)],
  ];
  expect(await selfTestSave(buildStream([{ count: 1, components }]))).toContainEqual({
    step: "lanes",
    passed: true,
    detail: "1 of 1 lie on the map",
  });
});

it("names the game's components that do not fit, and no mod's, without failing", async () => {
  const components = [
    ["Game.Common.Owner", 2, i32(0, 0)],
    ["Game.Common.Target", 2, i32(0)],
    ["Game.Net.Novelty", 2, i32(0)],
    ["Secret.Switch, Secret", 17, i32(0)],
    ["Secret.Data, Secret", 2, i32(0)],
  ];
  const steps = await selfTestSave(buildStream([{ count: 1, components }]));
  expect(steps.filter(({ passed }) => !passed)).toEqual([]);
  expect(steps.find(({ step }) => step === "components").detail).toBe(
    "1 of 3 of the game's fit; not Game.Common.Owner (kind 2, 8 bytes for 1); no layout for Game.Net.Novelty",
  );
});
