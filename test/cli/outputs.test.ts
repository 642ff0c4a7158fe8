import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { refuseWrongEnding } from "../../src/formats/endings.js";
import { BIN, pathpack, projectFile, scratchFolder } from "../support/command.js";

const sample = (path) => projectFile(`corpus/samples/${path}`);
const WORDS = {
  SAVE: sample("city.cok"),
  RAW: sample("path-element-1.6.0f1.bin"),
  VC: sample("gta-iii-vc/vc/paths.ipl"),
  III: sample("gta-iii-vc/iii/data"),
  MAP: sample("gta-v/map"),
};
const run = (line, cwd) =>
  pathpack(
    line.split(" ").map((word) => WORDS[word] ?? word),
    { cwd },
  );

describe("the ending of an output", () => {
  it.each([
    "route VC --from 0,0 --to 50,50 -o city.cok",
    "encode empty.csv -o paths.ipl",
    "decode SAVE -o y.xlsx",
    "decode SAVE --format csv -o nodes1.ynd",
    "decode VC -o city.cok.bak-1",
    "convert III -o city.COK",
    "convert MAP -o x.ide",
    "patch SAVE --canonicalize -o rows.parquet",
    "patch RAW --canonicalize -o map.html",
    "migrate RAW -o layouts.json",
  ])("%s keeps the file that is there", (line) => {
    const cwd = scratchFolder();
    const name = line.split(" ").at(-1);
    writeFileSync(join(cwd, "empty.csv"), "");
    writeFileSync(join(cwd, name), "mine");
    expect(run(`${line} --force`, cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining("named like") });
    expect([readFileSync(join(cwd, name), "utf8"), readdirSync(cwd).length]).toEqual(["mine", 2]);
  });

  it.each(["convert MAP -o x.obj", "convert MAP -o x.cok", "patch RAW --canonicalize -o x.csv --dry-run"])(
    "%s makes nothing",
    (line) => {
      const cwd = scratchFolder();
      expect([run(line, cwd).status, readdirSync(cwd)]).toEqual([2, []]);
    },
  );

  it.skipIf(process.platform === "win32")("is that of the file behind a link", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "city.cok"), "mine");
    symlinkSync("city.cok", join(cwd, "latest"));
    expect(run("decode RAW -o latest --force", cwd).stderr).toContain("named like a save");
  });

  it.each([
    ["out", "cs2-save"],
    ["out.txt", "csv"],
    ["paths.dat", "cs2-raw"],
    ["lanes.json", "geojson"],
    ["PATHS.IPL", "gta-v"],
    ["old.cok/rows.jsonl", "ndjson"],
  ])("%s may hold %s", (name, form) => {
    expect(() => refuseWrongEnding(name, form)).not.toThrow();
  });
});

it("does not take a flag as the name of the output", () => {
  const cwd = scratchFolder();
  expect(run("patch RAW --canonicalize -o --dry-run", cwd).stderr).toContain("-o needs a value");
  expect(readdirSync(cwd)).toEqual([]);
});

describe.skipIf(process.platform !== "linux")("standard output", () => {
  const shell = (script, cwd) =>
    spawnSync("bash", ["-c", `set -o pipefail; pathpack() { "$NODE" "$BIN" "$@"; }; ${script}`], {
      cwd,
      encoding: "utf8",
      env: { ...process.env, ...WORDS, NODE: process.execPath, BIN },
    });

  it.each([
    'ulimit -f 1; pathpack decode "$SAVE" --format raw > out',
    "ulimit -f 1; pathpack patch --help > out",
    'pathpack info "$RAW" > /dev/full',
    "pathpack --version > /dev/full",
  ])("%s fails", (script) => {
    const { status, stderr } = shell(script, scratchFolder());
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: standard output: [^\n]*\n$/m)]);
  });

  it("does not hide a failure by closing", () => {
    const cwd = scratchFolder();
    const bytes = readFileSync(WORDS.RAW);
    writeFileSync(join(cwd, "cut.bin"), Buffer.concat([...Array(200).fill(bytes), bytes.subarray(0, -1)]));
    cpSync(join(cwd, "cut.bin"), join(cwd, "bad.cok"));
    expect(shell("pathpack explain cut.bin --game-version 1.6.0f1 | true", cwd).status).toBe(2);
    expect(shell("pathpack selftest bad.cok | true", cwd).status).toBe(1);
  });
});
