// From the bytes of DLLs to layouts.

import { bytesOf, checkArgument, checkOptions, listOf, type Shape } from "../../base/arguments.js";
import { equalBytes } from "../../base/bytes.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { kindOfDll } from "../../dotnet/image.js";
import { ASSEMBLY_LIMITS, Metadata } from "../../dotnet/metadata.js";
import type { Token } from "../../dotnet/tables.js";
import { loadCatalogue } from "../../layout/catalogue/load.js";
import { isGameAssembly, openNameOf, parseTypeName, type TypeName } from "../../layout/type-name.js";
import { deriveLayouts } from "../derive.js";
import { checkFileSizes, type ImportedLayouts, type ImportProblem } from "../imported.js";
import { Records } from "../records.js";
import { Run } from "../run/run.js";
import { CompiledTypes, isPlatformType } from "./compiled-types.js";
import type { CompiledDeclaration, LoadedAssembly } from "./declarations.js";
import { codeDigestOf } from "./digest.js";
import { CompiledFrontEnd } from "./front-end.js";
import { GAME_ASSEMBLY, type GameFacts, gameFactsOf } from "./game.js";

export interface AssemblyFile {
  /** Shown in problems and findings. Nothing is read from it. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface AssemblyIdentity {
  /** What a save stores after the name of each type. It need not be the file's name. */
  readonly name: string;
  /** Such as `1.0.0.0`. Many mods never change it. */
  readonly version: string;
  /** The names of the assemblies that it uses. */
  readonly references: readonly string[];
}

export interface AssemblyOptions {
  /** Follows only these types, named as in a save, with or without their assembly. A former name finds a type too. */
  readonly only?: readonly string[];
}

export interface ImportedAssemblies extends ImportedLayouts {
  /** Those that were read. A native DLL is not among them. */
  readonly assemblies: readonly (AssemblyIdentity & { readonly path: string })[];
  /** Where `Game.dll` is among them. */
  readonly game?: GameFacts;
}

const OPTIONS: Shape<AssemblyOptions> = { only: "array" };
/** The libraries of .NET and Unity, which lie beside the game's and hold nothing that it saves. */
const PLATFORM_ASSEMBLY = /^(System|Microsoft|Mono|mscorlib|netstandard|Unity|UnityEngine)(\.|$)/;

/** Undefined for a native DLL. Throws for a damaged one. It reads only the headers, so the size makes no difference. */
export function identifyAssembly(bytes: Uint8Array): AssemblyIdentity | undefined {
  const own = bytesOf(bytes);
  return kindOfDll(own) === "native" ? undefined : identityOf(new Metadata(own));
}

/**
 * Makes a layout for each component and system that these assemblies save, by following the IL of its `Deserialize`.
 * Nothing is run, and nothing is guessed: what cannot be followed is listed in `problems`, as is a damaged file.
 *
 * @example
 * const { layouts, problems } = await importAssemblies([{ path: "Tolls.dll", bytes }]);
 */
export async function importAssemblies(
  files: Iterable<AssemblyFile>,
  options?: AssemblyOptions,
): Promise<ImportedAssemblies> {
  checkOptions(options, OPTIONS);
  const only = options?.only && listOf(options.only, "string", ["options", "only"]).map(parseTypeName);
  const given = listOf(files, "object", "files").map(({ path, bytes }, index) => {
    checkArgument(path, "string", ["files", index, "path"]);
    return { path, bytes: bytesOf(bytes, ["files", index, "bytes"]) };
  });
  checkAssemblySizes(given.map(({ path, bytes }) => ({ path, size: bytes.length })));
  const failures: PathpackError[] = [];
  const inFile = <T>(file: string, read: () => T): T | undefined => {
    const result = attempt(read);
    if (!(result instanceof PathpackError)) return result;
    failures.push(result.with({ file, line: 0 }));
    return undefined;
  };

  const opened = given
    .filter(({ bytes }) => kindOfDll(bytes) !== "native")
    .flatMap(({ path, bytes }) => inFile(path, () => open(path, bytes)) ?? []);
  const assemblies = oneOfEachName(opened, failures);
  const types = new CompiledTypes(assemblies, await loadCatalogue());
  const frontEnd = new CompiledFrontEnd(types);
  const records = new Records(frontEnd);
  const candidates = assemblies
    .filter(({ name }) => !PLATFORM_ASSEMBLY.test(name))
    .flatMap(
      (assembly) =>
        inFile(assembly.file, () => (only ? namedIn(assembly, only, types) : savedIn(assembly, types))) ?? [],
    );
  const home = assemblies.find(({ name }) => name === GAME_ASSEMBLY);
  const game = home && inFile(home.file, () => gameFactsOf(home, frontEnd, new Run(records, {})));
  const derived = deriveLayouts(records, [...new Set(candidates)], failures);
  const withDigest = (problem: ImportProblem): ImportProblem => {
    const declaration = only ? undefined : candidates.find(({ name }) => name === problem.component);
    if (!declaration) return problem;
    const digest = attempt(() => codeDigestOf(declaration, types));
    // Code that cannot be read has changed whenever the file has.
    return { ...problem, digest: typeof digest === "string" ? digest : declaration.metadata.buildId };
  };
  return {
    ...derived,
    problems: derived.problems.map(withDigest),
    assemblies: assemblies.map(({ file, name, version, references }) => ({ path: file, name, version, references })),
    ...(game && { game }),
  };
}

/** @internal */
export function checkAssemblySizes(files: readonly { readonly path: string; readonly size: number }[]): void {
  checkFileSizes(files, ASSEMBLY_LIMITS, "DLL");
}

type Opened = LoadedAssembly & AssemblyIdentity & { readonly bytes: Uint8Array };

function open(file: string, bytes: Uint8Array): Opened {
  const metadata = new Metadata(bytes);
  return { file, bytes, metadata, ...identityOf(metadata) };
}

function identityOf({ name, version, references }: Metadata): AssemblyIdentity {
  return { name, version, references };
}

/** The game loads the highest version. Of equal ones the later is taken, as among layouts. */
function oneOfEachName(assemblies: readonly Opened[], failures: PathpackError[]): Opened[] {
  const byVersion = assemblies.toSorted((a, b) => a.version.localeCompare(b.version, "en", { numeric: true }));
  const chosen = new Map(byVersion.map((assembly) => [assembly.name, assembly]));
  for (const { name, file, bytes } of assemblies) {
    const other = chosen.get(name) as Opened;
    if (PLATFORM_ASSEMBLY.test(name) || other.bytes === bytes || equalBytes(other.bytes, bytes)) continue;
    failures.push(
      new PathpackError("ambiguous", `it is left out, since ${other.file} is also the assembly ${name}`, {
        file,
        line: 0,
      }),
    );
  }
  return [...chosen.values()];
}

/** The types that may be saved and, if there are any, the enums. */
function savedIn(assembly: LoadedAssembly, types: CompiledTypes): CompiledDeclaration[] {
  const all = assembly.metadata.types
    .map((token) => types.declared(assembly, token))
    .filter(({ name, isMadeByCompiler }) => !isMadeByCompiler && !isPlatformType(name));
  const saved = all.filter((declaration) => {
    if (declaration.kind === "enum") return false;
    return (
      declaration.aritiesOf("Deserialize").includes(1) ||
      types.ancestors(declaration).some(({ name }) => name.endsWith("Serializable"))
    );
  });
  return saved.length > 0 ? [...saved, ...all.filter(({ kind }) => kind === "enum")] : [];
}

function namedIn(assembly: LoadedAssembly, wanted: readonly TypeName[], types: CompiledTypes): CompiledDeclaration[] {
  const { metadata } = assembly;
  const tokens: Token[] = [];
  const missing = new Set<string>();
  for (const { name, assembly: home = metadata.name } of wanted) {
    const token = home === metadata.name ? metadata.findType(openNameOf(name)) : undefined;
    if (token !== undefined) tokens.push(token);
    else if (home === metadata.name || !(isGameAssembly(home) || isGameAssembly(metadata.name))) missing.add(name);
  }
  const wasCalled = (former?: string): boolean => former !== undefined && missing.has(parseTypeName(former).name);
  const renamed =
    missing.size > 0
      ? metadata.types.filter((token) => metadata.attributesOf(token, "FormerlySerializedAs").some(wasCalled))
      : [];
  return [...tokens, ...renamed]
    .map((token) => types.declared(assembly, token))
    .filter(({ name }) => !isPlatformType(name));
}
