// The wording of `info`, `inspect` and `selftest` for a save.

import type { ByteSource } from "../../../base/byte-source.js";
import { formatCount, listSome, plural } from "../../../base/wording.js";
import {
  type InspectedComponent,
  type InspectedEntity,
  type InspectedField,
  inspectEntity,
} from "../../../save/inspect/inspect.js";
import type { SaveMod } from "../../../save/mods/list.js";
import type { SavePaths } from "../../../save/paths/paths.js";
import type { Save } from "../../../save/save.js";
import { selfTestSave } from "../../../save/self-test/self-test.js";
import { summarizeSave } from "../../../save/summary.js";
import { noLayoutGap } from "../../../save/unread.js";
import { alignColumns } from "../../../text/align-columns.js";
import { messageWithFlags, spellFlag } from "../../flag-advice.js";
import type { Host, Report, Request } from "../../format.js";
import { figureLines, tableLines } from "../../report.js";
import { coverMisfits } from "../rows.js";
import { layoutsOfSave } from "./layouts.js";

const TAGS_A_LINE = 3;

export async function saveReport(paths: SavePaths, host: Host): Promise<Report> {
  const summary = await summarizeSave(paths, host.progress("Measuring components"));
  const { city, population, version, formatTags, save, entities, archetypes, buffers, elements } = summary;
  const tagLines = Array.from({ length: Math.ceil(formatTags.length / TAGS_A_LINE) }, (_, line) => [
    formatTags.slice(line * TAGS_A_LINE, (line + 1) * TAGS_A_LINE).join(", "),
  ]);
  const lines = [
    `Cities: Skylines II ${paths.save.package ? "package" : "data stream"}`,
    ...figureLines({ city, population, version, "save hash": save, entities, archetypes, paths: buffers, elements }),
    ...tableLines(
      ["owner", "paths", "elements"],
      Object.entries(summary.owners).map(([owner, figures]) => [owner, figures.buffers, figures.elements]),
    ),
    ...tableLines(
      ["largest components", "bytes", "entities"],
      summary.largestComponents.map(({ name, bytes, entities }) => [name, bytes, entities]),
    ),
    ...summary.mods.flatMap(modLines),
    ...tableLines(
      [`DLC and asset mods that it needs (${summary.requires.length})`],
      summary.requires.map((name) => [name.replace(/^Mod:(?=\d+$)/, "the asset mod with the Paradox Mods number ")]),
    ),
    ...tableLines(
      [`mods that the city was ever saved with (${summary.modsEnabled.length})`],
      summary.modsEnabled.map((name) => [name]),
    ),
    ...tableLines([`format tags (${formatTags.length})`], tagLines),
  ];
  const problems = paths.problems.map(({ component, error }) => ({ component, message: messageWithFlags(error) }));
  return { json: { format: "cs2-save", ...summary, problems }, lines };
}

function modLines({ assembly, components, systems }: SaveMod): string[] {
  return [
    ...tableLines(
      [`mod ${assembly}`, "bytes", "entities"],
      components.map(({ name, bytes, entities }) => [name, bytes, entities]),
    ),
    ...tableLines(
      [`systems of mod ${assembly}`, "bytes"],
      systems.map(({ name, bytes }) => [name, bytes ?? "unknown"]),
    ),
  ];
}

const REFERRERS_A_LINE = 10;

export async function entityReport(save: Save, entity: number, request: Request): Promise<Report> {
  const progress = request.host.progress("Finding references");
  const { library: layouts } = await layoutsOfSave(save, request, "all");
  const inspected = await inspectEntity(save, entity, { layouts, progress });
  const unread = inspected.components.flatMap(({ name, problem }) =>
    problem ? { component: name, error: problem } : [],
  );
  const misfits = [...unread.filter(({ error }) => error.code !== "not-found"), ...inspected.problems];
  coverMisfits(request.host, { save, layouts }, misfits);
  for (const type of save.archetypes[inspected.archetype].components) {
    const hasNoLayout = unread.some(({ component, error }) => component === type.name && error.code === "not-found");
    if (hasNoLayout) request.host.coverage.add(noLayoutGap(type, { spell: spellFlag, asked: false }));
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

/** The report's lines, save by save. They name no city, file or mod. `onFailure` hears of each save that fails. */
export async function* selfTestReport(
  saves: readonly (ByteSource & { readonly path?: string })[],
  host: Pick<Host, "codecs" | "progress" | "installation">,
  onFailure?: () => void,
): AsyncGenerator<string> {
  const progress = host.progress("Testing saves");
  let passed = 0;
  for (const [index, file] of saves.entries()) {
    const steps = await selfTestSave(file, { codecs: host.codecs }, await host.installation?.(file.path));
    if (steps.every((step) => step.passed)) passed++;
    else onFailure?.();
    const rows = steps.map((step) => [step.passed ? "  ok" : "  FAILED", step.step, step.detail]);
    yield* ["", `save ${index + 1}`, ...alignColumns(rows)];
    progress(index + 1, saves.length);
  }
  yield* ["", `${passed} of ${plural(saves.length, "save")} passed`];
}
