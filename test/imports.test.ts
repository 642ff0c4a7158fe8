import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { projectFile } from "./support/command.js";

// A folder may import from its own, and from those before it.
const LAYERS = [
  "base",
  "text",
  "serialization",
  "layout",
  "dotnet",
  "csharp",
  "pathfind",
  "graph",
  "index.ts",
  "borsh.ts",
  "save",
  "traffic",
  "generate",
  "save.ts",
  "gta",
  "fuzz",
  "view",
  "formats",
  "app",
  "node",
  "cli",
];
const rankOf = (folder) => LAYERS.indexOf(folder);

const sources = readdirSync(projectFile("src"), { recursive: true })
  .map((name) => String(name).replaceAll("\\", "/"))
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => {
    const code = readFileSync(projectFile(`src/${name}`), "utf8").replace(/\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, "");
    const imports = [...code.matchAll(/(?:from |import\(|^import )"([^"]+)"/gm)].map(([, specifier]) => specifier);
    return { name, folder: name.split("/")[0], code, imports };
  });

it("imports point one way", () => {
  const edges = sources.flatMap(({ name, folder, imports }) =>
    imports
      .filter((specifier) => /^(\.|pathpack)/.test(specifier))
      .map((specifier) => ({
        name,
        folder,
        target: posix.join(posix.dirname(name), specifier).split("/")[0],
        specifier,
      })),
  );
  expect(edges.length).toBeGreaterThan(sources.length);
  expect(sources.filter(({ folder }) => rankOf(folder) < 0).map(({ name }) => name)).toEqual([]);
  const isAllowed = ({ folder, target, specifier }) =>
    specifier.startsWith(".") && (target === folder || (rankOf(target) >= 0 && rankOf(target) < rankOf(folder)));
  expect(edges.filter((edge) => !isAllowed(edge))).toEqual([]);
});

it("no files import each other in a circle", () => {
  const importsOf = new Map(
    sources.map(({ name, imports }) => [
      name,
      imports
        .filter((specifier) => specifier.startsWith("."))
        .map((specifier) => posix.join(posix.dirname(name), specifier).replace(/\.js$/, ".ts")),
    ]),
  );
  const reachesItself = (name) => {
    const reached = new Set(importsOf.get(name));
    for (const file of reached) for (const next of importsOf.get(file) ?? []) reached.add(next);
    return reached.has(name);
  };
  expect([...importsOf.keys()].filter(reachesItself)).toEqual([]);
});

it("each folder's entry file opens by saying where to start, and lists its exports by name", () => {
  const folders = [...new Set(sources.map(({ folder }) => folder))].filter((folder) => !folder.endsWith(".ts"));
  const opening = (folder) =>
    /^(\/\/.*\n)*/.exec(
      readFileSync(projectFile(`src/${folder}/${folder === "cli" ? "main" : "index"}.ts`), "utf8"),
    )[0];
  expect(folders.filter((folder) => !opening(folder).includes("Start"))).toEqual([]);
  // Only an entry of the package may pass on a whole list, and only that of a folder.
  const isUnlisted = ({ name, code }) =>
    (name.includes("/") ? /^export (type )?\*/m : /^export \*(?!.*\/index\.js)/m).test(code);
  expect(sources.filter(isUnlisted).map(({ name }) => name)).toEqual([]);
});

it("only node/ and cli/ touch Node's APIs", () => {
  const portable = sources.filter(({ folder }) => rankOf(folder) < rankOf("node"));
  const usesNode = ({ code, imports }) =>
    imports.some(isBuiltin) || /(?<![\w.])(process|Buffer)\.\w|\b(NodeJS|require|__dirname)\b[.(]/.test(code);
  expect(portable.filter(usesNode).map(({ name }) => name)).toEqual([]);
  expect(sources.some(usesNode)).toBe(true);
});

it("the root import loads only three small packages", () => {
  const options = {
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "unused",
    write: false,
    metafile: true,
  } as const;
  const { inputs } = buildSync({ entryPoints: ["dist/index.js"], absWorkingDir: projectFile(""), ...options }).metafile;
  const loaded = new Set(["dist/index.js"]);
  for (const file of loaded)
    for (const { path, kind } of inputs[file].imports) if (kind === "import-statement") loaded.add(path);
  expect(loaded).toContain("dist/pathfind/raw/codec.js");
  const packages = [...loaded].flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
  expect([...new Set(packages)].sort()).toEqual(["fastest-levenshtein", "get-east-asian-width", "valibot"]);
});
