import { cpSync, readFileSync } from "node:fs";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

export const FIXTURES = projectFile("test/release/fixtures");
export const fixture = (name) => readFileSync(`${FIXTURES}/${name}`);
export const pinned = (name) => JSON.parse(readFileSync(projectFile(`test/release/${name}`), "utf8"));

/** Runs a line of words among the fixtures, or among a copy of them. */
export const run = (line, cwd = FIXTURES, input?) => pathpack(line.split(" "), { cwd, input });

export function copyOfFixtures() {
  const folder = scratchFolder();
  cpSync(FIXTURES, folder, { recursive: true });
  return folder;
}

/** Such as `-o, --output <>`. Headings, order and the names of values are free to change. */
export function flagsIn(help) {
  // A wrapped description can begin with a flag too, but is indented further.
  const flags = help.matchAll(/^ {1,8}(?:(-\w), )?(--[\w-]+)(?: ([<[]))?/gm);
  const values = { "<": " <>", "[": " []" };
  return [...flags].flatMap(([, short, long, value]) =>
    (short ? [long, `${short}, ${long}`] : [long]).map((name) => name + (values[value] ?? "")),
  );
}

/** Every key as a path, such as `findings[].rule`. Of CSV, the columns. */
export function keysIn(line, output) {
  if (line.includes("--format csv")) return output.split(/\r?\n/)[0].split(",");
  const documents = line.includes("--format ndjson") ? output.trim().split("\n") : [output];
  return [...new Set(documents.flatMap((text) => pathsOf(JSON.parse(text), "")))];
}

function pathsOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => pathsOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const below = path ? `${path}.${key}` : key;
    return [below, ...pathsOf(item, below)];
  });
}

export const missing = (released, present) => released.filter((name) => !present.includes(name));
