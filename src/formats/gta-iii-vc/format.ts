import { isLevelList, MAP_FILE_NAME, OBJECT_DATA_NAME, SECTION_START } from "../../gta/iii-vc/signatures.js";
import { hasFields, namesFormat } from "../../text/read/field-names.js";
import type { Format } from "../format.js";
import { GTA_III_VC_FLAGS } from "./flags.js";

export const gtaIiiVcFormat: Format = {
  name: "gta-iii-vc",
  title: "GTA III or Vice City path data",
  takesMany: true,
  options: Object.values(GTA_III_VC_FLAGS),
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
