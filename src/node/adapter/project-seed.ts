// A project that has another version of fast-check than ours configures its own copy, which ours cannot see.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";

type Target = string | { readonly [condition: string]: Target | undefined };

/** The seed of the fast-check that the current folder resolves to, as an ES module or as CommonJS. */
export function projectSeed(): number | undefined {
  const require = createRequire(join(process.cwd(), "index.js"));
  try {
    const manifest = require.resolve("fast-check/package.json");
    // `require` shares its ES modules with `import`, but would itself pick the CommonJS build.
    const copies = [join(dirname(manifest), importedFile(require(manifest).exports["."])), "fast-check"];
    return copies.map((copy) => require(copy).readConfigureGlobal().seed).find((seed) => seed !== undefined);
  } catch {
    // The project has no fast-check of its own.
    return undefined;
  }
}

function importedFile(target: Target = ""): string {
  return typeof target === "string" ? target : importedFile(target.import ?? target.default);
}
