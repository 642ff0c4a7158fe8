import { PathpackError } from "../../../base/errors.js";
import { formatCount, plural, printable } from "../../../base/wording.js";
import { type LoadedLayouts, loadLayouts } from "../../../formats/csharp/load.js";
import { describeProblem } from "../../../formats/csharp/problems.js";
import { Options } from "../../../formats/options.js";
import type { Failure } from "../../../fuzz/adapter/campaign.js";
import { describeRecordFailure } from "../../../fuzz/records/describe.js";
import { markNotKept } from "../../../fuzz/records/not-kept.js";
import { parseRecord } from "../../../fuzz/records/protocol.js";
import { type ComponentFuzzReport, type ComponentResult, fuzzComponents } from "../../../fuzz/records/run.js";
import { loadCatalogue } from "../../../layout/catalogue/load.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { LayoutLibrary } from "../../../layout/library.js";
import { matchTypes } from "../../../layout/type-name.js";
import { AdapterProcess } from "../../../node/adapter/adapter-process.js";
import { withKitProgram } from "../../../node/adapter/kit-program.js";
import { host } from "../../inputs.js";
import { note, paint, print, printJson } from "../../terminal.js";
import type { FuzzJob } from "./flags.js";
import { describeReplay, describeTotals, replayCommand, watchProgress } from "./report.js";

export async function fuzz(job: FuzzJob): Promise<Failure[]> {
  const { sources, adapter, flags, replay } = job;
  if (flags.compiler && sources.length === 0) throw new PathpackError("usage", "--compiler applies only to SOURCE");
  const options = new Options(new Map(flags.define && [["define", flags.define]]));
  const [source, given, ...earlier] = await Promise.all(
    [sources, flags.layouts ?? [], ...(flags.earlier ?? []).map((path) => [path])].map((paths) =>
      loadLayouts(paths, host, options),
    ),
  );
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
  for (const problem of names ? [] : problems) note(describeProblem(problem));
  if (only.length === 0) throw new PathpackError("not-found", "there is no layout of a component that stores anything");

  const run = (command: readonly string[]): Promise<ComponentFuzzReport> =>
    fuzzComponents(() => new AdapterProcess(command), new Set([...own, ...only]), {
      ...flags,
      only,
      replay,
      earlier: earlier.map(({ layouts }) => layouts),
      progress: watchProgress(),
    });
  const defines =
    options
      .list("define")
      ?.flatMap((item) => item.split(";"))
      .filter((symbol) => /^\w+$/.test(symbol) && symbol !== "none") ?? [];
  const build = { source: source.sources, components: only, gameTypes: catalogue.types, defines };
  const report = await (sources.length > 0 ? withKitProgram(build, flags.compiler, run) : run(adapter));

  if (!report.ok) process.exitCode = 1;
  const components = report.components.map(({ failure, ...result }) => {
    const alone = { ...job, flags: { ...flags, component: [result.component] } };
    return { ...result, failure: failure && { ...failure, replay: replayCommand(failure, report.seed, alone) } };
  });
  const failures = components.flatMap(({ failure }) => failure ?? []);
  if (flags.json) await printJson({ ...report, components, failure: failures[0] ?? null });
  else await print(`${[...components.flatMap(describeComponent), verdictOf(report, job)].join("\n")}\n`);
  return failures;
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
  const why = printable(skipReason ?? "there was no record to try");
  if (passed === 0) return [`${paint("yellow", "not run")} ${name}: ${why}`];
  const skips = skipped > 0 ? `; ${formatCount(skipped)} skipped: ${why}` : "";
  return [`${paint("green", "passed")}  ${name}: ${plural(passed, "record")}${skips}`, ...warned];
}

function verdictOf(report: ComponentFuzzReport, job: FuzzJob): string {
  const { ok, components } = report;
  const failed = components.filter(({ failure }) => failure).length;
  const notRun = components.filter(({ failure, passed }) => !failure && passed === 0).length;
  const counts = [failed > 0 && `${failed} failed`, notRun > 0 && `${notRun} not run`].filter(Boolean);
  const what = [plural(components.length, "component"), ...counts].join(", ");
  return `${ok ? paint("green", "passed") : paint("red", "failed")}: ${what}; ${describeTotals(report, job)}`;
}
