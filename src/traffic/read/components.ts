// The components that traffic is read from, beside those of paths and lanes. spec/travel.md says how they join up.

export const ROAD = "Game.Net.Road";
export const PREFAB_REF = "Game.Prefabs.PrefabRef";
export const DISTRICT = "Game.Areas.District";
export const OUTLINE = "Game.Areas.Node";
export const CURRENT_DISTRICT = "Game.Areas.CurrentDistrict";
export const RENTER = "Game.Buildings.PropertyRenter";
export const OUTSIDE = "Game.Objects.OutsideConnection";
export const TARGET = "Game.Common.Target";
export const BLOCKER = "Game.Vehicles.Blocker";
export const IN_ACCIDENT = "Game.Events.InvolvedInAccident";
export const CARRIAGES = "Game.Vehicles.LayoutElement";
export const CURRENT_VEHICLE = "Game.Creatures.CurrentVehicle";
export const TRAVEL_PURPOSE = "Game.Citizens.TravelPurpose";
export const CURRENT_TRANSPORT = "Game.Citizens.CurrentTransport";

/** For each kind of traveller: its lane, where on that it is, and where it will leave it. */
export const CURRENT_LANES = [
  ["Game.Vehicles.CarCurrentLane", "lane", "curvePosition.x", "curvePosition.z"],
  ["Game.Vehicles.TrainCurrentLane", "front.lane", "front.curvePosition.y", "front.curvePosition.w"],
  ["Game.Vehicles.WatercraftCurrentLane", "lane", "curvePosition.x", "curvePosition.z"],
  ["Game.Vehicles.AircraftCurrentLane", "lane", "curvePosition.x", "curvePosition.z"],
  ["Game.Creatures.HumanCurrentLane", "lane", "curvePosition.x", "curvePosition.y"],
] as const;

export const LOOK_AHEADS = ["Car", "Train", "Watercraft", "Aircraft"].map(
  (kind) => `Game.Vehicles.${kind}NavigationLane`,
);
