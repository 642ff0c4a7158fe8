// The game's names for the components that paths are read from, and the kind of traveller that each stands for.

import { type Archetype, hasComponent } from "../ecs/tables.js";

export const PATH_ELEMENT = "Game.Pathfind.PathElement";
export const PATH_OWNER = "Game.Pathfind.PathOwner";
export const PATH_INFORMATION = "Game.Pathfind.PathInformation";
export const PATH_INFORMATIONS = "Game.Pathfind.PathInformations";
export const CURVE = "Game.Net.Curve";
export const LANE = "Game.Net.Lane";
export const ROUTE_PATH_SYSTEM = "Game.Routes.RoutePathSystem";
export const POSITION = "Game.Routes.Position";
export const TRANSFORM = "Game.Objects.Transform";
export const CURRENT_VEHICLE = "Game.Creatures.CurrentVehicle";
export const OWNER = "Game.Common.Owner";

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
