import { checkArgument, checkSharedOptions, listOf } from "../../base/arguments.js";
import { Version } from "../../serialization/version.js";
import { type Failure, RUN_OPTIONS, type RunOptions, runCases, settingsOf } from "../adapter/campaign.js";
import { isWrongAnswer } from "../adapter/fault.js";
import type { Examiner, StartAdapter } from "../adapter/session.js";
import { generateCases } from "./cases.js";
import { type CaseGroup, expectationOf, expectedReply, judge } from "./oracle.js";
import { checkCase, type FuzzCase, formatRequest } from "./protocol.js";
import { simplerCases } from "./shrink.js";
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
