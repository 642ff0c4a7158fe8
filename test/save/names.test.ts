import { readFileSync } from "node:fs";
import { openSave, readNames } from "pathpack/save";
import { expect, it } from "vitest";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { ascii, buildStream, HEADERS, i32, join, TREES, VERSION_1_4 } from "./build.js";

const PREFABS = { count: 3, components: [["Game.Prefabs.PrefabData", 2, i32(1, -1, 7)]] };
const systems = {
  "Game.UI.NameSystem": join(i32(2, 4), ascii("Old Oak"), i32(-1), ascii("Demolished")),
  "Game.Prefabs.PrefabSystem": join(i32(2, 1), ...["Road", "Small", "Road", "Large", "Tree", "Gone"].map(ascii)),
};

it.each(["tagged", "pre-release"])("reads typed names and prefab ids from a %s save", async (header) => {
  const names = await readNames(await openSave(buildStream([TREES, PREFABS], { systems, header: HEADERS[header] })));
  expect(names).toEqual({
    typed: new Map([[4, "Old Oak"]]),
    prefabs: new Map([
      [5, { type: "Road", name: "Large" }],
      [6, { type: "Tree", name: "Gone" }],
    ]),
    missingPrefabs: new Set([6]),
    problems: [],
  });
});

it("reads a hash after each prefab id by the format tag, whatever the version", async () => {
  const ids = [
    ["Road", "Small"],
    ["Road", "Large"],
    ["Tree", "Gone"],
  ].map((id) => join(...id.map(ascii), i32(1, 2, 3, 4)));
  const header = join(VERSION_1_4, [2, 1, 0], ascii("PrefabIDHash"));
  const stream = buildStream([TREES, PREFABS], {
    systems: { "Game.Prefabs.PrefabSystem": join(i32(2, 1), ...ids) },
    header,
  });
  const { prefabs, problems } = await readNames(await openSave(stream));
  expect([[...prefabs.values()].map(({ name }) => name), problems]).toEqual([["Large", "Gone"], []]);
});

it("leaves out prefab ids of another layout, and keeps the typed names", async () => {
  const longer = { ...systems, "Game.Prefabs.PrefabSystem": join(systems["Game.Prefabs.PrefabSystem"], i32(0)) };
  const { typed, prefabs, problems } = await readNames(
    await openSave(buildStream([TREES, PREFABS], { systems: longer })),
  );
  expect([typed.size, prefabs.size]).toEqual([1, 0]);
  expect(problems).toMatchObject([{ component: "Game.Prefabs.PrefabSystem" }]);
});

describeWithData("a town written by the game's serializer", () => {
  it("has its streets' names", async () => {
    const [town, answers] = ["cok", "json"].map((end) => readFileSync(outsideData("cs2", "towns", `millbrook.${end}`)));
    const { typed, prefabs, problems } = await readNames(await openSave(town));
    for (const { street, name } of JSON.parse(`${answers}`).streets) expect(typed.get(street) ?? null).toBe(name);
    expect(problems).toEqual([]);
    expect(prefabs.size).toBeGreaterThan(0);
  });

  it.each(["riverside", "riverside-1.6"])("has every prefab's name in %s", async (name) => {
    const answers = JSON.parse(readFileSync(outsideData("cs2", "towns", "riverside.json"), "utf8"));
    const { prefabs } = await readNames(await openSave(readFileSync(outsideData("cs2", "towns", `${name}.cok`))));
    expect(Object.fromEntries([...prefabs].map(([entity, id]) => [entity, id.name]))).toEqual(answers.prefabs);
  });
});
