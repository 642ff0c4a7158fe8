// What the `traffic` command and the page give of a save's traffic.

import type { Gap } from "../../../base/coverage.js";
import { displayName } from "../../../base/file-names.js";
import type { PathGraph } from "../../../graph/graph.js";
import { laneGraphOf } from "../../../save/paths/lane-graph.js";
import type { Save } from "../../../save/save.js";
import { misfitGaps } from "../../../save/unread.js";
import { tableToGeoJson } from "../../../text/write/features.js";
import type { TableForm } from "../../../text/write/forms.js";
import { type Column, type Table, valuesOf } from "../../../text/write/table.js";
import { compareTraffic, type TrafficComparison } from "../../../traffic/compare/comparison.js";
import { TABLE_KINDS, type TableKind, type Traffic } from "../../../traffic/model.js";
import { describeGap } from "../../../traffic/read/gaps.js";
import { readTraffic } from "../../../traffic/read/read-traffic.js";
import type { TrafficTable } from "../../../traffic/tables/table.js";
import type { TableOptions } from "../../../traffic/tables/traffic-table.js";
import { contentBytesOf, tableDecoders } from "../../content.js";
import { spellFlag } from "../../flag-advice.js";
import type { Content, Host, Request } from "../../format.js";
import { coverMisfits } from "../rows.js";
import { layoutsOfSave } from "./layouts.js";
import { RIDES_AHEAD } from "./traffic-summary.js";

export type TrafficForm = TableForm | "geojson";

export async function trafficOfSave(save: Save, request: Request): Promise<Traffic> {
  const { library: layouts } = await layoutsOfSave(save, request, "game");
  return readTraffic(save, { layouts, spell: spellFlag, progress: request.host.progress("Reading lanes") });
}

/** What a table lacks. A summary, which has no `by`, draws on all. `path` tells one of two saves from the other. */
export function gapsOfTable({ save, gaps }: Traffic, { by, through }: TableOptions, path?: string): Gap[] {
  // Who passes a place is known from the journeys, from the rides, and by the place's name.
  const drawnOn: readonly TableKind[] = !by
    ? TABLE_KINDS
    : through === undefined
      ? [by]
      : [by, "trip", "street", "ride"];
  const file = path === undefined ? "" : `${displayName(path)}: `;
  return gaps
    .filter(({ tables }) => tables.some((table) => drawnOn.includes(table)))
    .map((gap) => ({
      ...(gap.error
        ? misfitGaps(save, [{ ...gap, error: gap.error }], { asked: true, spell: spellFlag })[0]
        : { rule: "not-in-save", asked: false }),
      name: file + gap.component,
      message: file + describeGap(gap, spellFlag),
    }));
}

export function compareSaves(before: Traffic, after: Traffic, host: Host): TrafficComparison {
  const comparison = compareTraffic(before, after);
  const shared = comparison.matches("road").filter((match) => match.after >= 0 && match.before.length > 0);
  if (2 * shared.length < Math.min(before.roads.count, after.roads.count)) {
    host.note("fewer than half of the roads are in both saves; are they of one city?");
  }
  return comparison;
}

export async function graphOfSave(save: Save, request: Request): Promise<PathGraph> {
  const { library: layouts } = await layoutsOfSave(save, request, "game");
  const { graph, problems } = await laneGraphOf(save, [], { layouts });
  coverMisfits(request.host, { save }, problems, { effect: "the route may be too long, or not allowed" });
  return graph;
}

/** `heading` is what JSON says before the rows. */
export async function trafficContent(
  table: TrafficTable,
  form: TrafficForm,
  host: Host,
  heading: object = {},
): Promise<Content> {
  if (form === "geojson") {
    if (table.length > 0 && ["owner", "job", "purpose", "district"].includes(table.by)) {
      host.note(`a row by ${table.by} has no place, so these features have no geometry`);
    }
    return tableToGeoJson(table, table.flatGeometryAt);
  }
  const shown =
    form === "table" ? forPeople(table) : form === "csv" || form === "tsv" ? withListsCounted(table) : table;
  const content = await tableDecoders(() => shown, host, {
    heading: { format: "cs2-traffic", by: table.by, ...heading },
  })[form]();
  return form === "table" && table.by === "transfer" ? followedBy(content, `\n${RIDES_AHEAD}\n`) : content;
}

async function* followedBy(content: Content, text: string): AsyncGenerator<Uint8Array | string> {
  yield* contentBytesOf(content);
  yield text;
}

/** A cell has no room for a journey's lanes. */
function withListsCounted({ length, columns }: Table): Table {
  const counted = (column: Column): Column => {
    const list = valuesOf(column);
    return { name: column.name, type: "i32", values: (row) => (list(row) as unknown[]).length };
  };
  return { length, columns: columns.map((column) => (column.type === "json" ? counted(column) : column)) };
}

/** Without the columns that only repeat another, with the long one last, and with a dash for a missing word. */
function forPeople(table: TrafficTable): Table {
  const { length, columns } = withListsCounted(table);
  const has = (key: string): boolean => columns.some(({ name }) => name === key);
  const repeated = [
    ...(has("label") ? ["name", "label", "cause"] : []),
    // The figure that is compared stands just before `before`, and equals `after`.
    columns[columns.findIndex(({ name }) => name === "before") - 1]?.name,
  ];
  const shown = columns.filter(({ name }) => !repeated.includes(name));
  const label = columns.filter(({ name }) => name === "label");
  const withDashes = (column: Column): Column => {
    const value = valuesOf(column);
    return column.type === "text" || column.type === "name"
      ? { ...column, values: (row) => value(row) ?? "-" }
      : column;
  };
  return { length, columns: [...shown, ...label].map(withDashes) };
}
