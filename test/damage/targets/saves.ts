import { damagePackage, damageStream } from "../damage-save.js";
import { entriesWith, headerVariants, packageOf, smallParts, streamOf } from "../save-parts.js";

import { drawing, files, reading, target } from "./target.js";

export async function saveTargets() {
  const parts = await smallParts(files.get("city.cok"));
  const seeds = headerVariants(parts.header).map((header) => ({ ...parts, header }));
  const lastEntity = parts.archetypes.reduce((sum, { entityCount }) => sum + entityCount, 0) - 1;
  const commands = [
    ...reading("@", "%", "raw"),
    ...drawing("@"),
    `explain @ --entity ${lastEntity}`,
    "decode @ --format ndjson --finding stuck --lenient",
    "patch @ --owner car,pedestrian,route-segment --repath -o out",
    "patch @ --owner route-segment --repath",
    "patch @ --repair -o out",
    "patch @ --remove-component PathInformation --allow-loss -o out",
    "check @ --deep",
    "decode @ --format csv --component PathOwner",
    "decode @ --format ndjson --component Curve",
    "patch @ --canonicalize --set-flags Return --lenient -o out",
  ];
  files.set("small.SaveGameData", streamOf(seeds[0]));
  const asPackage = (seed) => packageOf(entriesWith(seed, streamOf(seed)));
  return [
    target("save-stream", 5, "in.SaveGameData", seeds, damageStream, commands, { bytesOf: streamOf }),
    target("save-package", 2, "in.cok", seeds, damagePackage, commands, { bytesOf: asPackage }),
  ];
}
