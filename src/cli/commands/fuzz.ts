import { existsSync, readFileSync, statSync } from "node:fs";
import type { Command } from "commander";
import { PathpackError, withDetails } from "../../base/errors.js";
import { refuseWrongEnding } from "../../formats/endings.js";
import { badValue } from "../../formats/options.js";
import { parseRequest } from "../../fuzz/paths/protocol.js";
import { isRecordRequest, parseRecord } from "../../fuzz/records/protocol.js";
import { savedRequests, toSavedCases } from "../../fuzz/saved-cases.js";
import { ioError } from "../../node/files/paths.js";
import { decodeText } from "../../text/decode-text.js";
import { addExamples } from "../inputs.js";
import { sayWritten, write } from "../outputs.js";
import { addFlags, type Flags } from "./fuzz/flags.js";

export function define(command: Command): void {
  command
    .usage("[options] SOURCE... | [options] -- COMMAND...")
    .argument("<SOURCE|COMMAND...>", "a mod's C# files or folders; or a program that speaks spec/adapter-protocol.md")
    // PowerShell takes the -- for itself.
    .passThroughOptions();
  addFlags(command);
  addExamples(
    command,
    "MyMod --earlier layouts-1.0.json",
    "--component TollBooth --layouts toll.json -- mono Adapter.exe",
    "--save failure.json -- python adapter.py",
    "--replay failure.json -- python adapter.py",
  );
  command.action((words: string[]) => {
    if (/\.(csproj|slnx?|json)$/i.test(words[0])) {
      const hint = "give the mod's folder or its .cs files; a layout file goes with --layouts or --earlier";
      throw new PathpackError("usage", "this is neither C# source nor a program", { file: words[0], hint });
    }
    if (process.argv.includes("--") || !isSource(words[0])) return run([], words, command.opts());
    // What follows a program is its own, but what follows source is ours.
    const rest = [...words];
    const sources: string[] = [];
    while (rest.length > 0) {
      const { operands, unknown } = command.parseOptions(rest.splice(0));
      if (unknown.length > 0) throw new PathpackError("usage", `unknown option ${unknown[0]}`);
      sources.push(...operands.slice(0, 1));
      rest.push(...operands.slice(1));
    }
    return run(sources, [], command.opts());
  });
}

function isSource(word: string): boolean {
  return /\.cs$/i.test(word) || statSync(word, { throwIfNoEntry: false })?.isDirectory() === true;
}

async function run(sources: string[], adapter: string[], flags: Flags): Promise<void> {
  const { save, force } = flags;
  if (save === "-") throw badValue("save", save, "a file name");
  if (save) refuseWrongEnding(save, "json");
  if (save && !force && existsSync(save)) {
    throw new PathpackError("refused", "the output already exists", { file: save, hint: "--force replaces it" });
  }
  const chosen = [...(flags.replay ?? []).flatMap(readSaved), ...(flags.case ? [flags.case.map(checked)] : [])];
  const replay = chosen.length > 0 ? chosen : undefined;
  if (!replay && !flags.corpus && flags.runs === 0) throw new PathpackError("usage", "there are no cases to run");

  const isOfComponents =
    sources.length > 0 || flags.component || flags.layouts || flags.earlier || chosen.flat().some(isRecordRequest);
  const { fuzz } = await (isOfComponents ? import("./fuzz/components.js") : import("./fuzz/paths.js"));
  const failures = await fuzz({ sources, adapter, flags, replay });
  if (failures.length === 0 || !save) return;
  sayWritten(await write([{ path: save, content: toSavedCases(failures) }], { force, form: "json" }));
}

function checked(line: string): string {
  (isRecordRequest(line) ? parseRecord : parseRequest)(line);
  return line;
}

function readSaved(file: string): string[][] {
  try {
    return savedRequests(decodeText(readFileSync(file)), checked);
  } catch (error) {
    throw withDetails(ioError(error, file), { file });
  }
}
