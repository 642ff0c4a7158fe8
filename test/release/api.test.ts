import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { projectFile } from "../support/command.js";
import { missing, pinned } from "./support.js";

const node = (...args) => spawnSync(process.execPath, args, { cwd: projectFile(""), encoding: "utf8" });

test("every released export keeps a compatible type", () => {
  const { status, stdout, stderr } = node("node_modules/typescript/bin/tsc", "-p", "test/release/api");
  expect(stdout + stderr).toBe("");
  expect(status).toBe(0);
});

// Through Node, so that package.json's exports are what resolves the name.
test.each(Object.entries(pinned("api/values.json")))("%s still exports its released values", (subpath, released) => {
  const { stdout, stderr } = node("-e", `import("${subpath}").then((all) => console.log(Object.keys(all).join()))`);
  expect(missing(released, stdout.trim().split(",")), stderr).toEqual([]);
});
