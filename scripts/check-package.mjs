// Installs the package outside the checkout, from `npm pack` and from a git URL (of HEAD), and uses it as a user would.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
import { openSaveFile } from "${name}/node";
import { readPaths } from "${name}/save";

for (const module of [${subpaths.map((_, index) => `module${index}`)}]) {
  if (Object.keys(module).length === 0) throw new Error("a subpath exports nothing");
}
// @ts-expect-error The types are real, not any.
export const wrong = () => new PathElement("seven");
const paths = await readPaths(await openSaveFile("${SAMPLES}/city.cok"));
console.log(paths.length, complementFlags(0x41));
`;

function run(cwd, command, ...args) {
  const { status, stdout, error } = spawn.sync(command, args, {
    cwd,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  assert.equal(status, 0, `${command} ${args.join(" ")} failed: ${error ?? stdout}`);
  return stdout;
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
    run(cwd, "npm", "install", "--silent", source, "@types/node@20");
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
    assert.equal(run(cwd, process.execPath, "use.js"), "600 190\n");

    const pathpack = (...args) => run(cwd, "npx", "--no", "--", name, ...args);
    assert.equal(pathpack("--version"), `${version}\n`);
    assert.equal(JSON.parse(pathpack("info", `${SAMPLES}/city.cok`, "--json")).buffers, 600);
    assert.match(pathpack("view", `${SAMPLES}/gta-v/map`, "--network", "mainland", "-o", "-"), /^<!doctype html>/);
    console.log(`installed from ${kind}: the command, ${subpaths.length} subpaths and their types work`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
