// Vehicles and people as the save stores them. Only some of them are travellers: others sit in a vehicle or have arrived.

import { type Archetype, hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import {
  entities,
  entityLists,
  floatLists,
  floats,
  integers,
  type Lists,
  POINTS,
  type Source,
} from "../../save/lanes/column-specs.js";
import { type EntityRows, rowsWhere, type Things } from "../../save/lanes/entity-rows.js";
import {
  CURRENT_VEHICLE,
  OWNER_KINDS,
  type OwnerKind,
  ownerKindOf,
  PATH_INFORMATION,
  PATH_OWNER,
} from "../../save/paths/names.js";
import type { Save } from "../../save/save.js";
import { CARRIAGES, GROUP_MEMBER, TARGET } from "../../save/transit/components.js";
import {
  BLOCKER,
  CAR_CURRENT_LANE,
  CURRENT_LANES,
  HUMAN_CURRENT_LANE,
  LOOK_AHEADS,
  QUEUE,
  RESIDENT,
  THROUGH_VEHICLES,
  TRAIN_CURRENT_LANE,
} from "./components.js";

const MOVING_OWNERS: readonly OwnerKind[] = ["pedestrian", "bicycle", "car", "train", "watercraft", "aircraft"];
export const PEDESTRIAN = OWNER_KINDS.indexOf("pedestrian");

/** Each is a component of `Game.Vehicles`. In testing order: a truck can have more than one. */
export const JOB_NAMES = [
  null,
  "PersonalCar",
  "Taxi",
  "PublicTransport",
  "CargoTransport",
  "Ambulance",
  "Hearse",
  "PoliceCar",
  "FireEngine",
  "GarbageTruck",
  "PostVan",
  "MaintenanceVehicle",
  "WorkVehicle",
  "DeliveryTruck",
] as const;

export interface Movers extends Things {
  /** The rows of those that are under way. */
  readonly travellers: Int32Array;
  readonly owner: Uint8Array;
  readonly job: Uint8Array;
  readonly origin: Int32Array;
  readonly destination: Int32Array;
  readonly positions: Float32Array;
  readonly pathIndex: Int32Array;
  readonly currentLane: Int32Array;
  /** Two numbers each, as are the look-ahead's ranges. */
  readonly currentRange: Float32Array;
  readonly aheadLanes: Lists<Int32Array>;
  readonly aheadRanges: Lists<Float32Array>;
  readonly blocker: Int32Array;
  /** Two numbers each: the blocker's type, and the speed that it allows. */
  readonly blocking: Int32Array;
  readonly blockerTypes: Readonly<Record<string, number>>;
  /** 1 for a person in a vehicle, even one who is still walking to its door. */
  readonly isRider: Uint8Array;
  /** The entity of the vehicle or carriage that a person is in. */
  readonly seat: Int32Array;
  /** For a person: the rows of the vehicle that it is in, and of the leader that it follows. */
  readonly vehicle: Int32Array;
  readonly leader: Int32Array;
  /** The row of a vehicle or a person, or of the vehicle that pulls this carriage or trailer; −1 for anything else. */
  vehicleOf(entity: number): number;
  drives(person: number): boolean;
  /** Such a person can stay outside, and even stroll about. */
  hasArrived(person: number): boolean;
  isThroughTraffic(vehicle: number): boolean;
  /** A private car or a taxi takes over the path of its passenger, with the walk and the rides that follow. */
  holdsPassengersPath(vehicle: number): boolean;
  isInParkingSpace(vehicle: number): boolean;
  isOnLeadersLane(person: number): boolean;
  /** Whether a person stands at its stop, or in the queue for this waypoint. */
  waitsFor(person: number, waypoint: number): boolean;
}

const PLACE = {
  positions: POINTS,
  currentLane: entities(...CURRENT_LANES.map(([name, lane]): Source => [name, lane])),
  currentRange: floats(...CURRENT_LANES.map(([name, , now, end]): Source => [name, now, end])),
};

export async function readMovers(reader: ColumnReader): Promise<Movers> {
  const rows = reader.rowsOf(moverArchetypes(reader.save));
  const { carriages, seat, seatFlags, followed, laneFlags, residentFlags, state, queues, queueRadii, ...columns } =
    await reader.read("a journey", rows, {
      ...PLACE,
      origin: entities([PATH_INFORMATION, "origin"]),
      destination: entities([TARGET, "target"], [PATH_INFORMATION, "destination"]),
      pathIndex: integers([PATH_OWNER, "elementIndex"]),
      aheadLanes: entityLists(...LOOK_AHEADS.map((name): Source => [name, "lane"])),
      aheadRanges: floatLists(...LOOK_AHEADS.map((name): Source => [name, "curvePosition.x", "curvePosition.y"])),
      blocker: entities([BLOCKER, "blocker"]),
      blocking: integers([BLOCKER, "type", "maxSpeed"]),
      carriages: entityLists([CARRIAGES, "vehicle"]),
      seat: entities([CURRENT_VEHICLE, "vehicle"]),
      seatFlags: integers([CURRENT_VEHICLE, "flags"]),
      followed: entities([GROUP_MEMBER, "leader"]),
      laneFlags: integers([CAR_CURRENT_LANE, "laneFlags"], [HUMAN_CURRENT_LANE, "flags"]),
      residentFlags: integers([RESIDENT, "flags"]),
      state: integers(...THROUGH_VEHICLES.map((name): Source => [name, "state"])),
      queues: entityLists([QUEUE, "targetEntity"]),
      queueRadii: floatLists([QUEUE, "targetAreaRadius"]),
    });
  await placeTrainsAtTheirFronts(reader, rows, carriages, columns);

  const pulledBy = new Map<number, number>();
  for (let row = 0; row < rows.count; row++) {
    for (let at = carriages.offsets[row]; at < carriages.offsets[row + 1]; at++)
      pulledBy.set(carriages.values[at], row);
  }
  pulledBy.delete(-1);
  const vehicleOf = (entity: number): number => pulledBy.get(entity) ?? rows.rowOf(entity);

  const { Arrived = 0 } = reader.namesOf(RESIDENT, "flags");
  const { Driver = 0 } = reader.namesOf(CURRENT_VEHICLE, "flags");
  const { ParkingSpace = 0 } = reader.namesOf(CAR_CURRENT_LANE, "laneFlags");
  const { Leader = 0, Transport = 0, EndReached = 0 } = reader.namesOf(HUMAN_CURRENT_LANE, "flags");
  // Each kind of vehicle has the flag at another bit.
  const throughBits = THROUGH_VEHICLES.map((name) => reader.namesOf(name, "state").DummyTraffic ?? 0);
  const throughKind = rows.byArchetype((each) => 1 + THROUGH_VEHICLES.findIndex((name) => hasComponent(each, name)));
  const isRider = rows.byArchetype((archetype) => Number(hasComponent(archetype, CURRENT_VEHICLE)));
  const job = rows.byArchetype(jobOf);
  const hasArrived = (person: number): boolean => (residentFlags[person] & Arrived) !== 0;
  return {
    ...rows.things(),
    ...columns,
    travellers: rowsWhere(rows.count, (row) => !isRider[row] && !hasArrived(row)),
    isRider,
    seat,
    hasArrived,
    owner: rows.byArchetype((archetype) => OWNER_KINDS.indexOf(ownerKindOf(archetype))),
    job,
    blockerTypes: reader.namesOf(BLOCKER, "type"),
    vehicle: seat.map(vehicleOf),
    leader: followed.map((entity) => rows.rowOf(entity)),
    vehicleOf,
    drives: (person) => (seatFlags[person] & Driver) !== 0,
    isThroughTraffic: (row) => throughKind[row] > 0 && (state[row] & throughBits[throughKind[row] - 1]) !== 0,
    holdsPassengersPath: (row) => JOB_NAMES[job[row]] === "PersonalCar" || JOB_NAMES[job[row]] === "Taxi",
    isInParkingSpace: (row) => (laneFlags[row] & ParkingSpace) !== 0,
    isOnLeadersLane: (person) => (laneFlags[person] & Leader) !== 0,
    waitsFor(person, waypoint) {
      if (laneFlags[person] & Transport && laneFlags[person] & EndReached) return true;
      for (let at = queues.offsets[person]; at < queues.offsets[person + 1]; at++) {
        if (queues.values[at] === waypoint && queueRadii.values[at] > 0) return true;
      }
      return false;
    },
  };
}

/** A train that turns back reverses its list of carriages, while its path stays with the one that is now last. */
async function placeTrainsAtTheirFronts(
  reader: ColumnReader,
  rows: EntityRows,
  { offsets, values }: Lists<Int32Array>,
  place: Pick<Movers, keyof typeof PLACE>,
): Promise<void> {
  const trailing = reader.save.archetypesWith(TRAIN_CURRENT_LANE).filter((each) => !hasComponent(each, PATH_OWNER));
  const others = reader.rowsOf(trailing);
  const { positions, currentLane, currentRange } = await reader.read("a carriage", others, PLACE);
  for (let row = 0; others.count > 0 && row < rows.count; row++) {
    const front = offsets[row] < offsets[row + 1] ? others.rowOf(values[offsets[row]]) : -1;
    if (front < 0) continue;
    place.currentLane[row] = currentLane[front];
    place.currentRange.set(currentRange.subarray(2 * front, 2 * front + 2), 2 * row);
    place.positions.set(positions.subarray(3 * front, 3 * front + 3), 3 * row);
  }
}

/** In a save that has no current lanes at all, everything that could have one counts. Pets have no path, and never do. */
function moverArchetypes(save: Save): Archetype[] {
  const moving = save.archetypesWith(PATH_OWNER).filter((archetype) => MOVING_OWNERS.includes(ownerKindOf(archetype)));
  const isOnLane = (archetype: Archetype): boolean => CURRENT_LANES.some(([name]) => hasComponent(archetype, name));
  return moving.some(isOnLane)
    ? moving.filter((each) => isOnLane(each) || hasComponent(each, CURRENT_VEHICLE))
    : moving;
}

function jobOf(archetype: Archetype): number {
  return Math.max(
    0,
    JOB_NAMES.findIndex((job) => job && hasComponent(archetype, `Game.Vehicles.${job}`)),
  );
}
