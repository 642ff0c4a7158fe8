import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parquetReadObjects } from "hyparquet";
import { expect, it } from "vitest";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { Town } from "./town.js";

const CITY = projectFile("corpus/samples/city.cok");
const HOSTILE_NAME = '=cmd|"x"\u001b[2J';

/** Two roads of one street, a car that uses both, and a car on the second. */
function writeTown() {
  const town = new Town();
  const roads = [town.road([0, 0], [100, 0]), town.road([100, 0], [100, 50])];
  const street = town.street(HOSTILE_NAME, ...roads);
  const cars = [town.car([roads[0].lane, roads[0].lane, roads[1].lane]), town.car([roads[1].lane])];
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "town.SaveGameData"), town.bytes());
  return {
    roads,
    street,
    cars,
    cwd,
    run: (command, ...flags) => pathpack([command, "town.SaveGameData", ...flags], { cwd }),
  };
}

it("prints a page about the bundled city", () => {
  const { stdout, stderr, status } = pathpack(["traffic", CITY]);
  const lines = stdout.trimEnd().split("\n");
  expect([status, stderr]).toEqual([0, ""]);
  expect([lines.length <= 40, lines.every((line) => line.length <= 80)]).toEqual([true, true]);
  expect(stdout).toMatch(
    /owner.*purpose.*Busiest streets.*Ring Road.*Jams.*a red light.*a gridlock.*Fullest lines.*Longest queues.*not daily counts/s,
  );
});

it("keeps a name as text in a terminal, in a sheet and in JSON", () => {
  const { run } = writeTown();
  for (const flags of [[], ["--by", "road"], ["--format", "csv"], ["town.SaveGameData", "--through", HOSTILE_NAME]]) {
    const { stdout } = run("traffic", ...flags);
    expect(stdout).toContain("=cmd");
    expect(stdout).not.toContain("\u001b");
    if (flags.includes("csv")) expect(stdout).not.toMatch(/,"?=cmd/);
  }
  expect(JSON.parse(run("traffic", "--json").stdout).rows).toMatchObject([{ name: HOSTILE_NAME, trips: 2, now: 2 }]);
});

it("writes the form that the ending asks for, with a journey's lanes counted in a sheet", async () => {
  const { run, cwd, roads, cars } = writeTown();
  const written = (name, ...flags) => {
    expect(run("traffic", "-o", name, ...flags).status).toBe(0);
    return readFileSync(join(cwd, name));
  };
  const [titles, first] = written("a.tsv", "--by", "trip")
    .toString()
    .split("\n")
    .map((line) => line.split("\t"));
  expect(first[titles.indexOf("lanes")]).toBe("2");
  const file = Uint8Array.from(written("a.parquet", "--by", "trip", "--top", "1")).buffer;
  expect(await parquetReadObjects({ file })).toMatchObject([{ entity: cars[0], length: 150 }]);
  expect(JSON.parse(written("a.geojson").toString()).features).toMatchObject([
    {
      properties: { road: roads[1].road, trips: 2 },
      geometry: {
        coordinates: [
          [100, 0, 0],
          [100, 50, 0],
        ],
      },
    },
    { properties: { road: roads[0].road, trips: 1 } },
  ]);
});

it("does not claim that there are no jams, or list what it cannot know, in a save that does not tell", () => {
  const { run } = writeTown();
  const { stdout, status } = run("traffic");
  expect(stdout).toMatch(/Jams cannot be found in this save.*holds no Game.Vehicles.Blocker/s);
  expect([status, stdout]).toEqual([0, expect.not.stringMatching(/going to|purpose or job/)]);
  expect(run("traffic", "town.SaveGameData").stdout).toContain("Jams cannot be compared");
});

it("is no pass for a table or a route that depends on a block which does not fit, and is one for the others", () => {
  const town = new Town();
  const { lane } = town.road([0, 0], [100, 0]);
  town.car([lane], { "Vehicles.Blocker": new Uint8Array(7) });
  town.entities[lane]["Net.CarLane"] = new Uint8Array(3);
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "town.SaveGameData"), town.bytes());
  const run = (command, ...flags) => {
    const { status, stdout } = pathpack([command, "town.SaveGameData", "--json", ...flags], { cwd });
    return [status, JSON.parse(stdout).unread?.flatMap(({ name, asked }) => (asked ? name : []))];
  };
  expect(run("traffic", "--by", "jam")).toEqual([2, ["Game.Net.CarLane", "Game.Vehicles.Blocker"]]);
  expect(run("traffic", "--by", "owner")).toEqual([0, undefined]);
  expect(run("route", "--from", "100,0", "--to", "0,0")).toEqual([2, ["Game.Net.CarLane"]]);
});

it("selects paths by a street", () => {
  const { run, street, cars } = writeTown();
  expect(JSON.parse(run("decode", "--target", `${street}`, "--format", "ndjson").stdout).entity).toBe(cars[0]);
});

// Between them, these have every type of column and of geometry.
it.each(["street", "trip", "jam", "line", "transfer"])(
  "gives the same rows by %s as NDJSON, JSON, Parquet and GeoJSON, and as many in CSV",
  async (by) => {
    const cwd = scratchFolder();
    const written = (name) => {
      expect(pathpack(["traffic", CITY, "--by", by, "--top", "20", "-o", name], { cwd }).status).toBe(0);
      return readFileSync(join(cwd, name));
    };
    const lines = (name) => written(name).toString().trimEnd().split("\n");
    const rows = lines("a.ndjson").map((line) => JSON.parse(line));
    expect(rows.length).toBeGreaterThan(1);
    expect(JSON.parse(written("a.json").toString()).rows).toEqual(rows);
    expect(JSON.parse(written("a.geojson").toString()).features.map(({ properties }) => properties)).toEqual(rows);
    expect(lines("a.csv")).toHaveLength(1 + rows.length);
    const stored = await parquetReadObjects({ file: Uint8Array.from(written("a.parquet")).buffer });
    expect(stored.map((row) => (by === "trip" ? { ...row, lanes: JSON.parse(row.lanes) } : row))).toEqual(rows);
  },
);

it("warns when two saves are not of one city", () => {
  const { run } = writeTown();
  expect(run("traffic", CITY)).toMatchObject({ status: 0, stderr: expect.stringContaining("are they of one city?") });
});

it("selects paths by a road, and routes over a save", () => {
  const { run, roads, cars } = writeTown();
  expect(JSON.parse(run("decode", "--target", `${roads[1].road}`, "--format", "ndjson").stdout).entity).toBe(cars[0]);
  expect(JSON.parse(run("route", "--from", "0,0", "--to", "100,50", "--json").stdout).length).toBeCloseTo(150);
  const lines = run("route", "--from", "0,0", "--to", "100,50").stdout.split("\n");
  expect(lines.slice(1, 4).map((line) => line.split(" ").at(-1))).toEqual([
    "lane",
    ...roads.map(({ lane }) => `${lane}`),
  ]);
  expect(run("route", "--from", "100,50", "--to", "0,0")).toMatchObject({
    status: 1,
    stderr: "no route by car from 100.0,50.0 to 0.0,0.0\n",
  });
});

it("measures and draws a route along its lanes' curves, and writes it as a path of those lanes", () => {
  const town = new Town();
  // A quarter of a circle of 100 m around the origin.
  const bend = { "a.x": 100, "b.x": 100, "b.z": 55.19, "c.x": 55.19, "c.z": 100, "d.z": 100 };
  const curve = Object.fromEntries(Object.entries(bend).map(([key, value]) => [`bezier.${key}`, value]));
  const lane = town.lane([100, 0], [0, 100], -1, { "Net.PedestrianLane": {}, "Net.Curve": curve });
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "town.SaveGameData"), town.bytes());
  const route = (...flags) =>
    pathpack(["route", "town.SaveGameData", "--from", "0,100", "--to", "100,0", "--mode", "foot", ...flags], { cwd });
  const { length, points, lanes } = JSON.parse(route("--json").stdout);
  expect([lanes, points[0], points.length > 10]).toEqual([[lane], [0, 100, 0], true]);
  expect(length).toBeCloseTo(50 * Math.PI, 1);
  for (const [x, y] of points) expect(Math.hypot(x, y)).toBeCloseTo(100, 1);
  expect(points.map(([x]) => x)).toEqual(points.map(([x]) => x).sort((a, b) => a - b));
  route("-o", "route.bin");
  const { elements } = JSON.parse(pathpack(["decode", "route.bin", "--format", "ndjson"], { cwd }).stdout);
  expect(elements).toMatchObject([{ target: lane, delta: [1, 0] }]);
});

it.each([
  [[CITY, "--by", "streets"], /--by.*one of street, road/],
  [[CITY, "--top", "0"], /--top/],
  [[CITY, CITY, "--by", "trip"], /--by district/],
  [[projectFile("corpus/samples/path-element-1.6.0f1.bin")], /does not apply to a raw file/],
])("refuses %j", (args, stderr) => {
  expect(pathpack(["traffic", ...args])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(stderr),
  });
});
