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
