// The archetypes that have paths, in entity order.

import { PathBuffers } from "../pathfind/columnar/path-buffers.js";
import { PathFlags } from "../pathfind/components/flags.js";
import type { PathInformation } from "../pathfind/components/path-information.js";
import { PathOwner } from "../pathfind/components/path-owner.js";
import { encodePathBuffers } from "../pathfind/raw/encode.js";
import { encodePathInformation } from "../pathfind/raw/information-records.js";
import { ComponentKind } from "../save/ecs/tables.js";
import { PATH_ELEMENT, PATH_INFORMATION, PATH_OWNER } from "../save/paths/names.js";
import { written } from "../serialization/serialize.js";
import type { Version } from "../serialization/version.js";
import type { City, Cohort } from "./city.js";
import { type Column, type EntityGroup, marker, optionalEntities, updateFrames } from "./components.js";
import { span } from "./geometry.js";
import { lineColumns } from "./town-groups.js";
import { CITIZEN } from "./travellers.js";

export function pathGroups(city: City): EntityGroup[] {
  return city.cohorts.map((cohort) => ({
    count: cohort.count,
    columns: [...pathColumns(cohort), ...ownerColumns(cohort, city)],
  }));
}

/** The elements come first: they are made as they are written, and leave the rest behind for the other two. */
function pathColumns({ kind, count, elements, addPaths }: Cohort): Column[] {
  let information: PathInformation[] = [];
  const paths = (version: Version): Uint8Array => {
    const buffers = new PathBuffers();
    buffers.reserve(count, elements);
    information = addPaths(buffers);
    return encodePathBuffers(buffers, { version, allowLoss: true });
  };
  const summaries = (version: Version): Uint8Array => encodePathInformation(information, { version, allowLoss: true });
  // A traveller with an empty path must be waiting for a new one, or the game takes it to have arrived.
  const owners = (): Uint8Array =>
    written((writer) => {
      for (const { state } of information) writer.write(new PathOwner(0, state && PathFlags.Obsolete));
    });
  return [
    { name: PATH_ELEMENT, kind: ComponentKind.BufferElementData, content: paths },
    { name: PATH_INFORMATION, kind: ComponentKind.ComponentData, content: summaries },
    ...(kind?.moving ? [{ name: PATH_OWNER, kind: ComponentKind.ComponentData, content: owners }] : []),
  ];
}

function ownerColumns({ kind, count }: Cohort, city: City): Column[] {
  if (!kind) return lineColumns("Game.Routes.Segment", city);
  const columns = [...kind.markers.map((name) => marker(`Game.${name}`)), updateFrames(count)];
  if (kind !== CITIZEN) return columns;
  const [, cars] = city.cohorts;
  const kept = span(0, count - 1).map((row) => (row % 3 === 1 ? undefined : cars.firstEntity + row));
  return [...columns, optionalEntities("Game.Citizens.CarKeeper", kept)];
}
