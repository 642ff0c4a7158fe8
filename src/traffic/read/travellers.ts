import { type Archetype, hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import {
  entities,
  entityLists,
  floatLists,
  floats,
  integers,
  type Lists,
  type Source,
} from "../../save/lanes/column-specs.js";
import type { Things } from "../../save/lanes/entity-rows.js";
import { POINTS } from "../../save/lanes/shapes.js";
import { PATH_INFORMATION, PATH_OWNER } from "../../save/paths/names.js";
import { OWNER_KINDS, type OwnerKind, ownerKindOf } from "../../save/paths/owners.js";
import type { Save } from "../../save/save.js";
import { BLOCKER, CARRIAGES, CURRENT_LANES, CURRENT_VEHICLE, LOOK_AHEADS, TARGET } from "./components.js";

const MOVING_OWNERS: readonly OwnerKind[] = ["pedestrian", "bicycle", "car", "train", "watercraft", "aircraft"];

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

/** The travellers' own components, as stored. */
export interface Travellers {
  readonly things: Things;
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
  /** The row of a traveller, or of the vehicle that pulls this carriage or trailer; −1 for anything else. */
  vehicleOf(entity: number): number;
}

export async function readTravellers(reader: ColumnReader): Promise<Travellers> {
  const rows = reader.rowsOf(travellerArchetypes(reader.save));
  const { carriages, ...columns } = await reader.read("a journey", rows, {
    origin: entities([PATH_INFORMATION, "origin"]),
    destination: entities([TARGET, "target"], [PATH_INFORMATION, "destination"]),
    positions: POINTS,
    pathIndex: integers([PATH_OWNER, "elementIndex"]),
    currentLane: entities(...CURRENT_LANES.map(([name, lane]): Source => [name, lane])),
    currentRange: floats(...CURRENT_LANES.map(([name, , now, end]): Source => [name, now, end])),
    aheadLanes: entityLists(...LOOK_AHEADS.map((name): Source => [name, "lane"])),
    aheadRanges: floatLists(...LOOK_AHEADS.map((name): Source => [name, "curvePosition.x", "curvePosition.y"])),
    blocker: entities([BLOCKER, "blocker"]),
    blocking: integers([BLOCKER, "type", "maxSpeed"]),
    carriages: entityLists([CARRIAGES, "vehicle"]),
  });
  const pulledBy = new Map<number, number>();
  for (let row = 0; row < rows.count; row++) {
    for (let at = carriages.offsets[row]; at < carriages.offsets[row + 1]; at++)
      pulledBy.set(carriages.values[at], row);
  }
  pulledBy.delete(-1);
  return {
    ...columns,
    things: rows.things(),
    owner: rows.byArchetype((archetype) => OWNER_KINDS.indexOf(ownerKindOf(archetype))),
    job: rows.byArchetype(jobOf),
    blockerTypes: reader.namesOf(BLOCKER, "type"),
    vehicleOf: (entity) => pulledBy.get(entity) ?? rows.rowOf(entity),
  };
}

/** In a save that has no current lanes at all, everything that could have one counts. */
function travellerArchetypes(save: Save): Archetype[] {
  const moving = save
    .archetypesWith(PATH_OWNER)
    .filter((archetype) => MOVING_OWNERS.includes(ownerKindOf(archetype)) && !hasComponent(archetype, CURRENT_VEHICLE));
  const onLanes = moving.filter((archetype) => CURRENT_LANES.some(([name]) => hasComponent(archetype, name)));
  return onLanes.length > 0 ? onLanes : moving;
}

function jobOf(archetype: Archetype): number {
  return Math.max(
    0,
    JOB_NAMES.findIndex((job) => job && hasComponent(archetype, `Game.Vehicles.${job}`)),
  );
}
