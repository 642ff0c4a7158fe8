// Who travels where in a Cities: Skylines II save. Start at model.ts, which says what is known of a city. read/ fills
// that in from a save, tables/ answers questions about it, and compare/ does the same for two saves.

export { LaneFlags, type Lanes } from "../save/lanes/lanes.js";
export { type Changes, changesOf } from "./compare/changes.js";
export { compareTraffic, type Match, TrafficComparison } from "./compare/comparison.js";
export { comparisonTable } from "./compare/comparison-table.js";
export { labelOfDistrict, labelOfJam, labelOfJunction, labelOfRoad } from "./labels.js";
export { type Load, loadOf, type PlaceKind } from "./load.js";
export {
  type Buildings,
  type Jam,
  type Junctions,
  OFF_THE_MAP,
  RIDE_STATES,
  TABLE_KINDS,
  type TableKind,
  type Traffic,
  type TrafficGap,
} from "./model.js";
export type { Through } from "./places.js";
export { readTraffic } from "./read/read-traffic.js";
export type { TrafficRow, TrafficTable } from "./tables/table.js";
export { type TableOptions, trafficTable } from "./tables/traffic-table.js";
export { journeysThrough, type TravellerFilter } from "./through.js";
