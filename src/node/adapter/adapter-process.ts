// An adapter as a child process, started so that it can be ended together with all that it starts.

import { type ChildProcessWithoutNullStreams as Child, type SpawnOptions, spawnSync } from "node:child_process";
import { join } from "node:path";
import spawn from "cross-spawn";
import { listOf } from "../../base/arguments.js";
import { messageOf, PathpackError } from "../../base/errors.js";
import { plural, quote } from "../../base/wording.js";
import type { Adapter, Fault } from "../../fuzz/adapter/session.js";
import { systemCodeOf } from "../files/paths.js";

/** In characters, beyond what the request can account for. */
const REPLY_LIMIT = 1 << 20;
const SHOWN_LIMIT = 2000;
const STDERR_LINES = 20;
/** For the pipes to drain, or for an adapter to exit at the end of its input. */
const GRACE_MS = 500;

/** A child process that speaks the adapter protocol. No shell is involved, except for a .cmd or .bat file. */
export class AdapterProcess implements Adapter {
  private readonly child: Child;
  private readonly closed: Promise<void>;
  private output = "";
  private errors = "";
  private limit = REPLY_LIMIT;
  /** Once set, the answer to every request. */
  private broken: Fault | PathpackError | undefined;
  private settle: ((answer: string | Fault | PathpackError) => void) | undefined;

  constructor(command: readonly string[]) {
    const [program = "", ...args] = listOf(command, "string", "command");
    try {
      this.child = startTree(program, args);
    } catch (error) {
      throw cannotStart(program, error);
    }
    const { child } = this;
    this.closed = new Promise((resolve) => child.once("close", () => resolve()));
    child.on("error", (error) => this.fail(cannotStart(program, error)));
    child.on("exit", (status, signal) => void this.onExit(status, signal));
    // A closed input shows as an exit or as a timeout, which say more.
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.onOutput(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.errors = (this.errors + text).slice(-SHOWN_LIMIT);
    });
  }

  async ask(request: string, timeoutSeconds: number): Promise<string | Fault> {
    const timer = setTimeout(() => this.onTimeout(timeoutSeconds), 1000 * timeoutSeconds);
    const answer = await new Promise<string | Fault | PathpackError>((resolve) => {
      if (this.broken) return resolve(this.broken);
      this.settle = resolve;
      this.limit = REPLY_LIMIT + 4 * request.length;
      this.child.stdin.write(`${request}\n`);
    });
    clearTimeout(timer);
    if (answer instanceof PathpackError) throw answer;
    return answer;
  }

  async stop(gently: boolean): Promise<string> {
    const { child } = this;
    // taskkill finds children only through a living parent, so there the parent gets no chance to exit first.
    if (gently && !ON_WINDOWS) {
      child.stdin.end();
      await this.drained();
    }
    killTree(child);
    await this.drained();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
    child.unref();
    return this.errors.trimEnd().split(/\r?\n/).slice(-STDERR_LINES).join("\n");
  }

  private onOutput(text: string): void {
    if (this.broken) return;
    this.output += text;
    const end = text.includes("\n") ? this.output.indexOf("\n") : -1;
    if ((end < 0 ? this.output.length : end) > this.limit) {
      this.failWithOutput("flood", "the adapter printed over a million characters without ending the line");
    } else if (!this.settle || (end >= 0 && end < this.output.length - 1)) {
      this.failWithOutput(
        "junk",
        "the adapter printed more than one line for a request; logs belong on standard error",
      );
    } else if (end >= 0) {
      this.answer(this.output.slice(0, end).replace(/^\ufeff|\r$/g, ""));
      this.output = "";
    }
  }

  private onTimeout(seconds: number): void {
    const cause = this.output ? "its line was not ended" : "it hangs, or does not flush its output";
    this.failWithOutput("timeout", `the adapter gave no reply within ${plural(seconds, "second")}: ${cause}`);
  }

  private async onExit(status: number | null, signal: string | null): Promise<void> {
    killTree(this.child);
    // A reply that it printed last may still be in the pipe.
    await this.drained();
    const hint = status === 0 ? "; it must go on answering until its input ends" : "";
    const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
    this.failWithOutput("crash", `the adapter ${how}${hint}`);
  }

  private failWithOutput(kind: Fault["kind"], message: string): void {
    this.fail({ kind, message, actual: this.output.slice(0, SHOWN_LIMIT).trimEnd() || undefined });
  }

  private fail(reason: Fault | PathpackError): void {
    this.broken ??= reason;
    this.answer(this.broken);
  }

  private answer(answer: string | Fault | PathpackError): void {
    this.settle?.(answer);
    this.settle = undefined;
  }

  private drained(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, GRACE_MS);
      void this.closed.then(() => resolve(clearTimeout(timer)));
    });
  }
}

function cannotStart(program: string, error: unknown): PathpackError {
  const reasons: Record<string, string> = { ENOENT: "no such program", EACCES: "it is not executable" };
  const reason = reasons[systemCodeOf(error) ?? ""] ?? messageOf(error);
  return new PathpackError("io", `cannot start ${quote(program)}: ${reason}`, {
    hint: "give a mod's folder, or the program and each argument as separate words, as in: pathpack fuzz -- python adapter.py",
  });
}

export const ON_WINDOWS = process.platform === "win32";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", ON_WINDOWS ? "SIGBREAK" : "SIGQUIT"] as const;

const living = new Set<Child>();
/** Run when a signal ends this process, after its children. */
export const onInterrupt = new Set<() => void>();

export function startTree(program: string, args: readonly string[], options: SpawnOptions = {}): Child {
  // Before the start, so that no signal can fall between the two.
  if (living.size === 0) watch("on");
  try {
    // On POSIX, `detached` makes a process group. On Windows it would open a console.
    const child = spawn(program, [...args], { ...options, detached: !ON_WINDOWS, windowsHide: true }) as Child;
    living.add(child);
    return child;
  } finally {
    if (living.size === 0) watch("off");
  }
}

export function killTree(child: Child): void {
  if (!living.delete(child)) return;
  if (child.pid !== undefined) {
    if (ON_WINDOWS) killOnWindows(child);
    else killGroup(child.pid);
  }
  if (living.size === 0) watch("off");
}

function killOnWindows(child: Child): void {
  // Once it has exited, its id may be another program's.
  if (child.exitCode !== null || child.signalCode !== null) return;
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(taskkill, ["/PID", String(child.pid), "/T", "/F"], { stdio: "ignore", windowsHide: true });
  child.kill();
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The group is already empty.
  }
}

function watch(method: "on" | "off"): void {
  process[method]("exit", killAll);
  for (const signal of SIGNALS) process[method](signal, onSignal);
}

function killAll(): void {
  for (const child of living) killTree(child);
}

function onSignal(signal: NodeJS.Signals): void {
  killAll();
  if (process.listenerCount(signal) > 0) return;
  for (const tidy of onInterrupt) tidy();
  // Windows cannot raise most signals.
  if (ON_WINDOWS) process.exit(130);
  process.kill(process.pid, signal);
}
