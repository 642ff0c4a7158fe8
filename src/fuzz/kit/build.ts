// Turns a mod's source and the kit into a program. The compiler is passed in, so nothing here needs Node.

import type { Tree } from "web-tree-sitter";
import { PathpackError } from "../../base/errors.js";
import type { SourceFile } from "../../csharp/imported.js";
import { newParser } from "../../csharp/source/grammar.js";
import type { ComponentLayout, LayoutSet } from "../../layout/definition.js";
import { tagsIn } from "../../layout/evolution/forms.js";
import { typesIn } from "./declarations.js";
import { gameTypesSource, swizzlesSource, versionsSource } from "./game-source.js";
import { type CompileError, Mender } from "./mend.js";
import { sliceCSharp } from "./slice.js";

/** Each round of errors can uncover the next. Real mods take up to four. */
const MOST_ROUNDS = 12;

export interface Compiler {
  /** No errors means that the program is ready. */
  compile(files: readonly SourceFile[]): Promise<CompileError[]>;
  /** What to try when the source cannot be made to compile. */
  readonly hint?: string;
}

export interface KitBuild {
  readonly kit: readonly SourceFile[];
  readonly source: readonly SourceFile[];
  readonly components: readonly ComponentLayout[];
  /** The game's enums and structs, by full name. */
  readonly gameTypes: LayoutSet["types"];
  readonly defines: readonly string[];
}

export async function buildWithKit(
  compiler: Compiler,
  { kit, source, components, gameTypes = {}, defines }: KitBuild,
): Promise<void> {
  const parser = await newParser();
  try {
    const provided = new Set<string>();
    for (const { text } of kit) {
      const tree = parser.parse(text) as Tree;
      for (const { fullName } of typesIn(tree.rootNode)) provided.add(fullName);
      tree.delete();
    }
    const slice = sliceCSharp(parser, {
      files: source,
      components: components.map(({ name }) => name),
      provided,
      defines,
    });
    const isMissing = (name: string): boolean =>
      ![slice.types, provided].some((types) => types.has(name.split("+")[0]));
    const named = Object.entries(gameTypes).filter(([name]) => slice.names.has(name.split(/[.+]/).at(-1) ?? ""));
    const generated = [
      versionsSource(tagsIn(components)),
      gameTypesSource(named, isMissing),
      swizzlesSource(slice.names, kit),
      // An empty namespace is enough for a `using` of it to compile.
      ...[...slice.namespaces].map((name) => `namespace ${name} { }\n`),
    ];
    const engine = kit.map((file) => (file.path.endsWith("Game.cs") ? { ...file, text: generated.join("") } : file));

    const mender = new Mender(parser, compiler.hint);
    for (let { files } = slice, round = 1; ; round++) {
      const losses = [...mender.losses].map(
        (loss) => `[assembly: Pathpack.LeftOut(${JSON.stringify(loss).slice(1, -1)})]`,
      );
      const errors = await compiler.compile([...engine, { path: "LeftOut.cs", text: losses.join("\n") }, ...files]);
      if (errors.length === 0) return;
      const mended = files.map((file) =>
        mender.mend(
          file,
          errors.filter((error) => error.file === file.path),
        ),
      );
      if (round === MOST_ROUNDS || mended.every(({ text }, at) => text === files[at].text)) {
        // An error in the kit follows from one in the mod, such as a type that both declare.
        const { file, line, message } =
          errors.find((error) => files.some(({ path }) => path === error.file)) ?? errors[0];
        throw new PathpackError("unsupported", `this does not compile against the kit: ${message}`, {
          file,
          line,
          hint: compiler.hint,
        });
      }
      files = mended;
    }
  } finally {
    parser.delete();
  }
}
