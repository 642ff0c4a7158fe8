import { wrongArgument } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
import { nearestNames } from "../base/nearest.js";
import { quote } from "../base/wording.js";
import { labelOfJunction, labelOfRoad } from "./labels.js";
import { PLACE_KINDS, type PlaceKind, placeOfLane, placesOf } from "./load.js";
import { checkTraffic, type Traffic } from "./model.js";

/** The entity of a lane, a road, a junction or a street, or a street's name or description. */
export type Through = number | string;

/** Several streets can have one name. */
export interface Place {
  readonly kind: PlaceKind;
  readonly rows: readonly number[];
}

/**
 * The rows of the journeys that use a place, ascending. Letter case and spacing do not matter in a name, unless they
 * tell two streets apart.
 *
 * @example
 * const rows = journeysThrough(traffic, "Harbour Road");
 * const vehicles = rows.map((row) => traffic.journeys.entities[row]);
 */
export function journeysThrough(traffic: Traffic, through: Through): Int32Array {
  checkTraffic(traffic);
  return journeysUsing(traffic, findPlace(traffic, through) ?? refusePlace(traffic, through));
}

export function journeysUsing(traffic: Traffic, { kind, rows }: Place): Int32Array {
  const isWanted = new Uint8Array(placesOf(traffic, kind).count);
  for (const row of rows) isWanted[row] = 1;
  const places = placeOfLane(traffic, kind);
  const { offsets, lane, count } = traffic.journeys;
  const found: number[] = [];
  for (let journey = 0; journey < count; journey++) {
    for (let step = offsets[journey]; step < offsets[journey + 1]; step++) {
      if (lane[step] < 0 || places[lane[step]] < 0 || !isWanted[places[lane[step]]]) continue;
      found.push(journey);
      break;
    }
  }
  return Int32Array.from(found);
}

export function findPlace(traffic: Traffic, through: Through): Place | undefined {
  if (typeof through !== "string" && !Number.isInteger(through)) {
    throw wrongArgument(through, "an entity number or a street's name", "through");
  }
  const entity = entityIn(through);
  for (const kind of PLACE_KINDS) {
    const row = placesOf(traffic, kind).rowOf(entity);
    if (row >= 0) return { kind, rows: [row] };
  }
  if (typeof through !== "string") return undefined;
  const { labels } = traffic.streets;
  const matching = (fold: (text: string) => string): number[] =>
    [...labels.keys()].filter((street) => fold(labels[street]) === fold(through));
  const rows = [String, loosely].map(matching).find((streets) => streets.length > 0);
  return rows && { kind: "street", rows };
}

export function refusePlace({ save, streets }: Traffic, through: Through): never {
  const entity = entityIn(through);
  if (entity >= 0 || typeof through === "number") {
    const reason = save.archetypeOf(entity)
      ? `entity ${through} is not a lane, a road, a junction or a street`
      : `the save has no entity ${through}`;
    throw new PathpackError("not-found", reason, { hint: "entity numbers change each time that the game saves" });
  }
  const nearest = nearestNames(
    through,
    streets.names.filter((name) => name !== null),
  );
  throw new PathpackError("not-found", `no street is named ${quote(through)}`, {
    hint:
      nearest.length > 0
        ? `did you mean ${nearest.join(" or ")}?`
        : "a save holds only the names that the player typed, so give the street's number, or name it in the game",
  });
}

/** −1 for a name. */
export function entityIn(through: Through): number {
  return /^\s*\d{1,10}\s*$/.test(String(through)) ? Number(through) : -1;
}

function loosely(text: string): string {
  return text.normalize("NFKC").trim().replace(/\s+/g, " ").toUpperCase();
}

/** The place in words, for a heading. */
export function labelOfPlace(traffic: Traffic, through: Through): string {
  const { kind, rows } = findPlace(traffic, through) ?? refusePlace(traffic, through);
  if (kind === "street") return traffic.streets.labels[rows[0]];
  if (kind === "junction") return `the ${labelOfJunction(traffic, rows[0])}`;
  const road = kind === "road" ? rows[0] : traffic.roadOfLane[rows[0]];
  return `${kind} ${entityIn(through)}${road < 0 ? "" : ` (${labelOfRoad(traffic, road)})`}`;
}
