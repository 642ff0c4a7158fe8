import { formOf, JSON_FORMAT, sealedAs } from "../../gta/v/signatures.js";
import { hasFields, namesFormat } from "../../text/read/field-names.js";
import type { Format } from "../format.js";
import { limitOption, patchOption, READING_COMMANDS } from "../options.js";

export const gtaVFormat: Format = {
  name: "gta-v",
  title: "GTA V path data",
  takesMany: true,
  options: [
    patchOption("--repair", "relink broken links by position, and mend lanes, counts and the order of nodes"),
    patchOption("--add-node <X,Y,Z>", "add a node; the other flags know them as new:1, new:2 and so on"),
    patchOption("--move-node <AREA:ID=X,Y,Z>", "move a node"),
    patchOption("--remove-node <AREA:ID>", "remove a node and its links; in a paths.ipl, give its index"),
    patchOption("--link <NODE,NODE,...>", "link each of these nodes to the next"),
    patchOption("--unlink <NODE,NODE,...>", "remove the link from each of these nodes to the next"),
    { flags: "--lanes <FORWARD,BACK>", description: "the lanes of the new links; default: 1,1", commands: ["patch"] },
    patchOption("--link-flags <FLAGS>", "the flags of the new links"),
    patchOption("--new-squares <AREA>", "let a node start this square, which the game has no file for"),
    patchOption("--region <X1,Y1,X2,Y2>", "select the nodes between two corners"),
    patchOption("--node <AREA:ID>", "select this node"),
    patchOption("--street <LABEL>", "select the nodes of a street, by its label or hash"),
    patchOption("--height <Z1,Z2>", "select the nodes between two heights"),
    patchOption("--set-flags <FLAGS>", "set flags of the selected nodes, such as Disabled to close a road"),
    patchOption("--clear-flags <FLAGS>", "clear flags of the selected nodes"),
    patchOption("--set-values <NAME=VALUE>", "set the speed, density, special or street of the selected nodes"),
    {
      flags: "--layered",
      description: "B is a mod: compare only its squares, and list only its edits",
      commands: ["diff"],
    },
    { flags: "--paths <FILE>", description: "squares from the edited JSON of decode", commands: ["patch"] },
    {
      flags: "--network <NAME>",
      description: "only the mainland, or the island (Cayo Perico)",
      commands: [...READING_COMMANDS, "encode"],
    },
    {
      flags: "--form <FORM>",
      description: "what to fill an output folder with, ynd or xml",
      commands: ["convert", "encode", "merge"],
    },
    {
      flags: "--allow-loss",
      description: "go on although a mod's edits, a network or height maps are lost",
      commands: ["convert", "encode", "merge", "patch"],
    },
    { flags: "--links", description: "a table or CSV of links, not of nodes", commands: ["decode"] },
    limitOption("ynd-size, total-size, text-size, xml-size, input-lines"),
  ],
  detect: ({ name, head, text }) => sealedAs(head, name) !== undefined || formOf(name, head, text) !== undefined,
  // Also by its keys, since `format` may have been moved behind the data.
  detectExport: ({ text }) =>
    namesFormat(text, JSON_FORMAT) ||
    hasFields(text, ["squares", "nodes"], ["z", "speed", "special", "density"], ["lanesForward", "lanesBack", "width"]),
  load: () => import("./open.js"),
};
