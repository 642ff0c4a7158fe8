import { readFileSync } from "node:fs";
import { PathOwner } from "pathpack";
import { openSave, readComponent, writeComponent } from "pathpack/save";
import { projectFile } from "../support/command.js";

/** The bundled city, in which three travellers are past the end of their paths. */
export async function brokenCity() {
  const save = await openSave(readFileSync(projectFile("corpus/samples/city.cok")));
  const create = () => new PathOwner();
  const rows = await readComponent(save, "PathOwner", create);
  for (const { values } of rows.slice(0, 3)) values[0].elementIndex = 9999;
  const { source } = await writeComponent(save, "PathOwner", rows, create);
  return source.read(0, source.size);
}
