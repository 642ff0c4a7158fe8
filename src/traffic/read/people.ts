// Why somebody travels is known to its citizen, who names the person, who names the vehicle.

import { hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { entities } from "../../save/lanes/column-specs.js";
import { rowsWhere, someThings, type Things } from "../../save/lanes/entity-rows.js";
import type { Journeys, Riders } from "../model.js";
import { CURRENT_TRANSPORT, TRAVEL_PURPOSE } from "./components.js";
import { JOB_NAMES, type Movers } from "./movers.js";

const PRIVATE = JOB_NAMES.indexOf("PersonalCar");
const THROUGH_TRAFFIC = 1;

/** The people in vehicles, and how many of them each traveller carries. The game makes up those in through traffic. */
export function seatRiders(
  movers: Movers,
  travellers: Things,
  holders: Int32Array,
): { riders: Riders; occupants: Int32Array } {
  const seated = rowsWhere(movers.count, (row) => movers.isRider[row]);
  const journey = seated.map((row) => travellers.rowOf(movers.entities[movers.vehicle[row]] ?? -1));
  const occupants = new Int32Array(travellers.count);
  for (const row of journey) if (row >= 0 && !movers.isThroughTraffic(movers.travellers[row])) occupants[row]++;
  const party = seated.map((row) => movers.entities[holders[row]]);
  return { riders: { ...someThings(movers, seated), journey, party }, occupants };
}

export async function readPurposes(
  reader: ColumnReader,
  movers: Movers,
  travellers: Things,
): Promise<Pick<Journeys, "purpose" | "purposeNames">> {
  const citizens = reader.rowsOf(
    reader.save.archetypesWith(TRAVEL_PURPOSE).filter((each) => hasComponent(each, CURRENT_TRANSPORT)),
  );
  const { person, aim } = await reader.read("a purpose", citizens, {
    person: entities([CURRENT_TRANSPORT, "currentTransport"]),
    aim: entities([TRAVEL_PURPOSE, "purpose"]),
  });
  const known = new Map(
    Object.entries(reader.namesOf(TRAVEL_PURPOSE, "purpose")).map(([name, value]) => [value, name]),
  );
  const purposeNames = [null, "ThroughTraffic"];
  const positions = new Map([[-1, 0]]);
  const purpose = new Uint16Array(travellers.count);
  for (let citizen = 0; citizen < citizens.count; citizen++) {
    const mover = movers.rowOf(person[citizen]);
    const drives = mover >= 0 && movers.drives(mover) && movers.job[movers.vehicle[mover]] === PRIVATE;
    const row = travellers.rowOf(drives ? movers.entities[movers.vehicle[mover]] : person[citizen]);
    if (row < 0) continue;
    const value = aim[citizen];
    if (!positions.has(value)) positions.set(value, purposeNames.push(known.get(value) ?? String(value)) - 1);
    purpose[row] = positions.get(value) ?? 0;
  }
  for (let row = 0; row < purpose.length; row++) {
    if (movers.isThroughTraffic(movers.travellers[row])) purpose[row] = THROUGH_TRAFFIC;
  }
  return { purpose, purposeNames };
}
