import { PathpackError } from "../../../base/errors.js";
import { formatCount, plural, printable } from "../../../base/wording.js";
import { definedSymbols } from "../../../formats/csharp/flags.js";
import { type LoadedLayouts, loadLayouts } from "../../../formats/csharp/load.js";
import { gapOfProblem } from "../../../formats/csharp/problems.js";
import { Options } from "../../../formats/options.js";
import type { Failure } from "../../../fuzz/adapter/campaign.js";
import { parseRecord } from "../../../fuzz/records/protocol.js";
import {
  type ComponentFuzzReport,
  type ComponentResult,
  describeRecordFailure,
  fuzzComponents,
  markNotKept,
} from "../../../fuzz/records/run.js";
import { loadCatalogue } from "../../../layout/catalogue/load.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { LayoutLibrary } from "../../../layout/library.js";
import { matchTypes } from "../../../layout/type-name.js";
import { AdapterProcess } from "../../../node/adapter/adapter-process.js";
import { withKitProgram } from "../../../node/adapter/csharp-tools.js";
import { host } from "../../inputs.js";
import { paint, print, printJson } from "../../terminal.js";
import { coverage, gapLines, refuseUnknownRules } from "../../verdict.js";
import { describeReplay, describeTotals, type FuzzJob, replayCommand, watchProgress } from "./flags.js";

const NOT_RUN = "not-run";
const NO_RECORD = "there was no record to try";

export async function fuzz(job: FuzzJob): Promise<Failure[]> {
  const { sources, adapter, flags, replay } = job;
  if (flags.compiler && sources.length === 0) throw new PathpackError("usage", "--compiler applies only to SOURCE");
  refuseUnknownRules(flags.ignore, [NOT_RUN]);
  const options = new Options(new Map(flags.define && [["define", flags.define]]));
  const [source, given, ...earlier] = await Promise.all(
    [sources, flags.layouts ?? [], ...(flags.earlier ?? []).map((path) => [path])].map((paths) =>
      loadLayouts(paths, host, options),
    ),
  );
  if (sources.length > 0 && source.sources.length === 0) {
    throw new PathpackError("usage", "fuzz compiles C# source, and there is none here", {
      file: sources[0],
      hint: "check and diff take a DLL, and so does --earlier",
    });
  }
  // A layout that is given stands in for the one from the source, also where the source yields none.
  const isOpen = (name?: string): boolean => !given.layouts.some((layout) => layout.name === name);
  const own = [...markNotKept(source).filter(({ name }) => isOpen(name)), ...markNotKept(given)];
  const problems = [source, given, ...earlier]
    .flatMap((loaded) => loaded.problems)
    .filter(({ component }) => isOpen(component));
  const catalogue = await loadCatalogue();
  const names = flags.component ?? replay?.flat().map((line) => parseRecord(line).component);
  const library = new LayoutLibrary(own, sources.length > 0 ? [] : catalogue.layouts);
  const only = [
    ...new Set(names?.map((name) => chosen(name, library, problems)) ?? own.filter(({ kind }) => kind !== "empty")),
  ];
  // Without its layout in an earlier release, a chosen component meets none of that release's records.
  const isJudged = (name?: string): boolean => !names || only.some((layout) => layout.name === name);
  for (const problem of problems) if (isJudged(problem.component)) coverage.add(gapOfProblem(problem, true));
  if (only.length === 0) throw new PathpackError("not-found", "there is no layout of a component that stores anything");

  const run = (command: readonly string[]): Promise<ComponentFuzzReport> =>
    fuzzComponents(() => new AdapterProcess(command), new Set([...own, ...only]), {
      ...flags,
      only,
      replay,
      earlier: earlier.map(({ layouts }) => layouts),
      progress: watchProgress(),
    });
  const defines = definedSymbols(options)?.filter((symbol) => /^\w+$/.test(symbol)) ?? [];
  const gameTypes = {
    ...Object.fromEntries(catalogue.layouts.map((layout) => [layout.name, layout])),
    ...catalogue.types,
  };
  const build = { source: source.sources, components: only, gameTypes, defines };
  const report = await (sources.length > 0 ? withKitProgram(build, flags.compiler, run) : run(adapter));

  if (report.failure) process.exitCode = 1;
  coverNotRun(report, names !== undefined);
  const components = report.components.map(({ failure, ...result }) => {
    const alone = { ...job, flags: { ...flags, component: [result.component] } };
    return { ...result, failure: failure && { ...failure, replay: replayCommand(failure, report.seed, alone) } };
  });
  const failures = components.flatMap(({ failure }) => failure ?? []);
  const ok = report.ok && coverage.isAnswered;
  if (flags.json) await printJson({ ...report, ok, components, failure: failures[0] ?? null, ...coverage.toJSON() });
  else {
    const gaps = gapLines(({ rule }) => rule === NOT_RUN).map(printable);
    await print(`${[...components.flatMap(describeComponent), ...gaps, verdictOf(report, job)].join("\n")}\n`);
  }
  return failures;
}

/** A type that needs the running game is a limit, unless it was asked for by name or nothing ran at all. */
function coverNotRun({ components, passed, failure }: ComponentFuzzReport, wasNamed: boolean): void {
  const notRun = components.filter((result) => !result.failure && result.passed === 0);
  const asked = wasNamed || (passed === 0 && !failure);
  for (const { component, skipReason = NO_RECORD } of notRun)
    coverage.add({ rule: NOT_RUN, name: component, message: `${component} was not run: ${skipReason}`, asked });
  const ran = components.filter((result) => !notRun.includes(result)).map(({ component }) => component);
  coverage.count("types", ran.length, new Set([...ran, ...coverage.allGaps.map(({ name }) => name)]).size);
}

function chosen(name: string, library: LayoutLibrary, problems: LoadedLayouts["problems"]): ComponentLayout {
  const [problem] = matchTypes(name, problems, ({ component = "" }) => ({ name: component }));
  if (problem && matchTypes(name, library.own, (layout) => layout).length === 0) throw problem.error;
  const layout = library.find(name);
  if (layout.kind === "empty")
    throw new PathpackError("usage", `${layout.name} stores nothing, so there is nothing to test`);
  return layout;
}

function describeComponent(result: ComponentResult & { failure: { replay: string } | null }): string[] {
  const { component, passed, skipped, skipReason, warnings, failure } = result;
  const name = printable(component);
  const warned = warnings.map(
    ({ file, line, message }) =>
      `  ${paint("yellow", "warning")}: ${printable(`${file ? `${file}:${line}: ` : ""}${message}`)}`,
  );
  if (failure) {
    const heading = `${paint("red", "failed")}  ${name}: ${printable(failure.message)}`;
    return [heading, ...describeRecordFailure(failure), ...warned, ...describeReplay(failure, failure.replay)];
  }
  const why = printable(skipReason ?? NO_RECORD);
  if (passed === 0) return [`${paint("yellow", "not run")} ${name}: ${why}`];
  const skips = skipped > 0 ? `; ${formatCount(skipped)} skipped: ${why}` : "";
  return [`${paint("green", "passed")}  ${name}: ${plural(passed, "record")}${skips}`, ...warned];
}

function verdictOf(report: ComponentFuzzReport, job: FuzzJob): string {
  const { length } = report.components;
  const failed = report.components.filter(({ failure }) => failure).length;
  const verdict =
    failed > 0
      ? paint("red", "failed")
      : coverage.isAnswered
        ? paint("green", "passed")
        : paint("yellow", "incomplete");
  const isWhole = coverage.allGaps.length === 0;
  const what = isWhole
    ? `${plural(length, "type")}${failed > 0 ? `, ${failed} failed` : ""}`
    : coverage.qualify(failed > 0 ? plural(failed, "failure") : "no failure");
  return `${verdict}: ${what}; ${describeTotals(report, job)}`;
}
