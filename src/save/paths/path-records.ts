// The records that go with the paths of one archetype, as columns.

import type { Columns } from "../../layout/columns/columns.js";
import { decodeColumns } from "../../layout/columns/decode.js";
import { PathInformationLayout, PathOwnerLayout } from "../../pathfind/components/layouts.js";
import { PathInformation } from "../../pathfind/components/path-information.js";
import { PathOwner } from "../../pathfind/components/path-owner.js";
import type { Context } from "../../serialization/context.js";
import type { FixedRecords } from "../ecs/fixed-records.js";

/** Undefined for an entity that lacks the record. */
export type RecordOf<T> = (entity: number) => T | undefined;

export function pathOwnersIn(records: FixedRecords | undefined, context: Context): RecordOf<PathOwner> {
  if (!records) return () => undefined;
  const columns = decodeColumns(PathOwnerLayout, records.data, context);
  const [indexes, states] = [columns.column("elementIndex"), columns.column("state")];
  return (entity) => {
    const row = records.rows.positionOf(entity);
    return row < 0 ? undefined : new PathOwner(indexes[row], states[row]);
  };
}

export function informationIn(records: FixedRecords | undefined, context: Context): RecordOf<PathInformation> {
  if (!records) return () => undefined;
  const columns = decodeColumns(PathInformationLayout, records.data, context);
  const [origins, destinations, methods, states] = ["origin", "destination", "methods", "state"].map((name) =>
    columns.column(name),
  );
  const [distances, durations, costs] = ["distance", "duration", "totalCost"].map((name) => bitsOf(columns, name));
  return (entity) => {
    const row = records.rows.positionOf(entity);
    if (row < 0) return undefined;
    const information = new PathInformation();
    information.origin = origins[row];
    information.destination = destinations[row];
    information.distanceBits = distances[row];
    information.durationBits = durations[row];
    information.totalCostBits = costs[row];
    information.methods = methods[row];
    information.state = states[row];
    return information;
  };
}

function bitsOf(columns: Columns, name: string): Uint32Array {
  const { buffer, byteOffset, length } = columns.column<Float32Array>(name);
  return new Uint32Array(buffer, byteOffset, length);
}
