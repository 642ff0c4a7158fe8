import { describe, expect, it } from "vitest";
import { pathpack, projectFile } from "../support/command.js";

it("groups the flags in --help by game, each with its meaning there", () => {
  const sections = pathpack(["patch", "--help"]).stdout.split("\n\n");
  const flagsUnder = (heading) =>
    sections.find((section) => heading.test(section.split("\n")[0])).match(/(?<=^ {2})--[\w-]+/gm);
  expect(flagsUnder(/^For GTA V/)).toEqual(expect.arrayContaining(["--remove-node", "--set-flags"]));
  expect(flagsUnder(/^For GTA V/)).not.toContain("--repath");
  expect(flagsUnder(/save or a raw file:/)).toContain("--set-flags");
  expect(flagsUnder(/^Options/)).not.toContain("--set-flags");
});

it.each(["traffic", "inspect"])("%s --help has no flag of a game that it cannot read", (command) => {
  const { stdout } = pathpack([command, "--help"]);
  expect(stdout).toContain("--lenient");
  expect(stdout).not.toContain("For GTA");
});

describe("check --ignore", () => {
  const check = (input, ...flags) => pathpack(["check", projectFile(`corpus/samples/${input}`), ...flags]);

  it("takes a rule out of the findings and the exit status", () => {
    const { status, stdout } = check(
      "gta-iii-vc/vc/broken.ipl",
      "--json",
      "--ignore",
      "bad-next",
      "--ignore",
      "Open-External",
    );
    expect([status, JSON.parse(stdout).findings.map(({ rule }) => rule)]).toEqual([0, ["lane-mismatch"]]);
  });

  it.each([
    ["city.cok", "stuck"],
    ["city.cok", "broken-path"],
    ["path-element-1.6.0f1.bin", "non-canonical"],
    ["gta-iii-vc/vc/paths.ipl", "bad-next"],
    ["gta-v/map", "dangling-link"],
    ["gta-v/paths.ipl", "dangling-link"],
  ])("on %s knows %s, though nothing breaks it, and refuses a slip", (input, rule) => {
    expect(check(input, "--ignore", rule).status).toBe(0);
    expect(check(input, "--ignore", `${rule}s`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`mean ${rule}`),
    });
  });
});
