import fc from "fast-check";
import { compareTraffic, comparisonTable } from "pathpack/traffic";
import { expect, it } from "vitest";
import { errorOf } from "../support/codecs.js";
import { Town } from "./town.js";

/** Streets by name, each a list of roads `[from, to, height]`; and cars, each the positions of its roads among all. */
function townOf(streets, cars = []) {
  const town = new Town();
  const lanes = Object.entries<[][]>(streets).flatMap(([name, lines]) => {
    const roads = lines.map((line) => town.road(line[0], line[1], line[2]));
    town.street(name, ...roads);
    return roads.map(({ lane }) => lane);
  });
  for (const roads of cars) town.car(roads.map((road) => lanes[road]));
  return town.traffic();
}

const along = (from, to, north = 0, height = 0) => [[from, north], [to, north], height];
const compared = async (before, after) => compareTraffic(await before, await after);
const figures = (comparison, by, through?) =>
  [...comparisonTable(comparison, { by, through })]
    .map(({ name, before, after }) => `${name} ${before} ${after}`)
    .sort();

it("compares each part of a split road with the whole, and a merged road with those who used any part", async () => {
  const whole = townOf({ A: [along(0, 300)] }, [[0], [0], [0], [0]]);
  const split = townOf({ A: [along(0, 20), along(20, 300)] }, [[0, 1], [1], [0]]);
  expect(figures(await compared(whole, split), "road")).toEqual(["A 4 2", "A 4 2"]);
  expect(figures(await compared(split, whole), "road")).toEqual(["A 3 4"]);
});

it("matches the parts of a bend with the whole, wherever it was split", async () => {
  const mix = (a, b, t) => a.map((value, axis) => value + t * (b[axis] - value));
  // De Casteljau's construction, by which the game splits a road too.
  const split = (points, t) => {
    if (points.length === 1) return [points, points];
    const inner = points.slice(1).map((point, at) => mix(points[at], point, t));
    const [left, right] = split(inner, t);
    return [
      [points[0], ...left],
      [...right, points.at(-1)],
    ];
  };
  const townWith = (curves) => {
    const town = new Town();
    for (const points of curves) {
      const fields = points.flatMap(([x, z], at) => [
        [`bezier.${"abcd"[at]}.x`, x],
        [`bezier.${"abcd"[at]}.z`, z],
      ]);
      town.entities[town.road(points[0], points[3]).road]["Net.Curve"] = Object.fromEntries(fields);
    }
    return town.traffic();
  };
  const [share, swing] = [fc.integer({ min: 5, max: 95 }), fc.integer({ min: -120, max: 120 })];
  const property = fc.asyncProperty(swing, swing, share, share, async (b, c, first, second) => {
    const whole = [0, b, c, 0].map((z, at) => [50 * at, z]);
    const [start, rest] = split(whole, first / 100);
    const [one, three] = await Promise.all([townWith([whole]), townWith([start, ...split(rest, second / 100)])]);
    const earlierRoads = (comparison) => comparison.matches("road").map(({ before }) => [...before].sort());
    expect(earlierRoads(compareTraffic(one, three))).toEqual([[0], [0], [0]]);
    expect(earlierRoads(compareTraffic(three, one))).toEqual([[0, 1, 2]]);
  });
  await fc.assert(property, { numRuns: 40 });
});

it("knows a road that was rebuilt a little aside or the other way round", async () => {
  const comparison = await compared(townOf({ A: [along(0, 100)] }, [[0]]), townOf({ B: [along(100, 0, 4)] }));
  expect(figures(comparison, "road")).toEqual(["B 1 0"]);
});

it.each([
  ["beside it", along(0, 100, 10)],
  ["above it", along(0, 100, 0, 8)],
  ["that carries on from it", along(100, 106)],
  [
    "that crosses it",
    [
      [50, -4],
      [50, 4],
    ],
  ],
])("does not take a new road %s for one that is gone", async (_, road) => {
  const comparison = await compared(townOf({ Old: [along(0, 100)] }, [[0]]), townOf({ New: [road] }));
  expect(figures(comparison, "road")).toEqual(["New null 0", "Old 1 null"]);
  expect(figures(comparison, "street")).toEqual(["New null 0", "Old 1 null"]);
});

it("gives a removed road its place and its earlier number, but no number of the later save", async () => {
  const before = await townOf({ A: [along(0, 100), along(100, 200)] }, [[1], [1]]);
  const comparison = await compared(before, townOf({ A: [along(0, 100)] }));
  const table = comparisonTable(comparison, { by: "road" });
  expect([...table][0]).toMatchObject({
    road: null,
    street: null,
    earlier: before.roads.entities[1],
    change: -2,
    length: 100,
  });
  expect(table.geometryAt(0).coordinates.at(-1)).toEqual([200, 0, 0]);
  expect(figures(comparison, "street")).toEqual(["A 2 0"]);
});

it("follows a place into the other save, whether it was renamed or removed", async () => {
  const before = townOf({ A: [along(0, 100)], B: [along(100, 200)], Gone: [along(0, 100, 50)] }, [[0, 1], [1], [2, 1]]);
  const comparison = await compared(
    before,
    townOf({ Renamed: [along(0, 100)], B: [along(100, 200)] }, [[0], [0, 1], [1]]),
  );
  expect(figures(comparison, "street", "Renamed")).toEqual(["B 1 1", "Gone 0 null", "Renamed 1 2"]);
  expect(figures(comparison, "street", "A")).toEqual(figures(comparison, "street", "Renamed"));
  expect(figures(comparison, "street", "Gone")).toEqual(["B 1 0", "Gone 1 null", "Renamed 0 0"]);
});

it("tells a lane from the one that runs the other way, and compares owners but not trips", async () => {
  const comparison = await compared(townOf({ A: [along(0, 100)] }, [[0]]), townOf({ A: [along(100, 0)] }, [[0], [0]]));
  expect([...comparisonTable(comparison, { by: "lane" })]).toMatchObject([
    { before: null, after: 2 },
    { before: 1, after: null },
  ]);
  expect([...comparisonTable(comparison, { by: "owner" })]).toEqual([
    { owner: "car", trips: 2, before: 1, after: 2, change: 1 },
  ]);
  expect(errorOf(() => comparisonTable(comparison, { by: "trip" })).code).toBe("usage");
});

it("takes two jams for one if their heads are near each other", async () => {
  const jammedAt = (...rings) => {
    const town = new Town();
    const { lane } = town.road([0, 0], [1000, 0]);
    for (const [x, size] of rings) {
      const first = town.entities.length;
      for (let car = 0; car < size; car++) {
        const blocker = { blocker: first + ((car + 1) % size), type: 2, maxSpeed: 0 };
        town.car([lane], { "Vehicles.Blocker": blocker, "Objects.Transform": { "position.x": x } });
      }
    }
    return town.traffic();
  };
  const comparison = await compared(jammedAt([0, 2], [500, 3]), jammedAt([60, 5], [700, 4]));
  expect([...comparisonTable(comparison, { by: "jam" })]).toMatchObject([
    { x: 60, before: 2, after: 5 },
    { x: 700, before: null, after: 4 },
    { x: 500, before: 3, after: null },
  ]);
});
