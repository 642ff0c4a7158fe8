import { utf8 } from "../corpus.js";
import { damageLines, damageXml, inFile } from "../damage-text.js";
import { damageYnd } from "../damage-ynd.js";

import { files, mapping, samples, target } from "./target.js";

export const III = "gta-iii-vc/iii/data";
export const VICE_CITY = "gta-iii-vc/vc/paths.ipl";
export const SQUARE = "gta-v/map/nodes528.ynd";

export function gtaTargets() {
  const lines = inFile(damageLines);
  const level = [...mapping(III, "%"), `convert ${III} -o out.ipl`];
  files.set(
    `${III}/object.dat`,
    utf8("; Models that can be knocked over\nlamp, 600, 4000, 0.99, 0.05, 50, 240, 1, 1, 1, 1\n* end\n"),
  );
  const inLevel = (name, weight, path, more = []) =>
    target(name, weight, `${III}/${path}`, [files.get(`${III}/${path}`)], lines, [...level, ...more]);
  const viceCity = [...mapping("@", "%"), "patch @ --paths gta-iii-vc/vc/edited.json -o out.ipl", "check @ --game iii"];
  const edits = (node) => [`--remove-node ${node}`, "--repair", "--region -999,-999,999,999 --set-flags Disabled"];
  const square = [
    ...mapping("@", "%"),
    "check gta-v/map @",
    ...["out", "out --form xml", "out.ipl"].map((output) => `convert @ -o ${output}`),
    ...edits("528:1").map((edit) => `patch gta-v/map @ ${edit} -o out`),
  ];
  const list = [...mapping("@", "%"), "convert @ -o out", "convert @ -o out.ipl"];
  const listEdits = edits("1").map((edit) => `patch @ ${edit} -o out.ipl`);
  return [
    inLevel("iii-ide", 2, "maps/town/town.ide", ["patch @ --paths first/groups-json/in.json -o out.ide"]),
    inLevel("iii-ipl", 1, "maps/town/town.ipl"),
    inLevel("level-dat", 1, "gta3.dat"),
    inLevel("object-dat", 1, "object.dat"),
    target("vc-ipl", 2, "in/paths.ipl", samples(/vc\/\w+\.ipl$/).reverse(), lines, viceCity),
    target("ynd", 4, "in/nodes528.ynd", samples(/528\.ynd$/), damageYnd, square),
    target("ynd-xml", 2, "in/nodes528.ynd.xml", samples(/\.ynd\.xml$/), inFile(damageXml), square),
    target("v-paths-ipl", 2, "in/paths.ipl", samples(/gta-v\/paths\.ipl$/), lines, [...list, ...listEdits]),
    target("v-paths-xml", 1, "in/paths.xml", samples(/paths\.xml$/), inFile(damageXml), list),
  ];
}
