import { plural } from "../../base/wording.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { Report } from "../format.js";
import { figureLines, tableLines } from "../report.js";
import type { LoadedLayouts } from "./load.js";
import { describeProblem } from "./problems.js";

export function infoOf({ sources, layouts, types, problems }: LoadedLayouts): Report {
  const components = layouts.map(summaryOf);
  const json = {
    format: "csharp",
    files: sources.length,
    components,
    types: Object.keys(types),
    problems: problems.map(({ component, file, line, reason }) => ({ component, file, line, reason })),
  };
  const rows = components.map(({ name, kind, enableable, fields, ownVersion }) => [
    name,
    enableable ? `${kind}, enableable` : kind,
    fields.length,
    String(ownVersion ?? ""),
  ]);
  const lines = [
    sources.length > 0 ? `C# source, ${plural(sources.length, "file")}` : "Layout file",
    ...figureLines({ components: layouts.length, "enums and structs": json.types.length, problems: problems.length }),
    ...tableLines(["component", "kind", "fields", "own version"], rows),
    ...(problems.length > 0 ? ["", ...problems.map((problem) => `  ${describeProblem(problem)}`)] : []),
  ];
  return { json, lines };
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
