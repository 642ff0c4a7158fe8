import { PathElementFlags, PathFlags } from "pathpack";
import { findRoute } from "pathpack/graph";
import { checkSave, readLaneGraph } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { Town } from "./town.js";

describe("a broken path", () => {
  /** `near` follows `first`, and `far` starts 300 m after its end. */
  async function brokenIn(stepsOf, components = {}) {
    const town = new Town();
    const [first, near, far] = [0, 100, 400].map((x) => town.road([x, 0], [x + 100, 0]));
    town.car(
      [first.lane, ...stepsOf({ town, first: first.lane, near: near.lane, far: far.lane, road: first.road })],
      components,
    );
    return (await checkSave(await town.save())).filter(({ rule }) => rule === "broken-path");
  }

  it("is a warning about the element whose lane does not join the one before", async () => {
    expect(await brokenIn(({ first, near, far }) => [first, near, far])).toMatchObject([
      { severity: "warning", element: 2, message: expect.stringContaining("200 m apart") },
    ]);
    expect(await brokenIn(({ first, near }) => [near, first])).toMatchObject([{ element: 1 }]);
  });

  it.each([
    ["lanes that join", ({ first, near }) => [first, near]],
    [
      "one lane in two pieces",
      ({ first }) => [
        [first, 0, 0.2],
        [first, 0.9, 1],
      ],
    ],
    [
      "a two-way lane that is driven backwards",
      ({ first, near }) => [
        [near, 1, 0],
        [first, 1, 0],
      ],
    ],
    ["a change to a lane alongside", ({ town, first }) => [first, town.lane([100, 12], [200, 12])]],
    ["a turn within one road", ({ town, first, road }) => [[first, 0, 0.5], town.lane([100, 40], [0, 40], road)]],
    ["a ride between two stops", ({ town, first, far }) => [first, [town.add({ "Routes.Position": {} }), 0, 0], far]],
    ["a walk", ({ town, first }) => [first, town.lane([900, 0], [999, 0], -1, { "Net.PedestrianLane": {} })]],
    ["a missing lane", ({ first, far }) => [first, -1, far]],
    ["a second search", ({ first, far }) => [first, [far, 0, 1, PathElementFlags.PathStart]]],
    ["a lane that is only acted on", ({ first, near, far }) => [first, [far, 0, 0, PathElementFlags.Action], near]],
  ])("is not %s", async (_, stepsOf) => {
    expect(await brokenIn(stepsOf)).toEqual([]);
  });

  it("is not a path that the game is about to replace", async () => {
    const state = PathFlags.Obsolete;
    expect(await brokenIn(({ first, far }) => [first, far], { "Pathfind.PathOwner": { state } })).toEqual([]);
  });
});

describe("the lane graph", () => {
  const [WEST, EAST] = [
    [0, 0],
    [100, 0],
  ] as const;
  const TWOWAY = 0x80;

  it.each([
    ["a car lane", { "Net.CarLane": {} }, "car", false],
    ["a two-way car lane", { "Net.CarLane": { flags: TWOWAY } }, "car", true],
    ["a pavement", { "Net.PedestrianLane": {} }, "foot", true],
  ] as const)("goes along %s, and back only if that is allowed", async (_, components, mode, goesBack) => {
    const town = new Town();
    town.lane(WEST, EAST, -1, components);
    const { graph } = await readLaneGraph(await town.save());
    expect(findRoute(graph, WEST, EAST, { mode }).length).toBeCloseTo(100);
    expect(findRoute(graph, EAST, WEST, { mode }) !== undefined).toBe(goesBack);
  });

  it("starts a route on the carriageway, and not on a lane that leads nowhere", async () => {
    const town = new Town();
    const { lane } = town.road(WEST, EAST);
    town.lane([0, 2], [90, 2], -1, { "Net.CarLane": {}, "Net.SlaveLane": {} });
    town.lane([0, 3], [20, 30], town.add({ "Buildings.Building": {} }));
    const { graph } = await readLaneGraph(await town.save());
    expect(findRoute(graph, [0, 3], EAST).steps.map(({ link }) => graph.links.ids[link])).toEqual([lane]);
  });
});
