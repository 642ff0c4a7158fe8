// Cases are played up to the first fault, which is then shrunk.

import { type Shape, wrongArgument } from "../../base/arguments.js";
import type { Progress } from "../../base/progress.js";
import {
  type Examiner,
  type Fault,
  type Incident,
  isWrongAnswer,
  type Outcome,
  type PlayOptions,
  Session,
  type StartAdapter,
} from "./session.js";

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

export interface Minimized<Case> extends Incident<Case> {
  /** It was seen to fail in a new process, with just these requests. */
  reproduced: boolean;
  /** False if the time for shrinking ran out. */
  minimal: boolean;
}

const SHORTEST_WAIT = 0.25;

async function minimize<Case>(
  found: Incident<Case>,
  session: Session<Case>,
  timeout: number,
  seconds: number,
): Promise<Minimized<Case>> {
  if (found.sequence.length === 0) return { ...found, reproduced: true, minimal: true };
  const { examiner } = session;
  const keyOf = (sequence: readonly Case[]): string => sequence.map(examiner.format).join("\n");
  const deadline = performance.now() + 1000 * seconds;
  const inTime = (): boolean => performance.now() < deadline;

  async function failsAlike(
    sequence: readonly Case[],
    options: PlayOptions<Case>,
  ): Promise<Incident<Case> | undefined> {
    const again = await session.play(sequence, options);
    if (!again) return undefined;
    const alike = isWrongAnswer(found.fault) ? isWrongAnswer(again.fault) : again.fault.kind === found.fault.kind;
    return alike ? again : undefined;
  }

  async function shrink(from: Incident<Case>, options: PlayOptions<Case>): Promise<Minimized<Case>> {
    const tried = new Set([keyOf(from.sequence)]);
    let best = from;
    for (let improved = true; improved; ) {
      improved = false;
      for (const candidate of simplerSequences(best.sequence, examiner)) {
        if (!inTime()) return { ...best, reproduced: true, minimal: false };
        if (tried.size === tried.add(keyOf(candidate)).size) continue;
        const again = await failsAlike(candidate, { ...options, deadline });
        if (!again) continue;
        best = again;
        improved = true;
        break;
      }
    }
    return { ...best, reproduced: true, minimal: true };
  }

  // The quick way: one process, and no long wait for a hang. So its result has to be confirmed the proper way.
  const shortWait = Math.min(timeout, Math.max(SHORTEST_WAIT, 10 * session.slowestReply));
  const alone = { ...found, sequence: found.sequence.slice(-1) };
  const quick = await shrink(alone, { timeout: shortWait, reuse: true });
  const confirmed = await failsAlike(quick.sequence, { timeout });
  if (confirmed) return { ...quick, ...confirmed };

  // The adapter carries state from one request to the next: find how much of the history it takes.
  for (let length = 1; length < 2 * found.sequence.length && inTime(); length *= 2) {
    const again = await failsAlike(found.sequence.slice(-length), { timeout, deadline });
    if (again) return shrink(again, { timeout });
  }
  return { ...alone, reproduced: false, minimal: false };
}

/** Simpler runs of requests, boldest first. The last request is the one that fails, so it stays. */
function* simplerSequences<Case>(sequence: readonly Case[], examiner: Examiner<Case>): Generator<Case[]> {
  for (const before of shorter(sequence.slice(0, -1))) yield [...before, ...sequence.slice(-1)];
  for (let index = sequence.length - 1; index >= 0; index--) {
    for (const simpler of examiner.simpler(sequence[index])) yield sequence.with(index, simpler);
  }
}

/** Without everything, then without each half, each quarter, and so on down to single items. */
export function* shorter<T>(items: readonly T[]): Generator<T[]> {
  for (let size = items.length; size > 0; size >>= 1) {
    for (let start = 0; start < items.length; start += size) yield items.toSpliced(start, size);
  }
}
