import { checkArgument, checkOptions, listOf, type Shape } from "../base/arguments.js";
import { loadCatalogue } from "../layout/catalogue/load.js";
import type { LayoutSet } from "../layout/definition.js";
import { type Build, commonToAllBuilds } from "./builds.js";
import { deriveLayouts } from "./derive.js";
import { checkFileSizes, type ImportedLayouts, type SourceFile } from "./imported.js";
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
