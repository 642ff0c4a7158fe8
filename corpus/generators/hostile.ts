// Files that are meant to do harm. corpus/hostile/README.md says what their names promise.

import { deflateSync, inflateSync, zipSync } from "fflate";
import { concatBytes } from "../../src/base/bytes.js";
import { joinBlocks } from "../../src/save/ecs/blocks.js";
import { corpusFiles, textOf, utf8 } from "../../test/damage/corpus.js";
import { spliced } from "../../test/damage/damage-bytes.js";
import { asZip64 } from "../../test/damage/damage-save.js";
import { buffersOf, entriesWith, framesOf, i32, packageOf, streamOf } from "../../test/damage/save-parts.js";
import { smallParts } from "../../test/damage/small-city.js";
import type { CorpusFile } from "../generate.js";

type Files = Record<string, Uint8Array | string>;

const HUGE = 0x7fffffff;
const MIB = 2 ** 20;
const TEXT = "=PLANTED()\x1b[31m\x9b\u202e</script><planted>";
const samples: Map<string, Uint8Array> = corpusFiles("samples");
const sample = (path: string): string => textOf(samples.get(path));
const patched = (bytes: Uint8Array, at: number, ...words: number[]): Uint8Array =>
  spliced(bytes, at, 4 * words.length, i32(...words));

function repeated(unit: Uint8Array, count: number): Uint8Array {
  return new Uint8Array(Buffer.alloc(unit.length * count, unit));
}

function rawFiles(): Files {
  const deep = "[".repeat(8000) + "]".repeat(8000);
  const request = "encode 306282271157944509";
  return {
    "raw-buffers/claims-elements.bin": i32(HUGE, 1, 0),
    "raw-block/claims-size.bin": i32(HUGE, 1, 0),
    "raw-block/claims-elements.bin": i32(12, HUGE, 1, 0),
    "records-block/claims-size.bin": i32(HUGE, 1, 0),
    "borsh/claims-elements.bin": i32(HUGE, 1, 0),
    "hex/claims-elements.txt": "ff ff ff 7f 01 00 00 00 00 00\n",
    "version/claims-digits.txt": "9".repeat(400),
    "rows-json/claims-length.json": `{"buffers":[{"elements":{"length":${HUGE}}}]}`,
    "rows-ndjson/claims-length.ndjson": `{"elements":{"length":${HUGE}}}\n`,
    "rows-csv/far-numbers.csv": `buffer,element,target,x,y,flags\n${HUGE},${HUGE},1,0,1,\n`,
    "adapter-request/claims-elements.txt": `${request} ${HUGE} 1 00000000 00000000 0`,
    "adapter-reply/far-count.txt": `decode 306282271157944509 00000000\nok ${HUGE}`,
    "saved-cases/claims-elements.json": `{"format":"pathpack-fuzz-cases","version":1,"cases":[{"requests":["${request} ${HUGE}"]}]}`,
    "saved-cases/refused-deep-version.json": `{"format":"pathpack-fuzz-cases","version":${deep}}`,
    "saved-cases/refused-deep-request.json": `{"format":"pathpack-fuzz-cases","version":1,"cases":[{"requests":[${deep}]}]}`,
    "journal/refused-long-name.json": `[{"path":"${"a".repeat(3000)}","staged":"a.tmp","digest":"","backup":"one.ynd.bak-1"}]`,
    "journal/claims-length.json": `{"length":${HUGE}}`,
    "journal/refused-link.json": `[{"path":"link/up","staged":"link/up.1.tmp","digest":"11507a0e2f5e69d5dfa40a62a1bd7b6ee57e6bcd85c67c9b8431b36fff21c437","backup":"link/up.bak-1"}]`,
  };
}

async function saveFiles(): Promise<Files> {
  const parts = await smallParts(samples.get("city.cok"));
  const buffers = buffersOf(parts);
  const frames = framesOf(buffers, parts.header);
  const withBuffer = (at: number, bytes: Uint8Array): Uint8Array =>
    concatBytes(framesOf(buffers.with(at, bytes), parts.header));
  const withFrame = (at: number, bytes: Uint8Array): Uint8Array => concatBytes(frames.with(at, bytes));
  const table = (entry: Uint8Array, count: number): Uint8Array => concatBytes([i32(count), repeated(entry, count)]);
  /** A save of archetypes that have one component. */
  const only = (name: string, kind: number, entityCount: number, block?: Uint8Array, copies = 1): Uint8Array => {
    const type = { name, qualifiedName: name, kind };
    const archetype = { entityCount, components: [type], blocks: block ? [block] : [] };
    const save = { ...parts, types: [type], systems: [], archetypes: Array(copies).fill({ ...archetype, blocks: [] }) };
    const [, frame] = framesOf([i32(), joinBlocks(archetype.blocks)], parts.header);
    return concatBytes([...framesOf(buffersOf(save).slice(0, 4), parts.header), ...Array(copies).fill(frame)]);
  };
  const PATHS = "Game.Pathfind.PathElement";
  const types = [PATHS, "Game.Routes.Position"].map((name, at) => ({ name, qualifiedName: name, kind: at ? 2 : 4 }));
  const stops = { entityCount: 2, components: [types[1]], blocks: [i32(0, 0, 0, 0x3f800000, 0, 0)] };
  const toAndFro = repeated(Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0), MIB / 2);
  const traveller = { entityCount: 1, components: [types[0]], blocks: [concatBytes([i32(MIB), toAndFro])] };
  const [reference, prefab] = ["Game.Prefabs.PrefabRef", "Game.Prefabs.PrefabData"].map((name) => ({
    name,
    qualifiedName: name,
    kind: 2,
  }));
  const referring = [
    { entityCount: 1, components: [reference], blocks: [i32(1)] },
    { entityCount: 2 ** 30, components: [prefab], blocks: [i32(0)] },
  ];
  const zip = packageOf(entriesWith(parts, streamOf(parts)));
  const directory = Buffer.from(zip).indexOf("PK\x01\x02");
  const second = Buffer.from(zip).indexOf("PK\x01\x02", directory + 1);
  const firstSize = Buffer.from(zip).readInt32LE(directory + 20);
  const zip64 = asZip64(zip);
  const named = { ...parts.types[0], qualifiedName: TEXT };
  const rename = (types: object[]): object[] => types.map((type) => (type === parts.types[0] ? named : type));
  parts.header.formatTags = [TEXT];
  const planted = {
    ...parts,
    types: rename(parts.types),
    archetypes: parts.archetypes.map((old) => ({ ...old, components: rename(old.components) })),
  };
  return {
    "save-stream/claims-header.SaveGameData": withFrame(0, patched(frames[0], 0, HUGE)),
    "save-stream/claims-buffer.SaveGameData": withFrame(1, patched(frames[1], 0, 2 ** 30)),
    "save-stream/claims-stored-size.SaveGameData": withFrame(1, patched(frames[1], 4, HUGE)),
    // A Zstandard header that agrees with the buffer's size, and one empty block.
    "save-stream/claims-frame.SaveGameData": withFrame(
      1,
      concatBytes([i32(MIB, 12, 0xfd2fb528), Uint8Array.of(0xa0), i32(MIB), Uint8Array.of(1, 0, 0)]),
    ),
    "save-stream/claims-components.SaveGameData": withBuffer(1, patched(buffers[1], 0, HUGE)),
    "save-stream/claims-name.SaveGameData": withBuffer(2, patched(buffers[2], 8, HUGE)),
    "save-stream/claims-archetypes.SaveGameData": withBuffer(3, patched(buffers[3], 0, HUGE)),
    "save-stream/claims-entities.SaveGameData": only(PATHS, 4, HUGE, i32(0)),
    "save-stream/claims-mask.SaveGameData": only(PATHS, 20, HUGE, i32(0)),
    "save-stream/claims-elements.SaveGameData": only(PATHS, 4, 1, i32(HUGE, 0, 0)),
    "save-stream/bomb-systems.SaveGameData": withBuffer(2, table(i32(4, 0), 8 * MIB)),
    "save-stream/bomb-archetypes.SaveGameData": withBuffer(3, table(i32(8, 0, 0), 4 * MIB)),
    "save-stream/rows-without-data.SaveGameData": only("Game.Pathfind.PathInformations", 1, 2 ** 24, undefined, 100),
    "save-stream/lanes-without-data.SaveGameData": only("Game.Net.Curve", 1, HUGE),
    "save-stream/targets-without-data.SaveGameData": streamOf({
      ...parts,
      types: [reference, prefab],
      archetypes: referring,
    }),
    "save-stream/heavy-findings.SaveGameData": only(
      PATHS,
      4,
      1,
      table(Uint8Array.of(255, 255, 255, 255, 0, 0), 4 * MIB),
    ),
    "save-stream/bomb-lanes.SaveGameData": only("Game.Net.Lane", 18, 256 * MIB, new Uint8Array(32 * MIB).fill(255)),
    "save-stream/bomb-total.SaveGameData": only("Mod.Filler", 2, 1, new Uint8Array(32 * MIB), 129),
    "save-stream/bomb-paths.SaveGameData": only(PATHS, 4, 8 * MIB, new Uint8Array(32 * MIB)),
    "save-stream/bomb-buffers.SaveGameData": only(PATHS, 4, 1, new Uint8Array(32 * MIB), 40),
    "save-stream/heavy-points.SaveGameData": streamOf({ ...parts, types, archetypes: [stops, traveller] }),
    "save-package/refused-overlap.cok": patched(patched(zip, second + 20, firstSize, firstSize), second + 42, 0),
    "save-package/claims-entry.cok": patched(zip, directory + 20, HUGE, HUGE),
    "save-package/far-directory.cok": patched(zip, zip.length - 10, HUGE),
    "save-package/claims-zip64-entries.cok": patched(zip64, zip.length - 22 + 24, HUGE, 1, HUGE, 1),
    "save-package/text-names.cok": packageOf([
      [`${TEXT}.SaveGameData`, streamOf(planted)],
      ["a.SaveGameMetadata", utf8(JSON.stringify({ cityName: TEXT }))],
    ]),
  };
}

function gtaFiles(): Files {
  const ynd = samples.get("gta-v/map/nodes528.ynd") as Uint8Array;
  const pages = inflateSync(ynd.subarray(16));
  const around = (data: Uint8Array, shift = 0): Uint8Array =>
    concatBytes([patched(ynd.subarray(0, 16), 8, 0x20000 | shift), deflateSync(data, { level: 9 })]);
  const grown = (shift: number): Uint8Array => concatBytes([pages, new Uint8Array((8192 << shift) - pages.length)]);
  const ZEROS = 0x50002000;
  const [xml, scene, list] = ["nodes528.ynd.xml", "paths.xml", "paths.ipl"].map((name) => sample(`gta-v/${name}`));
  const [ide, viceCity, edited] = ["iii/data/maps/town/town.ide", "vc/paths.ipl", "vc/edited.json"].map((name) =>
    sample(`gta-iii-vc/${name}`),
  );
  const entities = [...Array(9).keys()]
    .map((level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`)
    .join("");
  const laughing = (text: string, word: string): string =>
    text.replace("?>", `?><!DOCTYPE a [<!ENTITY e0 "ha">${entities}]>`).replace(word, "&e9;");
  const references = TEXT.replace("\x1b", "").replace(/\W/g, (letter) => `&#${letter.charCodeAt(0)};`);
  const zip = zipSync({ "mod/stream/nodes528.ynd": ynd }, { mtime: new Date(2020, 0, 1) });
  const inflatingTo = (size: number): Uint8Array => patched(zip, Buffer.from(zip).indexOf("PK\x01\x02") + 24, size);
  return {
    "gta-zip/claims-size.zip": inflatingTo(2 ** 29),
    "gta-zip/claims-more.zip": inflatingTo(ynd.length + 1),
    "ynd/claims-pages.ynd": patched(ynd, 8, -1, -1),
    "ynd/claims-nodes.ynd": around(patched(pages, 0x18, HUGE)),
    "ynd/claims-links.ynd": around(patched(pages, 0x30, HUGE)),
    "ynd/claims-junctions.ynd": around(patched(pages, 0x60, HUGE)),
    "ynd/claims-heights.ynd": around(patched(pages, 0x64, HUGE)),
    "ynd/claims-fewer-pages.ynd": around(grown(9)),
    "ynd/claims-all-nodes.ynd": around(patched(patched(grown(10), 0x10, ZEROS), 0x18, 200_000, 200_000, 0), 10),
    "ynd/padded.ynd": around(grown(9), 9),
    "ynd-xml/claims-entities.ynd.xml": laughing(xml, "hash_2A4F6C3B"),
    "ynd-xml/refused-two-lists.ynd.xml": xml.replace(/<Junctions>.*<\/Junctions>/s, "$&$&"),
    "ynd-xml/far-count.ynd.xml": xml.replace('Count value="5"', `Count value="${HUGE}"`),
    "ynd-xml/claims-heights.ynd.xml": xml.replace(/(Size[XY] value=")\d+/g, `$1${HUGE}`),
    "v-paths-xml/claims-entities.xml": laughing(scene, "Ring"),
    "v-paths-xml/text-street.xml": scene.replace("Ring", references).replace('"Speed"', `"${references}"`),
    "v-paths-ipl/far-link.ipl": list.replace(/(link\s+)\d+/, `$1${HUGE}`),
    "v-paths-ipl/refused-end-mark.ipl": list.replace("21.75, 0, 0,", "21.75, 0, \x1a 0,"),
    "v-json/claims-length.json": `{"format":"pathpack-gta-v","version":1,"squares":{"length":${HUGE}}}`,
    "iii-ide/text-model.ide": ide.replaceAll("straight", TEXT),
    "iii-ide/far-model.ide": ide.replaceAll("100,", `${HUGE},`),
    "iii-ipl/one-spot.ipl": `inst\n${"100,a,0,0,0,1,1,1,0,0,0,1\n".repeat(200)}end\n`,
    "level-dat/heavy-repeats.dat": `IDE maps/town/town.ide\n${"IPL maps/town/town.ipl\n".repeat(2000)}`,
    "level-dat/text-file.dat": `${sample("gta-iii-vc/iii/data/gta3.dat")}IPL ${TEXT}.ipl\n`,
    "vc-ipl/far-numbers.ipl": viceCity.replace(
      "2, 1, 0, 0, 0, 160, 0, 1, 1",
      `2, ${HUGE}, 0, 3e38, -3e38, 160, 3e38, ${HUGE}, ${HUGE}`,
    ),
    "groups-json/claims-length.json": edited.replace(/"nodes":\[[^\]]*\]/, `"nodes":{"length":${HUGE}}`),
  };
}

export default async function* hostile(): AsyncGenerator<CorpusFile> {
  const files = { ...rawFiles(), ...(await saveFiles()), ...gtaFiles() };
  for (const [path, content] of Object.entries(files)) yield { path: `hostile/${path}`, content };
}
