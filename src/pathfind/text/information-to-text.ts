import { formatFloatBits } from "../../base/float.js";
import { alignColumns } from "../../text/align-columns.js";
import { pathFlagSet, pathMethodSet } from "../components/flags.js";
import type { PathInformation } from "../components/path-information.js";
import type { Heading } from "./rows.js";
import { entityToCell } from "./to-csv.js";
import { informationToJson, openJson } from "./to-json.js";

export const INFORMATION_FIELDS = ["origin", "destination", "distance", "duration", "totalCost", "methods", "state"];

export function* informationToText(
  records: readonly PathInformation[],
  form: "table" | "json" | "ndjson" | "csv",
  heading: Heading,
): Generator<string> {
  const header = ["record", ...INFORMATION_FIELDS];
  if (form === "table") {
    for (const line of alignColumns([header, ...records.map(cellsOf)], [0, 1, 2])) yield `${line}\n`;
    return;
  }
  if (form === "csv") yield `${header.join(",")}\n`;
  if (form === "json") yield openJson(heading, "records");
  for (const [index, record] of records.entries()) {
    if (form === "csv") yield `${cellsOf(record, index).join(",")}\n`;
    else if (form === "ndjson") yield `${informationToJson(record)}\n`;
    else yield `${index > 0 ? "," : ""}\n${informationToJson(record)}`;
  }
  if (form === "json") yield "\n]}\n";
}

export function cellsOf(record: PathInformation, index: number): string[] {
  return [
    `${index}`,
    entityToCell(record.origin),
    entityToCell(record.destination),
    ...[record.distanceBits, record.durationBits, record.totalCostBits].map(formatFloatBits),
    pathMethodSet.names(record.methods).join("|"),
    pathFlagSet.names(record.state).join("|"),
  ];
}
