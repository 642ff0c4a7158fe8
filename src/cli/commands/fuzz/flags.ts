import type { Command } from "commander";
import { badValue, parseChoice, parseInteger } from "../../../formats/options.js";
import { FUZZ_DEFAULTS, RECORD_RUNS } from "../../../fuzz/adapter/campaign.js";
import { COMPILERS, type CompilerName } from "../../../node/adapter/csharp-tools.js";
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
