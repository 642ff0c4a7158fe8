import { checkOptions, type Shape } from "../../base/arguments.js";
import { isPlaceKind } from "../load.js";
import { checkTraffic, TABLE_KINDS, type TableKind, type Traffic } from "../model.js";
import { type Counted, countedBy, FILTER_OPTIONS, type TravellerFilter } from "../through.js";
import { listPlaces } from "./places.js";
import { type TrafficTable, tableOfListing } from "./table.js";
import { listLegs, listLines, listRides, listStops, listTransfers } from "./transit.js";
import { listGroups, listJams, listTrips } from "./travellers.js";

/** Which table, and of whom. */
export interface TableOptions extends TravellerFilter {
  /** Default: `street`. */
  by?: TableKind;
  /** Only this many rows. */
  top?: number;
}

export const TABLE_OPTIONS: Shape<TableOptions> = { by: TABLE_KINDS, ...FILTER_OPTIONS, top: "count" };

/**
 * One of the tables of the `traffic` command, busiest first.
 *
 * @example
 * for (const { purpose, trips } of trafficTable(traffic, { by: "purpose", through: "Harbour Road" })) {
 *   console.log(purpose, trips);
 * }
 */
export function trafficTable(traffic: Traffic, options: TableOptions = {}): TrafficTable {
  checkTraffic(traffic);
  checkOptions(options, TABLE_OPTIONS);
  return tableOfCounted(traffic, options.by ?? "street", countedBy(traffic, options), options.top);
}

const TRANSIT_LISTS = { line: listLines, stop: listStops, leg: listLegs, ride: listRides };

export function tableOfCounted(traffic: Traffic, by: TableKind, counted: Counted, top?: number): TrafficTable {
  const { journeys } = counted;
  if (by === "transfer") return tableOfListing(by, listTransfers(traffic, counted), top);
  if (by === "line" || by === "stop" || by === "leg" || by === "ride")
    return tableOfListing(by, TRANSIT_LISTS[by](traffic, counted), top);
  if (isPlaceKind(by)) return tableOfListing(by, listPlaces(traffic, by, journeys), top);
  if (by === "trip") return tableOfListing(by, listTrips(traffic, journeys), top);
  if (by === "jam") return tableOfListing(by, listJams(traffic, journeys), top);
  return tableOfListing(by, listGroups(traffic, by, journeys), top);
}
