import { damageCsv, damageJson, damageNdjson, inFile } from "../damage-text.js";
import { III, SQUARE, VICE_CITY } from "./gta.js";
import { exported, target } from "./target.js";

export async function exportTargets() {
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
    for (const component of ["Curve", "CarNavigationLane", "NameSystem"]) {
      const edit = `patch small.SaveGameData --component ${component} --rows @ -o out`;
      add(`${component}-rows`, 1, [await exported("small.SaveGameData", form, { component })], [edit]);
    }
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
