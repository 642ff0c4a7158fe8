// One screen about a save's traffic, or about what changed between two.

import { formatCount, listSome, plural, printable } from "../../../base/wording.js";
import { readMetadata } from "../../../save/package/ids.js";
import { alignColumns } from "../../../text/align-columns.js";
import type { TrafficComparison } from "../../../traffic/compare/comparison.js";
import { comparisonTable } from "../../../traffic/compare/comparison-table.js";
import type { TableKind, Traffic } from "../../../traffic/model.js";
import { findPlace, labelOfPlace, refusePlace, type Through } from "../../../traffic/places.js";
import { canFindJams } from "../../../traffic/read/jams.js";
import type { TrafficRow, TrafficTable } from "../../../traffic/tables/table.js";
import { type TableOptions, tableOfCounted } from "../../../traffic/tables/traffic-table.js";
import { countedBy } from "../../../traffic/through.js";

type Choice = Omit<TableOptions, "by">;

const SNAPSHOT = "These are the journeys under way at the moment of saving, not daily counts.";
export const RIDES_AHEAD = "Rides and transfers that people have already made are not in a save.";
const [NO_DISTRICT, NO_REASON] = ["no district", "unknown"];
const MOST = { groups: 6, streets: 5, jams: 3, transit: 3 };

export async function trafficSummary(traffic: Traffic, { top, ...filter }: Choice): Promise<string[]> {
  const counted = countedBy(traffic, filter);
  const table = (by: TableKind, most?: number): TrafficTable => tableOfCounted(traffic, by, counted, most);
  const { count, riders } = traffic.journeys;
  const rows = counted.journeys;
  const seated = (rows?.map((row) => riders[row]) ?? riders).reduce((sum, people) => sum + people, 0);
  const doing = filter.through === undefined ? "under way" : usingPlace([traffic], filter.through);
  const who = `${rows ? `${formatCount(rows.length)} of ` : ""}${plural(count, "traveller")} ${doing}`;
  const carrying = seated > 0 ? `, with ${plural(seated, "person", "people")} in their vehicles` : "";
  const destinations = [...table("district")].map(({ to, trips }): Share => [String(to ?? NO_DISTRICT), Number(trips)]);
  const streets = [...table("street", top ?? MOST.streets)].filter(({ trips }) => trips !== 0);
  const heading = [`${await titleOf(traffic)}${who}${carrying}`];
  const transit = transitSections([...table("line")], [...table("stop")], top ?? MOST.transit);
  const limits = [SNAPSHOT, ...(transit.flat().length > 0 ? [RIDES_AHEAD] : [])];
  if ((rows?.length ?? count) === 0) return paragraphs(heading, ...transit, limits);
  return paragraphs(
    heading,
    sideBySide({
      owner: [...table("owner")].map(({ owner, trips }): Share => [String(owner), Number(trips)]),
      "purpose or job": reasonsOf(traffic, rows),
      "going to": destinations,
    }),
    section("Busiest streets", ["trips", "now", "street", "label"], streets),
    jamLines(table("jam"), top ?? MOST.jams, canFindJams(traffic)),
    ...transit,
    limits,
  );
}

/** Lines are ranked by the share of their seats that is taken. */
function transitSections(lines: readonly TrafficRow[], stops: readonly TrafficRow[], most: number): string[][] {
  const share = ({ riders, capacity }: TrafficRow): number => (capacity ? Number(riders) / Number(capacity) : 0);
  const fullest = lines
    .filter(({ riders, waiting }) => riders || waiting)
    .sort((a, b) => share(b) - share(a))
    .slice(0, most)
    .map((line) => ({ ...line, "% full": line.capacity ? Math.round(100 * share(line)) : null }));
  const broken = lines.filter((line) => line.broken).map(({ label }) => String(label));
  return [
    section("Fullest lines", ["% full", "riders", "capacity", "waiting", "line", "label"], fullest),
    section("Longest queues", ["waiting", "stop", "label"], stops.filter(({ waiting }) => waiting).slice(0, most)),
    broken.length > 0 ? [`${broken.length > 1 ? "Broken lines" : "Broken line"}: ${listSome(broken, most)}`] : [],
  ];
}

export async function comparisonSummary(
  comparison: TrafficComparison,
  { top = MOST.streets, ...filter }: Choice,
): Promise<string[]> {
  const table = (by: TableKind): TrafficRow[] => [...comparisonTable(comparison, { by, ...filter })];
  const beforeAndAfter = (rows: TrafficRow[], noun: string): string => {
    const [before, after] = ["before", "after"].map((key) => rows.reduce((sum, row) => sum + Number(row[key]), 0));
    return `${plural(before, noun)} before, ${formatCount(after)} after`;
  };
  const roads = comparison.matches("road");
  const added = roads.filter(({ before }) => before.length === 0).length;
  const removed = roads.filter(({ after }) => after < 0).length;
  const streets = table("street");
  const mostChanged = (sign: number): TrafficRow[] =>
    streets
      .filter(({ change }) => sign * Number(change) > 0)
      .sort((a, b) => sign * (Number(b.change) - Number(a.change)))
      .slice(0, top);
  const mostMoved = (rows: TrafficRow[]): TrafficRow[] =>
    rows
      .filter(({ change }) => change !== 0)
      .sort((a, b) => Math.abs(Number(b.change)) - Math.abs(Number(a.change)))
      .slice(0, top);
  const passing =
    filter.through === undefined ? "" : `, who ${usingPlace([comparison.after, comparison.before], filter.through)}`;
  const hasJams = canFindJams(comparison.before) && canFindJams(comparison.after);
  const keys = ["change", "before", "after", "street", "label"];
  return paragraphs(
    [
      `${await titleOf(comparison.after)}${beforeAndAfter(table("owner"), "traveller")}${passing}`,
      `${plural(added, "road")} added, ${formatCount(removed)} removed`,
      hasJams ? `In jams: ${beforeAndAfter(table("jam"), "vehicle")}` : "Jams cannot be compared",
    ],
    section("Streets that gained most", keys, mostChanged(1)),
    section("Streets that lost most", keys, mostChanged(-1)),
    section(
      "Lines whose riders changed most",
      ["change", "before", "after", "line", "label"],
      mostMoved(table("line")),
    ),
    section(
      "Stops whose queues changed most",
      ["change", "before", "after", "stop", "label"],
      mostMoved(table("stop")),
    ),
    [SNAPSHOT, "Small changes are chance, most of all between two times of day."],
  );
}

/** Such as "pass High Street", by the first of the saves that has the place. */
function usingPlace(saves: readonly Traffic[], through: Through): string {
  for (const traffic of saves) {
    const place = findPlace(traffic, through);
    if (!place) continue;
    const verb = ["line", "stop", "building"].includes(place.kind) ? "use" : "pass";
    return `${verb} ${labelOfPlace(traffic, place)}`;
  }
  return refusePlace(saves[0], through);
}

type Share = [name: string, trips: number];

/** A service or goods vehicle has a job instead of a purpose. */
function reasonsOf({ journeys }: Traffic, rows: Iterable<number> = journeys.entities.keys()): Share[] {
  const { purpose, purposeNames, job, jobNames } = journeys;
  const reasonOf = (row: number): string =>
    purposeNames[purpose[row]] ?? (jobNames[job[row]] === "PersonalCar" ? null : jobNames[job[row]]) ?? NO_REASON;
  const counts = new Map<string, number>();
  for (const row of rows) counts.set(reasonOf(row), (counts.get(reasonOf(row)) ?? 0) + 1);
  return [...counts];
}

/** Lists of shares, each summed by name, largest first. One that tells nothing is left out. */
function sideBySide(lists: Record<string, Share[]>): string[] {
  const tells = ([name]: Share): boolean => name !== NO_DISTRICT && name !== NO_REASON;
  const telling = Object.entries(lists).filter(([, shares]) => shares.some(tells));
  const columns = telling.map(([title, shares]) => {
    const sums = new Map<string, number>();
    for (const [name, trips] of shares) sums.set(name, (sums.get(name) ?? 0) + trips);
    const sorted = [...sums].sort((a, b) => b[1] - a[1]);
    const rest = sorted.length > MOST.groups ? sorted.splice(MOST.groups - 1) : [];
    if (rest.length > 0) sorted.push([`${rest.length} others`, rest.reduce((sum, [, trips]) => sum + trips, 0)]);
    return [["trips", title], ...sorted.map(([name, trips]) => [formatCount(trips), printable(name)])];
  });
  const height = Math.max(...columns.map(({ length }) => length));
  const rows = Array.from({ length: height }, (_, row) =>
    columns.flatMap((column) => ["", ...(column[row] ?? ["", ""])]),
  );
  return alignColumns(rows, [1, 4, 7]);
}

function jamLines(jams: TrafficTable, most: number, canFind: boolean): string[] {
  if (jams.length === 0) return [canFind ? "There are no jams." : "Jams cannot be found in this save."];
  const rows = [...jams].slice(0, most).map((jam) => ({
    ...jam,
    "held up by": jam.gridlock ? "a gridlock" : jam.heldBy,
    where: jam.label,
  }));
  const title = jams.length > most ? `Worst of ${plural(jams.length, "jam")}` : "Jams";
  return section(title, ["vehicles", "head", "held up by", "where"], rows);
}

const ENTITY_KEYS = ["street", "head", "line", "stop"];

function section(title: string, keys: readonly string[], rows: readonly TrafficRow[]): string[] {
  if (rows.length === 0) return [];
  const cell = (key: string, value: TrafficRow[string]): string => {
    if (typeof value !== "number") return printable(String(value ?? "-"));
    return ENTITY_KEYS.includes(key)
      ? String(value)
      : `${key === "change" && value > 0 ? "+" : ""}${formatCount(value)}`;
  };
  const numeric = keys.flatMap((key, at) => (typeof rows[0][key] === "string" ? [] : [at + 1]));
  const cells = rows.map((row) => ["", ...keys.map((key) => cell(key, row[key]))]);
  return [title, ...alignColumns([["", ...keys.map((key) => (key === "label" ? "" : key))], ...cells], numeric)];
}

async function titleOf({ save }: Traffic): Promise<string> {
  const { cityName } = await readMetadata(save);
  return typeof cityName === "string" && cityName !== "" ? `${cityName}: ` : "";
}

function paragraphs(...parts: string[][]): string[] {
  return parts
    .filter((lines) => lines.length > 0)
    .flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines))
    .map((line) => `${printable(line)}\n`);
}
