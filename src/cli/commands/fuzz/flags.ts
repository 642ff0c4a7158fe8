// What the runs on path buffers and on components share: their flags, and the parts of a report that replay them.

import type { Command } from "commander";
import type { Progress } from "../../../base/progress.js";
import { formatCount, plural } from "../../../base/wording.js";
import { badValue, parseChoice, parseInteger } from "../../../formats/options.js";
import { type Failure, FUZZ_DEFAULTS, RECORD_RUNS } from "../../../fuzz/adapter/campaign.js";
import { COMPILERS, type CompilerName } from "../../../node/adapter/csharp-tools.js";
import { commandLine, ownCommand } from "../../../node/command-line.js";
import { note, progress } from "../../terminal.js";
import { addIgnoreOption } from "../../verdict.js";

const MOST_SECONDS = 86_400;

export interface Flags {
  seed?: number;
  runs?: number;
  timeout?: number;
  startTimeout?: number;
  shrinkTime?: number;
  corpus: boolean;
  case?: string[];
  replay?: string[];
  save?: string;
  force?: boolean;
  json?: boolean;
  component?: string[];
  layouts?: string[];
  earlier?: string[];
  define?: string[];
  compiler?: CompilerName;
  ignore?: string[];
}

/** Either `sources` or `adapter` is empty. */
export interface FuzzJob {
  readonly sources: readonly string[];
  readonly adapter: readonly string[];
  readonly flags: Flags;
  readonly replay?: readonly string[][];
}

export function addFlags(command: Command): void {
  const { runs, timeout, startTimeout, shrinkTime } = FUZZ_DEFAULTS;
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  command
    .option("--seed <N>", "the seed of the generated cases (default: random)", (text) =>
      parseInteger("seed", text, -(2 ** 31), 2 ** 32 - 1),
    )
    .option("--runs <N>", `how many cases to generate (default: ${runs}, or ${RECORD_RUNS} a component)`, (text) =>
      parseInteger("runs", text),
    )
    .option("--timeout <SECONDS>", `the wait for a reply (default: ${timeout})`, seconds("timeout"))
    .option("--start-timeout <SECONDS>", `the wait for the first (default: ${startTimeout})`, seconds("start-timeout"))
    .option("--shrink-time <SECONDS>", `the time for shrinking (default: ${shrinkTime})`, seconds("shrink-time"))
    .option("--no-corpus", "leave out the fixed cases")
    .option("--case <REQUEST>", "run only this request; repeat it for several in a row", collect)
    .option("--replay <FILE>", "run only the cases saved in this file; can be repeated", collect)
    .option("--save <FILE>", "save a failing case")
    .option("--force", "replace the file of --save if it exists")
    .option("--json", "print the result as JSON")
    .optionsGroup("For components:")
    .option("--component <NAME>", "test this component, not path buffers or all of SOURCE; can be repeated", collect)
    .option("--layouts <PATH>", "layouts from a JSON file, a .cs file or a folder of C#; can be repeated", collect)
    .option(
      "--earlier <PATH>",
      "an earlier release's layouts or source, whose records must load; can be repeated",
      collect,
    )
    .option("--define <SYMBOLS>", "all the symbols that the build of the C# defines, or none", collect)
    .option("--compiler <NAME>", "dotnet or mono (default: the first that is installed)", (text) =>
      parseChoice("compiler", text, COMPILERS),
    );
  addIgnoreOption(command);
}

function seconds(option: string): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= MOST_SECONDS) return Number(text);
    throw badValue(option, text, `seconds, above 0 and up to ${MOST_SECONDS}`);
  };
}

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
