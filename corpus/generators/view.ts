import { readFileSync } from "node:fs";
import { openSave, readPaths } from "pathpack/save";
import { saveScene, sceneToSvg } from "pathpack/view";
import type { CorpusFile } from "../generate.js";

/** The README's picture. This module sorts after the one that makes the city. */
export default async function* picture(): AsyncGenerator<CorpusFile> {
  const save = await openSave(readFileSync(new URL("../samples/city.cok", import.meta.url)));
  yield { path: "../docs/city.svg", content: sceneToSvg(await saveScene(await readPaths(save))) };
}
