import { checkArgument, checkMembers, checkSharedOptions, listOf } from "../../base/arguments.js";
import { formatFloatBits } from "../../base/float.js";
import { formatCount, printable } from "../../base/wording.js";
import { pathElementFlagSet } from "../../pathfind/components/flags.js";
import { hasElementFlags, type PathElement } from "../../pathfind/components/path-element.js";
import { Version } from "../../serialization/version.js";
import { describeFlags } from "../../text/flag-set.js";
import { type Failure, RUN_OPTIONS, type RunOptions, runCases, settingsOf } from "../adapter/campaign.js";
import { excerpt, row, rows, SHOWN_CHARACTERS, stderrRows } from "../adapter/rows.js";
import { type Examiner, isWrongAnswer, type StartAdapter } from "../adapter/session.js";
import { justBefore } from "../edges.js";
import { generateCases, simplerCases } from "./cases.js";
import { type CaseGroup, expectationOf, expectedReply, judge } from "./oracle.js";
import { checkCase, type FuzzCase, formatRequest, parseRequest } from "./protocol.js";
import { corpusCases } from "./vectors.js";

export type FuzzOptions = RunOptions<FuzzCase>;

export interface FuzzReport {
  /** No failure, and not everything skipped. */
  ok: boolean;
  seed: number;
  passed: number;
  skipped: number;
  groups: Record<CaseGroup, { passed: number; skipped: number }>;
  failure: Failure | null;
}

const PROBE: FuzzCase = { verb: "encode", version: Version.current, elements: [] };

/**
 * Tests an encoder of path buffers: the corpus, then generated cases, up to the first failure, which it shrinks.
 * @example const { failure } = await fuzzAdapter(() => new AdapterProcess(["python", "adapter.py"]), { seed: 1 });
 */
export async function fuzzAdapter(start: StartAdapter, options: FuzzOptions = {}): Promise<FuzzReport> {
  checkArgument(start, "function", "start");
  checkSharedOptions(options, RUN_OPTIONS);
  const settings = settingsOf(options);
  const { seed, runs } = settings;
  const replay = options.replay && listOf(options.replay, "array", "replay");
  replay?.flat().forEach(checkCase);
  const corpus = replay || options.corpus === false ? [] : corpusCases();
  const total = replay ? replay.flat().length : corpus.length + runs;
  const none = { passed: 0, skipped: 0 };
  const groups = { encode: { ...none }, decode: { ...none }, damaged: { ...none } };
  const report: FuzzReport = { ok: false, seed, ...none, groups, failure: null };
  let lastGroup: CaseGroup = "encode";

  const examiner: Examiner<FuzzCase> = {
    format: formatRequest,
    expected: expectedReply,
    simpler: simplerCases,
    async examine(request, ask) {
      const expected = expectationOf(request);
      lastGroup = expected.group;
      const reply = await ask(formatRequest(request));
      return typeof reply === "string" ? judge(request, expected, reply) : reply;
    },
    // Only the form of the reply counts here. Its content is the first case of the corpus.
    async probe(ask) {
      const outcome = await this.examine(PROBE, ask);
      return typeof outcome === "string" || isWrongAnswer(outcome) ? undefined : outcome;
    },
  };
  function* allCases(): Generator<FuzzCase> {
    yield* corpus;
    yield* generateCases(seed, runs);
  }

  report.failure = await runCases(start, examiner, replay ?? [allCases()], {
    ...settings,
    opening: PROBE,
    onAnswer(_, outcome) {
      groups[lastGroup][outcome]++;
      report[outcome]++;
      options.progress?.(report.passed + report.skipped, total);
    },
    onFault: () => options.progress?.(total, total),
  });
  return { ...report, ok: !report.failure && report.passed > 0 };
}

export function describeCounts({ groups }: FuzzReport): string[] {
  return Object.entries(groups).map(([group, { passed, skipped }]) =>
    row(group, `${formatCount(passed)} passed, ${formatCount(skipped)} skipped`),
  );
}

/** Lines that are safe for a terminal. */
export function describeFailure(failure: Failure): string[] {
  checkMembers(failure, { request: "string", before: "array", expected: "string" }, "a failure", "failure");
  const { before, difference, actual } = failure;
  const request = parseRequest(failure.request);
  const expected = expectationOf(request);
  const elements = request.verb === "encode" ? request.elements : "elements" in expected ? expected.elements : [];
  const place = difference?.offset === undefined ? "" : ` at byte ${difference.offset}`;
  const from = Math.max(0, 2 * (difference?.offset ?? 0) - SHOWN_CHARACTERS / 2);
  return [
    ...rows("after", before, "request", excerpt),
    row("request", excerpt(failure.request)),
    row("version", describeVersion(request.version)),
    ...rows("elements", elements, "element", describeElement),
    row("expected", excerpt(failure.expected, from)),
    row("actual", actual === undefined ? "no reply" : excerpt(printable(actual), from) || "an empty line"),
    ...(difference
      ? [row("differs", `${difference.field}${place}: expected ${difference.expected}, found ${difference.actual}`)]
      : []),
    ...stderrRows(failure.stderr),
  ];
}

function describeVersion(version: Version): string {
  const gate = Version.taxiDispatchCenter;
  if (version.equals(gate)) return `${version}, exactly taxiDispatchCenter: with the flags byte`;
  if (hasElementFlags(version)) return `${version}, after taxiDispatchCenter: with the flags byte`;
  return `${version}, ${version.equals(justBefore(gate)) ? "just " : ""}before taxiDispatchCenter: no flags byte`;
}

function describeElement({ target, xBits, yBits, flags }: PathElement): string {
  const names = describeFlags(pathElementFlagSet, flags);
  return `target ${target}, delta (${formatFloatBits(xBits)}, ${formatFloatBits(yBits)}), flags ${names}`;
}
