import { checkArgument, checkSharedOptions, listOf } from "../../base/arguments.js";
import { withDetails } from "../../base/errors.js";
import { listSome, printable, toHex } from "../../base/wording.js";
import type { ImportedLayouts } from "../../csharp/import.js";
import type { ComponentLayout, FieldType, SourcePlace } from "../../layout/definition.js";
import { lastContextOf, newestContext } from "../../layout/evolution/forms.js";
import { pairLayouts } from "../../layout/evolution/pairs.js";
import { describeLeaves } from "../../layout/evolution/records.js";
import { checkLayout } from "../../layout/resolve.js";
import { type Failure, RECORD_RUNS, RUN_OPTIONS, type RunOptions, runCases, settingsOf } from "../adapter/campaign.js";
import { excerpt, row, rows, stderrRows } from "../adapter/rows.js";
import type { StartAdapter } from "../adapter/session.js";
import { everyForm, RandomValues, type Release, randomRecords } from "./cases.js";
import { RecordExaminer } from "./examiner.js";
import { parseRecord, type RecordCase } from "./protocol.js";
import type { FieldWarning } from "./survival.js";

export interface ComponentFuzzOptions extends RunOptions<string> {
  /** The layouts of earlier releases, a list for each. Their records must load too. */
  earlier?: readonly (readonly ComponentLayout[])[];
  /** Which of the layouts to test. Default: all that store anything. */
  only?: readonly ComponentLayout[];
}

export interface ComponentFailure extends Failure, Partial<SourcePlace> {
  component: string;
  /** The record's values, as text. */
  values: string;
  /** Only an earlier release's layout gives such a record. */
  isEarlier: boolean;
}

export interface ComponentResult {
  component: string;
  passed: number;
  skipped: number;
  skipReason?: string;
  /** Fields that the code discards, resets or changes. Real code does that on purpose. */
  warnings: FieldWarning[];
  failure: ComponentFailure | null;
}

export interface ComponentFuzzReport {
  /** No failure, and not everything skipped. */
  ok: boolean;
  seed: number;
  passed: number;
  skipped: number;
  components: ComponentResult[];
  /** The first of the components' failures. */
  failure: ComponentFailure | null;
}

/**
 * Runs components' real code on records of every form that their layouts have had. Each must be read exactly, keep its
 * values, and not change on a second pass. `replay` takes `record` requests as lines.
 * @example await fuzzComponents(() => new AdapterProcess(["mono", "Adapter.exe"]), [Toll], { earlier: [[TollV1]] });
 */
export async function fuzzComponents(
  start: StartAdapter,
  layouts: Iterable<ComponentLayout>,
  options: ComponentFuzzOptions = {},
): Promise<ComponentFuzzReport> {
  checkArgument(start, "function", "start");
  checkSharedOptions(options, { ...RUN_OPTIONS, earlier: "array", only: "array" });
  const all = listOf(layouts, "object", "layouts");
  const earlier = listOf(options.earlier ?? [], "array", "earlier");
  [...all, ...earlier.flat(), ...(options.only ?? [])].forEach(checkLayout);
  const replay = options.replay && listOf(options.replay, "array", "replay").map((lines) => lines.map(parseRecord));
  const listsFor = ({ name }: ComponentLayout): RecordCase[][] | undefined =>
    replay?.map((list) => list.filter(({ component }) => component === name)).filter((list) => list.length > 0);
  const chosen = (options.only ?? all.filter(({ kind }) => kind !== "empty")).filter(
    (layout) => listsFor(layout)?.length !== 0,
  );
  const settings = settingsOf(options, RECORD_RUNS);
  const newest = newestContext([...all, ...earlier.flat()]);
  const history = earlier.map((release) => ({ pairs: pairLayouts(release, all), last: lastContextOf(release, all) }));

  const components: ComponentResult[] = [];
  for (const layout of chosen) {
    const releases: Release[] = [{ layout, last: newest }];
    for (const { pairs, last } of history) {
      for (const { old, now } of pairs)
        if (old && now === layout && old.kind !== "empty") releases.push({ layout: old, last });
    }
    const examiner = new RecordExaminer(releases);
    const lists = listsFor(layout) ?? [generated(examiner, settings.seed, settings.runs, options.corpus)];
    const result = fuzzComponent(start, examiner, lists, settings);
    components.push(await result.catch((error) => Promise.reject(withDetails(error, { within: layout.name }))));
    options.progress?.(components.length, chosen.length);
  }
  const [passed, skipped] = (["passed", "skipped"] as const).map((key) =>
    components.reduce((sum, result) => sum + result[key], 0),
  );
  const failure = components.find((result) => result.failure)?.failure ?? null;
  return { ok: !failure && passed > 0, seed: settings.seed, passed, skipped, components, failure };
}

function* generated(examiner: RecordExaminer, seed: number, runs: number, withForms = true): Generator<RecordCase> {
  const { releases } = examiner;
  for (const records of [withForms ? everyForm(releases) : [], randomRecords(releases, new RandomValues(seed), runs)]) {
    for (const record of records) yield examiner.caseOf(record);
  }
}

async function fuzzComponent(
  start: StartAdapter,
  examiner: RecordExaminer,
  lists: Iterable<RecordCase>[],
  settings: ReturnType<typeof settingsOf>,
): Promise<ComponentResult> {
  const { releases } = examiner;
  const [{ layout, last }] = releases;
  const component = layout.name;
  const counts = { passed: 0, skipped: 0 };
  const opening = { component, context: last, bytes: everyForm(releases)[0]?.record.bytes ?? new Uint8Array() };
  const found = await runCases(start, examiner, lists, {
    ...settings,
    opening,
    onAnswer: (_, outcome) => counts[outcome]++,
  });
  const result = {
    component,
    ...counts,
    skipReason: examiner.skipReason,
    warnings: [...examiner.survival.warnings.values()],
  };
  if (!found) return { ...result, failure: null };

  const meanings = examiner.meaningsOf(parseRecord(found.request));
  const field = found.difference?.field;
  const { release, record } =
    meanings.find(({ record }) => record.leaves.some(({ path }) => path === field)) ?? meanings[0] ?? {};
  const isEarlier = release !== releases[0];
  const source = (isEarlier ? undefined : record?.leaves.find(({ path }) => path === field)?.source) ?? layout.source;
  return {
    ...result,
    failure: { ...found, component, ...source, values: describeLeaves(record?.leaves ?? []), isEarlier },
  };
}

/** Lines that are safe for a terminal. */
export function describeRecordFailure(failure: ComponentFailure): string[] {
  const { before, difference, actual, file, line, values, isEarlier } = failure;
  const { context, bytes } = parseRecord(failure.request);
  const tags = [...context.formatTags];
  const shownTags = tags.length === 0 ? "no tags" : `tags ${listSome(tags, 4)}`;
  return [
    ...(file ? [row("source", `${file}:${line}`)] : []),
    ...rows("after", before, "request", excerpt),
    row("record", `${excerpt(toHex(bytes)) || "no bytes"}${isEarlier ? ", from the earlier release" : ""}`),
    row("values", values),
    row("version", `${context.version}, ${shownTags}`),
    row("reply", actual === undefined ? "none" : excerpt(printable(actual)) || "an empty line"),
    ...(difference
      ? [row("differs", `${difference.field}: saved ${difference.expected}, found ${difference.actual}`)]
      : []),
    ...stderrRows(failure.stderr),
  ];
}

/** The layouts, with `adjustedWhen` always true for each field that their source does not keep as it was read. */
export function markNotKept({ layouts, notKept }: Pick<ImportedLayouts, "layouts" | "notKept">): ComponentLayout[] {
  function mark(type: FieldType, inherited: readonly string[]): FieldType {
    if (typeof type === "string") return type;
    if ("list" in type) return { ...type, list: mark(type.list, inherited) };
    if ("block" in type) return { ...type, block: mark(type.block, inherited) };
    if (!("fields" in type)) return type;
    const paths = [...inherited, ...(notKept.get(type.name ?? "") ?? []).map(({ field }) => field)];
    const fields = type.fields.map((field) => {
      const below = paths.flatMap((path) =>
        path.startsWith(`${field.name}.`) ? path.slice(field.name.length + 1) : [],
      );
      return {
        ...field,
        type: mark(field.type, below),
        ...(paths.includes(field.name) && { adjustedWhen: { all: [] } }),
      };
    });
    return { ...type, fields };
  }
  return layouts.map((layout) => mark(layout, []) as ComponentLayout);
}
