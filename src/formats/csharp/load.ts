// From files and folders to layouts.

import { attempt, PathpackError, withDetails } from "../../base/errors.js";
import { displayName, joinPath } from "../../base/file-names.js";
import { checkSourceSize, importCSharp } from "../../csharp/import.js";
import { type ImportedLayouts, type ImportProblem, problemOf, type SourceFile } from "../../csharp/imported.js";
import { LAYOUT_LIMITS } from "../../layout/check-structure.js";
import type { LayoutSet } from "../../layout/definition.js";
import { layoutsFromJson } from "../../layout/layout-file.js";
import { decodeText } from "../../text/decode-text.js";
import type { Host, Input, InputFile } from "../format.js";
import { Options } from "../options.js";
import { probeOf } from "../probe.js";
import { isLayoutFile, SOURCE_NAME } from "./signatures.js";

export interface LoadedLayouts extends ImportedLayouts {
  /** The C# that was read. */
  readonly sources: readonly SourceFile[];
}

/** What a build or a package manager leaves below a project, which may hold copies of its source. */
const NOT_SOURCE = /(^|[\\/])(bin|obj|node_modules)[\\/]/i;

/** Each path is a layout file, a `.cs` file or a folder. All the C# counts as one project. */
export async function loadLayouts(
  paths: readonly string[],
  host: Host,
  options = new Options(),
): Promise<LoadedLayouts> {
  const inputs: Input[] = [];
  for (const path of paths) {
    const isFolder = path !== "-" && (await host.list(path)) !== undefined;
    inputs.push({ path, isFolder, files: isFolder ? await sourcesBelow(path, host) : [await host.open(path)] });
  }
  return layoutsOf(inputs, options);
}

async function sourcesBelow(root: string, host: Host): Promise<InputFile[]> {
  const files: InputFile[] = [];
  // By real path, since links can lead to a folder again.
  const folders = new Map([[await host.realPath(root), root]]);
  for (const folder of folders.values()) {
    for (const name of (await host.list(folder))?.sort() ?? []) {
      const path = joinPath(folder, name);
      if (name.startsWith(".") || NOT_SOURCE.test(`${name}/`)) continue;
      if (await host.list(path)) folders.set(await host.realPath(path), path);
      else if (/\.(cs|json)$/i.test(name)) files.push(await host.open(path));
    }
  }
  return files;
}

export async function layoutsOf(inputs: readonly Input[], options: Options): Promise<LoadedLayouts> {
  const [code, data]: InputFile[][] = [[], []];
  for (const input of inputs) {
    for (const file of await filesOf(input)) {
      const isData =
        !SOURCE_NAME.test(file.path) && (/\.json$/i.test(file.path) || /^\s*\{/.test((await probeOf(file)).text));
      (isData ? data : code).push(file);
    }
  }
  checkSourceSize(code);
  const sources: SourceFile[] = [];
  const problems: ImportProblem[] = [];
  for (const file of new Map(code.map((source) => [source.path, source])).values()) {
    const [path, bytes] = [displayName(file.path), await file.read(0, file.size)];
    const text = attempt(() => decodeText(bytes));
    if (typeof text === "string") sources.push({ path, text });
    else if (code.length === 1) throw text.with({ file: path });
    else problems.push(problemOf(text, { file: path, line: 1 }));
  }
  const define = options
    .list("define")
    ?.flatMap((item) => item.split(";"))
    .filter((symbol) => symbol !== "none");
  const files = await Promise.all(data.map(readLayoutFile));
  for (const [index, { unfollowed = [] }] of files.entries()) {
    const place = { file: displayName(data[index].path), line: 1 };
    for (const { component, reason, digest } of unfollowed)
      problems.push({ ...problemOf(new PathpackError("unsupported", reason), place, component), digest });
  }
  const imported = sources.length > 0 ? await importCSharp(sources, { define }) : undefined;
  const sets = [...files, ...(imported ? [imported] : [])];
  return {
    sources,
    layouts: sets.flatMap(({ layouts }) => layouts),
    types: Object.fromEntries(sets.flatMap(({ types = {} }) => Object.entries(types))),
    problems: [...problems, ...(imported?.problems ?? [])],
    findings: imported?.findings ?? [],
    notKept: imported?.notKept ?? new Map(),
  };
}

/** A layout file beside the source is usually that of an earlier release, so it counts only in a folder without C#. */
async function filesOf({ path, isFolder, files }: Input): Promise<readonly InputFile[]> {
  if (!isFolder) return files;
  const own = files.filter((file) => !NOT_SOURCE.test(file.path.slice(path.length)));
  const chosen = own.filter((file) => SOURCE_NAME.test(file.path));
  if (chosen.length > 0) return chosen;
  for (const file of own) if (isLayoutFile(await probeOf(file))) chosen.push(file);
  if (chosen.length > 0) return chosen;
  throw new PathpackError("not-found", "this folder holds no C# source and no layout file", { file: path });
}

async function readLayoutFile(file: InputFile): Promise<LayoutSet> {
  try {
    if (file.size > LAYOUT_LIMITS.fileSize) {
      throw new PathpackError("limit", "the layout file is too large", {
        expected: `at most ${LAYOUT_LIMITS.fileSize / 2 ** 20} MiB`,
      });
    }
    return layoutsFromJson(decodeText(await file.read(0, file.size)));
  } catch (error) {
    throw withDetails(error, { file: displayName(file.path) });
  }
}
