// How to compile and run C# with what is installed. Calling the compiler itself needs no project file and no network.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import spawn from "cross-spawn";
import { PathpackError } from "../../base/errors.js";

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
