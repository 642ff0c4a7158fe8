import { zipSync } from "fflate";
import { utf8 } from "../corpus.js";
import { damageBytes, repeatedly } from "../damage-bytes.js";
import { damageJson, damageLines, damageXml, inFile } from "../damage-text.js";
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
    ...["out", "out --form xml", "out.ipl --allow-loss"].map((output) => `convert @ -o ${output}`),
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
    ...serverTargets(lines),
  ];
}

/** What tells which of a server's squares count, and the ZIP that a mod comes in. */
function serverTargets(lines) {
  const [config, manifest, record] = [
    "server.cfg",
    "resources/[maps]/works/fxmanifest.lua",
    "resources/zz/pathpack-merge.json",
  ];
  const square = files.get("gta-v/mod/stream/nodes528.ynd");
  const mods = [{ name: "works", files: { "nodes528.ynd": 1 } }];
  const texts = {
    [config]: '# roads\nsets tags "a; b"\nexec @works/more.cfg\nensure [maps]\nstart zz\nstop idle\n',
    [manifest]: "fx_version 'cerulean'\n--[[ old ]]\ndependencies {\n  'zz',\n  \"/onesync\"\n}\nprovide 'roads'\n",
    [record]: JSON.stringify({ format: "pathpack-merge", version: 1, mods, files: mods[0].files }, null, 2),
    "resources/[maps]/works/more.cfg": "ensure roads\n",
  };
  const server = {
    ...Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, utf8(text)])),
    ...Object.fromEntries(
      ["[maps]/works", "idle", "zz"].map((name) => [`resources/${name}/stream/nodes528.ynd`, square]),
    ),
  };
  for (const [path, bytes] of Object.entries(server)) files.set(`server/${path}`, bytes);
  const commands = (input) => [`check gta-v/map ${input}`, `merge gta-v/map ${input} -o out/stream --allow-loss`];
  const inServer = (name, path, damage) =>
    target(name, 1, `server/${path}`, [server[path]], damage, commands("server"));
  const zips = [0, 6].map((level) => zipSync(server, { level, mtime: "2020-01-01" }));
  return [
    inServer("server-cfg", config, lines),
    inServer("resource-manifest", manifest, lines),
    inServer("merge-record", record, inFile(damageJson)),
    target("gta-zip", 1, "in/server.zip", zips, repeatedly(damageBytes), commands("@")),
  ];
}
