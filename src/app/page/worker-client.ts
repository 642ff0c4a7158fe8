import { embeddedBytes } from "../../view/page/embedded.js";
import type { Call, Reply, Step, Tasks } from "../protocol.js";

export const CANCELLED = "Cancelled.";

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onStep?(step: Step): void;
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
    started.onmessage = ({ data }: MessageEvent<Reply>): void => settle(data);
    started.onerror = ({ message }): void => cancelAll(`The page's worker stopped: ${message ?? "it could not start"}`);
    return started;
  });
  return worker;
}

/** Runs a task in the worker. It fails with a message for the user. */
export function ask<Task extends keyof Tasks>(
  task: Task,
  parameters: Parameters<Tasks[Task]>,
  onStep?: (step: Step) => void,
): Promise<Awaited<ReturnType<Tasks[Task]>>> {
  const call: Call = { id: nextId++, task, parameters };
  return new Promise((resolve, reject) => {
    pending.set(call.id, { resolve, reject, onStep });
    warmUp().then((running) => running.postMessage(call), reject);
  });
}

/** Ends the worker, which stops even a task that never pauses. */
export function cancelAll(reason = CANCELLED): void {
  worker?.then((running) => running.terminate());
  worker = undefined;
  for (const id of pending.keys()) settle({ id, failure: reason });
}

function settle(reply: Reply): void {
  const task = pending.get(reply.id);
  if ("step" in reply) {
    task?.onStep?.(reply.step);
    return;
  }
  pending.delete(reply.id);
  if ("failure" in reply) task?.reject(new Error(reply.failure));
  else task?.resolve(reply.result);
}
