import { checkArgument, checkMembers } from "../../base/arguments.js";
import type { TextBytes } from "../../text/write/text-bytes.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import type { PathInformation } from "../components/path-information.js";
import type { PathOwner } from "../components/path-owner.js";

/** What a save knows about a path besides its elements. */
export interface RowDetails {
  entity: number;
  owner: string;
  pathOwner?: PathOwner;
  information?: PathInformation;
}

/** Paths to be written as text. */
export interface PathRows {
  buffers: PathBuffers;
  /** Which buffers, by number. */
  selected: Iterable<number>;
  /** The hash of the save that they come from. */
  save?: string;
  detailsOf?(buffer: number): RowDetails;
}

/** Paths of a save, with quicker ways to the two halves of `detailsOf`. Give both or neither. */
export interface StoredRows extends PathRows {
  labelOf?(buffer: number): Pick<RowDetails, "entity" | "owner">;
  /** Writes the JSON keys `pathOwner` and `information`. */
  writeState?(out: TextBytes, buffer: number): void;
}

/** What the JSON form says about its source. */
export interface Heading {
  format: string;
  version: string;
}

export const CSV_COLUMNS = ["buffer", "entity", "owner", "element", "target", "x", "y", "flags", "save"] as const;

export function checkPathRows(rows: PathRows): void {
  checkMembers(rows, { buffers: PathBuffers, selected: "iterable" }, "{ buffers, selected }", "rows");
  if (rows.save !== undefined) checkArgument(rows.save, "string", ["rows", "save"]);
  if (rows.detailsOf !== undefined) checkArgument(rows.detailsOf, "function", ["rows", "detailsOf"]);
}
