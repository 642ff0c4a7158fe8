// One conversation with an adapter, and the ways in which it can fail.

import { checkArgument, checkMembers, describeValue } from "../../base/arguments.js";
import { messageOf } from "../../base/errors.js";

/** One life of the program under test. */
export interface Adapter {
  /** The reply line, or why there is none. Throws only if the program cannot be started. */
  ask(request: string, timeoutSeconds: number): Promise<string | Fault>;
  /** Ends it, and gives the end of its standard error. `gently` first lets it exit by itself. */
  stop(gently: boolean): Promise<string>;
}

export type StartAdapter = () => Adapter;

/** An adapter in this process. An exception counts as a crash; a hang cannot be caught. */
export function adapterOf(answer: (request: string) => string | Promise<string>): Adapter {
  checkArgument(answer, "function", "answer");
  return {
    async ask(request: string): Promise<string | Fault> {
      try {
        const reply = await answer(request);
        if (typeof reply === "string") return reply;
        return { kind: "junk", message: `the adapter gave ${describeValue(reply)} in place of a line` };
      } catch (error) {
        return { kind: "crash", message: `the adapter threw: ${messageOf(error)}` };
      }
    },
    stop: async (): Promise<string> => "",
  };
}

export type Ask = (request: string) => Promise<string | Fault>;

/** What is particular to one kind of case. */
export interface Examiner<Case> {
  format(request: Case): string;
  /** May ask more than once. */
  examine(request: Case, ask: Ask): Promise<Outcome | Fault>;
  /** The right reply, for people. */
  expected(request: Case): string;
  /** Boldest first. */
  simpler(request: Case): Iterable<Case>;
  /** Opens each process, so that no case is charged for start-up, and closes it, to bring out a stray last line. */
  probe(ask: Ask): Promise<Fault | undefined>;
}

/** Cases for one process, of which the last failed. There are none if it failed before the first. */
export interface Incident<Case> {
  sequence: readonly Case[];
  fault: Fault;
  stderr: string;
}

const HISTORY_KEPT = 10_000;

export interface PlayOptions<Case> {
  timeout: number;
  /** Leave the process running for the next call, unless it broke the protocol. */
  reuse?: boolean;
  /** A value of `performance.now()` after which no more requests are sent. */
  deadline?: number;
  onAnswer?(request: Case, outcome: Outcome): void;
}

/** Plays requests to an adapter, starting it again whenever it is needed. */
export class Session<Case> {
  /** In seconds, leaving out each process's first reply. */
  slowestReply = 0;
  private adapter: Adapter | undefined;

  constructor(
    private readonly start: StartAdapter,
    private readonly startTimeout: number,
    readonly examiner: Examiner<Case>,
  ) {}

  /** Stops at the first fault. */
  async play(requests: Iterable<Case>, options: PlayOptions<Case>): Promise<Incident<Case> | undefined> {
    const { timeout, reuse = false, deadline = Infinity, onAnswer } = options;
    if (!reuse) await this.stop();
    const isNew = !this.adapter;
    this.adapter ??= this.started();
    const { adapter, examiner } = this;
    const sequence: Case[] = [];
    const incident = async (fault: Fault): Promise<Incident<Case>> => ({
      sequence,
      fault,
      stderr: reuse && isWrongAnswer(fault) ? "" : await this.stop(),
    });

    const ask: Ask = async (line) => {
      const began = performance.now();
      const reply = await adapter.ask(line, timeout);
      if (typeof reply === "string")
        this.slowestReply = Math.max(this.slowestReply, (performance.now() - began) / 1000);
      return reply;
    };

    const opening = isNew ? await examiner.probe((line) => adapter.ask(line, this.startTimeout)) : undefined;
    if (opening) return incident(opening);
    for (const request of requests) {
      if (performance.now() > deadline) return undefined;
      if (sequence.push(request) > 2 * HISTORY_KEPT) sequence.splice(0, HISTORY_KEPT);
      const outcome = await examiner.examine(request, ask);
      if (typeof outcome !== "string") return incident(outcome);
      onAnswer?.(request, outcome);
    }
    const closing = reuse ? undefined : await examiner.probe(ask);
    return closing && incident(closing);
  }

  private started(): Adapter {
    const adapter = this.start();
    checkMembers(adapter, { ask: "function", stop: "function" }, "an adapter", "what start gives");
    return adapter;
  }

  async stop(gently = false): Promise<string> {
    const { adapter } = this;
    this.adapter = undefined;
    return adapter ? adapter.stop(gently) : "";
  }
}

const PROTOCOL_FAULTS = ["junk", "flood", "crash", "timeout"] as const;

/** A wrong answer about a path buffer, one about a component's record, or a breach of the protocol. */
export type FaultKind =
  | ("wrong-bytes" | "wrong-elements" | "refused-valid" | "accepted-damaged")
  | ("left-over" | "wrong-value" | "unreadable-output" | "unstable")
  | (typeof PROTOCOL_FAULTS)[number];

export interface FieldDifference {
  /** Such as `elements[0].codes`. */
  field: string;
  /** Where the field starts, when bytes were compared. */
  offset?: number;
  expected: string;
  actual: string;
}

export interface Fault {
  kind: FaultKind;
  message: string;
  /** What the adapter printed. Not yet safe for a terminal. */
  actual?: string;
  difference?: FieldDifference;
}

export type Outcome = "passed" | "skipped";

export function isWrongAnswer({ kind }: Fault): boolean {
  return !PROTOCOL_FAULTS.some((breach) => breach === kind);
}
