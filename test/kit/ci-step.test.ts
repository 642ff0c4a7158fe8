// The workflow in the guide for a mod's author, as a pull request from a fork runs it: with no variable and no secret.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { describeWithCompiler } from "./tools.js";

const [, workflow] = /```yaml\n(.*?)```/s.exec(readFileSync(projectFile("docs/mod-authors.md"), "utf8"));

function statusFor(release) {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "layouts"));
  pathpack(["convert", projectFile("spec/examples/tolls-1.0"), "-o", "layouts/1.0.json"], { cwd });
  cpSync(projectFile(`spec/examples/tolls-${release}`), join(cwd, "MyMod"), { recursive: true });
  const script = `npx() { shift; node "$COMMAND" "$@"; }\n${workflow.split("run: |\n")[1]}`;
  return spawnSync("bash", ["-e", "-c", script], {
    cwd,
    env: { ...process.env, COMMAND: projectFile("dist/cli/bin.js") },
  }).status;
}

describeWithCompiler("the workflow of the guide", () => {
  it("asks for nothing that a fork lacks", () => expect(workflow).not.toMatch(/\$\{\{|secrets|vars/));
  it("passes a release that reads its old saves", () => expect(statusFor("1.0")).toBe(0));
  it("fails one that does not", () => expect(statusFor("1.1")).toBe(1));
});
