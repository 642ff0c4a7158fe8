import { checkOptions, type Shape } from "../../base/arguments.js";
import { isPlaceKind } from "../load.js";
import { checkTraffic, type Traffic } from "../model.js";
import { journeysThrough, type Through } from "../through.js";
import { listPlaces } from "./places.js";
import { TABLE_KINDS, type TableKind, type TrafficTable, tableOf } from "./table.js";
import { listGroups, listJams, listTrips } from "./travellers.js";

/** Which table, and of whom. */
export interface TableOptions {
  /** Default: `street`. */
  by?: TableKind;
  /** Count only the travellers whose journey uses this place. */
  through?: Through;
  /** Only this many rows. */
  top?: number;
}

export const TABLE_OPTIONS: Shape<TableOptions> = { by: TABLE_KINDS, through: "any", top: "count" };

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
  const { by = "street", through, top } = options;
  const journeys = through === undefined ? undefined : journeysThrough(traffic, through);
  if (isPlaceKind(by)) return tableOf(by, listPlaces(traffic, by, journeys), top);
  if (by === "trip") return tableOf(by, listTrips(traffic, journeys), top);
  if (by === "jam") return tableOf(by, listJams(traffic, journeys), top);
  return tableOf(by, listGroups(traffic, by, journeys), top);
}
