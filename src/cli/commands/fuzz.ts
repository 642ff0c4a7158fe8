import { existsSync, readFileSync } from "node:fs";
import type { Command } from "commander";
import { decodeText } from "../../base/bytes.js";
import { PathpackError, withDetails } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { formatCount, plural, printable } from "../../base/wording.js";
import { badValue, parseInteger } from "../../formats/options.js";
import { type Failure, FUZZ_DEFAULTS } from "../../fuzz/adapter/campaign.js";
import { describeCounts, describeFailure } from "../../fuzz/paths/describe.js";
import { type FuzzCase, parseRequest } from "../../fuzz/paths/protocol.js";
import { type FuzzReport, fuzzAdapter } from "../../fuzz/paths/run.js";
import { fromSavedCases, toSavedCases } from "../../fuzz/saved-cases.js";
import { AdapterProcess } from "../../node/adapter/adapter-process.js";
import { commandLine, ownCommand } from "../../node/command-line.js";
import { ioError } from "../../node/files/io-error.js";
import { addExamples } from "../inputs.js";
import { sayWritten, write } from "../outputs.js";
import { note, paint, print, printJson, progress } from "../terminal.js";

/** A longer case is replayed from its file or its seed: nobody pastes a screenful, and cmd ends at 8,191. */
const LONGEST_INLINE_CASE = 1000;
const PATIENCE_MS = 10_000;
const MOST_SECONDS = 86_400;

interface Flags {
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
}

export function define(command: Command): void {
  const { runs, timeout, startTimeout, shrinkTime } = FUZZ_DEFAULTS;
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  command
    .usage("[options] -- COMMAND...")
    .argument("<COMMAND...>", "a program that speaks the protocol of spec/adapter-protocol.md, and its arguments")
    // PowerShell takes the -- for itself.
    .passThroughOptions()
    .option("--seed <N>", "the seed of the generated cases (default: random)", (text) =>
      parseInteger("seed", text, -(2 ** 31), 2 ** 32 - 1),
    )
    .option("--runs <N>", `how many cases to generate (default: ${runs})`, (text) => parseInteger("runs", text))
    .option("--timeout <SECONDS>", `the wait for a reply (default: ${timeout})`, seconds("timeout"))
    .option("--start-timeout <SECONDS>", `the wait for the first (default: ${startTimeout})`, seconds("start-timeout"))
    .option("--shrink-time <SECONDS>", `the time for shrinking (default: ${shrinkTime})`, seconds("shrink-time"))
    .option("--no-corpus", "leave out the fixed cases")
    .option("--case <REQUEST>", "run only this request; repeat it for several in a row", collect)
    .option("--replay <FILE>", "run only the cases saved in this file; can be repeated", collect)
    .option("--save <FILE>", "save a failing case")
    .option("--force", "replace the file of --save if it exists")
    .option("--json", "print the result as JSON");
  addExamples(
    command,
    "-- python adapter.py",
    "--save failure.json -- mono Adapter.exe",
    "--replay failure.json -- mono Adapter.exe",
  );
  command.action(run);
}

async function run(adapter: string[], flags: Flags): Promise<void> {
  const { save, force } = flags;
  if (save === "-") throw badValue("save", save, "a file name");
  if (save && !force && existsSync(save)) {
    throw new PathpackError("refused", "the output already exists", { file: save, hint: "--force replaces it" });
  }
  const chosen = [...(flags.replay ?? []).flatMap(readSaved), ...(flags.case ? [flags.case.map(parseRequest)] : [])];
  const replay = chosen.length > 0 ? chosen : undefined;
  if (!replay && !flags.corpus && flags.runs === 0) throw new PathpackError("usage", "there are no cases to run");

  const report = await fuzzAdapter(() => new AdapterProcess(adapter), { ...flags, replay, progress: watchProgress() });
  const { failure } = report;
  if (!report.ok) process.exitCode = 1;
  const again =
    failure && commandLine([...ownCommand(), "fuzz", ...replayFlags(failure, report.seed, flags), "--", ...adapter]);
  if (flags.json) await printJson({ ...report, failure: failure && { ...failure, replay: again } });
  else await print(`${describe(report, replay ? "" : `, seed ${report.seed}`, again).join("\n")}\n`);
  if (failure && save) sayWritten(await write([{ path: save, content: toSavedCases([failure]) }], { force }));
}

/** A forgotten flush is the commonest first mistake, and would otherwise mean a minute of silence. */
function watchProgress(): Progress {
  const bar = progress("Fuzzing");
  const reminder = setTimeout(() => note("no reply yet; does the adapter flush after each line?"), PATIENCE_MS).unref();
  return (done, total) => {
    clearTimeout(reminder);
    bar(done, total);
  };
}

function describe(report: FuzzReport, seed: string, again: string | null): string[] {
  const { ok, failure, passed, skipped } = report;
  const counts = `${plural(passed, "case")} passed, ${formatCount(skipped)} skipped${seed}`;
  if (ok) return [`${paint("green", "passed")}: ${counts}`, ...describeCounts(report)];
  if (!failure) return [`${paint("red", "failed")}: the adapter skipped every case (${counts})`];
  const remark = !failure.reproduced
    ? "It did not fail again in a new process, so it may depend on timing or chance."
    : !failure.minimal && "The time for shrinking ran out; --shrink-time gives it more.";
  return [
    `${paint("red", "failed")}: ${printable(failure.message)}`,
    ...describeFailure(failure),
    `Before it, ${counts}.`,
    ...(remark ? [remark] : []),
    "To replay:",
    // The user's own words, which escapes would change.
    `  ${again}`,
  ];
}

function replayFlags({ before, request, reproduced }: Failure, seed: number, flags: Flags): string[] {
  const option = (name: string, ...values: unknown[]): string[] =>
    values.flatMap((value) => (value === undefined ? [] : [`--${name}`, String(value)]));
  const waits = [...option("timeout", flags.timeout), ...option("start-timeout", flags.startTimeout)];
  const inline = option("case", ...before, request);
  if (reproduced && inline.join(" ").length <= LONGEST_INLINE_CASE) return [...waits, ...inline];
  if (reproduced && flags.save) return [...waits, ...option("replay", flags.save)];
  const chosen = [...option("replay", ...(flags.replay ?? [])), ...option("case", ...(flags.case ?? []))];
  const generated = [...option("seed", seed), ...option("runs", flags.runs), ...(flags.corpus ? [] : ["--no-corpus"])];
  return [...waits, ...(chosen.length > 0 ? chosen : generated)];
}

function readSaved(file: string): FuzzCase[][] {
  try {
    return fromSavedCases(decodeText(readFileSync(file)));
  } catch (error) {
    throw withDetails(ioError(error, file), { file });
  }
}

function seconds(option: string): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= MOST_SECONDS) return Number(text);
    throw badValue(option, text, `seconds, above 0 and up to ${MOST_SECONDS}`);
  };
}
