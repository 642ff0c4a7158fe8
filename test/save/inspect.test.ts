import { readFileSync } from "node:fs";
import { inspectEntity, openSave } from "pathpack/save";
import { expect, it } from "vitest";
import { pathpack } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { ascii, buildStream, cars, hex, i32, join, refusal, TREES } from "./build.js";

const TOWN = buildStream(
  [
    TREES,
    cars(
      ["Game.Common.Owner", 2, i32(4, 7, 7)],
      ["Game.Pathfind.PathOwner", 2, hex("00000000 0000 00000000 0000 01000000 4400")],
      ["Game.Common.Target", 2, i32(7)],
      ["Mod.Lights, Mod", 18, join([0b011], i32(1, 2))],
    ),
  ],
  { systems: { "Game.UI.NameSystem": join(i32(2, 7), ascii("Mine"), i32(4), ascii("Oak\x1b[2J")) } },
);

it("gives every component of an entity, its names, and what refers to it", async () => {
  expect(await inspectEntity(await openSave(TOWN), 7)).toMatchObject({
    name: "Mine",
    components: [
      { name: "Game.Common.Owner", value: { owner: 7 }, fields: [{ path: "owner", text: "7", entity: 7 }] },
      { name: "Game.Common.Target", fields: [], problem: { code: "truncated" } },
      { name: "Game.Pathfind.PathElement", elements: [{ target: null, x: 0.75, y: 0.125 }] },
      { name: "Game.Pathfind.PathOwner", value: { elementIndex: 1, state: ["Obsolete", "Stuck"] } },
      { name: "Game.Vehicles.Car", fields: [] },
      { name: "Mod.Lights", enabled: false },
    ],
    names: { 7: "Mine" },
    referredBy: [6, 7].map((entity) => ({ entity, component: "Game.Common.Owner", field: "owner" })),
    unsearched: ["Game.Common.Target", "Mod.Lights"],
  });
});

it.each([8, -1])("refuses entity %i, which the save lacks", async (entity) => {
  expect(await refusal(inspectEntity(await openSave(TOWN), entity))).toMatchObject({
    code: "not-found",
    expected: "0 to 7",
  });
});

it("prints names beside numbers, safely for a terminal, and says what it has no layout for", () => {
  const { status, stdout } = pathpack(["inspect", "-", "--entity", "5"], { input: TOWN });
  // Its Target does not fit.
  expect(status).toBe(2);
  expect(stdout).toContain('owner  "Oak\\u001b[2J" (4)');
  expect(stdout).toMatch(/Mod.Lights \(enabled\)\n +no layout .*--layouts/);
});

describeWithData("a town written by the game's serializer", () => {
  it("has a road's ends, its prefab and the street that lists it", async () => {
    const [town, answers] = ["cok", "json"].map((end) => readFileSync(outsideData("cs2", "towns", `millbrook.${end}`)));
    const [{ road, street, ends }] = JSON.parse(`${answers}`).roads;
    const { components, referredBy, names, prefab } = await inspectEntity(await openSave(town), road);
    const { a } = components.find(({ name }) => name === "Game.Net.Curve").value.bezier;
    expect([a.x, a.z]).toEqual(ends[0].map((value) => expect.closeTo(value, 1)));
    expect(referredBy).toContainEqual(
      expect.objectContaining({ entity: street, component: "Game.Net.AggregateElement" }),
    );
    expect([names[street], prefab.type]).toEqual(["Harbour Road", "RoadPrefab"]);
  });
});
