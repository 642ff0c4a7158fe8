import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

/** One figure and its target, if it has one. Without a value, it was skipped; with NaN, the work failed. */
export interface Result {
  work: string;
  value: number | undefined;
  atLeast?: number;
  atMost?: number;
  /** Default: `×`, a ratio. */
  unit?: string;
}

export type Suite = () => Result[] | Promise<Result[]>;

/** `digest` stands for the values that a contender gave. A program outside Node times itself. */
export type Outcome = { digest: string; milliseconds: number } | { skipped: string };

/** Prepares an input, untimed, and gives the work to time. */
export type Contender = (input: string) => Prepared | Promise<Prepared>;
export type Prepared = { digest: string; run: () => unknown } | Outcome;

const ROUNDS = 3;
const SLOW_MS = 500;

/**
 * Median milliseconds of each of the module's `contenders`, each in a fresh process. A wrong digest is an error.
 * A shared machine has slow spells, so the quick ones take several turns and keep their best.
 */
export function race(module: URL, names: string[], input: string, digest: string): Record<string, number> {
  const script = fileURLToPath(new URL("contender.ts", import.meta.url));
  const times: Record<string, number> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of names.filter((candidate) => round === 0 || times[candidate] < SLOW_MS)) {
      const args = [...process.execArgv, script, module.href, name, input, digest];
      const outcome: Outcome = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
      if ("skipped" in outcome) console.error(`  ${name}: skipped: ${outcome.skipped}`);
      else times[name] = Math.min(outcome.milliseconds, times[name] ?? Infinity);
    }
  }
  for (const [name, time] of Object.entries(times))
    console.error(`  ${basename(input)}, ${name}: ${time.toFixed(2)} ms`);
  return times;
}

export function ratio(time: number | undefined, base: number | undefined): number | undefined {
  return time === undefined || base === undefined ? undefined : time / base;
}

export function fastest(times: Record<string, number>, names: string[]): string {
  return names.reduce((best, name) => (times[name] < times[best] ? name : best));
}
