import { PathElementFlags, PathFlags, PathNode } from "pathpack";
import { checkSave, generateSave, OWNER_KINDS, openSave, readComponent, readPaths } from "pathpack/save";
import { readTraffic, trafficTable } from "pathpack/traffic";
import { beforeAll, describe, expect, it } from "vitest";
import { bytesOf, reading } from "../save/build.js";

const readNodes = (reader) => reader.readArray(3, () => JSON.stringify(reader.read(new PathNode())));

describe.each([
  { seed: 1, paths: 15, elements: 400 },
  { seed: 2, paths: 600, elements: 20_000 },
  { seed: 0xffffffff, paths: 6000, elements: 40_000 },
])("the city of seed $seed with $paths paths", (options) => {
  let save;
  let paths;
  let nodes;
  let curves;
  const byEntity = async (name, read) =>
    new Map((await readComponent(save, name, reading(read))).map(({ entity, values }) => [entity, values[0]?.value]));
  const has = (entity, name) => save.archetypeOf(entity)?.components.some((type) => type.name === `Game.${name}`);

  beforeAll(async () => {
    save = await openSave(await bytesOf(generateSave(options)));
    paths = [...(await readPaths(save))];
    nodes = await byEntity("Game.Net.Lane", readNodes);
    curves = await byEntity("Game.Net.Curve", (reader) => reader.readBezier());
  });

  it("has the size asked for, and every kind of owner", () => {
    expect([paths.length, paths.flatMap(({ elements }) => elements).length]).toEqual([options.paths, options.elements]);
    expect(new Set(paths.filter(({ elements }) => elements.length > 0).map(({ owner }) => owner))).toEqual(
      new Set(OWNER_KINDS),
    );
  });

  it("has five connected networks, whose lanes meet on the ground, inside the playable square", () => {
    const neighbours = new Map();
    const places = new Map();
    let widestJoin = 0;
    let farthest = 0;
    for (const [lane, [start, , end]] of nodes) {
      // Their master lane stands for the first, and the second lie in a building's lot.
      if (has(lane, "Net.SlaveLane") || has(lane, "Net.GarageLane")) continue;
      const { a, d } = curves.get(lane);
      for (const [node, other, point] of [
        [start, end, a],
        [end, start, d],
      ]) {
        neighbours.set(node, [...(neighbours.get(node) ?? []), other]);
        if (!places.has(node)) places.set(node, point);
        widestJoin = Math.max(widestJoin, Math.hypot(places.get(node).x - point.x, places.get(node).z - point.z));
        farthest = Math.max(farthest, Math.abs(point.x), Math.abs(point.z));
      }
    }
    const unvisited = new Set(neighbours.keys());
    let networks = 0;
    for (const start of unvisited) {
      networks++;
      const queue = [start];
      for (const node of queue) if (unvisited.delete(node)) queue.push(...neighbours.get(node));
    }
    expect(networks).toBe(5);
    expect(widestJoin).toBeLessThan(30);
    expect(farthest).toBeLessThan(7168);
  });

  it("has routes that leave each lane where they enter the next, and drive the right way", () => {
    const placeOf = (lane, position) =>
      position === 0 || position === 1 ? nodes.get(lane)[2 * position] : `${lane}@${position}`;
    const joins = paths.flatMap(({ elements }) =>
      elements
        .slice(1)
        .map((next, index) => [elements[index], next])
        .filter((pair) => pair.every(({ target }) => nodes.has(target) && !has(target, "Net.GarageLane"))),
    );
    expect(joins.length).toBeGreaterThan(options.elements / 3);
    expect(joins.filter(([from, to]) => placeOf(from.target, from.y) !== placeOf(to.target, to.x))).toEqual([]);
    const driven = paths
      .filter(({ owner }) => owner === "car")
      .flatMap(({ elements }) => {
        const parks = elements.findIndex(({ target }) => has(target, "Net.GarageLane"));
        return parks < 0 ? elements : elements.slice(0, parks);
      });
    expect(driven.filter(({ target, x, y }) => x > y || has(target, "Net.PedestrianLane"))).toEqual([]);
  });

  it("has no faults", async () => {
    const placed = (target) => curves.has(target) || has(target, "Routes.Position") || has(target, "Objects.Transform");
    const sound = ({ target, x, y }) => placed(target) && x >= 0 && x <= 1 && y >= 0 && y <= 1;
    const faulty = ({ elements, pathOwner, information }) =>
      !elements.every(sound) ||
      ((pathOwner?.state ?? 0) | (information?.state ?? 0)) & (PathFlags.Stuck | PathFlags.Failed) ||
      pathOwner?.elementIndex > 0;
    expect(paths.filter(faulty)).toEqual([]);
    expect(await checkSave(save, { deep: true })).toEqual([]);
  });

  it("queues the route segments that have no path", async () => {
    const reader = save.readerFor(
      await save.readBuffer(save.systemBuffers[save.systems.indexOf("Game.Routes.RoutePathSystem")]),
    );
    reader.begin();
    const waiting = paths.filter(({ owner, elements }) => owner === "route-segment" && elements.length === 0);
    expect(waiting).not.toEqual([]);
    expect(reader.readList(() => reader.readEntity())).toEqual(waiting.map(({ entity }) => entity));
  });

  it("has a shared and an enableable component", async () => {
    const frames = await byEntity("Game.Simulation.UpdateFrame", (reader) => reader.readUInt32());
    expect([...frames.keys()]).toEqual(
      paths.filter(({ owner }) => owner !== "route-segment").map(({ entity }) => entity),
    );
    const keepers = await readComponent(
      save,
      "Game.Citizens.CarKeeper",
      reading(() => {}),
    );
    expect(keepers.map(({ enabled }) => enabled).slice(0, 2)).toEqual([true, false].slice(0, keepers.length));
    expect(save.components.find(({ name }) => name === "Game.Citizens.CarKeeper").kind).toBe(17);
  });

  // The other two have too few paths, or too short ones, to show the mix.
  if (options.seed !== 2) return;
  it("has journeys that begin on a real lane, drivers with purposes, names, jams and a gridlock", async () => {
    const { journeys, streets, districts, jams, notes } = await readTraffic(save);
    const cars = [...journeys.entities.keys()]
      .filter((row) => journeys.jobNames[journeys.job[row]] === "PersonalCar")
      .filter((row) => journeys.purposeNames[journeys.purpose[row]] !== "ThroughTraffic");
    expect(cars.filter((row) => journeys.riders[row] !== 1 || journeys.purpose[row] === 0)).toEqual([]);
    const current = cars.map((row) => journeys.targets[journeys.offsets[row]]);
    expect(["Net.MasterLane", "Net.SlaveLane"].map((name) => current.some((lane) => has(lane, name)))).toEqual([
      false,
      true,
    ]);
    expect(streets.names).toEqual(expect.arrayContaining(["Ring Road", null]));
    expect(districts.names).toContain("Old Town");
    expect(jams.map(({ heldBy }) => heldBy).sort()).toEqual(["a red light", "a stop sign", "each other"]);
    expect(notes).toEqual([]);
  });

  it("stores whole trips in one path, of which each traveller gets only its own lanes", async () => {
    const traffic = await readTraffic(save);
    const trips = [...trafficTable(traffic, { by: "trip" })];
    const isMixed = (lanes) =>
      ["Net.CarLane", "Net.PedestrianLane"].every((name) => lanes.some((lane) => has(lane, name)));
    const mixed = paths.filter(({ elements }) => isMixed(elements.map(({ target }) => target)));
    const holders = trips.filter(({ entity }) => mixed.some((path) => path.entity === entity));
    expect(new Set(holders.map(({ job }) => job))).toEqual(new Set([null, "PersonalCar", "Taxi"]));
    expect(trips.filter(({ lanes }) => isMixed(lanes))).toEqual([]);
    const onFoot = paths.filter(({ entity }) => has(entity, "Creatures.HumanCurrentLane"));
    // One in a hundred has arrived, and three in two hundred pass through.
    expect(trips.filter(({ owner }) => owner === "pedestrian")).toHaveLength(onFoot.length - 6);
    expect(trips.filter(({ purpose }) => purpose === "ThroughTraffic")).toMatchObject(
      Array(9).fill({ district: "off the map", riders: 0 }),
    );
  });

  it("has lines whose riders and queues are those of people's paths", async () => {
    const traffic = await readTraffic(save);
    const [lines, rides, transfers] = ["line", "ride", "transfer"].map((by) => [...trafficTable(traffic, { by })]);
    const people = (line, state) =>
      rides.filter((ride) => ride.line === line && ride.state === state).reduce((sum, ride) => sum + ride.people, 0);
    expect(lines).toHaveLength(3);
    for (const { line, riders, waiting, capacity } of lines) {
      expect([people(line, "aboard"), people(line, "waiting"), capacity]).toEqual([riders, waiting, 60]);
      expect(riders * waiting).toBeGreaterThan(0);
    }
    expect(transfers).not.toEqual([]);
  });

  it("uses every flag and delta code, and favours some roads", () => {
    const elements = paths.flatMap((path) => path.elements);
    const code = (value) => (value === 0 || value === 1 ? value : 2);
    expect(new Set(elements.map(({ x, y }) => `${code(x)}${code(y)}`))).toEqual(
      new Set(["00", "01", "02", "10", "12", "20", "21", "22"]),
    );
    expect(Object.entries(PathElementFlags).filter(([, bit]) => !elements.some(({ flags }) => flags & bit))).toEqual(
      [],
    );
    const uses = new Map([...nodes.keys()].filter((lane) => has(lane, "Net.CarLane")).map((lane) => [lane, 0]));
    for (const { target } of elements) if (uses.has(target)) uses.set(target, uses.get(target) + 1);
    const counts = [...uses.values()].sort((a, b) => b - a);
    const total = (numbers) => numbers.reduce((sum, count) => sum + count);
    expect(total(counts.slice(0, counts.length / 5))).toBeGreaterThan(0.6 * total(counts));
  });
});
