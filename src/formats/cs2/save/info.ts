import type { SaveMod } from "../../../save/mods/list.js";
import type { SavePaths } from "../../../save/paths/paths.js";
import { summarizeSave } from "../../../save/summary.js";
import { messageWithFlags } from "../../flag-advice.js";
import type { Host, Report } from "../../format.js";
import { figureLines, tableLines } from "../../report.js";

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
