import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

/** One figure and its target. Without a value, it was skipped. */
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

/** Median milliseconds of each of the module's `contenders`, each in a fresh process. A wrong digest is an error. */
export function race(module: URL, names: string[], input: string, digest: string): Record<string, number> {
  const script = fileURLToPath(new URL("contender.ts", import.meta.url));
  const times: Record<string, number> = {};
  for (const name of names) {
    const args = [...process.execArgv, script, module.href, name, input, digest];
    const outcome: Outcome = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
    if ("milliseconds" in outcome) times[name] = outcome.milliseconds;
    const note = "skipped" in outcome ? `skipped: ${outcome.skipped}` : `${outcome.milliseconds.toFixed(2)} ms`;
    console.error(`  ${basename(input)}, ${name}: ${note}`);
  }
  return times;
}

export function ratio(time: number | undefined, base: number | undefined): number | undefined {
  return time === undefined || base === undefined ? undefined : time / base;
}

export function fastest(times: Record<string, number>, names: string[]): string {
  return names.reduce((best, name) => (times[name] < times[best] ? name : best));
}
