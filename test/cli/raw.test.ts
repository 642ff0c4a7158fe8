import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { BIN, pathpack, projectFile, scratchFolder } from "../support/command.js";

const bytes = (hex) => Buffer.from(hex.replaceAll(" ", ""), "hex");
const NEW = "02000000 2c010000 12 0000803e 02 2d010000 10 00";
const OLD = "02000000 2c010000 12 0000803e 2d010000 10";
const run = (hex, command, ...flags) => pathpack([command, "-", ...flags], { input: bytes(hex) });
const refusal = (message) => ({ status: 2, stderr: expect.stringContaining(message) });

describe("the layout", () => {
  it("is the one that fits, with a note", () => {
    const { stdout, stderr } = run(OLD, "decode", "--format", "ndjson");
    expect(JSON.parse(stdout).elements[1]).toEqual({ target: 301, delta: [0, 1], flags: [] });
    expect(stderr).toContain("before taxiDispatchCenter");
  });

  it("is not in doubt for empty buffers", () => {
    expect(run("00000000", "decode", "--format", "ndjson")).toMatchObject({ stdout: '{"elements":[]}\n', stderr: "" });
  });

  it("is named as ambiguous when both fit", () => {
    expect(run(`04000000 ${"00".repeat(24)}`, "info")).toMatchObject(refusal("more than one layout"));
  });

  it("is not guessed to be old by a command that writes", () => {
    expect(run(OLD, "patch", "--retarget", "300=1", "-o", "-")).toMatchObject(refusal("new data cut short"));
    expect(run(OLD, "migrate", "-o", "-")).toMatchObject(refusal("--from"));
    expect(run(OLD, "decode", "--format", "raw")).toMatchObject(refusal("--game-version"));
  });

  it("may be newer than any known", () => {
    expect(run(NEW, "info", "--game-version", "2.0.0f1")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("newer than any known"),
    });
  });
});

it.each([
  [NEW.slice(0, -3), ["--game-version", "1.4.2f1"], "byte 19, buffers[0].elements[1].flags: the data is cut short"],
  ["ffffff7f 00", [], "count is too large"],
  ["ffffffff", [], "count is negative"],
  [`${NEW} 00`, [], "byte 20"],
  [OLD, ["--game-version", "1.4.2f1"], "these bytes fit the layout before taxiDispatchCenter"],
  [NEW, ["--game-version", "0.11.1a1"], "taxiDispatchCenter"],
  [NEW, ["--entity", "1"], "--entity does not apply to a raw file"],
  [NEW, ["--limit", "raw-size=8"], "over the size limit"],
  [NEW, ["--nonsense"], "unknown option"],
  [Buffer.from("Dear diary").toString("hex"), [], "this is text"],
])("refuses %s %j in one line", (hex, flags, message) => {
  const result = run(hex, "decode", ...flags);
  expect(result).toMatchObject({ ...refusal(message), stdout: "" });
  expect(result.stderr.trim().split("\n")).toHaveLength(1);
});

it("explains all that parsed before an error", () => {
  const { status, stdout } = run("03000000 2c010000 12 0000803e 02 2d01", "explain");
  expect(status).toBe(2);
  expect(stdout).toMatch(/^ +9 +00 00 80 3e +buffers\[0\]\.elements\[0\]\.x +0\.25$/m);
  expect(stdout).toMatch(/^ +14 +2d 01 +\(2 bytes not read\)$/m);
});

it("reads hex, blocks and bare elements", () => {
  const decode = (input, ...flags) =>
    pathpack(["decode", "-", "--hex", "--format", "raw", "--game-version", "1.4.2f1", ...flags], { input }).bytes;
  expect(decode(`14-00-00-00\r\n${NEW.toUpperCase()}`, "--framing", "block")).toEqual(bytes(`14000000 ${NEW}`));
  expect(decode(NEW.slice(9), "--framing", "elements")).toEqual(bytes(NEW.slice(9)));
});

it("migrates down only with consent, and lists the loss", () => {
  const flags = ["--from", "1.4.2f1", "--to", "0.10.0a1", "-o", "-"];
  expect(run(NEW, "migrate", ...flags)).toMatchObject({ ...refusal("flag PathStart on 1 element"), stdout: "" });
  expect(run(NEW, "migrate", ...flags, "--allow-loss")).toMatchObject({
    bytes: bytes(OLD),
    stderr: expect.stringContaining("lost flag PathStart"),
  });
});

it("compares across layouts", () => {
  const old = join(scratchFolder(), "old.bin");
  writeFileSync(old, bytes(OLD));
  expect(run(NEW, "diff", old)).toMatchObject({ status: 1, stdout: "buffer 0, element 0: flags PathStart -> none\n" });
  expect(run(NEW.replace(" 02 ", " 00 "), "diff", old)).toMatchObject({ status: 0, stdout: "" });
});

it("takes PathInformation records through every text form", () => {
  const record = "03000000 ffffffff 0000f142 0100a07f 00000000 0600 0480";
  const flags = ["--type", "path-information", "--game-version", "1.4.2f1"];
  for (const form of ["json", "ndjson", "csv"]) {
    const input = run(record, "decode", "--format", form, ...flags).stdout;
    expect(pathpack(["encode", "-", "-o", "-", ...flags], { input }).bytes).toEqual(bytes(record));
  }
});

it("does not write raw data over a save's name", () => {
  expect(pathpack(["encode", "-", "-o", "city.cok"], { input: "", cwd: scratchFolder() })).toMatchObject(
    refusal("named like a save"),
  );
});

it("does not decode over a save's name", () => {
  const options = { input: bytes(NEW), cwd: scratchFolder() };
  expect(pathpack(["decode", "-", "-o", "city.cok", "--force"], options)).toMatchObject(refusal("named like a save"));
});

it("does not make a file of an output named as a folder", () => {
  const options = { input: bytes(NEW), cwd: scratchFolder() };
  expect(pathpack(["decode", "-", "-o", "out/"], options)).toMatchObject(refusal("the output is a folder"));
});

it("does not read a hex dump's offsets as data", () => {
  const input = "\n00000000: 01 00 00 00 05 00 00 00 10 00\n";
  expect(pathpack(["decode", "-", "--hex"], { input })).toMatchObject(refusal("line 2: this looks like the offset"));
});

it("says when a short number is taken for a packed version", () => {
  expect(run(OLD, "info", "--game-version", "142").stderr).toContain("142 is read as a packed version");
});

it("gives both sides of a diff the whole of standard input", () => {
  expect(run(NEW, "diff", "-")).toMatchObject({ status: 0, stdout: "" });
});

it("ends quietly when the pipe closes", async () => {
  const child = spawn(process.execPath, [BIN, "decode", projectFile("corpus/samples/city.cok")]);
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  child.stdout.once("data", () => child.stdout.destroy());
  expect([(await once(child, "close"))[0], stderr]).toEqual([0, ""]);
});

it("gives every command an example in its help", () => {
  const commands = [...pathpack(["--help"]).stdout.matchAll(/^ {2}([a-z-]+) {2,}/gm)].map(([, name]) => name);
  expect(commands).toContain("decode");
  for (const name of commands)
    expect(pathpack([name, "--help"]).stdout).toMatch(new RegExp(`Examples?:\\n {2}pathpack ${name} `));
});
