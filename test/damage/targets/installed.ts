// The files by which the installed game and its mods are found. They are read from a disk, so from a scratch folder.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findInstallation } from "../../../dist/node/installed/installation.js";
import { utf8 } from "../corpus.js";
import { damageJson, damageLines, inFile } from "../damage-text.js";
import { libraryTarget } from "./target.js";

const PLAYSETS = {
  activePlaysetId: 7,
  playsets: [{ id: 7, mods: [{ sourceId: "80095", isEnabled: true, sourceVersion: "2" }, { sourceId: 3 }] }],
};
const FILES = [
  ["player-log", "data/Player.log", "Mono path[0] = 'C:/Games/Cities2_Data/Managed'\r\nLoading\r\n", damageLines],
  ["playsets", "data/.cache/Mods/playset_config.json", JSON.stringify(PLAYSETS), damageJson],
  [
    "steam-libraries",
    ".steam/steam/steamapps/libraryfolders.vdf",
    '"libraryfolders"\n{\n"0" { "path"\t\t"D:\\\\Steam" }\n}\n',
    damageLines,
  ],
];

export const INSTALLED_TARGETS = FILES.map(([name, file, text, damage]) =>
  libraryTarget(name, 1, [utf8(text)], inFile(damage), (bytes) => {
    const home = join(process.env.PATHPACK_DAMAGE_SCRATCH, name);
    if (mkdirSync(dirname(join(home, file)), { recursive: true })) {
      mkdirSync(join(home, "data/.cache/Mods/pdx_mods/80095_2"), { recursive: true });
      writeFileSync(join(home, "data/Player.log"), "");
    }
    writeFileSync(join(home, file), bytes);
    findInstallation(join(home, "data/Saves/city.cok"), { home, env: {}, drives: [] }).copiesOf("Mod");
  }),
);
