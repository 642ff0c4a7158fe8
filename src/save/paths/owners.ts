import { type Archetype, hasComponent } from "../ecs/tables.js";

// In testing order: a bicycle also has Car.
const MARKERS = {
  "route-segment": "Game.Routes.Segment",
  pedestrian: "Game.Creatures.Human",
  bicycle: "Game.Vehicles.Bicycle",
  car: "Game.Vehicles.Car",
  train: "Game.Vehicles.Train",
  watercraft: "Game.Vehicles.Watercraft",
  aircraft: "Game.Vehicles.Aircraft",
  request: "Game.Simulation.ServiceRequest",
  citizen: "Game.Citizens.Citizen",
};

export type OwnerKind = keyof typeof MARKERS | "other";

const MARKED_KINDS = Object.keys(MARKERS) as (keyof typeof MARKERS)[];
/** Every value of a path's `owner`. */
export const OWNER_KINDS: readonly OwnerKind[] = [...MARKED_KINDS, "other"];

export function ownerKindOf(archetype: Archetype): OwnerKind {
  return MARKED_KINDS.find((kind) => hasComponent(archetype, MARKERS[kind])) ?? "other";
}
