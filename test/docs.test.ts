// Runs the manual. Each page gets a folder with the bundled files, and its examples run there in order:
// `$ pathpack` lines of console blocks, ts blocks, and sql blocks. The lines shown under a command must be in its output.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { pathpack, projectFile, scratchFolder } from "./support/command.js";
import { queryDuckDb } from "./support/duckdb.js";

const pagesIn = (folder) =>
  readdirSync(projectFile(folder)).flatMap((name) => (name.endsWith(".md") ? [`${folder}/${name}`] : []));
const PAGES = ["README.md", ...pagesIn("docs"), ...pagesIn("spec")];
const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;

function examplesOf(page) {
  const blocks = [...readFileSync(projectFile(page), "utf8").matchAll(/^```(\w*)\n(.*?)^```$/gms)];
  return blocks.flatMap(([, language, body], index) => {
    if (language === "console") {
      return body
        .split(/^\$ /m)
        .slice(1)
        .map((part) => ({ command: part.split("\n")[0], shown: part.split("\n").slice(1) }));
    }
    if (language === "sql") return [{ query: body, shown: blocks[index + 1][2].trim().split("\n") }];
    // Examples that are themselves tests are run by the tests of pathpack/fuzz.
    if (language !== "ts" || body.includes('from "vitest"')) return [];
    return [{ code: body, shown: blocks[index + 1]?.[1] === "text" ? blocks[index + 1][2].split("\n") : [] }];
  });
}

function run({ command, code }, cwd) {
  if (command) {
    const [program, ...args] = [...command.matchAll(/"([^"]*)"|(\S+)/g)].map(([, quoted, bare]) => quoted ?? bare);
    expect(program).toBe("pathpack");
    return pathpack(args, { cwd });
  }
  writeFileSync(join(cwd, "example.mts"), code);
  return spawnSync(process.execPath, ["--import", TSX, "example.mts"], { cwd, encoding: "utf8" });
}

describe.each(PAGES)("%s", (page) => {
  const examples = examplesOf(page);
  if (examples.length > 0) {
    it("has examples that work", async () => {
      const cwd = scratchFolder();
      for (const folder of ["corpus", "spec"]) cpSync(projectFile(folder), join(cwd, folder), { recursive: true });
      mkdirSync(join(cwd, "node_modules"));
      symlinkSync(projectFile(""), join(cwd, "node_modules", "pathpack"), "junction");
      for (const example of examples) {
        if (example.query) {
          const rows = await queryDuckDb(example.query, cwd);
          const table = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
          expect(table).toEqual(example.shown.map((line) => line.split(/ {2,}/)));
          continue;
        }
        const { status, stdout, stderr } = run(example, cwd);
        const shown = example.shown.map((line) => line.trim()).filter((line) => line !== "" && line !== "...");
        const allowed = shown.some((line) => line.startsWith("error:")) ? [2] : example.code ? [0] : [0, 1];
        expect(allowed, `${example.command ?? example.code}\n${stderr}`).toContain(status);
        for (const line of shown) expect(stdout + stderr, example.command).toContain(line.replace(/ ?\.\.\.$/, ""));
      }
    });
  }

  it("links only to files and headings that exist", () => {
    const links = [...readFileSync(projectFile(page), "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const file = path ? join(dirname(projectFile(page)), path) : projectFile(page);
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

function anchorsOf(file) {
  return [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}
