import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathpack, scratchFolder } from "../../support/command.js";
import { sample } from "./support.js";

/** A copy of the samples to work in. */
export function workshop() {
  const cwd = scratchFolder();
  cpSync(sample(""), cwd, { recursive: true });
  const path = (name) => join(cwd, name);
  const names = (folder) =>
    readdirSync(path(folder), { recursive: true })
      .filter((name) => statSync(join(path(folder), name)).isFile())
      .sort();
  return {
    path,
    names,
    run: (line, options = {}) => pathpack(line.split(" "), { cwd, ...options }),
    snapshot: (folder) =>
      Object.fromEntries(names(folder).map((name) => [name, readFileSync(join(path(folder), name), "hex")])),
  };
}
