import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { commandLine } from "../../src/node/command-line.js";
import { BIN, pathpack, projectFile, scratchFolder } from "../support/command.js";
import { faulty, fuzz, fuzzJson } from "./run-fuzz.js";

const NEWEST = "315255277153176524";
const THREE_BLANKS = `encode ${NEWEST} 3${" 0 00000000 00000000 0".repeat(3)}`;
const CORPUS_ONLY = ["--runs", "0"];
const onWindows = process.platform === "win32";

function inShell(line) {
  const { status, stdout } = spawnSync(line.replace(" fuzz ", " fuzz --json "), { shell: true, encoding: "utf8" });
  return { status, ...JSON.parse(stdout) };
}

describe("a failure", () => {
  it("is shown with its input, both replies and the first field that differs", () => {
    const { status, stdout } = fuzz(["--seed", "7"], faulty("-0 stored"));
    expect(status).toBe(1);
    expect(stdout.split("\n").slice(0, 7)).toEqual([
      "failed: the bytes are not the game's",
      `  request   encode ${NEWEST} 1 0 80000000 00000000 0`,
      "  version   1.6.0f1 [6216.19404], after taxiDispatchCenter: with the flags byte",
      "  elements  target 0, delta (-0, 0), flags none",
      "  expected  ok 01000000000000000000",
      "  actual    ok 0100000000000000020000008000",
      "  differs   elements[0].codes at byte 8: expected 00, found 02",
    ]);
    expect(stdout).toContain("seed 7");
    expect(inShell(stdout.split("To replay:\n")[1].trim()).failure.actual).toBe("ok 0100000000000000020000008000");
  });

  it("replays from a folder with an awkward name", () => {
    const folder = join(scratchFolder(), "it's $HOME & (more) `x` !");
    cpSync(projectFile("test/fuzz"), folder, { recursive: true });
    const { failure } = fuzzJson(
      [],
      [process.execPath, join(folder, "faulty-adapter.mjs"), "flags read as signed", ""],
    );
    expect(failure.difference).toEqual({ field: "elements[0].flags", expected: "128", actual: "-128" });
    expect(inShell(failure.replay)).toMatchObject({ status: 1, passed: 0, failure });
  });

  it("that needs an earlier request keeps it, and replays", () => {
    const { failure } = fuzzJson(CORPUS_ONLY, faulty("stale flags"));
    expect(failure.before).toEqual([expect.stringMatching(/^decode /)]);
    expect(inShell(failure.replay).failure).toEqual(failure);
  });

  it("too long for a command line replays from its seed", () => {
    const { failure } = fuzzJson(["--no-corpus"], faulty("count written as a byte"));
    expect(failure.replay).toContain("--seed");
    expect(inShell(failure.replay).failure).toEqual(failure);
  });

  it("is saved, fails on replay, and passes once mended", () => {
    const file = join(scratchFolder(), "case.json");
    const { failure } = fuzzJson(["--save", file], faulty("count written as a byte"));
    const saved = readFileSync(file, "utf8");
    expect(JSON.parse(saved)).toMatchObject({
      format: "pathpack-fuzz-cases",
      version: 1,
      cases: [{ requests: [failure.request] }],
    });
    expect(failure.replay).toContain("--replay");
    expect(inShell(failure.replay).failure.request).toBe(failure.request);
    writeFileSync(file, `\ufeff${saved}`, "utf16le");
    expect(fuzzJson(["--replay", file], faulty("none"))).toMatchObject({ status: 0, passed: 1 });
    expect(fuzz(["--save", file], faulty("no gate"))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--force"),
    });
  });
});

describe("an adapter", () => {
  it.each([
    ["crash", "crash", "exited with status 3"],
    ["hang", "timeout", "no reply within 1 second"],
    ["junk", "junk", "expected ok, error or skip"],
    ["extra line", "junk", "more than one line"],
    ["flood", "flood", "without ending the line"],
  ])("with the manner %s fails, and is shrunk", (manner, kind, message) => {
    expect(fuzzJson(["--timeout", "1"], faulty(manner))).toMatchObject({
      status: 1,
      failure: { kind, message: expect.stringContaining(message), request: THREE_BLANKS, reproduced: true },
    });
  });

  it("fails for a stray line after its last reply", () => {
    expect(fuzzJson(["--case", THREE_BLANKS], faulty("late extra line")).failure.kind).toBe("junk");
  });

  it("has the end of its standard error shown, and no control character", () => {
    const { stdout } = fuzz([], faulty("crash"));
    expect(stdout).toContain("\\u001b[31mlast words");
    expect(stdout.split("\n").length).toBeLessThan(40);
    for (const text of [stdout, fuzz([], faulty("junk")).stdout]) expect(text).not.toMatch(/[^\P{Cc}\n]/u);
  });

  it("that never answers fails after the wait for the first reply", () => {
    expect(fuzzJson(["--start-timeout", "0.3"], faulty("never answers")).failure.kind).toBe("timeout");
  });

  it.each(["windows manners", "chatty on stderr", "slow start"])("with %s passes", (manner) => {
    expect(fuzzJson([...CORPUS_ONLY, "--timeout", "1"], faulty(manner))).toMatchObject({
      status: 0,
      ok: true,
      skipped: 0,
    });
  });

  it("may skip some cases, but not all", () => {
    const some = fuzzJson(CORPUS_ONLY, faulty("skips old"));
    expect(some.status).toBe(0);
    expect(Math.min(some.skipped, some.passed)).toBeGreaterThan(200);
    expect(fuzzJson(CORPUS_ONLY, faulty("skips all"))).toMatchObject({
      status: 1,
      ok: false,
      skipped: some.skipped + some.passed,
    });
  });

  it("needs no -- in front, and keeps its own flags", () => {
    const { status, stdout } = pathpack(["fuzz", ...CORPUS_ONLY, ...faulty("--json")]);
    expect([status, stdout.slice(0, 7)]).toEqual([0, "passed:"]);
  });

  it.runIf(onWindows)("can be a .cmd file", () => {
    const file = join(scratchFolder(), "my adapter.cmd");
    writeFileSync(file, `@${commandLine(faulty())} %*\r\n`);
    expect(fuzzJson(CORPUS_ONLY, [file, "no gate"]).failure.kind).toBe("wrong-bytes");
  });
});

describe("no process is left behind", () => {
  const idsIn = (file) => readFileSync(file, "utf8").trim().split("\n").map(Number);
  function isRunning(id) {
    try {
      process.kill(id, 0);
      // In a container, nothing may collect a process that has ended.
      return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${id}/stat`, "utf8"));
    } catch {
      return false;
    }
  }
  const expectAllEnded = (file) => vi.waitFor(() => expect(idsIn(file).filter(isRunning)).toEqual([]), 10_000);

  it.each(onWindows ? ["none", "hang"] : ["none", "hang", "crash"])("with the manner %s", async (manner) => {
    const file = join(scratchFolder(), "ids");
    const { status } = fuzz(["--timeout", "0.5", "--case", THREE_BLANKS], faulty(manner, file));
    expect(status).toBe(manner === "none" ? 0 : 1);
    await expectAllEnded(file);
  });

  it.skipIf(onWindows).each(["SIGINT", "SIGTERM", "SIGHUP"])("on %s", async (signal) => {
    const file = join(scratchFolder(), "ids");
    const command = spawn(process.execPath, [BIN, "fuzz", "--", ...faulty("never answers", file)]);
    await vi.waitFor(() => expect(existsSync(file) && idsIn(file).filter(isRunning)).toHaveLength(2), 30_000);
    command.kill(signal);
    expect(await once(command, "exit")).toEqual([null, signal]);
    await expectAllEnded(file);
  });
});

it.each([
  [[], ["pathpack-no-such-adapter"], "no such program"],
  [[], [""], "cannot start"],
  [[], [], "missing required argument"],
  [["--timeout", "0"], faulty(), "bad value for --timeout"],
  [["--runs", "many"], faulty(), "bad value for --runs"],
  [["--runs", "0", "--no-corpus"], faulty(), "no cases"],
  [["--case", "encode 1 1 0 00000000 00000000 4"], faulty(), "FLAGS of 0"],
  [["--replay", "no-such-file.json"], faulty(), "no such file"],
  [["--replay", projectFile("package.json")], faulty(), "not a file of saved cases"],
])("exit status 2, case %#", (flags, adapter, message) => {
  expect(fuzz(flags, adapter)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

it("quotes for Windows as its programs read their arguments", () => {
  expect(commandLine(["C:\\a.exe", "C:\\my dir\\", 'say "x"', 'a\\"b', "", "a&b"], "win32")).toBe(
    String.raw`C:\a.exe "C:\my dir\\" "say ""x""" "a\\""b" "" "a&b"`,
  );
});

it("an adapter that answers once and exits is told to go on", () => {
  const once = 'process.stdin.once("data", () => process.stdout.write("skip\\n", () => process.exit()))';
  expect(fuzzJson(CORPUS_ONLY, [process.execPath, "-e", once]).failure).toMatchObject({
    kind: "crash",
    message: "the adapter exited with status 0; it must go on answering until its input ends",
  });
});
