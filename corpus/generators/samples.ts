import { generateRaw, generateSave } from "pathpack/save";
import { collect } from "../../src/formats/content.js";
import type { CorpusFile } from "../generate.js";

export default async function* samples(): AsyncGenerator<CorpusFile> {
  const city = generateSave({ seed: 1, paths: 600, elements: 13_000, terrainBytes: 4096, version: "1.4.2f1" });
  yield { path: "samples/city.cok", content: await collect(city) };

  // Each is named after a `--game-version` that reads it. A prime number of records fits only one record size.
  const versions = {
    "path-element": ["1.6.0f1", "0.10.0a1"],
    "path-information": ["1.6.0f1", "usedPathfindMethods", "totalPathfindCost", "taxiDispatchCenter"],
  };
  for (const type of ["path-element", "path-information"] as const) {
    for (const version of versions[type]) {
      const content = generateRaw({ type, version, paths: 13, elements: 100 });
      yield { path: `samples/${type}-${version}.bin`, content };
    }
  }
}
