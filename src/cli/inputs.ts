// What the commands share on the way in: format flags, and opening the input.

import type { Command } from "commander";
import { PathpackError } from "../base/errors.js";
import { displayName } from "../base/file-names.js";
import type { Dataset, Format } from "../formats/format.js";
import { ifUnrecognised, openInputs } from "../formats/open.js";
import type { Options } from "../formats/options.js";
import { NodeHost } from "../node/files/host.js";
import { note, progress } from "./terminal.js";
import { coverage } from "./verdict.js";

export { addFormatOptions } from "./format-options.js";

export const INPUT_HELP = "a file, or - for standard input; for GTA, also several files or folders";

export const host = new NodeHost({ coverage, note, progress });

export interface Session {
  format: Format;
  dataset: Dataset;
  /** The error for a method or a form that the format lacks. */
  cannot(what?: string): never;
}

export function addExamples(command: Command, ...examples: string[]): void {
  const lines = examples.map((example) => `  pathpack ${command.name()} ${example}`);
  command.addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}

/** Opens the input, and names it in any error that does not name a file itself. */
export function withInput(
  command: Command,
  paths: readonly string[],
  options: Options,
  work: (session: Session) => Promise<void>,
): Promise<void> {
  return naming(paths, async () => {
    const { format, dataset } = await openInputs(paths, options, host);
    const cannot = (what = command.name()): never => {
      throw new PathpackError("unsupported", `${what} does not apply to ${format.title}`);
    };
    await work({ format, dataset, cannot }).catch((error: unknown) => {
      throw ifUnrecognised(error, format, options);
    });
  });
}

export async function naming<T>(paths: readonly string[], work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const aboutInput = error instanceof PathpackError && !["usage", "bad-version"].includes(error.code);
    throw aboutInput && paths.length === 1 ? error.with({ file: displayName(paths[0]) }) : error;
  }
}
