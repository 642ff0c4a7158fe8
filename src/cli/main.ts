// The command. The files in commands/ define the subcommands, and are loaded only when one is asked for. Start here.

import { Command, CommanderError, type Option } from "commander";
import { messageOf, PathpackError } from "../base/errors.js";
import { printable } from "../base/wording.js";
import { messageWithFlags } from "../formats/flag-advice.js";
import { complain, print } from "./terminal.js";
import { conclude } from "./verdict.js";

interface CommandModule {
  define(command: Command): void;
}

const COMMANDS: Record<string, [summary: string, load: () => Promise<CommandModule>]> = {
  info: ["what the input is, and its figures", () => import("./commands/look.js")],
  decode: ["the content as a table or as data", () => import("./commands/decode.js")],
  explain: ["bytes beside fields, with offsets", () => import("./commands/look.js")],
  encode: ["the reverse of decode", () => import("./commands/write.js")],
  check: ["find broken data", () => import("./commands/check.js")],
  inspect: ["every component of one entity of a save, and what refers to it", () => import("./commands/look.js")],
  diff: ["differences in content", () => import("./commands/diff.js")],
  migrate: [
    "a mod's data in a save to another release, or raw data to another version",
    () => import("./commands/write.js"),
  ],
  patch: ["edit and repair", () => import("./commands/write.js")],
  convert: ["between forms of one game's data", () => import("./commands/write.js")],
  merge: ["GTA V mods that ship the same squares, as one", () => import("./commands/merge.js")],
  generate: ["a synthetic save or raw file, of any size and version", () => import("./commands/generate.js")],
  fuzz: ["run a mod's components, or any encoder, on generated data", () => import("./commands/fuzz.js")],
  route: ["the shortest legal route", () => import("./commands/route.js")],
  traffic: ["who travels where in a save, and what changed between two", () => import("./commands/traffic.js")],
  view: ["a map, as a page or a picture", () => import("./commands/view.js")],
  app: ["one page that opens saves and GTA files, with nothing to install", () => import("./commands/app.js")],
  selftest: [
    "test pathpack on your own saves, for a report that you can share",
    () => import("./commands/selftest.js"),
  ],
  rollback: ["undo a write of several files that was interrupted", () => import("./commands/rollback.js")],
};

export async function main(typed: string[], version: string): Promise<void> {
  process.stderr.on("error", () => {});
  let help = "";
  try {
    const windows = process.platform === "win32" ? await import("./windows-arguments.js") : undefined;
    let args = windows?.withFolderQuotesMended(typed) ?? typed;
    const program = new Command("pathpack")
      .description("Read, check, patch and draw the path data of Cities: Skylines II, GTA III, Vice City and GTA V.")
      .version(version)
      .enablePositionalOptions()
      .exitOverride()
      .configureOutput({
        writeOut: (text) => {
          help += text;
        },
        outputError: (text) =>
          complain(
            text
              .replace(/^error: /, "")
              .trim()
              .replaceAll("\n", " "),
          ),
      })
      .addHelpText("after", "\nExample:\n  pathpack decode city.cok\n  pathpack help decode");
    const wanted = args[0] === "help" ? args[1] : args[0];
    for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
      const command = program.command(name).description(summary);
      if (name !== wanted) continue;
      (await load()).define(command);
      refuseFlagAsValue(command, args.slice(1));
      args = windows?.withWildcardsExpanded(args, (word) => takingValue(command, word) !== undefined) ?? args;
    }
    await program.parseAsync(args, { from: "user" }).catch((error: unknown) => {
      // That is how the parser ends after --help and --version.
      if (error instanceof CommanderError && error.exitCode === 0) return print(help);
      throw error;
    });
    conclude();
  } catch (error) {
    process.exitCode = 2;
    if (error instanceof PathpackError) complain(messageWithFlags(error));
    else if (!(error instanceof CommanderError)) reportBug(error);
  }
}

/** The parser takes whatever follows, so `-o --dry-run` would write a file of that name. */
function refuseFlagAsValue(command: Command, words: readonly string[]): void {
  for (const [index, word] of words.entries()) {
    if (word === "--") return;
    const option = takingValue(command, word);
    const next = words[index + 1] ?? "";
    if (!option || !/^-(-|[a-z]$)/i.test(next)) continue;
    const hint = `if that is the value, write ${option.long}=${next}`;
    throw new PathpackError("usage", `${word} needs a value, but the flag ${next} follows it`, { hint });
  }
}

function takingValue(command: Command, word: string): Option | undefined {
  return command.options.find(({ required, long, short }) => required && [long, short].includes(word));
}

function reportBug(error: unknown): void {
  complain(`internal error: ${printable(messageOf(error))}; please report it, with PATHPACK_DEBUG=1 set for details`);
  if (process.env.PATHPACK_DEBUG) console.error(error);
}
