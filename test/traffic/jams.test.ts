import { trafficTable } from "pathpack/traffic";
import { expect, it } from "vitest";
import { Town } from "./town.js";

const [NONE, CONTINUING, CROSSING, SIGNAL, TEMPORARY, LIMIT] = [0, 1, 2, 3, 4, 5];
const [LEVEL_CROSSING, STOP, APPROACH, LIGHTS] = [0x40, 0x800, 0x200000, 0x8000000];

/** Each car is `[position of the car in its way, type, speed]`. Heads are given as such positions too. */
async function jamsOf(cars, prepare = (_town, _first) => {}) {
  const town = new Town();
  const road = town.road([0, 0], [100, 0]);
  town.street("Mill Lane", road);
  const first = town.entities.length;
  for (const [ahead, type, maxSpeed = 0] of cars) {
    const blocker = ahead === undefined ? -1 : first + ahead;
    town.car([road.lane], {
      "Vehicles.Blocker": { blocker, type, maxSpeed },
      "Objects.Transform": { "position.x": 90 },
    });
  }
  prepare(town, first);
  return [...trafficTable(await town.traffic(), { by: "jam" })].map((jam) => ({
    ...jam,
    head: Number(jam.head) - first,
  }));
}

/** So many cars from position `start` on, the first of them behind `head`. */
const queue = (count, head, start = head + 1) =>
  Array.from({ length: count }, (_, at) => [at === 0 ? head : start + at - 1, CONTINUING]);

it("needs ten vehicles, and says where the head is and what holds it up", async () => {
  expect(await jamsOf([[undefined, SIGNAL], ...queue(8, 0)])).toEqual([]);
  expect(await jamsOf([[undefined, SIGNAL], ...queue(9, 0)])).toMatchObject([
    { head: 0, vehicles: 10, gridlock: false, cause: "Signal", heldBy: "a red light", label: "Mill Lane, near 90, 0" },
  ]);
});

it.each([
  ["an accident", { "Vehicles.Car": {}, "Events.InvolvedInAccident": {} }, {}],
  ["an accident", { "Vehicles.Car": {} }, { "Events.InvolvedInAccident": {} }],
  ["a parked vehicle", { "Vehicles.ParkedCar": {} }, {}],
  ["a pedestrian", { "Creatures.Human": {} }, {}],
  ["traffic ahead", { "Vehicles.Car": {} }, {}],
])("says that the head is held up by %s", async (heldBy, obstacle, ofHead) => {
  const block = (town, first) => {
    town.add(obstacle);
    Object.assign(town.entities[first], ofHead);
  };
  expect(await jamsOf([[10, CONTINUING], ...queue(9, 0)], block)).toMatchObject([{ head: 0, vehicles: 10, heldBy }]);
});

it.each([
  ["a red light", SIGNAL, 0, LIGHTS, 0],
  ["a level crossing", SIGNAL, 0, LEVEL_CROSSING, 1],
  ["a lifting bridge", SIGNAL, 0, LEVEL_CROSSING, 3],
  ["a stop sign", LIMIT, 8, STOP, 0],
  ["a stop sign", CROSSING, 0, STOP, 0],
  ["a speed limit", LIMIT, 70, STOP, 0],
  ["crossing traffic", CROSSING, 0, 0, 0],
])("tells %s by the junction lane that the head itself will take", async (heldBy, type, speed, flags, signals) => {
  const atJunction = (town, first) => {
    // The blocker, who has the right of way; at a signal, that can be a pedestrian.
    town.add(type === SIGNAL ? { "Creatures.Human": {} } : { "Vehicles.Car": {} });
    const head = town.entities[first];
    town.entities[head["Vehicles.CarCurrentLane"].lane]["Net.CarLane"] = { flags: APPROACH | STOP | LEVEL_CROSSING };
    const junction = town.add({ "Net.TrafficLights": { flags: signals } });
    head["Vehicles.CarNavigationLane"] = [
      { lane: town.lane([100, 0], [110, 0], junction, { "Net.CarLane": { flags } }) },
    ];
  };
  expect(await jamsOf([[10, type, speed], ...queue(9, 0)], atJunction)).toMatchObject([{ heldBy }]);
});

it("is not made by any number of vehicles that each wait at a red light", async () => {
  expect(await jamsOf(Array.from({ length: 30 }, () => [0, SIGNAL]))).toEqual([]);
});

it("joins the queues that merge, and ends at a vehicle that gives way", async () => {
  const merging = [[undefined, NONE], ...queue(5, 0), ...queue(5, 0, 6)];
  const givingWay = [[3, CROSSING], ...queue(11, 11)];
  expect(await jamsOf([...merging, ...givingWay])).toMatchObject([
    { head: 11, vehicles: 12, cause: "Crossing" },
    { head: 0, vehicles: 11, cause: null },
  ]);
});

it("goes on through a trailer to the vehicle that pulls it", async () => {
  const pull = (town, first) => {
    town.entities[first]["Vehicles.LayoutElement"] = [
      { vehicle: first },
      { vehicle: town.add({ "Vehicles.CarTrailer": {} }) },
    ];
  };
  expect(await jamsOf([[undefined, NONE], ...queue(9, 10, 1)], pull)).toMatchObject([{ head: 0, vehicles: 10 }]);
});

it("calls a ring of any size a gridlock, with those behind it and its lowest number as the head", async () => {
  const cars = [
    [3, CONTINUING, 40],
    [0, CROSSING],
    [3, CROSSING, 5],
    [2, CONTINUING],
  ];
  expect(await jamsOf(cars)).toMatchObject([{ head: 2, vehicles: 4, gridlock: true }]);
});

it.each([
  ["is moving", [1, CROSSING, 6]],
  ["is held up only for a moment", [1, TEMPORARY, 0]],
])("sees no gridlock in a ring of which one vehicle %s", async (_, car) => {
  expect(await jamsOf([car, [0, CROSSING]])).toEqual([]);
});

it("counts a moving ring of ten as a plain jam", async () => {
  const ring = Array.from({ length: 10 }, (_, at) => [(at + 1) % 10, CONTINUING, 20]);
  expect(await jamsOf(ring)).toMatchObject([{ head: 0, vehicles: 10, gridlock: false }]);
});
