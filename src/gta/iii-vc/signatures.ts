// How the files of the two games are told from others.

export const SECTION_START = /^[ \t]*(path|objs|inst)[ \t]*(#.*)?$/im;
const LIST_ENTRY = /^[ \t]*(IDE|IPL)[ \t]+\S.*\.(ide|ipl|zon)\b/im;

export const LEVEL_LIST_NAME = /^(gta3|gta_vc)\.dat$/i;
export const OBJECT_DATA_NAME = /^object\.dat$/i;
export const MAP_FILE_NAME = /\.(ide|ipl)$/i;

export function isLevelList(name: string, text: string): boolean {
  if (MAP_FILE_NAME.test(name)) return false;
  return LEVEL_LIST_NAME.test(name) || (LIST_ENTRY.test(text) && !SECTION_START.test(text));
}
