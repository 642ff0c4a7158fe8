// One screen about a save's traffic, or about what changed between two.

import { formatCount, plural, printable } from "../../../base/wording.js";
import { readMetadata } from "../../../save/package/metadata.js";
import { alignColumns } from "../../../text/align-columns.js";
import type { TrafficComparison } from "../../../traffic/compare/comparison.js";
import { comparisonTable } from "../../../traffic/compare/comparison-table.js";
import type { Traffic } from "../../../traffic/model.js";
import { canFindJams } from "../../../traffic/read/jams.js";
import type { TrafficRow, TrafficTable } from "../../../traffic/tables/table.js";
import { type TableOptions, trafficTable } from "../../../traffic/tables/traffic-table.js";
import { findPlace, journeysThrough, labelOfPlace, type Through } from "../../../traffic/through.js";

type Choice = Omit<TableOptions, "by">;

const SNAPSHOT = "These are the journeys under way at the moment of saving, not daily counts.";
const [NO_DISTRICT, NO_REASON] = ["no district", "unknown"];
const MOST = { groups: 6, streets: 5, jams: 3 };

export async function trafficSummary(traffic: Traffic, { through, top }: Choice): Promise<string[]> {
  const table = (by: TableOptions["by"], most?: number): TrafficTable =>
    trafficTable(traffic, { by, through, top: most });
  const { count, riders } = traffic.journeys;
  const rows = through === undefined ? undefined : journeysThrough(traffic, through);
  const seated = (rows?.map((row) => riders[row]) ?? riders).reduce((sum, people) => sum + people, 0);
  const who =
    rows && through !== undefined
      ? `${formatCount(rows.length)} of ${plural(count, "traveller")} pass ${labelOfPlace(traffic, through)}`
      : `${plural(count, "traveller")} under way`;
  const carrying = seated > 0 ? `, with ${plural(seated, "person", "people")} in their vehicles` : "";
  const destinations = [...table("district")].map(({ to, trips }): Share => [String(to ?? NO_DISTRICT), Number(trips)]);
  const streets = [...table("street", top ?? MOST.streets)].filter(({ trips }) => trips !== 0);
  const heading = [`${await titleOf(traffic)}${who}${carrying}`];
  if ((rows?.length ?? count) === 0) return paragraphs(heading, [SNAPSHOT]);
  return paragraphs(
    heading,
    sideBySide({
      owner: [...table("owner")].map(({ owner, trips }): Share => [String(owner), Number(trips)]),
      "purpose or job": reasonsOf(traffic, rows),
      "going to": destinations,
    }),
    section("Busiest streets", ["trips", "now", "street", "label"], streets),
    jamLines(table("jam"), top ?? MOST.jams, canFindJams(traffic)),
    [SNAPSHOT],
  );
}

export async function comparisonSummary(
  comparison: TrafficComparison,
  { through, top = MOST.streets }: Choice,
): Promise<string[]> {
  const table = (by: TableOptions["by"]): TrafficRow[] => [...comparisonTable(comparison, { by, through })];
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
  const passing = through === undefined ? "" : `, through ${labelInEither(comparison, through)}`;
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
    [SNAPSHOT, "Small changes are chance, most of all between two times of day."],
  );
}

function labelInEither({ before, after }: TrafficComparison, through: Through): string {
  return labelOfPlace(findPlace(after, through) ? after : before, through);
}

type Share = [name: string, trips: number];

/** A service or goods vehicle has a job instead of a purpose. */
function reasonsOf({ journeys }: Traffic, rows: Iterable<number> = journeys.entities.keys()): Share[] {
  const { purpose, purposeNames, job, jobNames } = journeys;
  const reasonOf = (row: number): string =>
    purposeNames[purpose[row]] ?? (jobNames[job[row]] === "PersonalCar" ? null : jobNames[job[row]]) ?? NO_REASON;
  return Array.from(rows, (row) => [reasonOf(row), 1]);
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

const ENTITY_KEYS = ["street", "head"];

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
