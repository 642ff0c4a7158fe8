import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { ROADS_OF_STREETS, STREET_ROADS } from "../../save/lanes/lanes.js";
import type { SaveNames } from "../../save/systems/names.js";
import { describeLocation, middleOfRoad } from "../labels.js";
import type { Districts, NamedThings, Roads } from "../model.js";

/** Also sets each road's `street`. */
export async function readStreets(
  reader: ColumnReader,
  roads: Roads,
  districts: Districts,
  { typed }: SaveNames,
): Promise<NamedThings> {
  const rows = reader.rowsOf(reader.save.archetypesWith(STREET_ROADS));
  const { members } = await reader.read("streets", rows, { members: ROADS_OF_STREETS });
  const things = rows.things();
  const names = Array.from(things.entities, (entity) => typed.get(entity) || null);
  const labels = names.map((name, street) => {
    const listed = members.values.subarray(members.offsets[street], members.offsets[street + 1]);
    const own = listed.map(roads.rowOf).filter((road) => road >= 0);
    for (const road of own) roads.street[road] = street;
    if (name !== null) return name;
    const middle = own.at(own.length >> 1);
    const [kind, place] = middle === undefined ? ["street"] : [roads.kindOf(middle), middleOfRoad(roads, middle)];
    return describeLocation(kind, things.entities[street], place, districts);
  });
  return { ...things, names, labels };
}
