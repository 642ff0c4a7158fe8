// The components of public transport. spec/travel.md says how they join up.

export const TRANSPORT_LINE = "Game.Routes.TransportLine";
export const LINE_NUMBER = "Game.Routes.RouteNumber";
export const LINE_COLOR = "Game.Routes.Color";
export const LINE_DATA = "Game.Prefabs.TransportLineData";
export const TRANSPORT_STOP = "Game.Routes.TransportStop";
export const WAYPOINT = "Game.Routes.Waypoint";
export const CONNECTED = "Game.Routes.Connected";
export const WAITING_PASSENGERS = "Game.Routes.WaitingPassengers";
export const VEHICLE_TIMING = "Game.Routes.VehicleTiming";
export const SEGMENT = "Game.Routes.Segment";
export const CURRENT_ROUTE = "Game.Routes.CurrentRoute";
export const PUBLIC_TRANSPORT = "Game.Vehicles.PublicTransport";
export const VEHICLE_DATA = "Game.Prefabs.PublicTransportVehicleData";
export const CARRIAGES = "Game.Vehicles.LayoutElement";
export const GROUP_MEMBER = "Game.Creatures.GroupMember";
export const TARGET = "Game.Common.Target";
export const PREFAB_REF = "Game.Prefabs.PrefabRef";
