import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GtaVNodeFlags, writeYnd, YndEditor } from "pathpack/gta";
import { pathpack, scratchFolder } from "../../support/command.js";
import { sample, town } from "./support.js";

export const at = (area, id) => ({ area, id });

/** Edits of the sample town. `quarry` and `shorten` renumber square 528, and so change its neighbours too. */
export const EDITS = {
  quarry: (editor) => editor.addLink(at(528, 2), editor.addNode({ x: 260, y: 50, z: 24 })),
  shorten: (editor) => editor.removeNode(at(528, 0)),
  close: (editor) => editor.changeNodes([at(528, 1)], { set: GtaVNodeFlags.Disabled }),
  hurry: (editor) => editor.changeNodes([at(528, 2)], { speed: 3 }),
  farAway: (editor) => editor.changeNodes([at(495, 0)], { set: GtaVNodeFlags.NoGps }),
};

/** A copy of the samples to work in. */
export function workshop() {
  const cwd = scratchFolder();
  cpSync(sample(""), cwd, { recursive: true });
  const path = (name) => join(cwd, name);
  const names = (folder) =>
    readdirSync(path(folder), { recursive: true })
      .filter((name) => statSync(join(path(folder), name)).isFile())
      .sort();
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  return {
    path,
    names,
    write,
    /** Writes the squares that this edit of the town changes. */
    ship(folder, edit) {
      const editor = new YndEditor(town());
      edit(editor);
      for (const square of editor.finish().changed) write(`${folder}/${square.fileName}`, writeYnd(square));
    },
    run: (line, options = {}) => pathpack(line.split(" "), { cwd, ...options }),
    snapshot: (folder) =>
      Object.fromEntries(names(folder).map((name) => [name, readFileSync(join(path(folder), name), "hex")])),
  };
}
