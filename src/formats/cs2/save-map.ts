import { plural } from "../../base/wording.js";
import { checkSaveWith } from "../../save/paths/check.js";
import { readGeometry } from "../../save/paths/geometry.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { selectPaths } from "../../save/paths/select.js";
import { pathsToGeoJson } from "../../view/geojson.js";
import { saveScene } from "../../view/save-scene.js";
import type { Scene } from "../../view/scene.js";
import { messageWithFlags } from "../flag-advice.js";
import type { Request } from "../format.js";
import { selectionFrom } from "./selection.js";

export async function sceneOfSave(paths: SavePaths, { options, host }: Request, withFindings: boolean): Promise<Scene> {
  if (paths.incomplete) host.note(`some paths are missing from the map: ${messageWithFlags(paths.incomplete)}`);
  return saveScene(paths, {
    selected: selectPaths(paths, selectionFrom(options)),
    findings: withFindings ? await checkSaveWith(paths, host.progress("Checking")) : [],
    onProblem: ({ error }) => host.note(messageWithFlags(error)),
  });
}

export async function* geoJsonOfSave(paths: SavePaths, { options, host }: Request): AsyncGenerator<string> {
  const selected = selectPaths(paths, selectionFrom(options));
  const geometry = await readGeometry(paths.save, paths.buffers);
  for (const { error } of geometry.problems) host.note(messageWithFlags(error));
  const progress = host.progress("Placing paths");
  let [done, unplaced] = [0, 0];
  yield* pathsToGeoJson(paths, geometry, selected, (count) => {
    unplaced += count;
    progress(++done, selected.length);
  });
  if (unplaced > 0) host.note(`${plural(unplaced, "element")} could not be placed; each feature counts its own`);
  if (paths.incomplete) throw paths.incomplete;
}
