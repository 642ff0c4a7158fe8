// Work that takes a while: asking the worker for it, and showing how it goes.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { embeddedBytes } from "../../view/page/embedded.js";
import { IconButton } from "../../view/page/parts/icons.js";
import type { JobStep, Tasks, WorkerCall, WorkerReply } from "../protocol.js";
import { knownDlls } from "./known-dlls.js";

const CANCELLED = "Cancelled.";

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onStep?(step: JobStep): void;
}

const pending = new Map<number, Pending>();
let [nextId, scriptUrl, worker]: [number, Promise<string>?, Promise<Worker>?] = [0];

/** Starts the worker, if it is not running. */
export function warmUp(): Promise<Worker> {
  scriptUrl ??= embeddedBytes("worker").then((bytes) =>
    URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })),
  );
  worker ??= scriptUrl.then((url) => {
    const started = new Worker(url);
    started.onmessage = ({ data }: MessageEvent<WorkerReply>): void => settle(data);
    started.onerror = ({ message }): void => cancelAll(`The page's worker stopped: ${message ?? "it could not start"}`);
    return started;
  });
  return worker;
}

/** Runs a task in the worker. It fails with a message for the user. */
export function ask<Task extends keyof Tasks>(
  task: Task,
  parameters: Parameters<Tasks[Task]>,
  onStep?: (step: JobStep) => void,
): Promise<Awaited<ReturnType<Tasks[Task]>>> {
  const id = nextId++;
  return new Promise((resolve, reject) => {
    pending.set(id, { resolve, reject, onStep });
    Promise.all([warmUp(), knownDlls()])
      .then(([running, { dlls }]) => running.postMessage({ id, task, parameters, dlls } satisfies WorkerCall))
      .catch(reject);
  });
}

/** Ends the worker, which stops even a task that never pauses. */
function cancelAll(reason = CANCELLED): void {
  worker?.then((running) => running.terminate());
  worker = undefined;
  for (const id of pending.keys()) settle({ id, failure: reason });
}

function settle(reply: WorkerReply): void {
  const task = pending.get(reply.id);
  if ("step" in reply) {
    task?.onStep?.(reply.step);
    return;
  }
  pending.delete(reply.id);
  if ("failure" in reply) task?.reject(new Error(reply.failure));
  else task?.resolve(reply.result);
}

/** `isLatest` turns false once the job is cancelled or started anew. */
type Work<Result> = (onStep: (step: JobStep) => void, isLatest: () => boolean) => Promise<Result>;

/** Work that takes a while, as the state of a component. */
export interface Job<Result> {
  /** While it runs. */
  readonly step?: JobStep;
  readonly result?: Result;
  readonly failure?: string;
  start(label: string, work: Work<Result>): void;
  /** Forgets it. */
  clear(): void;
}

export function useJob<Result>(): Job<Result> {
  const [state, setState] = useState<Omit<Job<Result>, "start" | "clear">>({});
  const runs = useRef(0);
  return {
    ...state,
    start(label, work) {
      const run = ++runs.current;
      const isLatest = (): boolean => run === runs.current;
      const show = (next: typeof state): void => (isLatest() ? setState(next) : undefined);
      show({ step: { label } });
      work((step) => show({ step }), isLatest).then(
        (result) => show({ result }),
        (error: unknown) => show({ failure: messageOf(error) }),
      );
    },
    clear() {
      runs.current++;
      setState({});
    },
  };
}

/** Its progress with a way to cancel, or why it failed. `retry` is for a job that the user did not start. */
export function JobStatus({ job, retry }: { job: Job<unknown>; retry?(): void }): JSX.Element | null {
  const { step, failure } = job;
  const alert = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => alert.current?.scrollIntoView({ block: "nearest" }), [failure]);
  if (step) {
    const cancel = (): void => {
      if (!retry) job.clear();
      cancelAll();
    };
    return (
      <div class="notice job">
        <output>{step.label}…</output>
        <button type="button" class="link" onClick={cancel}>
          Cancel
        </button>
        <progress aria-label={step.label} value={step.share} key={step.share === undefined} />
      </div>
    );
  }
  if (failure === undefined) return null;
  return (
    <div class={`notice failure ${failure === CANCELLED ? "" : "error"}`} ref={alert}>
      <p role="alert">{failure}</p>
      {retry ? (
        <button type="button" class="link" onClick={retry}>
          Try again
        </button>
      ) : (
        <IconButton icon="close" label="Dismiss" onClick={job.clear} />
      )}
    </div>
  );
}
