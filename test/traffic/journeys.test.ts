import { journeysThrough, trafficTable } from "pathpack/traffic";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/codecs.js";
import { Town } from "./town.js";

const rowsOf = async (town, by, through?) => [...trafficTable(await town.traffic(), { by, through })];
const PRIVATE = { "Vehicles.PersonalCar": {} };

/** Four roads of 100 m in a line, the first two of which are one street. */
function line() {
  const town = new Town();
  const roads = [0, 1, 2, 3].map((at) => town.road([100 * at, 0], [100 * at + 100, 0]));
  const street = town.street("High  Street", roads[0], roads[1]);
  return { town, roads, street, lanes: roads.map(({ lane }) => lane) };
}

describe("a journey", () => {
  it("is the current lane, the look-ahead, and the path from its index on", async () => {
    const { town, lanes } = line();
    town.car(
      [[lanes[0], 0.75, 1], lanes[1], lanes[0], lanes[2], [lanes[3], 0, 0.5]],
      { "Pathfind.PathOwner": { elementIndex: 1 } },
      1,
    );
    expect(await rowsOf(town, "trip")).toMatchObject([{ lanes, length: 25 + 100 + 100 + 50 }]);
  });

  it("counts once on a street, however many of its roads it uses", async () => {
    const { town, lanes, street } = line();
    town.car([lanes[0], lanes[1], lanes[0]]);
    town.car([lanes[2], lanes[1]]);
    expect(await rowsOf(town, "street")).toMatchObject([{ street, trips: 2, now: 1, length: 200 }]);
  });

  it("of a private car or a taxi ends where it parks, and not where it was parked", async () => {
    const { town, lanes } = line();
    const [left, taken] = [0, 200].map((x) => town.lane([x, 5], [x + 50, 5], -1, { "Net.ParkingLane": {} }));
    const pavement = town.lane([200, 8], [300, 8], -1, { "Net.PedestrianLane": {} });
    town.car([left, lanes[0], taken, pavement, lanes[3]], PRIVATE);
    town.car([taken, pavement], PRIVATE);
    town.car([lanes[0], taken, lanes[3]], { "Vehicles.Taxi": {} });
    expect((await rowsOf(town, "trip")).map((trip) => trip.lanes)).toEqual([
      [left, lanes[0], taken],
      [taken],
      [lanes[0], taken],
    ]);
  });

  it("of a car in its parking space is over, whatever its path still holds", async () => {
    const { town, lanes } = line();
    const [space, next] = [0, 200].map((x) => town.lane([x, 5], [x + 50, 5], -1, { "Net.ParkingLane": {} }));
    town.car([space, lanes[0], next], { ...PRIVATE, "Vehicles.CarCurrentLane": { lane: space, laneFlags: 16 } });
    expect(await rowsOf(town, "trip")).toMatchObject([{ lanes: [space] }]);
  });

  it("of a person leaves out the drive, the cycling and what is no lane, and has a repeated lane once", async () => {
    const { town, lanes, roads } = line();
    const [before, cycled, after] = [0, 100, 200].map((x) => town.pavement([x, 8], [x + 100, 8]));
    const parking = town.lane([0, 5], [50, 5], -1, { "Net.ParkingLane": {} });
    const [hall, garage] = [128, 256].map((flags) =>
      town.lane([0, 9], [9, 9], -1, { "Net.ConnectionLane": { flags } }),
    );
    const SECONDARY = 1;
    town.person([
      [before, 0, 0.5],
      [before, 0.5, 1],
      parking,
      lanes[0],
      [cycled, 0, 1, SECONDARY],
      garage,
      hall,
      after,
      roads[0].road,
    ]);
    expect(await rowsOf(town, "trip")).toMatchObject([{ lanes: [before, hall, after], length: 209 }]);
  });

  it("of a follower is the way to its leader and then the leader's, and somebody who has arrived has none", async () => {
    const town = new Town();
    const [a, b, c, d, e] = [0, 1, 2, 3, 4].map((at) => town.pavement([100 * at, 0], [100 * at + 100, 0]));
    const [LEADER_ELEMENT, LEADER_LANE, ARRIVED] = [64, 0x100000, 8];
    const following = (leader) => ({ "Creatures.GroupMember": { leader } });
    const walking = town.person([b, c, d, e]);
    const inCar = town.person([], { "Creatures.CurrentVehicle": { vehicle: town.car([-1, d, e], PRIVATE) } });
    const behind = town.person([a, [b, 0, 1, LEADER_ELEMENT], c, d], following(walking));
    const beside = town.person([b, c, d], following(walking), LEADER_LANE);
    const late = town.person([a], following(inCar));
    town.person([a, b], { "Creatures.Resident": { flags: ARRIVED } });
    const walks = (await rowsOf(town, "trip")).filter(({ owner }) => owner === "pedestrian");
    expect(Object.fromEntries(walks.map(({ entity, lanes }) => [entity, lanes]))).toEqual({
      [walking]: [b, c, d, e],
      [behind]: [a, b, c, d, e],
      [beside]: [b, c, d, e],
      [late]: [a, d, e],
    });
  });

  it("of a train starts at the first carriage of its list", async () => {
    const { town, lanes } = line();
    const on = (lane, x) => ({
      "Vehicles.Train": {},
      "Vehicles.TrainCurrentLane": { "front.lane": lane },
      "Objects.Transform": { "position.x": x },
    });
    const front = town.add(on(lanes[1], 150));
    const carriages = [front, front + 1].map((vehicle) => ({ vehicle }));
    town.add({
      ...on(lanes[0], 50),
      "Vehicles.LayoutElement": carriages,
      "Pathfind.PathOwner": {},
      "Vehicles.TrainNavigationLane": [{ lane: lanes[2] }],
    });
    const traffic = await town.traffic();
    expect([...trafficTable(traffic, { by: "trip" })]).toMatchObject([{ lanes: [lanes[1], lanes[2]] }]);
    expect(traffic.journeys.positions[0]).toBe(150);
  });

  it.each([
    ["PersonalCar", 8],
    ["DeliveryTruck", 4],
    ["PublicTransport", 0x2000],
    ["CargoTransport", 0x400],
  ])("of a %s is through traffic by that vehicle's own flag, and then has no people", async (job, flag) => {
    const { town, lanes } = line();
    const cars = [0x240c ^ flag, flag].map((state) => town.car(lanes, { [`Vehicles.${job}`]: { state } }));
    for (const vehicle of cars)
      town.person([], { "Creatures.CurrentVehicle": { vehicle }, "Creatures.Resident": { flags: 0x2000 } });
    expect(await rowsOf(town, "trip")).toMatchObject([
      { entity: cars[0], purpose: null, riders: 1 },
      { entity: cars[1], purpose: "ThroughTraffic", riders: 0 },
    ]);
  });

  it("has the purpose of a private car's driver, and the riders of all its carriages", async () => {
    const { town, lanes } = line();
    const carriage = town.add({ "Vehicles.Vehicle": {} });
    const car = town.car([lanes[0]], PRIVATE);
    const bus = town.car([lanes[0]], {
      "Vehicles.PublicTransport": {},
      "Vehicles.LayoutElement": [{ vehicle: carriage }],
    });
    const [DRIVER, SHOPPING, LEISURE] = [4, 1, 2];
    for (const [vehicle, flags, purpose] of [
      [car, DRIVER, SHOPPING],
      [car, 0, LEISURE],
      [bus, DRIVER, LEISURE],
      [carriage, 0, LEISURE],
      [carriage, 0, LEISURE],
    ]) {
      const person = town.add({
        "Creatures.Human": {},
        "Creatures.CurrentVehicle": { vehicle, flags },
        "Pathfind.PathOwner": {},
      });
      town.add({ "Citizens.TravelPurpose": { purpose }, "Citizens.CurrentTransport": { currentTransport: person } });
    }
    expect(await rowsOf(town, "trip")).toMatchObject([
      { entity: bus, job: "PublicTransport", purpose: null, riders: 3 },
      { entity: car, job: "PersonalCar", purpose: "Shopping", riders: 2 },
    ]);
  });

  it("goes from the district that it is in to that of a company's building, or off the map", async () => {
    const { town, lanes } = line();
    const corners = [
      [0, -50],
      [0, 50],
      [200, 50],
    ].map(([x, z]) => ({ "position.x": x, "position.z": z }));
    const district = town.add({ "Areas.District": {}, "Areas.Node": corners });
    const company = town.add({
      "Buildings.PropertyRenter": { property: town.add({ "Areas.CurrentDistrict": { district } }) },
    });
    const outside = town.add({ "Objects.OutsideConnection": {} });
    for (const [x, target] of [
      [50, outside],
      [50, outside],
      [150, company],
    ]) {
      town.car([lanes[0]], { "Common.Target": { target }, "Objects.Transform": { "position.x": x } });
    }
    expect(await rowsOf(town, "district")).toEqual([
      { from: "district near 100, 0", to: "off the map", trips: 2 },
      { from: null, to: "district near 100, 0", trips: 1 },
    ]);
  });
});

describe("a road", () => {
  it("has the mean flow of the times that were measured, each at most 100 per cent", async () => {
    const { town, roads } = line();
    const measures = {
      Duration0: [10, 10, 0, 1],
      Duration1: [30, 0, 0, 1],
      Distance0: [4, 50, 0, 0],
      Distance1: [6, 0, 0, 0.5],
    };
    town.entities[roads[0].road]["Net.Road"] = Object.fromEntries(
      Object.entries(measures).flatMap(([name, times]) =>
        times.map((value, at) => [`trafficFlow${name}.${"xyzw"[at]}`, value]),
      ),
    );
    expect((await rowsOf(town, "road")).map(({ flow }) => flow)).toEqual([(25 + 100 + 25) / 3, null, null, null]);
  });

  it("is told by its kind and place if it has no name, and a pipe is none", async () => {
    const town = new Town();
    const [path, pipe] = [town.road([0, 0], [100, 40]), town.road([0, 9], [100, 9])];
    for (const [{ road, lane }, type] of [
      [path, "PedestrianLane"],
      [pipe, "UtilityLane"],
    ] as const) {
      town.entities[road]["Net.Road"] = undefined;
      Object.assign(town.entities[lane], { "Net.CarLane": undefined, [`Net.${type}`]: {} });
    }
    expect(await rowsOf(town, "road")).toMatchObject([{ road: path.road, name: null, label: "footpath near 50, 20" }]);
  });
});

it("draws a journey as one line for each stretch without a gap", async () => {
  const { town, lanes } = line();
  town.car([[lanes[0], 0.5, 1], lanes[1], lanes[3]]);
  const table = trafficTable(await town.traffic(), { by: "trip" });
  const eastings = table.geometryAt(0).coordinates.map((points) => points.map(([x]) => Math.round(x)));
  expect(eastings).toEqual([
    [50, 100, 200],
    [300, 400],
  ]);
});

describe("passing through", () => {
  it("takes a lane, a road, a junction, a street, or a name as people type it", async () => {
    const { town, lanes, roads, street } = line();
    const junction = town.junction([200, 0]);
    const turn = town.lane([200, 0], [200, 1], junction);
    for (const steps of [[lanes[0]], [lanes[1], turn, lanes[2]], [lanes[3]]]) town.car(steps);
    const traffic = await town.traffic();
    const found = [lanes[3], roads[2].road, junction, street, ` ${street}`, " high street"].map((place) => [
      ...journeysThrough(traffic, place),
    ]);
    expect(found).toEqual([[2], [1], [1], [0, 1], [0, 1], [0, 1]]);
    expect([...trafficTable(traffic, { by: "junction" })]).toMatchObject([
      { junction, trips: 1, now: 0, x: 200, y: 0 },
    ]);
  });

  it("takes a district or a building", async () => {
    const { town, lanes } = line();
    const corners = [300, 400, 400, 300].map((x, at) => ({ "position.x": x, "position.z": at < 2 ? -50 : 50 }));
    const district = town.named("Docks", town.add({ "Areas.District": {}, "Areas.Node": corners }));
    const building = town.named("Depot", town.add({ "Buildings.Building": {}, "Areas.CurrentDistrict": { district } }));
    const company = town.add({ "Buildings.PropertyRenter": { property: building } });
    town.car([lanes[0]]);
    town.car([lanes[2], lanes[3]]);
    town.car([lanes[0]], { "Common.Target": { target: company } });
    town.car([lanes[0]], { "Pathfind.PathInformation": { origin: building, destination: -1 } });
    town.car([lanes[0], town.lane([0, 0], [0, 9], building)]);
    const traffic = await town.traffic();
    expect([district, "docks", building, "depot"].map((place) => [...journeysThrough(traffic, place)])).toEqual([
      [1, 2],
      [1, 2],
      [2, 3, 4],
      [2, 3, 4],
    ]);
  });

  it("prefers a street to a stop of its name, and refuses any other name of two things", async () => {
    const { town, lanes } = line();
    const stops = [town.stop([0, 0], "High  Street"), town.stop([99, 0], "Docks")];
    const { line: namesake } = town.line(1, stops, { name: "Docks" });
    town.car([lanes[0]]);
    const traffic = await town.traffic();
    expect([...journeysThrough(traffic, "high street")]).toEqual([0]);
    expect(errorOf(() => journeysThrough(traffic, "Docks")).message).toMatch(
      new RegExp(`line ${namesake}.*stop ${stops[1]}`),
    );
  });

  it("can be narrowed to kinds of traveller", async () => {
    const { town, lanes } = line();
    town.car([lanes[0]]);
    const person = town.person([lanes[0]]);
    const table = trafficTable(await town.traffic(), { by: "trip", through: lanes[0], owners: ["pedestrian"] });
    expect([...table]).toMatchObject([{ entity: person }]);
  });

  it("says what is wrong with a place that is none", async () => {
    const { town, lanes } = line();
    const car = town.car([lanes[0]]);
    const traffic = await town.traffic();
    const messageFor = (place) => errorOf(() => journeysThrough(traffic, place)).message;
    expect(messageFor(car)).toContain("is not a lane, a road, a junction, a street");
    expect(messageFor(9999)).toContain("has no entity 9999");
    expect(messageFor("Hihg Street")).toContain("did you mean High  Street?");
    expect(messageFor("Maple Avenue")).toContain("only the names that the player typed");
  });
});

describe("a save that lacks something", () => {
  it("gives the paths alone without current lanes, and says so", async () => {
    const { town, lanes } = line();
    town.car(lanes, { "Vehicles.CarCurrentLane": undefined });
    const traffic = await town.traffic();
    expect([...trafficTable(traffic, { by: "trip" })]).toMatchObject([{ lanes: lanes.slice(1) }]);
    expect([...trafficTable(traffic)]).toMatchObject([{ trips: 1, now: 0 }]);
    expect(traffic.notes).toContainEqual(expect.stringMatching(/no Game.Vehicles.CarCurrentLane.*`now`/));
  });

  it("finds a destination's district by its position if the building's own record does not fit", async () => {
    const { town, lanes } = line();
    const corners = [0, 50, 50, 0].map((x, at) => ({ "position.x": x, "position.z": at < 2 ? 0 : 50 }));
    town.add({ "Areas.District": {}, "Areas.Node": corners });
    const target = town.add({
      "Areas.CurrentDistrict": new Uint8Array(5),
      "Objects.Transform": { "position.x": 10, "position.z": 10 },
    });
    town.car(lanes, { "Common.Target": { target } });
    expect([...trafficTable(await town.traffic(), { by: "trip" })]).toMatchObject([
      { district: "district near 25, 25" },
    ]);
  });

  it("leaves out only the block that does not fit, and names it once", async () => {
    const { town, lanes } = line();
    const wider = { "Vehicles.CarNavigationLane": Uint8Array.of(1, 0, 0, 0, ...new Uint8Array(20)) };
    for (const components of [wider, wider, {}]) town.car(lanes, components, 2);
    const traffic = await town.traffic();
    const cut = [lanes[0], lanes[3]];
    expect([...trafficTable(traffic, { by: "trip" })].map((trip) => trip.lanes)).toEqual([cut, cut, lanes]);
    expect(traffic.problems.map(({ component }) => component)).toEqual(["Game.Vehicles.CarNavigationLane"]);
    expect(traffic.notes.at(-1)).toContain("journeys lack the next few lanes");
  });
});
