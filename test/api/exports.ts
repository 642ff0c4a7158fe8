// Every value that a subpath of the package exports, with the place of its declaration.

import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { projectFile } from "../support/command.js";

const read = (file) => readFileSync(projectFile(file), "utf8");

/** Follows `export { … } from` to the file that declares a name. */
function declarationOf(name, file) {
  const code = read(file);
  const declared = new RegExp(
    `(/\\*\\*(?:(?!\\*/).)*\\*/\\s*)?^export (?:abstract |async )?(?:function\\*?|class|const) ${name}\\b`,
    "ms",
  ).exec(code);
  if (declared) return { file, comment: declared[1] ?? "" };
  for (const [, list, from] of code.matchAll(/^(?:export|import) \{([^}]*)\} from "(\.[^"]+)\.js"/gm)) {
    const item = list.split(",").find((entry) => entry.trim().split(" as ").at(-1) === name);
    if (item) return declarationOf(item.trim().split(" as ")[0], posix.join(posix.dirname(file), `${from}.ts`));
  }
  const lists = [...code.matchAll(/^export \* from "(\.[^"]+)\.js"/gm)].map(([, from]) =>
    posix.join(posix.dirname(file), `${from}.ts`),
  );
  const list = lists.find((other) => new RegExp(`[{,]\\s+(\\w+ as )?${name}(,| })`).test(read(other)));
  if (list) return declarationOf(name, list);
  throw new Error(`no declaration of ${name} was found from ${file}`);
}

async function exportsOf([subpath, built]) {
  const entry = built.replace(/^\.\/dist\/(.*)\.js$/, "src/$1.ts");
  const module = await import(projectFile(entry));
  return Object.entries(module).map(([name, value]) => ({ subpath, name, value, ...declarationOf(name, entry) }));
}

const subpaths = Object.entries(JSON.parse(read("package.json")).exports).filter(([, built]) => built.endsWith(".js"));
export const EXPORTS = (await Promise.all(subpaths.map(exportsOf))).flat();
