// What the reports on path buffers and on components share.

import type { Progress } from "../../../base/progress.js";
import { formatCount, plural } from "../../../base/wording.js";
import type { Failure } from "../../../fuzz/adapter/campaign.js";
import { commandLine, ownCommand } from "../../../node/command-line.js";
import { note, progress } from "../../terminal.js";
import type { Flags, FuzzJob } from "./flags.js";

/** A longer case is replayed from its file or its seed: nobody pastes a screenful, and cmd ends at 8,191. */
const LONGEST_INLINE_CASE = 1000;
const PATIENCE_MS = 10_000;

/** A forgotten flush is the commonest first mistake, and would otherwise mean a minute of silence. */
export function watchProgress(): Progress {
  const bar = progress("Fuzzing");
  const reminder = setTimeout(() => note("no reply yet; does the adapter flush after each line?"), PATIENCE_MS).unref();
  return (done, total) => {
    clearTimeout(reminder);
    bar(done, total);
  };
}

export function describeTotals(
  { passed, skipped, seed }: Record<"passed" | "skipped" | "seed", number>,
  { replay }: FuzzJob,
): string {
  return `${plural(passed, "case")} passed, ${formatCount(skipped)} skipped${replay ? "" : `, seed ${seed}`}`;
}

export function describeReplay({ reproduced, minimal }: Failure, command: string): string[] {
  const remark = !reproduced
    ? "It did not fail again in a new process, so it may depend on timing or chance."
    : !minimal && "The time for shrinking ran out; --shrink-time gives it more.";
  // The command is the user's own words, which escapes would change.
  return [...(remark ? [remark] : []), "To replay:", `  ${command}`];
}

export function replayCommand(failure: Failure, seed: number, { sources, adapter, flags }: FuzzJob): string {
  const kept = (["component", "layouts", "earlier", "define"] as const).flatMap((name) =>
    option(name, ...(flags[name] ?? [])),
  );
  const waits = [...option("timeout", flags.timeout), ...option("start-timeout", flags.startTimeout)];
  const options = [...kept, ...option("compiler", flags.compiler), ...waits, ...caseFlags(failure, seed, flags)];
  return commandLine([
    ...ownCommand(),
    "fuzz",
    ...sources,
    ...options,
    ...(adapter.length > 0 ? ["--", ...adapter] : []),
  ]);
}

function caseFlags({ before, request, reproduced }: Failure, seed: number, flags: Flags): string[] {
  const inline = option("case", ...before, request);
  if (reproduced && inline.join(" ").length <= LONGEST_INLINE_CASE) return inline;
  if (reproduced && flags.save) return option("replay", flags.save);
  const chosen = [...option("replay", ...(flags.replay ?? [])), ...option("case", ...(flags.case ?? []))];
  const generated = [...option("seed", seed), ...option("runs", flags.runs), ...(flags.corpus ? [] : ["--no-corpus"])];
  return chosen.length > 0 ? chosen : generated;
}

function option(name: string, ...values: unknown[]): string[] {
  return values.flatMap((value) => (value === undefined ? [] : [`--${name}`, String(value)]));
}
