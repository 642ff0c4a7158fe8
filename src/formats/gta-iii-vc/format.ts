import { hasFields, namesFormat } from "../../text/read/field-names.js";
import type { Format } from "../format.js";
import { limitOption, READING_COMMANDS } from "../options.js";

import { isLevelList, MAP_FILE_NAME, OBJECT_DATA_NAME, SECTION_START } from "./signatures.js";

export const gtaIiiVcFormat: Format = {
  name: "gta-iii-vc",
  title: "GTA III or Vice City path data",
  takesMany: true,
  options: [
    {
      flags: "--game <GAME>",
      description: "iii or vc, for GTA text that could be either",
      commands: [...READING_COMMANDS, "encode"],
    },
    { flags: "--paths <FILE>", description: "GTA III and Vice City: the edited output of decode", commands: ["patch"] },
    {
      flags: "--allow-loss",
      description: "GTA III and Vice City: let --paths remove many groups",
      commands: ["patch"],
    },
    limitOption("GTA III and Vice City: nodes and the others that info lists, input-size, input-lines, input-groups"),
  ],
  detect: ({ name, text }) =>
    MAP_FILE_NAME.test(name) || OBJECT_DATA_NAME.test(name) || isLevelList(name, text) || SECTION_START.test(text),
  // Also by its keys or columns, since sorted keys put `format` after the data.
  detectExport: ({ text }) =>
    namesFormat(text, "gta-iii-vc-paths") ||
    hasFields(
      text,
      ["groups", "nodes"],
      ["kind", "nodes", "next"],
      ["group", "slot", "next"],
      ["modelId", "slot", "kind"],
    ),
  load: () => import("./dataset.js"),
};
