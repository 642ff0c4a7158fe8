import { messageOf } from "../base/errors.js";
import { Version } from "../serialization/version.js";
import { expectationOf, type Fault, type Group, isWrongAnswer, judge } from "./oracle.js";
import { type FuzzCase, formatRequest } from "./protocol.js";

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
  return {
    async ask(request: string): Promise<string | Fault> {
      try {
        return await answer(request);
      } catch (error) {
        return { kind: "crash", message: `the adapter threw: ${messageOf(error)}` };
      }
    },
    stop: async (): Promise<string> => "",
  };
}

/** Requests to one process, of which the last failed. */
export interface Incident {
  sequence: readonly FuzzCase[];
  fault: Fault;
  stderr: string;
}

/** Opens each process, so that no case is charged for start-up, and closes it, to bring out a stray last line. */
export const PROBE: FuzzCase = { verb: "encode", version: Version.current, elements: [] };
const HISTORY_KEPT = 10_000;

export interface PlayOptions {
  timeout: number;
  /** Leave the process running for the next call, unless it broke the protocol. */
  reuse?: boolean;
  /** A value of `performance.now()` after which no more requests are sent. */
  deadline?: number;
  onAnswer?(group: Group, outcome: "passed" | "skipped"): void;
}

/** Plays requests to an adapter, starting it again whenever it is needed. */
export class Session {
  /** In seconds, leaving out each process's first reply. */
  slowestReply = 0;
  private adapter: Adapter | undefined;

  constructor(
    private readonly start: StartAdapter,
    private readonly startTimeout: number,
  ) {}

  /** Stops at the first fault. */
  async play(requests: Iterable<FuzzCase>, options: PlayOptions): Promise<Incident | undefined> {
    const { timeout, reuse = false, deadline = Infinity, onAnswer } = options;
    if (!reuse) await this.stop();
    const isNew = !this.adapter;
    this.adapter ??= this.start();
    const { adapter } = this;
    const sequence: FuzzCase[] = [];
    const incident = async (fault: Fault): Promise<Incident> => ({
      sequence: sequence.length > 0 ? sequence : [PROBE],
      fault,
      stderr: reuse && isWrongAnswer(fault) ? "" : await this.stop(),
    });

    const opening = isNew ? await probe(adapter, this.startTimeout) : undefined;
    if (opening) return incident(opening);
    for (const request of requests) {
      if (performance.now() > deadline) return undefined;
      if (sequence.push(request) > 2 * HISTORY_KEPT) sequence.splice(0, HISTORY_KEPT);
      const expected = expectationOf(request);
      const began = performance.now();
      const reply = await adapter.ask(formatRequest(request), timeout);
      if (typeof reply !== "string") return incident(reply);
      this.slowestReply = Math.max(this.slowestReply, (performance.now() - began) / 1000);
      const outcome = judge(request, expected, reply);
      if (typeof outcome !== "string") return incident(outcome);
      onAnswer?.(expected.group, outcome);
    }
    const closing = reuse ? undefined : await probe(adapter, timeout);
    return closing && incident(closing);
  }

  async stop(gently = false): Promise<string> {
    const { adapter } = this;
    this.adapter = undefined;
    return adapter ? adapter.stop(gently) : "";
  }
}

/** Only the form of the reply counts here. Its content is the first case of the corpus. */
async function probe(adapter: Adapter, timeout: number): Promise<Fault | undefined> {
  const reply = await adapter.ask(formatRequest(PROBE), timeout);
  const outcome = typeof reply === "string" ? judge(PROBE, expectationOf(PROBE), reply) : reply;
  return typeof outcome === "string" || isWrongAnswer(outcome) ? undefined : outcome;
}
