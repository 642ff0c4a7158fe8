// Cases are played up to the first fault, which is then shrunk.

import { type Shape, wrongArgument } from "../../base/arguments.js";
import type { Progress } from "../../base/progress.js";
import type { Fault, Outcome } from "./fault.js";
import { minimize } from "./minimize.js";
import { type Examiner, Session, type StartAdapter } from "./session.js";

/** Times are in seconds. */
export const FUZZ_DEFAULTS = { runs: 3000, timeout: 5, startTimeout: 60, shrinkTime: 20 } as const;
/** In place of `runs`, for each component. */
export const RECORD_RUNS = 300;
type Settings = Record<keyof typeof FUZZ_DEFAULTS | "seed", number>;

export interface RunOptions<Case> extends Partial<Settings> {
  /** Default: a random one. */
  seed?: number;
  /** False leaves out the fixed cases. */
  corpus?: boolean;
  /** Run only these. Each inner list goes to a process of its own. */
  replay?: readonly (readonly Case[])[];
  progress?: Progress;
}

export const RUN_OPTIONS: Shape<RunOptions<unknown>> = {
  seed: "integer",
  runs: "count",
  timeout: "number",
  startTimeout: "number",
  shrinkTime: "number",
  corpus: "boolean",
  replay: "array",
  progress: "function",
};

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

export function settingsOf(options: Partial<Settings>, defaultRuns: number = FUZZ_DEFAULTS.runs): Settings {
  const {
    seed = Math.floor(Math.random() * 2 ** 31),
    runs = defaultRuns,
    timeout = FUZZ_DEFAULTS.timeout,
    startTimeout = Math.max(timeout, FUZZ_DEFAULTS.startTimeout),
    shrinkTime = FUZZ_DEFAULTS.shrinkTime,
  } = options;
  for (const [name, seconds] of Object.entries({ timeout, startTimeout })) {
    if (seconds <= 0) throw wrongArgument(seconds, "seconds, above 0", ["options", name]);
  }
  return { seed, runs, timeout, startTimeout, shrinkTime };
}

interface Campaign<Case> extends Settings {
  /** The case to blame when a process fails before it has had any. */
  opening: Case;
  onAnswer(request: Case, outcome: Outcome): void;
  onFault?(): void;
}

/** Each list of cases goes to a process of its own. */
export async function runCases<Case>(
  start: StartAdapter,
  examiner: Examiner<Case>,
  lists: Iterable<Iterable<Case>>,
  { timeout, startTimeout, shrinkTime, opening, onAnswer, onFault }: Campaign<Case>,
): Promise<Failure | null> {
  const session = new Session(start, startTimeout, examiner);
  let hasFailed = false;
  try {
    for (const requests of lists) {
      const incident = await session.play(requests, { timeout, onAnswer });
      if (!incident) continue;
      hasFailed = true;
      onFault?.();
      const { sequence, fault, ...rest } = await minimize(incident, session, timeout, shrinkTime);
      const last = sequence.at(-1) ?? opening;
      const before = sequence.slice(0, -1).map(examiner.format);
      return { ...fault, request: examiner.format(last), before, expected: examiner.expected(last), ...rest };
    }
    return null;
  } finally {
    await session.stop(!hasFailed);
  }
}
