import { plural } from "../../base/wording.js";
import type { GameFacts } from "../../csharp/assembly/game.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { Report } from "../format.js";
import { figureLines, tableLines } from "../report.js";
import type { LoadedLayouts } from "./load.js";
import { describeProblem } from "./problems.js";

export function infoOf({ sources, assemblies, game, layouts, types, problems }: LoadedLayouts): Report {
  const components = layouts.map(summaryOf);
  const json = {
    format: "csharp",
    files: sources.length + assemblies.length,
    ...(assemblies.length > 0 && {
      assemblies: assemblies.map(({ path, name, version }) => ({ file: path, name, version })),
    }),
    ...(game && { game: gameSummaryOf(game) }),
    components,
    types: Object.keys(types),
    problems: problems.map(({ component, file, line, within, reason }) => ({ component, file, line, within, reason })),
  };
  const rows = components.map(({ name, kind, enableable, fields, ownVersion }) => [
    name,
    enableable ? `${kind}, enableable` : kind,
    fields.length,
    String(ownVersion ?? ""),
  ]);
  const [only] = assemblies;
  const kinds = [
    sources.length > 0 && `C# source, ${plural(sources.length, "file")}`,
    only && (assemblies.length > 1 ? `${assemblies.length} assemblies` : `Assembly ${only.name} ${only.version}`),
    game &&
      `game ${game.build ?? game.version ?? "of an unknown build"}, ${plural(game.formatTags.length, "format tag")}`,
  ];
  const lines = [
    kinds.filter(Boolean).join("; ") || "Layout file",
    ...figureLines({ components: layouts.length, "enums and structs": json.types.length, problems: problems.length }),
    ...tableLines(["component", "kind", "fields", "own version"], rows),
    ...(problems.length > 0 ? ["", ...problems.map((problem) => `  ${describeProblem(problem)}`)] : []),
  ];
  return { json, lines };
}

function gameSummaryOf({ build, version, constants, formatTags }: GameFacts): Record<string, unknown> {
  const packed = Object.entries(constants).map(([name, value]) => [name, String(value)]);
  return { build, version: version?.toString(), formatTags, constants: Object.fromEntries(packed) };
}

interface Summary extends Pick<ComponentLayout, "name" | "formerNames"> {
  readonly kind: string;
  readonly enableable: boolean;
  readonly fields: readonly string[];
  readonly ownVersion?: number;
}

function summaryOf(layout: ComponentLayout): Summary {
  const { name, kind = "component", enableable = false, formerNames, ownVersion, source } = layout;
  const fields = [...new Set(layout.fields.map((field) => field.name))];
  return { name, kind, enableable, fields, ownVersion: ownVersion?.current, formerNames, ...source };
}
