import { isLevelList, MAP_FILE_NAME, OBJECT_DATA_NAME, SECTION_START } from "../../gta/iii-vc/signatures.js";
import { hasFields, namesFormat } from "../../text/read/field-names.js";
import type { Format } from "../format.js";
import { limitOption, patchOption, READING_COMMANDS } from "../options.js";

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
    { flags: "--paths <FILE>", description: "the edited output of decode", commands: ["patch"] },
    {
      flags: "--allow-loss",
      description: "let --paths remove many groups, or --join break other joins",
      commands: ["patch"],
    },
    patchOption("--join <FILE:LINE>", "join this open external with the near miss that check names"),
    patchOption("--region <X1,Y1,X2,Y2>", "select the nodes between two corners"),
    patchOption("--set-flags <FLAGS>", "set flags of the selected nodes, such as SwitchedOff to close a road"),
    patchOption("--clear-flags <FLAGS>", "clear flags of the selected nodes"),
    limitOption("nodes and the others that info lists, input-size, input-lines, input-groups"),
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
