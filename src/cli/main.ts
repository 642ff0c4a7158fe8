import { Command, CommanderError } from "commander";
import { messageOf, PathpackError } from "../serialization/errors.js";
import { printable } from "../serialization/text.js";
import { complain, endQuietlyOnClosedPipe } from "./terminal.js";

interface CommandModule {
  define(command: Command): void;
}

const COMMANDS: Record<string, [summary: string, load: () => Promise<CommandModule>]> = {
  info: ["what the input is, and its figures", () => import("./info.js")],
  decode: ["the content as a table or as data", () => import("./decode.js")],
  explain: ["bytes beside fields, with offsets", () => import("./explain.js")],
  encode: ["the reverse of decode", () => import("./encode.js")],
  check: ["find broken data", () => import("./check.js")],
  diff: ["differences in content", () => import("./diff.js")],
  migrate: ["raw data into another version's layout", () => import("./migrate.js")],
  patch: ["edit and repair", () => import("./patch.js")],
  convert: ["between forms of one game's data", () => import("./convert.js")],
  generate: ["a synthetic save or raw file, of any size and version", () => import("./generate.js")],
  fuzz: ["test another encoder, in any language", () => import("./fuzz.js")],
  route: ["the shortest legal route on a GTA network", () => import("./route.js")],
  view: ["a map, as a page or a picture", () => import("./view.js")],
  selftest: ["test pathpack on your own saves, for a report that you can share", () => import("./selftest.js")],
  rollback: ["undo a write of several files that was interrupted", () => import("./rollback.js")],
};

export async function main(args: string[], version: string): Promise<void> {
  endQuietlyOnClosedPipe();
  try {
    const program = new Command("pathpack")
      .description("Read, check, patch and draw the path data of Cities: Skylines II, GTA III, Vice City and GTA V.")
      .version(version)
      .enablePositionalOptions()
      .exitOverride()
      .configureOutput({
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
      if (name === wanted) (await load()).define(command);
    }
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
    if (error instanceof PathpackError) complain(error.message);
    else if (!(error instanceof CommanderError)) reportBug(error);
  }
}

function reportBug(error: unknown): void {
  complain(`internal error: ${printable(messageOf(error))}; please report it, with PATHPACK_DEBUG=1 set for details`);
  if (process.env.PATHPACK_DEBUG) console.error(error);
}
