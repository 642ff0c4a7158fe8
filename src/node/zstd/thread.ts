import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { ZstdJob, ZstdThread } from "../../base/codecs.js";

type Results = (Uint8Array | undefined)[];

// After this long without work, the thread ends and gives its memory back.
const IDLE_MS = 2000;

let current: ZstdWorker | undefined;

/** One worker, started at the first job. It never keeps the process alive while it has no work. */
export const zstdThread: ZstdThread = {
  async run(jobs) {
    if (availableParallelism() < 2) return [];
    current ??= new ZstdWorker();
    return current.run(jobs);
  },
};

class ZstdWorker {
  // The program's own flags, such as --import, are not meant for this thread.
  private readonly worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  /** Answers come in the order of the requests. */
  private readonly waiting: ((results: Results) => void)[] = [];
  private readonly idle = setTimeout(() => this.endIfIdle(), IDLE_MS).unref();
  private isReady = false;

  constructor() {
    this.worker.on("message", (results: Results | "ready") => {
      if (results === "ready") this.isReady = true;
      else this.waiting.shift()?.(results);
      if (this.waiting.length === 0) this.worker.unref();
      this.idle.refresh();
    });
    this.worker.on("error", () => {
      this.isReady = false;
      for (const answer of this.waiting.splice(0)) answer([]);
    });
    this.worker.unref();
  }

  async run(jobs: readonly ZstdJob[]): Promise<Results> {
    // The caller is quicker than a thread that has yet to start. The pause lets word of its start come through.
    if (!this.isReady) return setImmediate([]);
    // Copies, since a view would take all the memory behind it along.
    const copies = jobs.map(({ bytes, size }) => ({ bytes: new Uint8Array(bytes), size }));
    this.worker.ref();
    this.worker.postMessage(
      copies,
      copies.map(({ bytes }) => bytes.buffer),
    );
    return new Promise((answer) => this.waiting.push(answer));
  }

  private endIfIdle(): void {
    if (this.waiting.length > 0) return;
    if (current === this) current = undefined;
    this.isReady = false;
    void this.worker.terminate();
  }
}
