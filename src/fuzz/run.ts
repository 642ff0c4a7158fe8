import type { Progress } from "../base/progress.js";
import { generateCases } from "./cases.js";
import { minimize } from "./minimize.js";
import { expectedReply, type Fault, type Group } from "./oracle.js";
import { type FuzzCase, formatRequest } from "./protocol.js";
import { Session, type StartAdapter } from "./session.js";
import { corpusCases } from "./vectors.js";

/** Times are in seconds. */
export const FUZZ_DEFAULTS = { runs: 3000, timeout: 5, startTimeout: 60, shrinkTime: 20 } as const;

export interface FuzzOptions extends Partial<Record<keyof typeof FUZZ_DEFAULTS, number>> {
  /** Default: a random one. */
  seed?: number;
  /** False leaves out the fixed cases. */
  corpus?: boolean;
  /** Run only these. Each inner list goes to a process of its own. */
  replay?: readonly (readonly FuzzCase[])[];
  progress?: Progress;
}

export interface Failure extends Fault {
  request: string;
  /** Earlier requests without which it does not fail. */
  before: string[];
  expected: string;
  /** The end of the adapter's standard error. Not yet safe for a terminal. */
  stderr: string;
  /** It was seen to fail in a new process, with just these requests. */
  reproduced: boolean;
  /** False if shrinking did not get to its end. */
  minimal: boolean;
}

export interface FuzzReport {
  /** No failure, and not everything skipped. */
  ok: boolean;
  seed: number;
  passed: number;
  skipped: number;
  groups: Record<Group, { passed: number; skipped: number }>;
  failure: Failure | null;
}

/** Replays the corpus, then generated cases, up to the first failure, which it shrinks. */
export async function fuzzAdapter(start: StartAdapter, options: FuzzOptions = {}): Promise<FuzzReport> {
  const {
    seed = Math.floor(Math.random() * 2 ** 31),
    runs = FUZZ_DEFAULTS.runs,
    timeout = FUZZ_DEFAULTS.timeout,
    startTimeout = Math.max(timeout, FUZZ_DEFAULTS.startTimeout),
    shrinkTime = FUZZ_DEFAULTS.shrinkTime,
    replay,
  } = options;
  const corpus = replay || options.corpus === false ? [] : corpusCases();
  const total = replay ? replay.flat().length : corpus.length + runs;
  const none = { passed: 0, skipped: 0 };
  const groups = { encode: { ...none }, decode: { ...none }, damaged: { ...none } };
  const report: FuzzReport = { ok: false, seed, ...none, groups, failure: null };

  function* allCases(): Generator<FuzzCase> {
    yield* corpus;
    yield* generateCases(seed, runs);
  }
  function onAnswer(group: Group, outcome: "passed" | "skipped"): void {
    groups[group][outcome]++;
    report[outcome]++;
    options.progress?.(report.passed + report.skipped, total);
  }

  const session = new Session(start, startTimeout);
  try {
    for (const requests of replay ?? [allCases()]) {
      const incident = await session.play(requests, { timeout, onAnswer });
      if (!incident) continue;
      options.progress?.(total, total);
      const { sequence, fault, ...rest } = await minimize(incident, session, timeout, shrinkTime);
      const last = sequence[sequence.length - 1];
      const before = sequence.slice(0, -1).map(formatRequest);
      report.failure = { ...fault, request: formatRequest(last), before, expected: expectedReply(last), ...rest };
      return report;
    }
    return { ...report, ok: report.passed > 0 };
  } finally {
    await session.stop(!report.failure);
  }
}
