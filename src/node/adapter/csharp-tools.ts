// A mod's components, built with the kit in a temporary folder by whatever C# tools are installed. Calling the compiler
// itself needs no project file and no network.

import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";
import { PathpackError } from "../../base/errors.js";
import type { SourceFile } from "../../csharp/imported.js";
import { buildWithKit, type KitBuild } from "../../fuzz/kit/build.js";
import type { CompileError } from "../../fuzz/kit/mend.js";
import { ioError } from "../files/paths.js";
import { killTree, onInterrupt, startTree } from "./adapter-process.js";

const KIT = fileURLToPath(new URL("../../../kit", import.meta.url));
/** Not an .exe, which Windows policies often forbid in the temporary folder. */
const PROGRAM = "Adapter.dll";
const ERROR = /^(\d+)[\\/].*?\((\d+),(\d+)\): error (CS\d+): (.*)/gm;

/** `work` gets the command that starts the adapter. The build is removed afterwards. */
export async function withKitProgram<T>(
  build: Omit<KitBuild, "kit">,
  compiler: CompilerName | undefined,
  work: (command: string[]) => Promise<T>,
): Promise<T> {
  const tools = findToolchain(compiler);
  const names = readdirSync(KIT, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".cs"));
  const kit = names.map((name) => ({ path: join(KIT, name), text: readFileSync(join(KIT, name), "utf8") }));
  const folder = await mkdtemp(join(tmpdir(), "pathpack-kit-")).catch((error) =>
    Promise.reject(ioError(error, tmpdir())),
  );
  const tidy = (): void => remove(folder);
  onInterrupt.add(tidy);
  try {
    await buildWithKit(
      { compile: (files) => compile(tools, folder, files, build.defines), hint: tools.hint },
      { ...build, kit },
    );
    return await work([...tools.run, join(folder, PROGRAM)]);
  } catch (error) {
    throw ioError(error, folder);
  } finally {
    onInterrupt.delete(tidy);
    tidy();
  }
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  } catch {
    // On Windows a virus scanner may still hold the new program. That must not cost the user the result.
  }
}

async function compile(
  tools: Toolchain,
  folder: string,
  files: readonly SourceFile[],
  defines: readonly string[],
): Promise<CompileError[]> {
  // A folder for each file lets it keep its name, which an exception then shows.
  const paths = files.map(({ path, text }, index) => {
    const name = join(String(index), basename(path).replace(/[^\p{L}\w.-]/gu, "_"));
    mkdirSync(join(folder, String(index)), { recursive: true });
    writeFileSync(join(folder, name), text);
    return name;
  });
  const flags = [
    `-out:${PROGRAM}`,
    "-main:Pathpack.Program",
    "-unsafe",
    "-warn:0",
    "-langversion:latest",
    ...defines.map((name) => `-define:${name}`),
  ];
  // In a file, since Windows limits the length of a command.
  const others = { ...tools.companions, "arguments.rsp": [...flags, ...tools.compilerFlags, ...paths].join("\n") };
  for (const [name, text] of Object.entries(others)) writeFileSync(join(folder, name), text);

  const [program, ...args] = tools.compile;
  const env = { ...process.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
  const child = startTree(program, [...args, "@arguments.rsp"], { cwd: folder, env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  const [status] = await once(child, "close").finally(() => killTree(child));
  const errors = [...output.matchAll(ERROR)].map(([, index, line, column, code, message]) => ({
    file: files[Number(index)].path,
    line: Number(line),
    column: Number(column),
    message: message.trim(),
    code,
  }));
  if (status === 0 || errors.length > 0) return errors;
  throw new PathpackError("io", `the C# compiler failed: ${output.trim().slice(0, 500)}`, { hint: tools.hint });
}

export const COMPILERS = ["dotnet", "mono"] as const;
export type CompilerName = (typeof COMPILERS)[number];

export interface Toolchain {
  readonly compile: readonly string[];
  readonly compilerFlags: readonly string[];
  readonly run: readonly string[];
  /** By name, more files that must lie beside the adapter. */
  readonly companions: Readonly<Record<string, string>>;
  readonly hint?: string;
}

const GET_DOTNET = "install the .NET SDK, and put dotnet on the PATH";

export function findToolchain(wanted?: CompilerName): Toolchain {
  const found = (wanted !== "mono" && dotnet()) || (wanted !== "dotnet" && mono());
  if (found) return found;
  const reason = wanted ? `no C# compiler of ${wanted} was found` : "neither the .NET SDK nor Mono was found";
  throw new PathpackError("not-found", reason, {
    hint: wanted === "mono" ? "put mcs and mono on the PATH" : GET_DOTNET,
  });
}

function outputOf(program: string, argument: string): string {
  const { status, stdout } = spawn.sync(program, [argument], { encoding: "utf8", windowsHide: true });
  return status === 0 ? stdout : "";
}

function dotnet(): Toolchain | undefined {
  // Oldest first, as "10.0.401 [/usr/lib/dotnet/sdk]".
  const [, version, folder] = [...outputOf("dotnet", "--list-sdks").matchAll(/^(\S+) \[(.+)\]/gm)].at(-1) ?? [];
  const packs = folder && join(folder, "..", "packs", "Microsoft.NETCore.App.Ref");
  if (!packs || !existsSync(packs)) return undefined;
  // The SDK's own, since the packs of other versions outlive their runtimes when those are uninstalled.
  const [major] = version.split(".");
  const pack = readdirSync(packs).findLast((name) => name.startsWith(`${major}.`));
  if (!pack) return undefined;
  const references = join(packs, pack, "ref", `net${major}.0`);
  const libraries = readdirSync(references).filter((name) => name.endsWith(".dll"));
  const runtimeOptions = {
    framework: { name: "Microsoft.NETCore.App", version: `${major}.0.0` },
    rollForward: "Major",
    configProperties: { "System.Globalization.Invariant": true },
  };
  return {
    compile: ["dotnet", join(folder, version, "Roslyn", "bincore", "csc.dll"), "-noconfig"],
    compilerFlags: [
      "-nologo",
      "-utf8output",
      "-preferreduilang:en",
      "-debug:embedded",
      ...libraries.map((name) => `-r:"${join(references, name)}"`),
    ],
    run: ["dotnet"],
    companions: { "Adapter.runtimeconfig.json": JSON.stringify({ runtimeOptions }) },
  };
}

function mono(): Toolchain | undefined {
  if (!outputOf("mcs", "--version") || !outputOf("mono", "--version")) return undefined;
  return {
    compile: ["mcs"],
    compilerFlags: ["-debug", "-codepage:utf8"],
    run: ["mono", "--debug"],
    companions: {},
    hint: "Mono's compiler knows only C# 7, so the .NET SDK would run more",
  };
}
