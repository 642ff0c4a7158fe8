import { cpSync, readFileSync } from "node:fs";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

export const FIXTURES = projectFile("test/release/fixtures");
export const fixture = (name) => readFileSync(`${FIXTURES}/${name}`);

/** Runs a line of words among the fixtures, or among a copy of them. */
export const run = (line, cwd = FIXTURES, input?) => pathpack(line.split(" "), { cwd, input });

export function copyOfFixtures() {
  const folder = scratchFolder();
  cpSync(FIXTURES, folder, { recursive: true });
  return folder;
}
