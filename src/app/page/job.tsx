import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { IconButton } from "../../view/page/parts/icons.js";
import type { Step } from "../protocol.js";
import { CANCELLED, cancelAll } from "./worker-client.js";

/** `isLatest` turns false once the job is cancelled or started anew. */
export type Work<Result> = (onStep: (step: Step) => void, isLatest: () => boolean) => Promise<Result>;

/** Work that takes a while, as the state of a component. */
export interface Job<Result> {
  /** While it runs. */
  readonly step?: Step;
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
