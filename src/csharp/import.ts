import { checkArgument, checkOptions, listOf, type Shape } from "../base/arguments.js";
import { attempt, PathpackError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { formatCount } from "../base/wording.js";
import { loadCatalogue } from "../layout/catalogue/load.js";
import type { ComponentLayout, FieldType } from "../layout/definition.js";
import { type Build, commonToAllBuilds } from "./builds.js";
import { componentOf, roleOf } from "./component.js";
import { type ImportedLayouts, type ImportProblem, type NotKept, problemOf, type SourceFile } from "./imported.js";
import { Records } from "./records.js";
import { newParser } from "./source/grammar.js";
import { Project } from "./source/project.js";
import { Types } from "./source/types.js";

export type { ImportedLayouts };

export interface CSharpOptions {
  /** All the symbols that the build defines. Without it, a component whose bytes hang on an `#if` is a problem. */
  readonly define?: readonly string[];
}

/** Sizes are in characters. */
export const SOURCE_LIMITS = { files: 50_000, fileSize: 8 * 2 ** 20, totalSize: 256 * 2 ** 20 } as const;

const OPTIONS: Shape<CSharpOptions> = { define: "array" };

/**
 * Makes a layout for each serializable component in C# source, by following its `Deserialize`. Nothing is run, and
 * nothing is guessed: a component that cannot be followed is listed in `problems`, and the others are still there.
 *
 * @example
 * const { layouts, problems, findings } = await importCSharp([{ path: "Toll.cs", text }]);
 */
export async function importCSharp(files: Iterable<SourceFile>, options?: CSharpOptions): Promise<ImportedLayouts> {
  checkOptions(options, OPTIONS);
  const define = options?.define && listOf(options.define, "string", ["options", "define"]);
  const sources = listOf(files, "object", "files");
  for (const [index, { path, text }] of sources.entries()) {
    checkArgument(path, "string", ["files", index, "path"]);
    checkArgument(text, "string", ["files", index, "text"]);
  }
  checkSourceSize(sources.map(({ path, text }) => ({ path, size: text.length })));
  const [parser, catalogue] = await Promise.all([newParser(), loadCatalogue()]);
  const importBuild = (symbols: readonly string[]): Build => {
    const project = new Project(parser, sources, symbols);
    try {
      return {
        symbols,
        symbolSets: project.symbolSets,
        result: importProject(new Records(new Types(project, catalogue))),
      };
    } finally {
      project.close();
    }
  };
  try {
    return define ? importBuild(define).result : commonToAllBuilds(importBuild);
  } finally {
    parser.delete();
  }
}

/** @internal */
export function checkSourceSize(files: readonly { readonly path: string; readonly size: number }[]): void {
  const refuse = (reason: string, most: string, file?: string): never => {
    throw new PathpackError("limit", reason, { file, expected: `at most ${most}` });
  };
  const { fileSize, totalSize } = SOURCE_LIMITS;
  if (files.length > SOURCE_LIMITS.files) refuse("there are too many C# files", formatCount(SOURCE_LIMITS.files));
  const large = files.find(({ size }) => size > fileSize);
  if (large) refuse("this C# file is too large", `${fileSize / 2 ** 20} MiB`, large.path);
  if (files.reduce((sum, { size }) => sum + size, 0) > totalSize)
    refuse("there is too much C#", `${totalSize / 2 ** 20} MiB`);
}

function importProject(records: Records): ImportedLayouts {
  const { project } = records.types;
  const layouts: ComponentLayout[] = [];
  const problems: ImportProblem[] = [];
  for (const declaration of project.candidates().sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const result = attempt(() => {
      if (declaration.kind === "enum") return records.namesOf({ name: "", declaration });
      const role = roleOf(declaration, records);
      if (role?.kind) return layouts.push(componentOf(declaration, role, records));
      return role && !role.interfaces.includes("IEmptySerializable") && records.recordOf(declaration).struct;
    });
    if (result instanceof PathpackError) problems.push(problemOf(result, declaration.place, declaration.name));
  }
  for (const failure of project.failures) {
    const { file = "", line = 1 } = failure;
    if (!problems.some((problem) => problem.file === file)) problems.push(problemOf(failure, { file, line }));
  }

  const types: Record<string, FieldType> = Object.fromEntries(
    [...records.enums].map(([{ name }, type]) => [name, type]),
  );
  const components = new Set(layouts.map(({ name }) => name));
  const findings: Finding[] = [];
  const notKept = new Map<string, readonly NotKept[]>();
  for (const [{ name }, record] of records.records) {
    if (!record) continue;
    if (!components.has(name) && !(record.struct instanceof PathpackError)) types[name] = record.struct;
    // A helper that is called twice gives its finding twice.
    const distinct = new Map(record.findings.map((finding) => [JSON.stringify(finding), finding]));
    for (const finding of distinct.values()) findings.push({ ...finding, component: name });
    notKept.set(name, record.notKept);
  }
  return { layouts, types, problems, findings, notKept };
}
