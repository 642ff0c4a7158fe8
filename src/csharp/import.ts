import { checkArgument, checkOptions, listOf, type Shape } from "../base/arguments.js";
import { type ErrorDetails, PathpackError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { loadCatalogue } from "../layout/catalogue/load.js";
import type { ComponentLayout, LayoutSet } from "../layout/definition.js";
import { deriveLayouts } from "./derive.js";
import { checkFileSizes, type ImportedLayouts, type ImportProblem, problemOf, type SourceFile } from "./imported.js";
import { Records } from "./records.js";
import { sourceFrontEnd } from "./source/front-end.js";
import { newParser } from "./source/grammar.js";
import { Project } from "./source/project.js";
import { SourceTypes } from "./source/source-types.js";

export type { ImportedLayouts };

export interface CSharpOptions {
  /** All the symbols that the build defines. Without it, a component whose bytes hang on an `#if` is a problem. */
  readonly define?: readonly string[];
  /** Enums and structs that the source uses and does not hold, as from `importAssemblies`. They win over the catalogue's. */
  readonly referenced?: LayoutSet;
}

/** Sizes are in characters. */
export const SOURCE_LIMITS = { files: 50_000, fileSize: 8 * 2 ** 20, totalSize: 256 * 2 ** 20 } as const;

const OPTIONS: Shape<CSharpOptions> = { define: "array", referenced: "object" };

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
  const [parser, game] = await Promise.all([newParser(), loadCatalogue()]);
  const other = options?.referenced;
  const catalogue = other
    ? { layouts: [...game.layouts, ...other.layouts], types: { ...game.types, ...other.types } }
    : game;
  const importBuild = (symbols: readonly string[]): Build => {
    const project = new Project(parser, sources, symbols);
    try {
      return {
        symbols,
        symbolSets: project.symbolSets,
        result: deriveLayouts(
          new Records(sourceFrontEnd(new SourceTypes(project, catalogue))),
          project.candidates(),
          project.failures,
        ),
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
  checkFileSizes(files, SOURCE_LIMITS, "C# file");
}

// Where nobody has said which symbols the build defines, the source is imported under each choice that an `#if` asks
// about. Only what they all agree on is kept.

interface Build {
  readonly symbols: readonly string[];
  /** For each `#if` that was met, the symbols that decide it. */
  readonly symbolSets: readonly (readonly string[])[];
  readonly result: ImportedLayouts;
}

const MAX_BUILDS = 64;

const advice: ErrorDetails = {
  advice: (spell) => `name the symbols of your build with ${spell({ option: "define" })}`,
};

function commonToAllBuilds(importBuild: (symbols: readonly string[]) => Build): ImportedLayouts {
  const [plain, ...others] = allBuilds(importBuild);
  const doubts = new Map<string, ImportProblem>();
  for (const { symbols, result } of others) {
    for (const [name, layout] of differences(plain.result, result)) {
      const place = layout.source;
      const error = new PathpackError("ambiguous", `what is stored depends on the build ${described(symbols)}`, advice);
      if (place && !doubts.has(name)) doubts.set(name, problemOf(error, place, name));
    }
  }
  const { layouts, problems } = plain.result;
  return {
    ...plain.result,
    layouts: layouts.filter(({ name }) => !doubts.has(name)),
    problems: [...problems.filter(({ component = "" }) => !doubts.has(component)), ...doubts.values()],
    findings: commonFindings([plain, ...others]),
  };
}

/** The one without symbols comes first. */
function allBuilds(importBuild: (symbols: readonly string[]) => Build): Build[] {
  const choices = new Map<string, readonly string[]>([["", []]]);
  const builds: Build[] = [];
  for (const choice of choices.values()) {
    const build = importBuild(choice);
    builds.push(build);
    for (const symbols of build.symbolSets) {
      for (let bits = 1; bits < 2 ** symbols.length; bits++) {
        const chosen = symbols.filter((_, at) => at < 31 && (bits >> at) & 1).sort();
        choices.set(chosen.join(), chosen);
        if (choices.size > MAX_BUILDS)
          throw new PathpackError("limit", "this source can be built in too many ways", advice);
      }
    }
  }
  return builds;
}

/** The components that `other` stores in another way, or that only it has a layout for or fails on. */
function differences(plain: ImportedLayouts, other: ImportedLayouts): [string, Pick<ComponentLayout, "source">][] {
  const bytesOf = (value: unknown): string =>
    JSON.stringify(value, (key, inner) => (key === "source" ? undefined : inner));
  const known = new Map(plain.layouts.map((layout) => [layout.name, layout]));
  const changed = other.layouts.flatMap((layout): [string, Pick<ComponentLayout, "source">][] => {
    const before = known.get(layout.name);
    if (bytesOf(before) === bytesOf(layout)) return [];
    const field = before && layout.fields.find((own, at) => bytesOf(own) !== bytesOf(before.fields[at]));
    return [[layout.name, field ?? before?.fields[layout.fields.length] ?? layout]];
  });
  const failed = other.problems.flatMap(({ component = "", file, line }): typeof changed =>
    known.has(component) ? [[component, { source: { file, line } }]] : [],
  );
  return [...changed, ...failed];
}

/** An error that only some builds have is a warning, since nobody may make that build. */
function commonFindings(builds: readonly Build[]): Finding[] {
  const errorOf = ({ result }: Build, name: string | undefined): Finding | undefined =>
    result.findings.find(({ component, severity }) => component === name && severity === "error");
  const failing = new Set(builds.flatMap(({ result }) => result.findings.map(({ component }) => component)));
  const doubtful = [...failing].flatMap((name): Finding[] => {
    const build = builds.find((candidate) => errorOf(candidate, name));
    const error = build && errorOf(build, name);
    if (!error || builds.every((candidate) => errorOf(candidate, name))) return [];
    const message = `with the build ${described(build.symbols)}, ${error.message}`;
    return [{ ...error, rule: "not-compared", severity: "warning", message }];
  });
  const isSure = ({ component, severity }: Finding): boolean =>
    severity !== "error" || !doubtful.some((other) => other.component === component);
  return [...builds[0].result.findings.filter(isSure), ...doubtful];
}

function described(symbols: readonly string[]): string {
  return symbols.length === 0
    ? "symbols all undefined"
    : `symbol${symbols.length > 1 ? "s" : ""} ${symbols.join(" and ")}`;
}
