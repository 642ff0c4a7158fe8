import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

const [OLD, NEW] = ["1.0", "1.1"].map((release) => projectFile(`spec/examples/tolls-${release}/TollBooth.cs`));
let cwd;
const run = (...args) => pathpack(args, { cwd });
const migrate = (save, now, ...flags) => run("migrate", save, "--from-layouts", OLD, "--layouts", now, ...flags);
const rowsOf = (save, layouts) =>
  run("decode", save, "--component", "TollBooth", "--layouts", layouts, "--format", "ndjson")
    .stdout.trim()
    .split("\n")
    .map((line) => ({ ...JSON.parse(line), save: undefined }));

beforeEach(() => {
  cwd = scratchFolder();
  expect(run("generate", "--paths", "30", "--component", "TollBooth", "--layouts", OLD, "-o", "town.cok").status).toBe(
    0,
  );
});

it("a dry run reports, an edit in place keeps a backup, and a second one is refused", () => {
  copyFileSync(join(cwd, "town.cok"), join(cwd, "own.cok"));
  const files = readdirSync(cwd);
  expect(migrate("own.cok", NEW, "--dry-run").stdout).toContain("new field lanes = 0");
  expect(readdirSync(cwd)).toEqual(files);
  expect(migrate("own.cok", NEW, "--set", "lanes=3", "--in-place").status).toBe(0);
  expect(readFileSync(join(cwd, "own.cok.bak-1")).equals(readFileSync(join(cwd, "town.cok")))).toBe(true);
  const expected = JSON.stringify(rowsOf("town.cok", OLD)).replaceAll('"version":1', '"version":2');
  expect(JSON.stringify(rowsOf("own.cok", NEW)).replaceAll(',"lanes":3', "")).toBe(expected);
  expect(migrate("own.cok", NEW, "--in-place")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("migrated already"),
  });
});

it("the flags that a refusal names are those that work", () => {
  writeFileSync(join(cwd, "int.cs"), readFileSync(OLD, "utf8").replace("float m_Price", "int m_Price"));
  const { status, stderr } = migrate("town.cok", "int.cs", "--dry-run");
  expect(status).toBe(2);
  const advised = /add (--component \S+)$/m.exec(stderr)[1].split(" ");
  expect(migrate("town.cok", "int.cs", ...advised, "--allow-loss", "--dry-run").stdout).toContain("lost: price");
});

it("a type whose new code cannot be followed is not taken for a removed one", () => {
  writeFileSync(
    join(cwd, "odd.cs"),
    readFileSync(OLD, "utf8").replace("reader.Read(out m_Price)", "Other.Read(reader)"),
  );
  expect(migrate("town.cok", "odd.cs", "--dry-run", "--allow-loss")).toMatchObject({
    status: 2,
    stdout: expect.not.stringContaining("lacks"),
    stderr: expect.stringContaining("TollBooth has no layout"),
  });
});

it("data is not converted from the reading of a release that misreads it itself", () => {
  const slip = readFileSync(OLD, "utf8").replace("reader.Read(out m_Price);", "reader.Read(out int n); m_Price = n;");
  writeFileSync(join(cwd, "slip.cs"), slip);
  const flags = ["--layouts", OLD, "--component", "TollBooth", "-o", "out.cok"];
  const { status, stdout } = run("migrate", "town.cok", "--from-layouts", "slip.cs", ...flags);
  expect([status, stdout]).toEqual([0, expect.stringContaining("not converted: Tolls.TollBooth")]);
  expect(rowsOf("out.cok", OLD)).toEqual(rowsOf("town.cok", OLD));
});

it.each(["1.0.11f1", "1.4.2f1"])("a system is generated and rescued in a save of %s", (version) => {
  const asSystem = (path) =>
    readFileSync(path, "utf8").replace(/struct TollBooth : .*/, "class TollBooth : GameSystemBase, ISerializable");
  writeFileSync(join(cwd, "old.cs"), asSystem(OLD));
  writeFileSync(join(cwd, "new.cs"), asSystem(NEW));
  const flags = ["--game-version", version, "--component", "TollBooth", "--layouts", "old.cs"];
  run("generate", "--paths", "30", ...flags, "-o", "system.cok");
  const [before, ...others] = rowsOf("system.cok", "old.cs");
  expect([before.value.version, others]).toEqual([1, []]);
  run("migrate", "system.cok", "--from-layouts", "old.cs", "--layouts", "new.cs", "--set", "lanes=3", "-o", "out.cok");
  expect(rowsOf("out.cok", "new.cs")).toMatchObject([{ value: { ...before.value, version: 2, lanes: 3 } }]);
});
