// Saves that have been through other tools than the game.

import { readFileSync } from "node:fs";
import { checkSave, openSave, readPaths, saveToBytes, withFreshIds } from "pathpack/save";
import { expect, it } from "vitest";
import { projectFile } from "../support/command.js";
import { entriesOf } from "../support/dissect.js";
import { buildPackage, buildStream, cars, hex, i32, join, refusal, zstdFrame } from "./build.js";

it.each(["__MACOSX/._", "._"])("passes over the attribute files %s* of macOS, and keeps them", async (prefix) => {
  const entries = entriesOf(readFileSync(projectFile("corpus/samples/city.cok")));
  const attributes = Object.fromEntries(
    Object.keys(entries).map((name) => [prefix + name, Buffer.from("00051607", "hex")]),
  );
  const { save } = await withFreshIds(await openSave(buildPackage({ ...attributes, ...entries })));
  expect(await checkSave(save)).toEqual([]);
  expect(entriesOf(await saveToBytes(save))).toMatchObject(attributes);
});

const SKIPPABLE = join(hex("5E 2A 4D 18"), i32(2), [7, 7]);
const read = async (compress) => [...(await readPaths(await openSave(buildStream([cars()], { compress }))))];

it.each([
  ["two frames", (bytes) => join(zstdFrame(bytes.subarray(0, 3)), zstdFrame(bytes.subarray(3)))],
  ["frames without a size", (bytes) => join(zstdFrame(bytes.subarray(0, 3), null), zstdFrame(bytes.subarray(3), null))],
  ["skippable frames", (bytes) => join(SKIPPABLE, zstdFrame(bytes), SKIPPABLE)],
])("reads a buffer of %s", async (_, compress) => {
  expect(await read(compress)).toEqual(await read(zstdFrame));
});

it.each([
  ["a frame too many", (bytes) => join(zstdFrame(bytes), zstdFrame(bytes))],
  ["a frame too many, without a size", (bytes) => join(zstdFrame(bytes), zstdFrame(bytes, null))],
  ["bytes after the frame", (bytes) => join(zstdFrame(bytes), [0])],
  ["a skippable frame that is cut short", (bytes) => join(zstdFrame(bytes), SKIPPABLE.subarray(0, 9))],
])("refuses a buffer with %s", async (_, compress) => {
  expect((await refusal(read(compress))).code).toBe("corrupt");
});

it("does not take zeros for a save that is cut short", async () => {
  expect((await refusal(openSave(new Uint8Array(1000)))).code).toBe("not-a-save");
});
