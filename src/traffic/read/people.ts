// Why somebody travels is known to its citizen, who names the person, who names the vehicle.

import { hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { entities, integers } from "../../save/lanes/column-specs.js";
import { ownerKindOf } from "../../save/paths/owners.js";
import type { Journeys, Riders } from "../model.js";
import { CURRENT_TRANSPORT, CURRENT_VEHICLE, TRAVEL_PURPOSE } from "./components.js";
import { JOB_NAMES, type Travellers } from "./travellers.js";

interface People extends Pick<Journeys, "purpose" | "purposeNames"> {
  readonly riders: Riders;
  /** For each traveller. */
  readonly occupants: Int32Array;
}

const PRIVATE = JOB_NAMES.indexOf("PersonalCar");

export async function readPeople(reader: ColumnReader, { things, job, vehicleOf }: Travellers): Promise<People> {
  const { save } = reader;
  // Pets ride along too, but are not counted.
  const riders = reader.rowsOf(
    save.archetypesWith(CURRENT_VEHICLE).filter((each) => ownerKindOf(each) === "pedestrian"),
  );
  const { vehicle, seat } = await reader.read("a seat in a vehicle", riders, {
    vehicle: entities([CURRENT_VEHICLE, "vehicle"]),
    seat: integers([CURRENT_VEHICLE, "flags"]),
  });
  const journey = vehicle.map(vehicleOf);
  const occupants = new Int32Array(things.count);
  for (const row of journey) if (row >= 0) occupants[row]++;

  const citizens = reader.rowsOf(
    save.archetypesWith(TRAVEL_PURPOSE).filter((each) => hasComponent(each, CURRENT_TRANSPORT)),
  );
  const { person, aim } = await reader.read("a purpose", citizens, {
    person: entities([CURRENT_TRANSPORT, "currentTransport"]),
    aim: entities([TRAVEL_PURPOSE, "purpose"]),
  });
  const { Driver = 0 } = reader.namesOf(CURRENT_VEHICLE, "flags");
  const known = new Map(
    Object.entries(reader.namesOf(TRAVEL_PURPOSE, "purpose")).map(([name, value]) => [value, name]),
  );
  const purposeNames: (string | null)[] = [null];
  const positions = new Map([[-1, 0]]);
  const purpose = new Uint16Array(things.count);
  for (let citizen = 0; citizen < citizens.count; citizen++) {
    const rider = riders.rowOf(person[citizen]);
    const drives = rider >= 0 && seat[rider] & Driver && job[journey[rider]] === PRIVATE;
    const row = drives ? journey[rider] : things.rowOf(person[citizen]);
    if (row < 0) continue;
    const value = aim[citizen];
    if (!positions.has(value)) positions.set(value, purposeNames.push(known.get(value) ?? String(value)) - 1);
    purpose[row] = positions.get(value) ?? 0;
  }
  return { riders: { ...riders.things(), journey }, occupants, purpose, purposeNames };
}
