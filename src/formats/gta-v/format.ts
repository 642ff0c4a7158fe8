import { formOf, JSON_FORMAT, sealedAs } from "../../gta/v/signatures.js";
import { hasFields, namesFormat } from "../../text/read/field-names.js";
import type { Format } from "../format.js";
import { limitOption, patchOption, READING_COMMANDS } from "../options.js";

export const gtaVFormat: Format = {
  name: "gta-v",
  title: "GTA V path data",
  takesMany: true,
  options: [
    patchOption("--remove-node <AREA:ID>", "GTA V: remove a node and its links; in a paths.ipl, give its index"),
    patchOption("--region <X1,Y1,X2,Y2>", "GTA V: the nodes that --set-flags and --clear-flags change"),
    patchOption("--set-flags <FLAGS>", "GTA V: node flags, such as Disabled to close a road"),
    patchOption("--clear-flags <FLAGS>", "GTA V: node flags"),
    patchOption("--repair", "GTA V: delete dangling and one-sided links, and mirror lane counts"),
    { flags: "--paths <FILE>", description: "GTA V: squares from the edited JSON of decode", commands: ["patch"] },
    {
      flags: "--network <NAME>",
      description: "GTA V: only the mainland, or the island (Cayo Perico)",
      commands: [...READING_COMMANDS, "encode"],
    },
    {
      flags: "--form <FORM>",
      description: "GTA V: what to fill an output folder with, ynd or xml",
      commands: ["convert", "encode"],
    },
    { flags: "--links", description: "GTA V: a table or CSV of links, not of nodes", commands: ["decode"] },
    limitOption("GTA V: ynd-size, total-size, text-size, xml-size, input-lines"),
  ],
  detect: ({ name, head, text }) => sealedAs(head, name) !== undefined || formOf(name, head, text) !== undefined,
  // Also by its keys, since `format` may have been moved behind the data.
  detectExport: ({ text }) =>
    namesFormat(text, JSON_FORMAT) ||
    hasFields(text, ["squares", "nodes"], ["z", "speed", "special", "density"], ["lanesForward", "lanesBack", "width"]),
  load: () => import("./open.js"),
};
