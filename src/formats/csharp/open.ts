import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { plural } from "../../base/wording.js";
import type { GameFacts } from "../../csharp/assembly/game.js";
import { DISAGREEMENTS } from "../../csharp/imported.js";
import type { ComponentLayout, LayoutSet } from "../../layout/definition.js";
import { CHANGE_RULES } from "../../layout/evolution/change.js";
import { layoutsToJson } from "../../layout/layout-file.js";
import type { Dataset, Difference, Edit, Report, Request } from "../format.js";
import { figureLines, tableLines } from "../report.js";
import { type LoadedLayouts, layoutsIn } from "./load.js";
import { describeProblem, explainProblem, gapOfProblem } from "./problems.js";
import { withAssemblies } from "./projects.js";
import { unfollowedIn } from "./uncompared.js";

// biome-ignore format: a list
const RULES = [
  ...DISAGREEMENTS,
  "no-bytes", "wrong-stride", "empty-with-data", "former-name", "entity-number", "narrow-enum", "narrow-count",
  "not-saved", "discarded", "reset", "other-sign", "stale-version", "not-compared", "no-layout",
];

export class SourceDataset implements Dataset {
  readonly decode = {};
  readonly rules = RULES;
  readonly diffRules = CHANGE_RULES;

  constructor(
    readonly imported: LoadedLayouts,
    readonly request: Request,
  ) {}

  async info(): Promise<Report> {
    return infoOf(this.imported);
  }

  async check(): Promise<Finding[]> {
    const { findings, problems, layouts } = this.imported;
    if (layouts.length + problems.length + findings.length === 0) this.request.host.note(NO_COMPONENT);
    this.reportProblems(true);
    for (const { rule, component = "", message } of findings.filter(({ rule }) => rule === "not-compared"))
      this.request.host.coverage.add({ rule, name: component, message, asked: false });
    const uncovered = new Set(this.request.host.coverage.allGaps.map(({ name }) => name));
    const read = layouts.filter(({ name }) => !uncovered.has(name)).length;
    this.request.host.coverage.count("types", read, read + uncovered.size);
    const unfollowed = problems
      .filter(({ isJobSystem }) => !isJobSystem)
      .map((problem): Finding => {
        const { component, file, line, within } = problem;
        return {
          rule: "no-layout",
          severity: "warning",
          message: explainProblem(problem),
          component,
          file,
          line,
          within,
        };
      });
    return [...findings, ...unfollowed];
  }

  async diff(other: Dataset): Promise<Difference[]> {
    const { diffSources } = await import("./diff.js");
    return diffSources(await this.release(), await (other as SourceDataset).release(), this.request);
  }

  async convert(output: string): Promise<Edit> {
    const { layouts, problems } = this.imported;
    this.reportProblems(false);
    if (layouts.length === 0)
      throw new PathpackError("not-found", problems.length > 0 ? "no component has a layout" : NO_COMPONENT);
    const leftOut = problems.filter(({ component }) => component).length;
    const report = [`${plural(layouts.length, "layout")}${leftOut > 0 ? `, ${leftOut} left out` : ""}`];
    const set = { ...withoutPlaces(await this.release()), unfollowed: unfollowedIn(this.imported) };
    return { report, files: [{ path: output, content: layoutsToJson(set) }] };
  }

  private release(): Promise<LoadedLayouts> {
    const { inputs, host } = this.request;
    return withAssemblies(
      this.imported,
      inputs.map(({ path }) => path),
      host,
    );
  }

  private reportProblems(asked: boolean): void {
    for (const problem of this.imported.problems) this.request.host.coverage.add(gapOfProblem(problem, asked));
  }
}

const NO_COMPONENT = "this code holds no serializable component or system";

export async function open(request: Request): Promise<SourceDataset> {
  return new SourceDataset(await layoutsIn(request.inputs, request.options), request);
}

/** So that the file changes only when a layout does, and holds no path of its maker's machine. */
function withoutPlaces({ layouts, types }: LayoutSet): LayoutSet {
  const isPlace = (key: string, value: unknown): boolean => key === "source" && typeof value === "object";
  return JSON.parse(JSON.stringify({ layouts, types }, (key, value) => (isPlace(key, value) ? undefined : value)));
}

function infoOf({ sources, assemblies, game, layouts, types, problems }: LoadedLayouts): Report {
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
