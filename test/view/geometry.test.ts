import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { buildPathGraph, pointOnCurve, sampleCurve } from "pathpack/graph";
import { openSave, readLaneGraph, readPaths } from "pathpack/save";
import { graphScene, saveScene, sceneToSvg } from "pathpack/view";
import { SaxesParser } from "saxes";
import { expect, it } from "vitest";
import { pathpack, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { Town } from "../traffic/town.js";
import { sceneOf } from "./packed-scene.js";
import { TOWN } from "./town.js";

const geoJsonOf = (input, options) => {
  const run = pathpack(["decode", input, "--format", "geojson"], options);
  return { ...JSON.parse(run.stdout), stderr: run.stderr };
};

it("places paths through curves, positions and transforms, and counts what it cannot", () => {
  const { features, stderr } = geoJsonOf("-", { input: TOWN });
  expect(features.map(({ properties }) => properties)).toEqual([
    { entity: 5, owner: "car", elements: 2, unplaced: 0 },
    { entity: 6, owner: "car", elements: 4, unplaced: 3 },
    { entity: 7, owner: "pedestrian", elements: 3, unplaced: 0 },
  ]);
  const ends = features.map(({ geometry }) => geometry.coordinates.map((part) => [part[0], part.at(-1)]));
  // The bend's midpoint is (a + 3b + 3c + d) / 8.
  expect(ends[0]).toEqual([
    [
      [45, 0, 5],
      [145, 25, 5],
    ],
  ]);
  expect(ends[1]).toEqual([
    [
      [170, 80, 5],
      [90, 0, 5],
    ],
  ]);
  expect(ends[2]).toEqual([
    [
      [90, 0, 5],
      [0, 0, 5],
    ],
    [
      [10, 70, 6],
      [10, 70, 6],
    ],
    [
      [50, 60, 7],
      [50, 60, 7],
    ],
  ]);
  expect(stderr).toContain("3 elements could not be placed");
});

it("joins lanes at equal path nodes, and counts the same unplaced elements for a map", async () => {
  const save = await openSave(TOWN);
  const { nodes, links } = (await readLaneGraph(save)).graph;
  expect([nodes.count, [...links.from], [...links.to]]).toEqual([3, [0, 1], [1, 2]]);
  expect((await saveScene(await readPaths(save))).subtitle).toBe("3 paths, 2 lanes, 3 elements not placed");
});

it.each([
  ["view", "-o", "-"],
  ["decode", "--format", "geojson"],
])("is no answer where the places do not fit, in %s", (command, ...flags) => {
  const town = new Town();
  const house = town.add({ "Objects.Transform": new Uint8Array(5) });
  town.car([town.road([0, 0], [100, 0]).lane, house], { "Common.Target": { target: house } });
  const { status, stderr } = pathpack([command, "-", ...flags], { input: town.bytes() });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/not read: does-not-fit.*Game.Objects.Transform/s)]);
});

it("says above a map's lists how many elements it could not place", () => {
  const file = join(scratchFolder(), "town.SaveGameData");
  writeFileSync(file, TOWN);
  expect(sceneOf(file).notes).toContainEqual(expect.stringContaining("3 elements could not be placed"));
});

it("samples a curve to within 0.1 units", () => {
  const property = fc.property(
    fc.array(fc.integer({ min: -60, max: 60 }), { minLength: 12, maxLength: 12 }),
    (curve) => {
      const points = sampleCurve(curve, 0, 1);
      points.slice(1).forEach((end, step) => {
        const middle = pointOnCurve(curve, (step + 0.5) / (points.length - 1));
        expect(
          Math.hypot(...middle.map((value, axis) => value - (end[axis] + points[step][axis]) / 2)),
        ).toBeLessThanOrEqual(0.1001);
      });
    },
  );
  fc.assert(property);
});

it("draws well-formed SVG, north up, in which a name stays text", () => {
  const title = "</title><script>&\u0000";
  const graph = buildPathGraph([{ position: [0, 0, 0] }, { position: [100, 100, 0] }], [{ from: 0, to: 1 }]);
  const tags = [];
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => tags.push(tag));
  parser.write(sceneToSvg(graphScene(graph, { title }))).close();
  expect(new Set(tags.map(({ name }) => name))).toEqual(new Set(["svg", "title", "rect", "path", "text"]));
  const [x1, y1, x2, y2] = tags
    .find(({ name }) => name === "path")
    .attributes.d.match(/[\d.]+/g)
    .map(Number);
  expect([x2 > x1, y2 < y1]).toEqual([true, true]);
});

describeWithData("real data", () => {
  it("gives Vice City's nodes, links and extent as GeoJSON", () => {
    const { car, ped } = JSON.parse(readFileSync(outsideData("gta3-vc", "expected.json"), "utf8")).worlds["vc-stock"];
    const { features } = geoJsonOf(outsideData("gta3-vc", "vc-stock", "paths.ipl"));
    const points = features.filter(({ geometry }) => geometry.type === "Point");
    expect([points.length, features.length - points.length]).toEqual([car.nodes + ped.nodes, car.links + ped.links]);
    expect(Math.max(...points.map(({ geometry }) => geometry.coordinates[1]))).toBeCloseTo(car.worldMax[1], 1);
  });

  it("puts a stand-in save's first lane where its writer put it", async () => {
    const { lanes, firstLane } = JSON.parse(readFileSync(outsideData("cs2", "saves", "expected.json"), "utf8"))[
      "town-1.4.cok"
    ];
    const { links } = (await readLaneGraph(await openSave(readFileSync(outsideData("cs2", "saves", "town-1.4.cok")))))
      .graph;
    const [x, height, z] = firstLane.controlPoints.map(Math.fround);
    expect([links.count, links.ids[0], ...links.curves.subarray(0, 3)]).toEqual([
      lanes,
      firstLane.entity,
      x,
      z,
      height,
    ]);
  });
});
