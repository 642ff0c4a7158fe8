import { TABLE_KINDS } from "../../../dist/traffic/model.js";
import { damageBlocks, damageNames, damagePackage, damageStream } from "../damage-save.js";
import { entriesWith, headerVariants, packageOf, streamOf } from "../save-parts.js";
import { smallParts } from "../small-city.js";

import { drawing, files, reading, target } from "./target.js";

export async function saveTargets() {
  const parts = await smallParts(files.get("city.cok"));
  const seeds = headerVariants(parts.header).map((header) => ({ ...parts, header }));
  const cars = parts.archetypes.findIndex(({ components }) =>
    components.some(({ name }) => name === "Game.Vehicles.Car"),
  );
  const traveller = parts.archetypes.slice(0, cars).reduce((sum, { entityCount }) => sum + entityCount, 0);
  const commands = [
    ...reading("@", "%", "raw"),
    ...drawing("@"),
    `explain @ --entity ${traveller}`,
    "decode @ --format ndjson --finding stuck --lenient",
    "patch @ --owner car,pedestrian,route-segment --repath -o out",
    "patch @ --owner route-segment --repath",
    "patch @ --repair -o out",
    "patch @ --remove-component PathInformation --allow-loss -o out",
    "check @ --deep",
    "decode @ --format csv --component PathOwner",
    "decode @ --format ndjson --component Curve",
    "decode @ --format json --component NameSystem",
    "decode @ --component all --format parquet -o out",
    "patch @ --canonicalize --set-flags Return --lenient -o out",
  ];
  files.set("small.SaveGameData", streamOf(seeds[0]));
  const asPackage = (seed) => packageOf(entriesWith(seed, streamOf(seed)));
  // Not compressed, which would take as long as the rest.
  const [, , plain] = seeds;
  const [[street, streetName]] = parts.names;
  const tables = (forms) => TABLE_KINDS.flatMap((by) => forms.map((form) => `traffic @ --by ${by} --format ${form}`));
  const naming = ["traffic @", `traffic @ --through ${streetName.split(" ")[0]}`, `inspect @ --entity ${street}`];
  const travel = [
    "traffic @ %",
    "traffic % @ --by road --format csv",
    "route @",
    "check @",
    `inspect @ --entity ${traveller}`,
  ];
  const asStream = { bytesOf: streamOf };
  return [
    target(
      "save-traffic",
      2,
      "in.SaveGameData",
      [plain],
      damageBlocks,
      [...tables(["json", "geojson"]), ...naming, ...travel],
      asStream,
    ),
    target(
      "save-names",
      2,
      "in.SaveGameData",
      [plain],
      damageNames,
      [...tables(["table", "csv"]), ...naming, ...drawing("@")],
      asStream,
    ),
    target("save-stream", 3, "in.SaveGameData", seeds, damageStream, commands, { bytesOf: streamOf }),
    target("save-package", 1, "in.cok", seeds, damagePackage, commands, { bytesOf: asPackage }),
  ];
}
