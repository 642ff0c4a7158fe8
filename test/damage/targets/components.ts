// The commands on a component that a layout file describes: its bytes, its rows as text, and the layout file itself.

import { encodeRows, layoutsToJson } from "../../../dist/layout/index.js";
import { utf8 } from "../corpus.js";
import { damageBytes, repeatedly } from "../damage-bytes.js";
import { damageCsv, damageJson, damageNdjson, inFile } from "../damage-text.js";
import { decoding, exported, files, reading, target } from "./target.js";

const fields = [
  { name: "version", type: "u8" },
  { name: "road", type: "entity" },
  { name: "name", type: "string" },
  { name: "kind", type: { name: "Kind", enum: { Car: 0, Bus: 1 }, as: "u8" } },
  { name: "days", type: { flags: { Work: 1, Rest: 2 }, as: "u16" } },
  { name: "at", type: "float2", when: { field: "kind", is: "==", value: "Bus" } },
  { name: "takings", type: "i64", when: { field: "version", is: ">=", value: 2 }, absent: { value: "5" } },
  { name: "fees", type: { list: "f32", length: "u8" }, when: { from: "taxiDispatchCenter" }, absent: "default" },
];
const LAYOUTS = ["component", "buffer"].map((kind) => ({
  name: `Mod.Toll_${kind}`,
  kind,
  fields,
  ownVersion: { field: "version", current: 2 },
}));
const RECORDS = [
  { version: 2, road: 7, name: "Elm é", kind: 1, days: 3, at: { x: 1.5, y: -2 }, takings: 2n ** 60n, fees: [0.1, 2] },
  { version: 1, road: -1, name: "", kind: 0, days: 0, fees: [] },
];

const flagsFor = ({ name }, layouts = "layouts.json") =>
  `--component ${name} --layouts ${layouts} --game-version 1.4.2f1`;

export async function componentTargets() {
  files.set("layouts.json", utf8(layoutsToJson({ layouts: LAYOUTS })));
  const targets = [];
  for (const layout of LAYOUTS) {
    const { kind, name } = layout;
    const bytes = encodeRows(layout, kind === "buffer" ? [RECORDS, []] : RECORDS.map((record) => [record]));
    const raw = `${kind}.bin`;
    files.set(raw, bytes);
    const flags = [flagsFor(layout)];
    const migrate = "migrate @ --from 1.4.2f1 --to 0.10.0a1 --allow-loss -o out";
    const commands = [...reading("@", "%", "raw"), "explain @", migrate];
    targets.push(target(`${kind}-bytes`, 3, "in.bin", [bytes], repeatedly(damageBytes), commands, { flags }));

    for (const [form, damage] of Object.entries({ json: damageJson, ndjson: damageNdjson, csv: damageCsv })) {
      const rows = await exported(raw, form, { component: name, layouts: "layouts.json", "game-version": "1.4.2f1" });
      const uses = ["encode @ -o out", `patch ${raw} --rows @ -o out`];
      targets.push(target(`${kind}-${form}`, 2, `in.${form}`, [rows], inFile(damage), uses, { flags }));
    }

    const file = utf8(layoutsToJson({ layouts: [layout] }));
    const uses = [...decoding(raw), `explain ${raw}`].map((command) => `${command} ${flagsFor(layout, "@")}`);
    targets.push(target(`${kind}-layout`, 3, "in.json", [file], inFile(damageJson), [...uses, "info @", "diff % @"]));
  }
  return targets;
}
