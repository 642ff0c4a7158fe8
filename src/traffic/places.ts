// The places that a user can ask about, found by entity or by name.

import { wrongArgument } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
import { nearestNames } from "../base/nearest.js";
import { speltAlike } from "../base/spelling.js";
import { listSome, quote } from "../base/wording.js";
import { labelOfBuilding, labelOfJunction, labelOfRoad } from "./labels.js";
import { PLACE_KINDS } from "./load.js";
import type { Traffic } from "./model.js";

/** The entity of a lane, road, junction, street, line, stop, district or building, or the name or label of one. */
export type Through = number | string;

export const THROUGH_KINDS = [...PLACE_KINDS, "line", "stop", "district", "building"] as const;
export type ThroughKind = (typeof THROUGH_KINDS)[number];
const NAMED_KINDS = ["street", "line", "stop", "district", "building"] as const;

/** Several things can have one name, as the stops on the two sides of a road often do. */
export interface Place {
  readonly kind: ThroughKind;
  readonly rows: readonly number[];
}

export function findPlace(traffic: Traffic, through: Through): Place | undefined {
  if (typeof through !== "string" && !Number.isInteger(through)) {
    throw wrongArgument(through, "an entity number or a name", "through");
  }
  for (const kind of THROUGH_KINDS) {
    const row = traffic[`${kind}s`].rowOf(entityIn(through));
    if (row >= 0) return { kind, rows: [row] };
  }
  if (typeof through !== "string" || through.trim() === "") return undefined;
  const exactly = (wanted: string, names: readonly string[]): number[] =>
    [...names.keys()].filter((row) => names[row] === wanted);
  for (const matching of [exactly, speltAlike]) {
    const found = NAMED_KINDS.map((kind): Place => ({ kind, rows: matching(through, namesOfKind(traffic, kind)) }));
    const place = onlyOne(
      traffic,
      found.filter(({ rows }) => rows.length > 0),
      through,
    );
    if (place) return place;
  }
  return undefined;
}

export function refusePlace(traffic: Traffic, through: Through): never {
  const entity = entityIn(through);
  if (entity >= 0 || typeof through === "number") {
    const reason = traffic.save.archetypeOf(entity)
      ? `entity ${through} is not a lane, a road, a junction, a street, a line, a stop, a district or a building`
      : `the save has no entity ${through}`;
    throw new PathpackError("not-found", reason, { hint: "entity numbers change each time that the game saves" });
  }
  const typed = NAMED_KINDS.flatMap((kind) => (kind === "line" ? traffic.lines.labels : traffic[`${kind}s`].names));
  const nearest = nearestNames(through, [...new Set(typed.filter((name) => name !== null))]);
  throw new PathpackError("not-found", `no street, line, stop, district or building is named ${quote(through)}`, {
    hint:
      nearest.length > 0
        ? `did you mean ${nearest.join(" or ")}?`
        : "a save holds only the names that the player typed, so give the place's number, or name it in the game",
  });
}

/** −1 for a name. */
export function entityIn(through: Through): number {
  return /^\s*\d{1,10}\s*$/.test(String(through)) ? Number(through) : -1;
}

/** The place in words, for a heading. */
export function labelOfPlace(traffic: Traffic, { kind, rows: [row] }: Place): string {
  if (kind === "junction") return `the ${labelOfJunction(traffic, row)}`;
  if (kind === "building") return labelOfBuilding(traffic, row);
  if (kind !== "road" && kind !== "lane") return traffic[`${kind}s`].labels[row];
  const road = kind === "road" ? row : traffic.roadOfLane[row];
  return `${kind} ${traffic[`${kind}s`].entities[row]}${road < 0 ? "" : ` (${labelOfRoad(traffic, road)})`}`;
}

function namesOfKind(traffic: Traffic, kind: (typeof NAMED_KINDS)[number]): readonly string[] {
  return kind === "building" ? traffic.buildings.names.map((name) => name ?? "") : traffic[`${kind}s`].labels;
}

/** Stops and lines are often named after their street, so a street wins. A station stands for its platforms. */
function onlyOne(traffic: Traffic, found: readonly Place[], name: string): Place | undefined {
  const [first, last] = [found[0], found[found.length - 1]];
  if (found.length < 2 || first.kind === "street") return first;
  const isStation =
    first.kind === "stop" && first.rows.every((stop) => last.rows.includes(traffic.stops.building[stop]));
  if (found.length === 2 && last.kind === "building" && isStation) return last;
  const choices = found.flatMap(({ kind, rows }) => rows.map((row) => `${kind} ${traffic[`${kind}s`].entities[row]}`));
  throw new PathpackError("usage", `${quote(name)} is the name of ${listSome(choices, 10)}`, {
    hint: "give the number of the one that you mean",
  });
}
