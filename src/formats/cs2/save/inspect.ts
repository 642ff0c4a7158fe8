import { formatCount, listSome, plural } from "../../../base/wording.js";
import type { InspectedComponent, InspectedField } from "../../../save/inspect/components.js";
import { type InspectedEntity, inspectEntity } from "../../../save/inspect/inspect.js";
import type { Save } from "../../../save/save.js";
import { misfitGaps, noLayoutGap } from "../../../save/unread.js";
import { alignColumns } from "../../../text/align-columns.js";
import { messageWithFlags, spellFlag } from "../../flag-advice.js";
import type { Report, Request } from "../../format.js";
import { layoutsOfSave } from "./layouts.js";

const REFERRERS_A_LINE = 10;

export async function entityReport(save: Save, entity: number, request: Request): Promise<Report> {
  const progress = request.host.progress("Finding references");
  const { library: layouts } = await layoutsOfSave(save, request, "all");
  const inspected = await inspectEntity(save, entity, { layouts, progress });
  const unread = inspected.components.flatMap(({ name, problem }) =>
    problem ? { component: name, error: problem } : [],
  );
  const misfits = [...unread.filter(({ error }) => error.code !== "not-found"), ...inspected.problems];
  const how = { layouts, spell: spellFlag };
  const { coverage } = request.host;
  for (const gap of misfitGaps(save, misfits, { ...how, asked: true })) coverage.add(gap);
  for (const type of save.archetypes[inspected.archetype].components) {
    const hasNoLayout = unread.some(({ component, error }) => component === type.name && error.code === "not-found");
    if (hasNoLayout) coverage.add(noLayoutGap(type, { ...how, asked: false }));
  }
  const components = inspected.components.map(({ fields: _, problem, ...component }) => ({
    ...component,
    problem: problem && messageWithFlags(problem),
  }));
  const lines = [
    heading(inspected),
    ...inspected.components.flatMap((component) => componentLines(component, inspected)),
    ...referrerLines(inspected),
  ];
  return { json: { save: save.hash, ...inspected, components, problems: undefined }, lines };
}

function heading({ entity, name, prefab, archetype }: InspectedEntity): string {
  const called = name === null ? "" : ` ${JSON.stringify(name)}`;
  return `entity ${entity}${called}${prefab ? `, ${prefab.type} ${JSON.stringify(prefab.name)}` : ""}, in archetype ${archetype}`;
}

function componentLines(
  { name, enabled, elements, fields, problem }: InspectedComponent,
  { names }: InspectedEntity,
): string[] {
  const remarks = [
    enabled !== undefined && (enabled ? "enabled" : "disabled"),
    elements && plural(elements.length, "element"),
  ].filter(Boolean);
  const textOf = ({ text, entity }: InspectedField): string => (entity === undefined ? text : named(entity, names));
  // One line for each element of a buffer, and for each struct of a record.
  const groups = new Map<string, string[]>();
  for (const field of fields) {
    const cut = elements ? field.path.indexOf(".") : field.path.lastIndexOf(".");
    const [key, part] = cut < 0 ? [field.path, ""] : [field.path.slice(0, cut), `${field.path.slice(cut + 1)} `];
    const parts = groups.get(key) ?? [];
    groups.set(key, parts);
    parts.push(part + textOf(field));
  }
  const rows = [...groups].map(([key, parts]) => [elements ? key.slice("elements".length) : key, parts.join(", ")]);
  return [
    `  ${name}${remarks.length > 0 ? ` (${remarks.join(", ")})` : ""}`,
    ...(problem ? [messageWithFlags(problem)] : alignColumns(rows)).map((line) => `    ${line}`),
  ];
}

function referrerLines({ referredBy, referenceCount, unsearched, names }: InspectedEntity): string[] {
  const byField = new Map<string, Set<number>>();
  for (const { entity, component, field } of referredBy) {
    const key = `${component} ${field.replace(/\[\d+\]/g, "[]")}`;
    byField.set(key, (byField.get(key) ?? new Set()).add(entity));
  }
  const rows = [...byField]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([field, entities]) => {
      const shown = [...entities].slice(0, REFERRERS_A_LINE).map((entity) => named(entity, names));
      const more = entities.size - shown.length;
      return [field, `${shown.join(", ")}${more > 0 ? ` and ${formatCount(more)} more` : ""}`];
    });
  const cut = referenceCount > referredBy.length ? `, of which the first ${formatCount(referredBy.length)}` : "";
  return [
    "",
    referenceCount === 0 ? "no reference to it was found" : `${plural(referenceCount, "reference")} to it${cut}`,
    ...alignColumns(rows).map((line) => `  ${line}`),
    ...(unsearched.length > 0 ? [`not searched, for want of a layout that fits: ${listSome(unsearched, 10)}`] : []),
  ];
}

function named(entity: number, names: InspectedEntity["names"]): string {
  return entity in names ? `${JSON.stringify(names[entity])} (${entity})` : `${entity}`;
}
