import type { Format } from "../format.js";
import { limitOption, READING_COMMANDS } from "../options.js";

const SECTION_START = /^[ \t]*(path|objs|inst)[ \t]*(#.*)?$/im;
const LIST_ENTRY = /^[ \t]*(IDE|IPL)[ \t]+\S.*\.(ide|ipl|zon)\b/im;

export const LEVEL_LIST_NAME = /^(gta3|gta_vc)\.dat$/i;
export const OBJECT_DATA_NAME = /^object\.dat$/i;
export const MAP_FILE_NAME = /\.(ide|ipl)$/i;

export function isLevelList(name: string, text: string): boolean {
  if (MAP_FILE_NAME.test(name)) return false;
  return LEVEL_LIST_NAME.test(name) || (LIST_ENTRY.test(text) && !SECTION_START.test(text));
}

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
  // Also by a key or a column, since sorted keys put `format` after the data.
  detectExport: ({ text }) => /gta-iii-vc-paths|"groups"\s*:\s*\[|\bmodelId\b/i.test(text),
  load: () => import("./dataset.js"),
};
