import { expect, it } from "vitest";
import { pathpack } from "../support/command.js";

it("groups the flags in --help by game, each with its meaning there", () => {
  const sections = pathpack(["patch", "--help"]).stdout.split("\n\n");
  const flagsUnder = (heading) =>
    sections.find((section) => heading.test(section.split("\n")[0])).match(/(?<=^ {2})--[\w-]+/gm);
  expect(flagsUnder(/^For GTA V/)).toEqual(expect.arrayContaining(["--remove-node", "--set-flags"]));
  expect(flagsUnder(/^For GTA V/)).not.toContain("--repath");
  expect(flagsUnder(/save or a raw file:/)).toContain("--set-flags");
  expect(flagsUnder(/^Options/)).not.toContain("--set-flags");
});
