import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, win32 } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished, vi } from "vitest";
import { commonFolder, isWithin } from "../../src/node/files/paths.js";
import { openFile, writeFiles } from "../../src/node/index.js";
import { BIN, pathpack, projectFile, scratchFolder } from "../support/command.js";

const onPosix = it.skipIf(process.platform === "win32");
const preloading = (name, settings) => ({
  ...process.env,
  NODE_OPTIONS: `--import ${pathToFileURL(projectFile(`test/support/${name}.mjs`))}`,
  ...settings,
});
const setFlag = (flag) => ["patch", "paths.bin", "--set-flags", flag, "--in-place"];
const ONE_PATH = Buffer.from("01000000070000001000", "hex");

function folder() {
  const cwd = scratchFolder();
  const path = join(cwd, "paths.bin");
  writeFileSync(path, ONE_PATH);
  return { cwd, path, names: () => readdirSync(cwd).sort() };
}

/** Starts the command, and gives a function that lets it go on from just before its first rename. */
async function heldUp(args, cwd) {
  const HOLD = join(scratchFolder(), "hold");
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd,
    env: preloading("odd-disk", { HOLD }),
    stdio: "ignore",
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "close");
  await vi.waitUntil(() => existsSync(HOLD), { timeout: 30_000 });
  return async () => {
    rmSync(HOLD);
    return (await ended)[0];
  };
}

it("refuses a second patch while the first is held up before its rename", async () => {
  const { cwd, path, names } = folder();
  const release = await heldUp(setFlag("Secondary"), cwd);
  const second = pathpack(setFlag("PathStart"), { cwd });
  expect(await release()).toBe(0);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining("nothing was") });
  expect(readFileSync(path).toString("hex")).toBe("01000000070000001001");
  expect(names()).toEqual(["paths.bin", "paths.bin.bak-1"]);
});

it("does not call a write that is under way interrupted", async () => {
  const cwd = scratchFolder();
  cpSync(projectFile("corpus/samples/gta-v/map"), cwd, { recursive: true });
  const release = await heldUp(
    ["patch", ".", "--region=-9999,-9999,9999,9999", "--set-flags", "Disabled", "--in-place"],
    cwd,
  );
  const { stderr } = pathpack(["info", "."], { cwd });
  expect(await release()).toBe(0);
  expect(stderr).toContain("another pathpack is writing");
  expect(stderr).not.toContain("rollback");
});

it("lets one of two edits of a file through, and tells the other", async () => {
  const { path } = folder();
  const inputs = [await openFile(path)];
  const results = await Promise.allSettled(
    ["a", "b"].map((content) => writeFiles([{ path, content }], { inPlace: true, inputs })),
  );
  const winner = results.findIndex(({ status }) => status === "fulfilled");
  expect(readFileSync(path, "utf8")).toBe("ab"[winner]);
  expect(results[1 - winner].reason.message).toContain("changed after it was opened");
});

it("takes pieces whose memory is reused", async () => {
  const { path } = folder();
  function* content() {
    const piece = new Uint8Array(100_000);
    for (let value = 0; value < 20; value++) yield piece.fill(value);
  }
  await writeFiles([{ path, content: content() }], { force: true });
  expect(readFileSync(path).every((byte, offset) => byte === Math.floor(offset / 100_000))).toBe(true);
});

it.each([{ inPlace: true }, { force: true }])("leaves a read-only file alone with %o", async (options) => {
  const { path, names } = folder();
  chmodSync(path, 0o444);
  await expect(writeFiles([{ path, content: "x" }], options)).rejects.toThrow("the file is read-only");
  expect([names(), readFileSync(path)]).toEqual([["paths.bin"], ONE_PATH]);
});

it.skipIf(process.getuid?.() !== 0)("keeps a file's owner and mode under root", async () => {
  const { path } = folder();
  chownSync(path, 1234, 567);
  chmodSync(path, 0o640);
  await writeFiles([{ path, content: "x" }], { inPlace: true });
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 567, mode: 0o100640, size: 1 });
});

onPosix.each(["SIGHUP", "SIGINT", "SIGTERM"])("leaves no temporary file on %s", (signal) => {
  const { cwd, names } = folder();
  expect(pathpack(setFlag("Secondary"), { cwd, env: preloading("faulty-disk", { FAULT: `1:${signal}` }) }).status).toBe(
    null,
  );
  expect(names()).toEqual(["paths.bin"]);
});

it("writes where links, modes, owners and flushing are unsupported", () => {
  const { cwd, path } = folder();
  cpSync(projectFile("corpus/samples/city.cok"), join(cwd, "city.cok"));
  const env = preloading("odd-disk", { UNSUPPORTED: "link,chmod,chown,sync" });
  expect(pathpack(setFlag("Secondary"), { cwd, env }).status).toBe(0);
  expect([readFileSync(path).at(-1), readFileSync(`${path}.bak-1`)]).toEqual([1, ONE_PATH]);
  // Two files, so with a journal.
  expect(pathpack(["patch", "city.cok", "--canonicalize", "-o", "out.cok"], { cwd, env }).status).toBe(0);
});

it("knows that another Windows drive is outside a folder", () => {
  const within = (path) => isWithin("C:\\mods", path, win32);
  const paths = ["c:\\MODS\\..a\\a.ynd", "C:\\other\\a.ynd", "D:\\other\\a.ynd", "\\\\server\\mods\\a.ynd"];
  expect(paths.map(within)).toEqual([true, false, false, false]);
  expect(commonFolder(["C:\\mods\\a\\1", "C:\\mods\\b\\2"], win32)).toBe("C:\\mods");
  expect(commonFolder(["C:\\mods\\1", "D:\\mods\\2"], win32)).toBe(undefined);
});

it.skipIf(process.platform !== "linux")("does not pass a folder with a name that it cannot read", () => {
  const cwd = scratchFolder();
  cpSync(projectFile("corpus/samples/gta-v/map"), cwd, { recursive: true });
  const write = (name) => writeFileSync(Buffer.concat([Buffer.from(`${cwd}/`), Buffer.from(name, "latin1")]), "");
  write("léeme.txt");
  expect(pathpack(["check", cwd])).toMatchObject({ status: 0, stderr: expect.stringContaining("léeme.txt") });
  write("nodes1é.ynd");
  expect(pathpack(["check", cwd])).toMatchObject({ status: 2, stderr: expect.stringContaining("is not UTF-8") });
});

onPosix("reads a folder once, however many links lead back to it", () => {
  const cwd = scratchFolder();
  cpSync(projectFile("corpus/samples/gta-v/map"), cwd, { recursive: true });
  const before = pathpack(["info", cwd, "--json"]);
  for (const name of ["a", "b"]) symlinkSync(".", join(cwd, name));
  expect(pathpack(["info", cwd, "--json"])).toEqual(before);
});
