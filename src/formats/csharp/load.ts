// From files and folders to layouts.

import { PathpackError } from "../../base/errors.js";
import { displayName, inFile, joinPath } from "../../base/file-names.js";
import type { ImportedAssemblies } from "../../csharp/assembly/import-assemblies.js";
import { type ImportedLayouts, problemOf, type SourceFile } from "../../csharp/imported.js";
import { kindOfDll } from "../../dotnet/image.js";
import { LAYOUT_LIMITS } from "../../layout/check-structure.js";
import type { LayoutSet } from "../../layout/definition.js";
import { layoutFileTooLarge, layoutsFromJson } from "../../layout/layout-file.js";
import { decodeText, peekText } from "../../text/decode-text.js";
import type { Host, Input, InputFile } from "../format.js";
import { Options } from "../options.js";
import { probeOf } from "../probe.js";
import { definedSymbols } from "./flags.js";
import { DLL_NAME, isDll, isLayoutFile, NATIVE_HINT, SOURCE_NAME } from "./signatures.js";

export interface LoadedLayouts extends ImportedAssemblies {
  /** The C# that was read. */
  readonly sources: readonly SourceFile[];
}

/**
 * Each path is a layout file, a `.cs` file, a DLL or a folder. All the C# counts as one project.
 * `only` is that of `importAssemblies`, and spares the work on the other types of a DLL.
 */
export async function loadLayouts(
  paths: readonly string[],
  host: Host,
  options = new Options(),
  only?: readonly string[],
): Promise<LoadedLayouts> {
  const inputs: Input[] = [];
  for (const path of paths) {
    const isFolder = path !== "-" && (await host.list(path)) !== undefined;
    inputs.push({ path, isFolder, files: isFolder ? await sourcesBelow(path, host) : [await host.open(path)] });
  }
  return layoutsIn(inputs, options, only);
}

async function sourcesBelow(root: string, host: Host): Promise<InputFile[]> {
  const files: InputFile[] = [];
  // By real path, since links can lead to a folder again.
  const folders = new Map([[await host.realPath(root), root]]);
  for (const folder of folders.values()) {
    for (const name of (await host.list(folder))?.sort() ?? []) {
      const path = joinPath(folder, name);
      if (name.startsWith(".") || name === "node_modules") continue;
      if (await host.list(path)) folders.set(await host.realPath(path), path);
      else if (/\.(cs|csproj|dll|json)$/i.test(name)) files.push(await host.open(path));
    }
  }
  return files;
}

export async function layoutsIn(
  inputs: readonly Input[],
  options: Options,
  only?: readonly string[],
): Promise<LoadedLayouts> {
  const [code, compiled, data]: InputFile[][] = [[], [], []];
  const all = (await Promise.all(inputs.map(filesOf))).flat();
  for (const file of new Map(all.map((own) => [own.path, own])).values()) {
    const probe = SOURCE_NAME.test(file.path) ? undefined : await probeOf(file);
    const isData = probe && (/\.json$/i.test(file.path) || /^\s*\{/.test(probe.text));
    (probe && isDll(probe) ? compiled : isData ? data : code).push(file);
  }
  const files = await Promise.all(data.map(readLayoutFile));
  const recorded = files.flatMap(({ unfollowed = [] }, index) => {
    const place = { file: displayName(data[index].path), line: 1 };
    return unfollowed.map(({ component, reason, ...marks }) => ({
      ...problemOf(new PathpackError("unsupported", reason), place, component),
      ...marks,
    }));
  });
  const fromDlls = compiled.length > 0 ? await importDlls(compiled, only) : undefined;
  const fromSource = code.length > 0 ? await importSource(code, options, fromDlls) : undefined;
  const imported = [fromDlls ?? [], fromSource ?? []].flat();
  const sets = [...files, ...imported];
  return {
    sources: fromSource?.sources ?? [],
    assemblies: fromDlls?.assemblies ?? [],
    game: fromDlls?.game,
    layouts: sets.flatMap(({ layouts }) => layouts),
    types: Object.fromEntries(sets.flatMap(({ types = {} }) => Object.entries(types))),
    problems: [...recorded, ...imported.flatMap(({ problems }) => problems)],
    findings: imported.flatMap(({ findings }) => findings),
    notKept: new Map(imported.flatMap(({ notKept }) => [...notKept])),
  };
}

/** Each front end is loaded only when it is needed, since that of source brings a parser with it. */
async function importSource(
  code: readonly InputFile[],
  options: Options,
  referenced: ImportedAssemblies | undefined,
): Promise<ImportedLayouts & Pick<LoadedLayouts, "sources">> {
  const { checkSourceSize, importCSharp } = await import("../../csharp/import.js");
  checkSourceSize(code);
  const sources: SourceFile[] = [];
  // As the compiler does, so that one byte of another encoding in a comment does not cost the file.
  for (const file of code)
    sources.push({ path: displayName(file.path), text: peekText(await file.read(0, file.size)) });
  return { ...(await importCSharp(sources, { define: definedSymbols(options), referenced })), sources };
}

async function importDlls(compiled: readonly InputFile[], only?: readonly string[]): Promise<ImportedAssemblies> {
  const { checkAssemblySizes, importAssemblies } = await import("../../csharp/assembly/import-assemblies.js");
  checkAssemblySizes(compiled);
  const files: { path: string; bytes: Uint8Array }[] = [];
  for (const file of compiled) files.push({ path: displayName(file.path), bytes: await file.read(0, file.size) });
  const imported = await importAssemblies(files, { only });
  if (imported.assemblies.length > 0) return imported;
  const details = { file: files[0].path, hint: NATIVE_HINT };
  throw (
    imported.problems[0]?.error ??
    new PathpackError("unsupported", "this is a native DLL, which holds no .NET code", details)
  );
}

/** A DLL or a layout file beside the source is usually that of an earlier release, so the source comes first. */
async function filesOf({ path, isFolder, files }: Input): Promise<readonly InputFile[]> {
  if (!isFolder) return files;
  const own = withoutBuildOutput(path, files);
  const chosen = own.filter((file) => SOURCE_NAME.test(file.path));
  if (chosen.length > 0) return chosen;
  for (const file of own.filter(({ path: name }) => DLL_NAME.test(name))) {
    if (kindOfDll(await file.read(0, 4096)) !== "native") chosen.push(file);
  }
  if (chosen.length > 0) return chosen;
  for (const file of own) if (isLayoutFile(await probeOf(file))) chosen.push(file);
  if (chosen.length > 0) return chosen;
  throw new PathpackError("not-found", "this folder holds no C# source, no .NET assembly and no layout file", {
    file: path,
  });
}

/** A build leaves copies of source in `bin` and `obj`. Other folders may have those names too, as for models or dustbins. */
function withoutBuildOutput(root: string, files: readonly InputFile[]): InputFile[] {
  const paths = files.map(({ path }) => `/${path.slice(root.length)}`.replaceAll(/[\\/]+/g, "/").toLowerCase());
  const output = new Set(
    paths.flatMap((path) => {
      const project = /^(.*\/)[^/]*\.csproj$/.exec(path)?.[1];
      if (project) return [`${project}bin/`, `${project}obj/`];
      return /^.*?\/(?:(?:bin|obj)\/(?=debug\/|release\/|project\.assets\.json$)|node_modules\/)/.exec(path)?.[0] ?? [];
    }),
  );
  return files.filter((_, at) => ![...output].some((folder) => paths[at].startsWith(folder)));
}

function readLayoutFile(file: InputFile): Promise<LayoutSet> {
  return inFile(file.path, async () => {
    if (file.size > LAYOUT_LIMITS.fileSize) throw layoutFileTooLarge();
    return layoutsFromJson(decodeText(await file.read(0, file.size)));
  });
}
