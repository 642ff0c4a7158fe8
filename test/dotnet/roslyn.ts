// Compiles C# to DLLs with the Roslyn of the .NET SDK, against the kit's stand-ins for the engine.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { attempt, PathpackError } from "../../src/base/errors.js";
import { swizzlesSource } from "../../src/fuzz/kit/game-source.js";
import { findToolchain } from "../../src/node/adapter/csharp-tools.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const toolchain = attempt(() => findToolchain("dotnet"));

/** For `describe.skipIf`. CI must not pass by skipping. */
export const lacksRoslyn = toolchain instanceof PathpackError && !process.env.PATHPACK_REQUIRE_TOOLS;

/** The folder of the SDK's compiler, and the libraries of .NET that code is compiled against. */
export function sdk() {
  if (toolchain instanceof PathpackError) throw toolchain;
  const framework = toolchain.compilerFlags.flatMap((flag) => /^-r:"(.*)"$/.exec(flag)?.[1] ?? []);
  return { roslyn: dirname(toolchain.compile[1]), framework, companions: toolchain.companions };
}

function builtTool() {
  const { roslyn, framework, companions } = sdk();
  const digest = createHash("sha256")
    .update(readFileSync(here("Tool.cs")))
    .update(roslyn)
    .digest("hex");
  const folder = join(tmpdir(), `pathpack-roslyn-${digest.slice(0, 16)}`);
  if (existsSync(folder)) return join(folder, "Tool.dll");
  const draft = `${folder}-${process.pid}`;
  mkdirSync(draft, { recursive: true });
  const own = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
  for (const name of own) copyFileSync(join(roslyn, name), join(draft, name));
  writeFileSync(join(draft, "Tool.runtimeconfig.json"), Object.values(companions)[0]);
  const flags = [...framework, ...own].map((path) => `-r:"${path}"`);
  writeFileSync(
    join(draft, "flags"),
    [...flags, "-nologo", "-nowarn:1701", "-out:Tool.dll", `"${here("Tool.cs")}"`].join("\n"),
  );
  execFileSync("dotnet", [join(roslyn, "csc.dll"), "-noconfig", "@flags"], { cwd: draft, stdio: ["ignore", 2, 2] });
  try {
    renameSync(draft, folder);
  } catch {
    // Another test file was quicker.
    rmSync(draft, { recursive: true });
  }
  return join(folder, "Tool.dll");
}

/** Each further one slows every compilation. */
const LIBRARIES =
  /System\.(Runtime(\.InteropServices)?|Collections|Console|Linq|Memory|Threading|Text\.Encoding\.Extensions)\.dll$/;

let tool: ReturnType<typeof startTool> | undefined;

function startTool() {
  const child = spawn("dotnet", [builtTool(), ...sdk().framework.filter((path) => LIBRARIES.test(path))], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const waiting: { resolve(reply): void; reject(error): void }[] = [];
  // It ends with its input, so it must not keep this process alive while nothing is asked of it.
  const output = child.stdout as typeof child.stdout & { ref(): void; unref(): void };
  child.unref();
  createInterface({ input: output }).on("line", (line) => {
    waiting.shift()?.resolve(JSON.parse(line));
    if (waiting.length === 0) output.unref();
  });
  output.on("close", () => {
    for (const { reject } of waiting.splice(0)) reject(new Error("the compiler has ended"));
  });
  return (request) =>
    new Promise<{ image: string; errors: string[] } & string[]>((resolve, reject) => {
      output.ref();
      waiting.push({ resolve, reject });
      child.stdin.write(`${JSON.stringify(request)}\n`);
    });
}

function ask(request) {
  tool ??= startTool();
  return tool(request);
}

interface Build {
  /** The assembly's name. */
  name?: string;
  optimize?: boolean;
  define?: readonly string[];
  /** Other DLLs that it uses, beside the engine's. Default: the stand-in for Game.dll. */
  references?: readonly Uint8Array[];
}

async function compileAlone(
  sources: string | readonly string[],
  { name = "Mod", optimize = true, define = [], references = [] }: Build,
) {
  const images = references.map((bytes) => Buffer.from(bytes).toString("base64"));
  const { image, errors } = await ask({ name, sources: [sources].flat(), references: images, define, optimize });
  if (errors.length > 0) throw new Error(`this C# does not compile:\n${errors.slice(0, 2000).join("\n")}`);
  return new Uint8Array(Buffer.from(image, "base64"));
}

const KIT = here("../../kit/Engine");
const kitFiles = (isGame) =>
  readdirSync(KIT)
    .filter((name) => name.startsWith("Game") === isGame)
    .map((name) => readFileSync(join(KIT, name), "utf8"));

/** The kit's `Game.Version`, `Game.FormatTags` and base classes, to be edited into a Game.dll of another build. */
export const gameSources = () => kitFiles(true);

/** Changes whenever the same source may give another DLL. */
export const kitDigest = () =>
  createHash("sha256")
    .update([sdk().roslyn, ...kitFiles(false), ...kitFiles(true)].join())
    .digest("hex");

let engine: Promise<Uint8Array> | undefined;
let game: Promise<Uint8Array> | undefined;

/** The kit makes its rarer swizzles on demand. These are the ones that tests use. */
const swizzles = () =>
  swizzlesSource(
    ["zy", "zyx", "zzz", "xxyz"],
    kitFiles(false).map((text) => ({ path: "", text })),
  );

export const engineDll = () => (engine ??= compileAlone([...kitFiles(false), swizzles()], { name: "Colossal.Core" }));
export const gameDll = () => (game ??= compileCSharp(gameSources(), { name: "Game" }));

/** The bytes of a DLL. Throws with the compiler's errors. The first call takes seconds, and later ones milliseconds. */
export async function compileCSharp(sources: string | readonly string[], build: Build = {}): Promise<Uint8Array> {
  const others = build.references ?? (build.name === "Game" ? [] : [await gameDll()]);
  return compileAlone(sources, { ...build, references: [await engineDll(), ...others] });
}

/** A line for each type, field, method and method body, from System.Reflection.Metadata. */
export const listedByDotnet = (path: string): Promise<string[]> => ask({ list: path });
