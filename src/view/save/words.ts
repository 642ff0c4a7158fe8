// Travellers and the places that they are bound for, in a player's words.

import type { Point } from "../../graph/graph.js";
import { hasComponent } from "../../save/ecs/tables.js";
import { ColumnReader } from "../../save/lanes/column-reader.js";
import { entities as entityColumn, pointAt } from "../../save/lanes/column-specs.js";
import { archetypesOf, SaveGeometry } from "../../save/paths/geometry.js";
import { OWNER, OWNER_KINDS, type OwnerKind } from "../../save/paths/names.js";
import { readNames } from "../../save/systems/names.js";
import { CONNECTED, PREFAB_REF, WAYPOINT } from "../../save/transit/components.js";
import { describeLocation, labelOfDistrict } from "../../traffic/labels.js";
import { OFF_THE_MAP, type Traffic } from "../../traffic/model.js";
import { OUTSIDE, RENTER } from "../../traffic/read/components.js";
import type { ScenePaths, Trait } from "../scene.js";

/** A vehicle of these jobs is called by how it moves too. */
const VEHICLES: Readonly<Record<string, Partial<Record<OwnerKind, string>>>> = {
  PersonalCar: {},
  PublicTransport: { car: "bus", watercraft: "passenger ship", aircraft: "passenger plane" },
  CargoTransport: { car: "cargo truck", train: "cargo train", watercraft: "cargo ship", aircraft: "cargo plane" },
};

type Described = Required<Pick<ScenePaths, "traits" | "kinds" | "occupants" | "vehicles">>;

/** `rows` has, for each of `entities`, its row among the journeys or −1. */
export function describeTravellers(traffic: Traffic, entities: Int32Array, rows: Int32Array): Described {
  const { journeys, riders, districts, lines } = traffic;
  const ofJourneys = (column: ArrayLike<number>): Int32Array => rows.map((row) => (row < 0 ? -1 : column[row]));
  const pathOfJourney = new Int32Array(journeys.count).fill(-1);
  for (let path = 0; path < rows.length; path++) if (rows[path] >= 0) pathOfJourney[rows[path]] = path;

  const owners = OWNER_KINDS.length;
  const kindOf = (code: number): string | undefined => {
    const [job, owner] = [journeys.jobNames[Math.floor(code / owners)], OWNER_KINDS[code % owners]];
    if (!job) return undefined;
    return job in VEHICLES ? VEHICLES[job][owner] : owner === "aircraft" ? "helicopter" : inWords(job);
  };
  // Every district is a name, so that one which nobody is bound for can still be searched for.
  const areas = [...districts.labels.keys(), OFF_THE_MAP];
  return {
    kinds: traitOf(
      // A line's vehicle goes by the line's mode, which alone tells a tram from a train.
      rows.map((row) =>
        row < 0
          ? -1
          : journeys.line[row] >= 0 && lines.modes[journeys.line[row]]
            ? -2 - journeys.line[row]
            : journeys.job[row] * owners + journeys.owner[row],
      ),
      (code) => (code < 0 ? lines.modes[-2 - code] : kindOf(code)),
    ),
    occupants: ofJourneys(journeys.riders),
    vehicles: entities.map((entity) => pathOfJourney[riders.journey[riders.rowOf(entity)]] ?? -1),
    traits: {
      purpose: traitOf(ofJourneys(journeys.purpose), (code) => inWords(journeys.purposeNames[code])),
      job: {
        ...traitOf(ofJourneys(journeys.job), (code) => inWords(journeys.jobNames[code])),
        absent: "on foot, or other",
      },
      destination: {
        codes: ofJourneys(journeys.toDistrict).map((code) => (code === OFF_THE_MAP ? districts.count : code)),
        names: areas.map((district) => labelOfDistrict(traffic, district) ?? ""),
        absent: "no district",
        outlines: districts.outlines.map(cornersOf),
      },
    },
  };
}

/**
 * A company or a household has no place of its own, so it takes the place and the label of what it rents. A line's
 * waypoint goes by its stop, or else by its line.
 */
export async function describeSpots(
  { save, layouts, districts, lines, stops }: Traffic,
  spots: Int32Array,
  positions: Float32Array,
): Promise<Required<Pick<ScenePaths, "spotLabels" | "spotPositions">>> {
  const [reader, { typed, prefabs }] = [await ColumnReader.open(save, { layouts }), await readNames(save, layouts)];
  const follow = async (from: Int32Array, component: string, field: string): Promise<Int32Array> => {
    const named = archetypesOf(save, from);
    const rows = reader.rowsOf(save.archetypesWith(component).filter((archetype) => named.has(archetype)));
    const { to } = await reader.read("the name of a place", rows, { to: entityColumn([component, field]) });
    return from.map((entity) => to[rows.rowOf(entity)] ?? -1);
  };
  const rented = await follow(spots, RENTER, "property");
  const shown = rented.map((property, spot) => (property < 0 ? spots[spot] : property));
  const [prefabOf, geometry] = [
    await follow(shown, PREFAB_REF, "prefab"),
    await SaveGeometry.read(save, rented, [], { layouts }),
  ];
  const [stopOf, ownerOf] = [await follow(spots, CONNECTED, "connected"), await follow(spots, OWNER, "owner")];
  const spotPositions = positions.slice();
  const spotLabels = Array.from(shown, (entity, spot) => {
    const archetype = save.archetypeOf(entity);
    if (!archetype) return "";
    if (rented[spot] >= 0) spotPositions.set(geometry.shapeOf(entity).slice(0, 3), 3 * spot);
    const line = hasComponent(archetype, WAYPOINT) ? lines.labels[lines.rowOf(ownerOf[spot])] : undefined;
    const kind = hasComponent(archetype, OUTSIDE)
      ? "way off the map"
      : line
        ? `waypoint of ${line}`
        : prefabs.get(prefabOf[spot])?.name;
    const name = (line && stops.labels[stops.rowOf(stopOf[spot])]) || typed.get(spots[spot]) || typed.get(entity);
    return name || describeLocation(kind || "place", entity, pointAt(spotPositions, spot), districts);
  });
  return { spotLabels, spotPositions };
}

/** "GoingHome" as "going home". */
function inWords(name: string | null | undefined): string | undefined {
  return name?.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
}

function traitOf(column: Int32Array, nameOf: (code: number) => string | null | undefined): Trait {
  const named = [...new Set(column)].filter((code) => nameOf(code));
  const positions = new Map(named.map((code, position) => [code, position]));
  return { codes: column.map((code) => positions.get(code) ?? -1), names: named.map((code) => nameOf(code) ?? "") };
}

function cornersOf(outline: Float32Array): Point[] {
  const corners = Array.from(
    { length: outline.length / 2 },
    (_, at): Point => [outline[2 * at], outline[2 * at + 1], 0],
  );
  return corners.filter(([x, y]) => Number.isFinite(x + y)).map(([x, y]) => [Math.round(x), Math.round(y), 0]);
}
