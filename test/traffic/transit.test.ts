import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { findRoute } from "pathpack/graph";
import { checkSave, patchSave, readLaneGraph } from "pathpack/save";
import { compareTraffic, comparisonTable, trafficTable } from "pathpack/traffic";
import { describe, expect, it } from "vitest";
import { ascii, i32, join } from "../save/build.js";
import { pathpack, scratchFolder } from "../support/command.js";
import { Town } from "./town.js";

const [BOARDING, READY, AT_STOP] = [4, 1, 0x22];

/** Line 1 runs A, a shaping waypoint, B, C, D. Line 2 runs A, C, E. Only the way from B to C has a road. */
function network({ numbers = [1, 2], shift = 0 } = {}) {
  const town = new Town();
  const road = town.road([100, 0], [200, 0]);
  const pavement = town.pavement([0, 5], [100, 5]);
  const [A, B, C, D, E] = [..."ABCDE"].map((name, at) => town.stop([100 * at, shift], name));
  const one = town.line(numbers[0], [A, -1, B, C, D], { name: "Circle", lanes: [[], [], [road.lane]] });
  const two = town.line(numbers[1], [A, C, E]);
  const seats = town.add({ "Prefabs.PublicTransportVehicleData": { passengerCapacity: 30 } });
  const bus = ({ line }, target, components = {}) =>
    town.car([road.lane], {
      "Vehicles.PublicTransport": {},
      "Routes.CurrentRoute": { route: line },
      "Common.Target": { target },
      "Prefabs.PrefabRef": { prefab: seats },
      ...components,
    });
  const rider = (vehicle, path, flags = READY) => town.person(path, { "Creatures.CurrentVehicle": { vehicle, flags } });
  const rows = async (by, through?) => [...trafficTable(await town.traffic(), { by, through })];
  /** A figure of each leg of a line, in the order of travel. */
  const profile = async ({ line }, key) =>
    (await rows("leg"))
      .filter((leg) => leg.line === line)
      .sort((a, b) => a.order - b.order)
      .map((leg) => leg[key]);
  const [a, bend, b, c, d] = one.waypoints;
  return { town, road, pavement, seats, A, B, C, D, E, a, bend, b, c, d, one, two, bus, rider, rows, profile };
}

describe("a line", () => {
  it("has a leg from each stop to the next, with the times of all its segments", async () => {
    const { town, one, b, profile, A, B, C, D } = network();
    town.entities[b]["Routes.VehicleTiming"] = { averageTravelTime: 33 };
    expect(await profile(one, "from")).toEqual([A, B, C, D]);
    expect(await profile(one, "to")).toEqual([B, C, D, A]);
    expect(await profile(one, "plannedTime")).toEqual([20, 10, 10, 10]);
    expect(await profile(one, "measuredTime")).toEqual([33, null, null, null]);
    expect(await profile(one, "length")).toEqual([null, 100, null, null]);
  });

  it("has the figures of the game's panel: a vehicle once, all its carriages, and pets", async () => {
    const { town, one, two, a, b, bus, rider, seats, rows } = network();
    const carriage = town.add({ "Prefabs.PrefabRef": { prefab: seats } });
    const parts = [carriage + 1, carriage].map((vehicle) => ({ vehicle }));
    rider(bus(one, b, { "Vehicles.LayoutElement": parts }), []);
    town.add({ "Creatures.Pet": {}, "Creatures.CurrentVehicle": { vehicle: carriage } });
    town.entities[a]["Routes.WaitingPassengers"] = { count: 7 };
    town.add({ "Routes.WorkRoute": {} });
    const figures = { stops: 4, vehicles: 1, riders: 2, capacity: 60, waiting: 7, broken: false };
    expect(await rows("line")).toMatchObject([
      { line: one.line, name: "Circle", number: 1, mode: "bus", ...figures },
      { line: two.line, name: null, label: "Bus line 2", vehicles: 0 },
    ]);
  });

  it("sends its vehicle off the map if its waypoint's stop is part of an outside connection", async () => {
    const { town, one, b, B, bus, rows } = network();
    town.entities[B]["Common.Owner"] = { owner: town.add({ "Objects.OutsideConnection": {} }) };
    bus(one, b);
    expect(await rows("trip")).toMatchObject([{ district: "off the map" }]);
  });

  it("has a shape in every table, straight where it has no path", async () => {
    const { town, pavement, a, c, two } = network();
    town.person([pavement, a, c, two.waypoints[1], two.waypoints[2]]);
    const traffic = await town.traffic();
    const eastings = (by) =>
      [trafficTable(traffic, { by }).geometryAt(0).coordinates].flat(3).filter((_, at) => at % 3 === 0);
    const ends = (by) => [eastings(by)[0], eastings(by).at(-1)].map(Math.round);
    expect(["line", "leg", "ride", "transfer"].map(ends)).toEqual([
      [0, 0],
      [0, 100],
      [0, 200],
      [200, 200],
    ]);
  });
});

describe("a ride", () => {
  it("is a pair of waypoints whatever lies between, can wrap round the loop, and counts a group once", async () => {
    const { town, pavement, one, d, b, D, B, rows, profile } = network();
    const leader = town.person([pavement, d, one.segments[4], one.segments[0], b, pavement]);
    town.person([pavement, d, b], { "Creatures.GroupMember": { leader } });
    expect(await rows("ride")).toMatchObject([
      { entity: leader, people: 2, from: D, to: B, state: "planned", label: "Circle: D to B" },
    ]);
    expect(await profile(one, "trips")).toEqual([2, 0, 0, 2]);
  });

  it("counts for all in the car that holds it", async () => {
    const { town, road, a, c, rider, rows } = network();
    const car = town.car([road.lane, a, c], { "Vehicles.PersonalCar": {} });
    for (const _ of [1, 2, 3]) rider(car, []);
    expect(await rows("ride")).toMatchObject([{ entity: car, people: 3, state: "planned" }]);
  });

  it("is waiting at the stop or in its queue, and only the first one is", async () => {
    const { town, pavement, a, b, c, d, rows } = network();
    const queue = (targetAreaRadius) => ({ "Creatures.Queue": [{ targetEntity: a, targetAreaRadius }] });
    town.person([pavement, a, b, c, d], {}, AT_STOP);
    town.person([pavement, a, b], {}, 0x20);
    for (const radius of [2, 0]) town.person([pavement, a, b], queue(radius));
    expect((await rows("ride")).map(({ state }) => state)).toEqual([
      "waiting",
      "planned",
      "planned",
      "waiting",
      "planned",
    ]);
  });

  it("goes on from where its vehicle is, on that vehicle's line", async () => {
    const { one, two, a, bend, b, c, d, A, C, bus, rider, rows, profile } = network();
    rider(bus(one, bend), [d, c]);
    const standing = bus(one, b, { "Vehicles.PublicTransport": { state: BOARDING } });
    rider(standing, [a, d]);
    // About to get off.
    rider(standing, [a, b]);
    rider(bus(two, two.waypoints[1]), [a, c]);
    expect(await profile(one, "now")).toEqual([1, 1, 0, 0]);
    expect(await profile(one, "trips")).toEqual([1, 2, 1, 0]);
    expect(await profile(two, "trips")).toEqual([1, 0, 0]);
    expect((await rows("ride")).at(-1)).toMatchObject({ line: two.line, from: A, to: C, state: "aboard" });
  });
});

/** One person changes from line 1 to line 2 at C, one rides from A to B, and one waits at D. */
function busy(options?) {
  const made = network(options);
  const { town, pavement, a, b, c, d, one, two, bus, rider } = made;
  const vehicle = bus(one, b);
  const changer = rider(vehicle, [a, c, pavement, two.waypoints[1], two.waypoints[2]]);
  const walker = town.person([pavement, a, b]);
  const waiter = town.person([pavement, d, a], {}, AT_STOP);
  town.entities[d]["Routes.WaitingPassengers"] = { count: 1 };
  return { ...made, vehicle, changer, walker, waiter };
}

describe("stops and transfers", () => {
  it("count those who wait, will board, will alight and will change", async () => {
    const { rows, one, two, C } = busy();
    const figures = (await rows("stop")).map((row) => `${row.name} ${row.waiting} ${row.boarding} ${row.alighting}`);
    expect(figures).toEqual(["D 1 1 0", "A 0 1 1", "C 0 1 1", "B 0 0 1", "E 0 0 1"]);
    expect(await rows("transfer")).toEqual([
      { from: C, to: C, fromLine: one.line, toLine: two.line, people: 1, label: "Circle to Bus line 2: at C" },
    ]);
  });

  it("can be narrowed to a line, a stop or a road", async () => {
    const { rows, one, two, road, vehicle, changer, walker, waiter } = busy();
    const column = async (by, through, key) => (await rows(by, through)).map((row) => row[key]);
    expect(await column("trip", "circle", "entity")).toEqual([vehicle, walker, waiter]);
    expect(await column("trip", "B", "entity")).toEqual([vehicle, walker]);
    expect(await column("ride", two.line, "entity")).toEqual([changer]);
    expect(await column("ride", road.road, "label")).toEqual(["Circle: A to C"]);
    expect(await column("leg", "Bus line 2", "trips")).toEqual([1, 0, 0]);
    expect(await column("stop", two.line, "name")).toEqual(["C", "E", "A"]);
    expect(await column("line", "D", "line")).toEqual([one.line]);
    expect(await column("transfer", "B", "people")).toEqual([]);
  });

  it("select paths by their waypoints", () => {
    const { town, two, B, changer, walker } = busy();
    const cwd = scratchFolder();
    writeFileSync(joinPath(cwd, "town.SaveGameData"), town.bytes());
    const { stdout } = pathpack(["decode", "town.SaveGameData", "--target", `${two.line},${B}`, "--format", "ndjson"], {
      cwd,
    });
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).entity),
    ).toEqual([changer, walker]);
  });
});

describe("two saves", () => {
  const compared = async (earlier, later, by, through?) => {
    const comparison = compareTraffic(await earlier.town.traffic(), await later.town.traffic());
    return [...comparisonTable(comparison, { by, through })];
  };

  it("match lines and stops by where they lie, though renumbered and moved a little", async () => {
    const [earlier, later] = [busy(), busy({ numbers: [7, 8], shift: 4 })];
    later.rider(later.vehicle, [later.a, later.b]);
    later.town.entities[later.d]["Routes.WaitingPassengers"] = { count: 5 };
    expect(await compared(earlier, later, "line")).toMatchObject([
      { number: 7, before: 1, after: 2, change: 1, earlier: earlier.one.line },
      { number: 8, before: 0, after: 0, earlier: earlier.two.line },
    ]);
    expect((await compared(earlier, later, "stop"))[0]).toMatchObject({ name: "D", before: 1, after: 5 });
    expect((await compared(earlier, later, "leg", "Circle"))[0]).toMatchObject({
      label: "Circle: A to B",
      before: 2,
      after: 3,
    });
    expect(await compared(earlier, later, "transfer")).toMatchObject([{ before: 1, after: 1 }]);
    await expect(compared(earlier, later, "ride")).rejects.toThrow(/cannot be compared/);
  });

  it("do not take a line elsewhere for the one whose number it was given", async () => {
    const [earlier, later] = [network(), network({ shift: 900 })];
    expect(await compared(earlier, later, "line")).toMatchObject([
      { label: "Circle", before: 0, after: 0 },
      { label: "Bus line 2", before: null, after: 0 },
      { label: "Bus line 2", line: null, mode: "bus", before: 0, after: null },
    ]);
  });
});

describe("check", () => {
  const findingsOf = async (town, rule) => (await checkSave(await town.save())).filter((found) => found.rule === rule);

  it("warns once of a broken line, where it breaks", async () => {
    const { town, one, rows } = network();
    for (const at of [2, 4]) town.entities[one.segments[at]]["Pathfind.PathInformation"] = { distance: -1 };
    const message = expect.stringMatching(
      /^"Circle" has no way from "B" near 100, 0 to "C" near 200, 0, nor in 1 more/,
    );
    expect(await findingsOf(town, "broken-line")).toMatchObject([
      { entity: one.line, severity: "warning", position: [100, 0, 0], message },
    ]);
    expect((await rows("line")).map(({ broken }) => broken)).toEqual([true, false]);
  });

  it.each([
    [4097, BOARDING, 0, true],
    [4096, BOARDING, 0, false],
    [-50, BOARDING, 0, false],
    [9000, 0, 0, false],
    [9000, BOARDING, READY, false],
  ])(
    "finds a bus that is %i frames late, in state %i with a leader in %i, stuck: %s",
    async (late, state, flags, isStuck) => {
      const { town, one, b, pavement, bus, rider } = network();
      town.systems["Game.Simulation.SimulationSystem"] = i32(100_000);
      const at = (x, z) => ({ "Objects.Transform": { "position.x": x, "position.z": z } });
      const vehicle = bus(one, b, {
        "Vehicles.PublicTransport": { state, departureFrame: 100_000 - late },
        ...at(100, 0),
      });
      const following = { "Creatures.GroupMember": { leader: rider(vehicle, [], flags) } };
      town.person([pavement], { ...following, ...at(100, 9) });
      const straggler = town.person([pavement], { ...following, ...at(400, 400) });
      const expected = { entity: vehicle, straggler, distance: 500, position: [100, 0, 0] };
      expect(await findingsOf(town, "stuck-boarding")).toMatchObject(isStuck ? [expected] : []);
      const select = { findings: ["stuck-boarding"] };
      if (isStuck)
        expect((await patchSave(await town.save(), { select, repath: true })).changes).toMatchObject([
          { entity: vehicle },
        ]);
    },
  );

  it("names each missing asset that something uses, with its things", async () => {
    const town = new Town();
    const ids = ["Tree", "Oak", "Tree", "Willow", "Tree", "Unused"].map(ascii);
    town.systems["Game.Prefabs.PrefabSystem"] = join(i32(1, 2), ...ids);
    const [oak, willow] = [0, -1, -2].map((index) => town.add({ "Prefabs.PrefabData": { index } }));
    const [, ...entities] = [oak, willow, willow].map((prefab, at) =>
      town.add({ "Prefabs.PrefabRef": { prefab }, "Objects.Transform": { "position.x": 10 * at } }),
    );
    const message = expect.stringMatching(/"Willow".*2 things, near 10, 0; 20, 0/);
    expect(await findingsOf(town, "missing-asset")).toMatchObject([
      { name: "Willow", entities, position: [10, 0, 0], message },
    ]);
  });

  it("says that it could not judge the lines, where a block does not fit", async () => {
    const { town, a } = network();
    town.entities[a]["Routes.Connected"] = new Uint8Array(5);
    const notes = [];
    await checkSave(await town.save(), { note: (text) => notes.push(text) });
    expect(notes).toEqual([expect.stringContaining("Game.Routes.Connected does not fit")]);
  });
});

it("routes round a banned turn", async () => {
  const town = new Town();
  const banned = town.lane([0, 0], [100, 0], -1, { "Net.CarLane": { flags: 0x40000000 } });
  const detour = [town.lane([0, 0], [50, 50]), town.lane([50, 50], [100, 0])];
  const { graph } = await readLaneGraph(await town.save());
  expect(graph.links.ids).toContain(banned);
  expect(findRoute(graph, [0, 0], [100, 0]).steps.map(({ link }) => graph.links.ids[link])).toEqual(detour);
});
