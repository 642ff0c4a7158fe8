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

/** Bytes in one record. */
export const CURVE_SIZE = 48;
export const LANE_SIZE = 24;
