import { formOf, JSON_FORMAT, sealedAs } from "../../gta/v/signatures.js";
import { hasFields, namesFormat } from "../../text/read/field-names.js";
import type { Format } from "../format.js";
import { GTA_V_FLAGS } from "./flags.js";

export const gtaVFormat: Format = {
  name: "gta-v",
  title: "GTA V path data",
  takesMany: true,
  options: Object.values(GTA_V_FLAGS),
  detect: ({ name, head, text }) => sealedAs(head, name) !== undefined || formOf(name, head, text) !== undefined,
  // Also by its keys, since `format` may have been moved behind the data.
  detectExport: ({ text }) =>
    namesFormat(text, JSON_FORMAT) ||
    hasFields(text, ["squares", "nodes"], ["z", "speed", "special", "density"], ["lanesForward", "lanesBack", "width"]),
  load: () => import("./open.js"),
};
