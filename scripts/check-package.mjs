// Installs the package outside the checkout, from `npm pack` and from a git URL (of HEAD), and uses it as a user would.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";

const { name, version, exports } = JSON.parse(readFileSync("package.json", "utf8"));
const subpaths = Object.keys(exports).filter((key) => !key.endsWith(".json"));
const SAMPLES = `node_modules/${name}/corpus/samples`;

const PROGRAM = `
${subpaths.map((key, index) => `import * as module${index} from "${name}${key.slice(1)}";`).join("\n")}
import { complementFlags, PathElement } from "${name}";
import { defineLayout, fromBinary, loadCatalogue } from "${name}/layout";
import { openSaveFile } from "${name}/node";
import { readPaths } from "${name}/save";
import { readTraffic } from "${name}/traffic";

for (const module of [${subpaths.map((_, index) => `module${index}`)}]) {
  if (Object.keys(module).length === 0) throw new Error("a subpath exports nothing");
}
// @ts-expect-error The types are real, not any.
export const wrong = () => new PathElement("seven");
const paths = await readPaths(await openSaveFile("${SAMPLES}/city.cok"));
const size: number = fromBinary(defineLayout("Mod.Mark", { size: "u8" }), Uint8Array.of(7)).size;
const { journeys } = await readTraffic(paths.save);
console.log(paths.length, complementFlags(0x41), size, (await loadCatalogue()).layouts.length, journeys.entities.length);
`;

function run(cwd, command, ...args) {
  const { status, stdout, error } = spawn.sync(command, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    stdio: ["ignore", "pipe", "inherit"],
  });
  assert.equal(status, 0, `${command} ${args.join(" ")} failed: ${error ?? stdout}`);
  return stdout;
}

function withInstallScripts(cwd) {
  const { packages } = JSON.parse(readFileSync(join(cwd, "package-lock.json"), "utf8"));
  return Object.keys(packages).filter((path) => packages[path].hasInstallScript && path !== `node_modules/${name}`);
}

const folder = mkdtempSync(join(tmpdir(), "pathpack é "));
try {
  run(".", "npm", "pack", "--silent", "--pack-destination", folder);
  const tarball = join(folder, `${name}-${version}.tgz`);
  run(".", "npx", "--no", "--", "publint", "run", tarball, "--strict");
  run(".", "npx", "--no", "--", "attw", tarball, "--profile", "esm-only");

  for (const [kind, source] of Object.entries({ tarball, git: `git+${pathToFileURL(".")}` })) {
    const cwd = join(folder, kind);
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), '{ "type": "module", "private": true }');
    writeFileSync(join(cwd, "use.ts"), PROGRAM);
    // A git URL needs our own prepare script, which builds it.
    run(cwd, "npm", "install", "--silent", `--ignore-scripts=${kind === "tarball"}`, source, "@types/node@20");
    const compiler = resolve("node_modules/typescript/bin/tsc");
    run(
      cwd,
      process.execPath,
      compiler,
      "use.ts",
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2023",
      "--types",
      "node",
    );
    // The catalogue has the 741 components and 40 systems of 1.4.2f1, and CustomMeshColor.
    assert.equal(run(cwd, process.execPath, "use.js"), "600 190 7 782 315\n");

    const pathpack = (...args) => run(cwd, "npx", "--no", "--", name, ...args);
    assert.equal(pathpack("--version"), `${version}\n`);
    assert.equal(JSON.parse(pathpack("info", `${SAMPLES}/city.cok`, "--json")).buffers, 600);
    assert.match(pathpack("view", `${SAMPLES}/gta-v/map`, "--network", "mainland", "-o", "-"), /^<!doctype html>/);
    // These need files that are not code: the catalogue, the grammar, the page and the kit.
    assert.match(pathpack("traffic", `${SAMPLES}/city.cok`), /Ring Road/);
    assert.equal(JSON.parse(pathpack("info", `${SAMPLES}/csharp`, "--json")).format, "csharp");
    assert.match(pathpack("app", "-o", "-"), /^<!doctype html>/);
    assert.ok(existsSync(join(cwd, "node_modules", name, "kit", "Adapter", "Reader.cs")));
    // @dao-xyz/borsh brings this one. Its script only prints advice, and the tarball has just worked without it.
    assert.deepEqual(withInstallScripts(cwd), ["node_modules/protobufjs"]);
    console.log(`installed from ${kind}: the command, ${subpaths.length} subpaths and their types work`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
