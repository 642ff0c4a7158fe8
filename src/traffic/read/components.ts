// The components that traffic is read from, beside those of paths, lanes and lines. spec/travel.md says how they join up.

export const ROAD = "Game.Net.Road";
export const DISTRICT = "Game.Areas.District";
export const OUTLINE = "Game.Areas.Node";
export const CURRENT_DISTRICT = "Game.Areas.CurrentDistrict";
export const BUILDING = "Game.Buildings.Building";
export const VEHICLE = "Game.Vehicles.Vehicle";
export const RENTER = "Game.Buildings.PropertyRenter";
export const OUTSIDE = "Game.Objects.OutsideConnection";
export const BLOCKER = "Game.Vehicles.Blocker";
export const IN_ACCIDENT = "Game.Events.InvolvedInAccident";
export const TRAVEL_PURPOSE = "Game.Citizens.TravelPurpose";
export const CURRENT_TRANSPORT = "Game.Citizens.CurrentTransport";
export const RESIDENT = "Game.Creatures.Resident";
export const QUEUE = "Game.Creatures.Queue";
export const SIGNALS = "Game.Net.TrafficLights";
export const CAR_CURRENT_LANE = "Game.Vehicles.CarCurrentLane";
export const TRAIN_CURRENT_LANE = "Game.Vehicles.TrainCurrentLane";
export const HUMAN_CURRENT_LANE = "Game.Creatures.HumanCurrentLane";

/** Those whose `state` can have the flag DummyTraffic. */
export const THROUGH_VEHICLES = ["PersonalCar", "PublicTransport", "CargoTransport", "DeliveryTruck"].map(
  (job) => `Game.Vehicles.${job}`,
);

/** For each kind of traveller: its lane, where on that it is, and where it will leave it. */
export const CURRENT_LANES = [
  [CAR_CURRENT_LANE, "lane", "curvePosition.x", "curvePosition.z"],
  [TRAIN_CURRENT_LANE, "front.lane", "front.curvePosition.y", "front.curvePosition.w"],
  ["Game.Vehicles.WatercraftCurrentLane", "lane", "curvePosition.x", "curvePosition.z"],
  ["Game.Vehicles.AircraftCurrentLane", "lane", "curvePosition.x", "curvePosition.z"],
  [HUMAN_CURRENT_LANE, "lane", "curvePosition.x", "curvePosition.y"],
] as const;

export const LOOK_AHEADS = ["Car", "Train", "Watercraft", "Aircraft"].map(
  (kind) => `Game.Vehicles.${kind}NavigationLane`,
);
