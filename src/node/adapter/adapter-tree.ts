// Starts a process so that it can be ended together with all that it starts.

import { type ChildProcessWithoutNullStreams as Child, type SpawnOptions, spawnSync } from "node:child_process";
import { join } from "node:path";
import spawn from "cross-spawn";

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
