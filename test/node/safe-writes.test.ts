import { spawnSync } from "node:child_process";
import { appendFileSync, copyFileSync, linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openSaveFile, writeSaveFile } from "pathpack/node";
import { patchSave } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { BIN, pathpack, projectFile, scratchFolder } from "../support/command.js";

const ORIGINAL = readFileSync(projectFile("corpus/samples/city.cok"));
const EDIT = ["patch", "city.cok", "--owner", "train", "--repath"];

function city() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "city.cok"), ORIGINAL);
  const preload = `--import ${pathToFileURL(projectFile("test/support/faulty-disk.mjs"))}`;
  return {
    cwd,
    read: (name) => readFileSync(join(cwd, name)),
    names: () => readdirSync(cwd).sort(),
    run: (args, fault?) =>
      pathpack(args, {
        cwd,
        env: fault && { ...process.env, NODE_OPTIONS: preload, FAULT: fault, FAULT_FILE: "city.cok" },
      }),
  };
}

/** Strikes the first change to the disk, then the second, and so on, until the command gets through. */
function atEveryStep(kind, args, check, prepare = (_) => {}) {
  for (let step = 1; ; step++) {
    const folder = city();
    prepare(folder);
    const run = folder.run(args, `${step}:${kind}`);
    if (run.status === 0) return step - 1;
    check(folder, run);
  }
}

describe("in place", () => {
  it("keeps a numbered backup and never replaces an earlier one", () => {
    const { run, read, names } = city();
    run([...EDIT, "--in-place"]);
    const second = read("city.cok");
    run(["patch", "city.cok", "--owner", "car", "--repath", "--in-place"]);
    expect(names()).toEqual(["city.cok", "city.cok.bak-1", "city.cok.bak-2"]);
    expect(read("city.cok.bak-1").equals(ORIGINAL)).toBe(true);
    expect(read("city.cok.bak-2").equals(second)).toBe(true);
    expect(second.equals(ORIGINAL)).toBe(false);
  });

  it("writes nothing when nothing changes, or in a dry run", () => {
    const { run, read, names } = city();
    expect(run(["patch", "city.cok", "--canonicalize", "--in-place"]).stdout).toBe("nothing changed\n");
    expect(run([...EDIT, "--dry-run"]).stdout).toContain("emptied");
    expect(names()).toEqual(["city.cok"]);
    expect(read("city.cok").equals(ORIGINAL)).toBe(true);
  });

  it("leaves the original whole when killed at any step", () => {
    const steps = atEveryStep("kill", [...EDIT, "--in-place"], ({ read, names }) => {
      expect(read("city.cok").equals(ORIGINAL)).toBe(true);
      expect(names().filter((name) => name.endsWith(".cok"))).toEqual(["city.cok"]);
    });
    expect(steps).toBeGreaterThanOrEqual(4);
  });

  it("leaves the folder as it was when the disk fills while writing", () => {
    const steps = atEveryStep("full", [...EDIT, "--in-place"], ({ read, names }, run) => {
      expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("the disk is full") });
      expect(names()).toEqual(["city.cok"]);
      expect(read("city.cok").equals(ORIGINAL)).toBe(true);
    });
    expect(steps).toBeGreaterThanOrEqual(2);
  });

  it.skipIf(process.platform === "win32")("does the same under a real limit on file size", () => {
    const { cwd, read, names } = city();
    const run = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, BIN, ...EDIT, "--in-place"], {
      cwd,
    });
    expect(run.status).toBe(2);
    expect(names()).toEqual(["city.cok"]);
    expect(read("city.cok").equals(ORIGINAL)).toBe(true);
  });

  it("gets through when another program holds the file for a moment, as on Windows", () => {
    const steps = atEveryStep("kill", [...EDIT, "--in-place"], () => {});
    for (const step of [steps - 1, steps]) {
      const { run, read } = city();
      expect(run([...EDIT, "--in-place"], `${step}:busy`).status).toBe(0);
      expect(read("city.cok.bak-1").equals(ORIGINAL)).toBe(true);
      expect(read("city.cok").equals(ORIGINAL)).toBe(false);
    }
  });

  it("writes nothing if the input changed after it was read", () => {
    const { run, read, names } = city();
    expect(run([...EDIT, "--in-place"], "2:touch").stderr).toContain("the file changed after it was opened");
    expect(names()).toEqual(["city.cok"]);
    expect(read("city.cok").length).toBe(ORIGINAL.length + 1);
  });

  it("notices when the disk gives back other bytes", () => {
    const { run, read } = city();
    expect(run([...EDIT, "--in-place"], "1:garble").stderr).toContain("did not read back");
    expect(read("city.cok").equals(ORIGINAL)).toBe(true);
  });
});

describe("to an output", () => {
  it("refuses the input under any name, even with --force", () => {
    const { cwd, run, read } = city();
    linkSync(join(cwd, "city.cok"), join(cwd, "alias.cok"));
    for (const output of ["city.cok", "./city.cok", "alias.cok"]) {
      expect(run([...EDIT, "-o", output, "--force"])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("also an input"),
      });
    }
    expect(run(["decode", "city.cok", "-o", "city.cok", "--force"]).status).toBe(2);
    expect(read("city.cok").equals(ORIGINAL)).toBe(true);
  });

  it("replaces a file only with --force", () => {
    const { cwd, run, read, names } = city();
    writeFileSync(join(cwd, "out.cok"), "mine");
    expect(run([...EDIT, "-o", "out.cok"]).stderr).toContain("--force");
    expect([names(), `${read("out.cok")}`]).toEqual([["city.cok", "out.cok"], "mine"]);
    expect(run([...EDIT, "-o", "out.cok", "--force"]).status).toBe(0);
    expect(names()).toEqual(["city.cok", "out.cok", "out.cok.cid"]);
  });

  it("can roll a package and its id back after a kill at any step", () => {
    const prepare = ({ cwd }) => {
      for (const name of ["out.cok", "out.cok.cid"]) writeFileSync(join(cwd, name), `old ${name}`);
    };
    const check = ({ run, read }) => {
      expect(run(["rollback", "."]).status).toBe(0);
      expect([`${read("out.cok")}`, `${read("out.cok.cid")}`]).toEqual(["old out.cok", "old out.cok.cid"]);
    };
    expect(atEveryStep("kill", [...EDIT, "-o", "out.cok", "--force"], check, prepare)).toBeGreaterThanOrEqual(8);
  });

  it("says that nothing changed only when that is so", () => {
    const prepare = ({ cwd }) => {
      for (const name of ["out.cok", "out.cok.cid"]) writeFileSync(join(cwd, name), "old");
    };
    let halfWritten = 0;
    const check = ({ run, read }, { stderr }) => {
      const untouched = () => `${read("out.cok")}${read("out.cok.cid")}` === "oldold";
      expect(stderr).toContain(untouched() ? "nothing was changed" : "pathpack rollback");
      if (untouched()) return;
      halfWritten++;
      expect([run(["rollback", "."]).status, untouched()]).toEqual([0, true]);
    };
    atEveryStep("failed", [...EDIT, "-o", "out.cok", "--force"], check, prepare);
    expect(halfWritten).toBe(1);
  });

  it("does not obey a journal that names files elsewhere", () => {
    const { cwd, run } = city();
    const entry = { path: "../other", staged: "../other.tmp", digest: "" };
    writeFileSync(join(cwd, ".pathpack-journal.json"), JSON.stringify([entry]));
    expect(run(["rollback", "."])).toMatchObject({ status: 2, stderr: expect.stringContaining("outside its folder") });
  });
});

it("protects the source in the library too", async () => {
  const { cwd } = city();
  const path = join(cwd, "city.cok");
  const { save } = await patchSave(await openSaveFile(path), { select: { owners: ["train"] }, repath: true });
  await expect(writeSaveFile(path, save, { force: true })).rejects.toMatchObject({ code: "refused" });
  copyFileSync(path, join(cwd, "kept"));
  appendFileSync(path, "x");
  await expect(writeSaveFile(join(cwd, "out.cok"), save)).rejects.toThrow("changed after it was opened");
  expect(readdirSync(cwd).sort()).toEqual(["city.cok", "kept"]);
});
