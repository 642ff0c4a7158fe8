// One target for each parser: its seeds, how to damage them, and the commands that reach it.
// In a command, @ is the damaged file, and % the first seed.

import { concatBytes } from "../../dist/base/bytes.js";
import { toHex } from "../../dist/base/wording.js";
import { collect } from "../../dist/formats/content.js";
import { openInputs } from "../../dist/formats/open.js";
import { Options } from "../../dist/formats/options.js";
import { decodePathBuffers, encodePathBuffers, Version } from "../../dist/index.js";
import { runCommand } from "./commands.js";
import { corpusFiles, utf8 } from "./corpus.js";
import { damageBytes, damageField, repeatedly } from "./damage-bytes.js";
import { damagePackage, damageStream } from "./damage-save.js";
import { damageCsv, damageJson, damageLines, damageNdjson, damageXml, inFile } from "./damage-text.js";
import { damageYnd } from "./damage-ynd.js";
import { memoryHost } from "./memory-host.js";
import { OTHER_TARGETS } from "./other-targets.js";
import { entriesWith, headerVariants, i32, packageOf, smallParts, streamOf } from "./save-parts.js";

const files = corpusFiles("samples");
const samples = (pattern) => [...files].flatMap(([path, bytes]) => (pattern.test(path) ? [bytes] : []));

async function exported(path, form, flags = {}) {
  const options = new Options(new Map(Object.entries(flags).map(([name, value]) => [name, [value]])));
  const { dataset } = await openInputs([path], options, memoryHost(files));
  return collect(await dataset.decode[form]());
}

/**
 * `weight` is its share of the inputs, which is smaller where they are slow. `flags` are alternatives, of which one is
 * added to each command. `bytesOf` makes a seed a file.
 */
function target(name, weight, file, seeds, damage, commands, { flags = [""], bytesOf = (seed) => seed } = {}) {
  const first = `first/${name}/${file.split("/").at(-1)}`;
  files.set(first, bytesOf(seeds[0]));
  const lines = commands.flatMap((command) =>
    flags.map((flag) => `${command.replace("@", file).replace("%", first)} ${flag}`.trim()),
  );
  async function run(bytes, command, portable) {
    const before = files.get(file);
    try {
      await runCommand(command, memoryHost(files.set(file, bytes), portable));
    } finally {
      if (before) files.set(file, before);
      else files.delete(file);
    }
  }
  return { name, weight, seeds, bytesOf, damage, commands: lines, run };
}

const decoding = (input, ...more) =>
  ["table", "json", "ndjson", "csv", ...more].map((form) => `decode ${input} --format ${form}`);
const reading = (input, other, ...forms) => [
  ...["check", "info"].map((name) => `${name} ${input}`),
  ...decoding(input, ...forms),
  `diff ${input} ${other}`,
  `diff ${other} ${input}`,
];
const drawing = (input) => [
  `view ${input} -o map.svg`,
  `view ${input} -o map.html`,
  `decode ${input} --format geojson`,
];
const mapping = (input, other) => [...reading(input, other), ...drawing(input), `route ${input}`];

function rawTargets() {
  const paths = ["1.6.0f1", "0.10.0a1"].map((label) => {
    const version = Version.parse(label);
    return {
      version,
      buffers: [...decodePathBuffers(files.get(`path-element-${label}.bin`), { version })].slice(0, 4),
    };
  });
  const framed = (framing) =>
    paths.map(({ version, buffers }) =>
      encodePathBuffers(framing === "elements" ? [buffers.flat()] : buffers, { version, framing }),
    );
  const records = samples(/^path-information/);
  const damage = repeatedly((bytes, random) =>
    random.chance(0.1) ? damageField(bytes, random.pick([0, 4]), 4, random) : damageBytes(bytes, random),
  );
  const common = [...reading("@", "%", "raw"), "explain @"];
  const edits = ["patch @ --canonicalize -o out", "patch @ --set-flags Return --retarget none=1 --buffer 0 -o out"];
  const commands = [...common, ...edits, "migrate @ --to 0.10.0a1 --allow-loss -o out"];
  const recordCommands = [...common, "migrate @ --to totalPathfindCost --allow-loss -o out"];
  const versions = ["", "--lenient", "--game-version 1.6.0f1", "--game-version 0.10.0a1 --lenient"];
  const having = (...shapes) => ({
    flags: shapes.flatMap((shape) => versions.map((flag) => `${shape} ${flag}`.trim())),
  });
  const [plain, block, bare] = ["buffers", "block", "elements"].map(
    (framing) => `--type path-information --framing ${framing}`,
  );
  const hex = framed("buffers").flatMap((bytes) => [toHex(bytes, " "), toHex(bytes), `0x${toHex(bytes, ", 0x")}`]);
  return [
    ...["buffers", "block", "elements"].map((framing) =>
      target(`raw-${framing}`, 20, "in.bin", framed(framing), damage, commands, having(`--framing ${framing}`)),
    ),
    target("records", 10, "in.bin", records, damage, recordCommands, having(plain, bare)),
    target(
      "records-block",
      4,
      "in.bin",
      records.map((bytes) => concatBytes([i32(bytes.length), bytes])),
      damage,
      recordCommands,
      having(block),
    ),
    target("hex", 10, "in.txt", hex.map(utf8), inFile(damageLines), commands, having("--hex")),
  ];
}

async function saveTargets() {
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
    "patch @ --canonicalize --set-flags Return --lenient -o out",
  ];
  files.set("small.SaveGameData", streamOf(seeds[0]));
  const asPackage = (seed) => packageOf(entriesWith(seed, streamOf(seed)));
  return [
    target("save-stream", 5, "in.SaveGameData", seeds, damageStream, commands, { bytesOf: streamOf }),
    target("save-package", 2, "in.cok", seeds, damagePackage, commands, { bytesOf: asPackage }),
  ];
}

async function exportTargets() {
  const targets = [];
  for (const [form, damage] of Object.entries({ json: damageJson, ndjson: damageNdjson, csv: damageCsv })) {
    const add = (name, weight, seeds, commands) =>
      targets.push(target(`${name}-${form}`, weight, `in.${form}`, seeds, inFile(damage), commands));
    const rows = [await exported("small.SaveGameData", form), await exported("first/raw-buffers/in.bin", form)];
    add("rows", 4, rows, [
      "encode @ -o out",
      "encode @ --game-version 0.10.0a1 --allow-loss --framing block -o out",
      "patch small.SaveGameData --paths @ -o out",
      "patch first/raw-buffers/in.bin --paths @ -o out",
    ]);
    const type = "path-information";
    add(
      "records",
      3,
      [await exported("path-information-1.6.0f1.bin", form, { type })],
      [
        `encode @ --type ${type} -o out`,
        `encode @ --type ${type} --game-version totalPathfindCost --allow-loss -o out`,
      ],
    );
    add(
      "groups",
      1,
      [await exported(III, form), await exported(VICE_CITY, form)],
      ["encode @ -o out", `patch ${VICE_CITY} --paths @ -o out.ipl`, `patch ${III} --paths @ -o out`],
    );
  }
  const seeds = [await exported(SQUARE, "json"), await exported("gta-v/paths.ipl", "json")];
  const commands = ["out", "out --form xml", "out.ipl"].map((output) => `encode @ -o ${output}`);
  return [
    ...targets,
    target("v-json", 2, "in.json", seeds, inFile(damageJson), [...commands, "patch gta-v/map --paths @ -o out"]),
  ];
}

const III = "gta-iii-vc/iii/data";
const VICE_CITY = "gta-iii-vc/vc/paths.ipl";
const SQUARE = "gta-v/map/nodes528.ynd";

function gtaTargets() {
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

export const TARGETS = [
  ...rawTargets(),
  ...(await saveTargets()),
  ...(await exportTargets()),
  ...gtaTargets(),
  ...OTHER_TARGETS,
];
