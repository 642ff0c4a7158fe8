// The flags of GTA V's files. Every command loads this, so it stays light.

import { type GtaVNodeChange, NODE_VALUES } from "../../gta/v/edit/selection.js";
import { type GtaVLink, gtaVLinkFlagSet, gtaVNodeFlagSet, gtaVStreetHash } from "../../gta/v/model/fields.js";
import { AREA_COUNT, type GtaVPosition } from "../../gta/v/model/grid.js";
import type { Request } from "../format.js";
import { parseNumbers, regionFlag } from "../gta-options.js";
import {
  badValue,
  choiceOf,
  type FlagValues,
  flagBits,
  limitOption,
  listed,
  parseChoice,
  parseInteger,
  READING_COMMANDS,
  repeated,
  single,
  toggle,
} from "../options.js";

const PATCH = ["patch"] as const;

// A node stays text here, since squares and a paths.ipl name theirs differently.
export const SHAPING_FLAGS = {
  addNode: repeated(
    "--add-node <X,Y,Z>",
    "add a node; the other flags know them as new:1, new:2 and so on",
    PATCH,
    parsePosition,
  ),
  moveNode: repeated("--move-node <AREA:ID=X,Y,Z>", "move a node", PATCH, parseMove),
  link: repeated("--link <NODE,NODE,...>", "link each of these nodes to the next", PATCH, parseChain),
  unlink: repeated(
    "--unlink <NODE,NODE,...>",
    "remove the link from each of these nodes to the next",
    PATCH,
    parseChain,
  ),
};
export const NEW_LINK_FLAGS = {
  lanes: single("--lanes <FORWARD,BACK>", "the lanes of the new links; default: 1,1", PATCH, parseLanes),
  linkFlags: flagBits("--link-flags <FLAGS>", "the flags of the new links", gtaVLinkFlagSet),
};
export const SELECTING_FLAGS = {
  region: regionFlag(),
  node: listed("--node <AREA:ID>", "select this node", PATCH),
  street: repeated("--street <LABEL>", "select the nodes of a street, by its label or hash", PATCH, parseStreet),
  height: repeated("--height <Z1,Z2>", "select the nodes between two heights", PATCH, parseHeights),
};
export const CHANGING_FLAGS = {
  setFlags: flagBits(
    "--set-flags <FLAGS>",
    "set flags of the selected nodes, such as Disabled to close a road",
    gtaVNodeFlagSet,
  ),
  clearFlags: flagBits("--clear-flags <FLAGS>", "clear flags of the selected nodes", gtaVNodeFlagSet),
  setValues: listed(
    "--set-values <NAME=VALUE>",
    "set the speed, density, special or street of the selected nodes",
    PATCH,
    parseValue,
  ),
};
export const GTA_V_FLAGS = {
  repair: toggle("--repair", "relink broken links by position, and mend lanes, counts and the order of nodes", PATCH),
  ...SHAPING_FLAGS,
  removeNode: listed("--remove-node <AREA:ID>", "remove a node and its links; in a paths.ipl, give its index", PATCH),
  ...NEW_LINK_FLAGS,
  newSquares: listed(
    "--new-squares <AREA>",
    "let a node start this square, which the game has no file for",
    PATCH,
    (option, text) => parseInteger(option, text, 0, 2 * AREA_COUNT - 1) % AREA_COUNT,
  ),
  ...SELECTING_FLAGS,
  ...CHANGING_FLAGS,
  layered: toggle("--layered", "B is a mod: compare only its squares, and list only its edits", ["diff"]),
  paths: single("--paths <FILE>", "squares from the edited JSON of decode", PATCH),
  network: single(
    "--network <NAME>",
    "only the mainland, or the island (Cayo Perico)",
    [...READING_COMMANDS, "encode"],
    choiceOf(["mainland", "island"]),
  ),
  form: single(
    "--form <FORM>",
    "what to fill an output folder with, ynd or xml",
    ["convert", "encode", "merge"],
    choiceOf(["ynd", "xml"]),
  ),
  allowLoss: toggle("--allow-loss", "go on although a mod's edits, a network or height maps are lost", [
    "convert",
    "encode",
    "merge",
    "patch",
  ]),
  links: toggle("--links", "a table or CSV of links, not of nodes", ["decode"]),
  limits: limitOption("ynd-size, total-size, text-size, xml-size, input-lines"),
};

export function gtaVFlagsOf({ options }: Pick<Request, "options">): FlagValues<typeof GTA_V_FLAGS> {
  return options.of(GTA_V_FLAGS);
}

function parsePosition(option: string, text: string, expected = "X,Y,Z"): GtaVPosition {
  const [x, y, z] = parseNumbers(option, text, 3, expected);
  return { x, y, z };
}

function parseMove(option: string, text: string): { node: string; to: GtaVPosition } {
  const [node, to, extra] = text.split("=");
  if (to === undefined || extra !== undefined) throw badValue(option, text, "AREA:ID=X,Y,Z");
  return { node, to: parsePosition(option, to, "X,Y,Z after the =") };
}

function parseChain(option: string, text: string): string[] {
  const nodes = text.split(",");
  if (nodes.length < 2) throw badValue(option, text, "two or more nodes, such as 489:12,489:13");
  return nodes;
}

function parseLanes(option: string, text: string): Partial<GtaVLink> {
  const [lanesForward, lanesBack] = parseNumbers(option, text, 2, "FORWARD,BACK such as 2,0").map((count) =>
    parseInteger(option, `${count}`, 0, 7),
  );
  return { lanesForward, lanesBack };
}

function parseHeights(option: string, text: string): { min: number; max: number } {
  const ends = parseNumbers(option, text, 2, "the lowest and the highest, as Z1,Z2");
  return { min: Math.min(...ends), max: Math.max(...ends) };
}

/** A label, or a hash as `decode` or CodeWalker shows it. */
function parseStreet(option: string, text: string): number {
  const hash = /^(\d+|(hash_|0x)[0-9a-f]{1,8})$/i.test(text)
    ? Number(text.replace(/^hash_/i, "0x"))
    : gtaVStreetHash(text);
  return parseInteger(option, `${hash}`, 0, 0xffffffff);
}

function parseValue(option: string, setting: string): GtaVNodeChange {
  const [name, value, extra] = setting.split("=").map((part) => part.trim());
  if (value === undefined || extra !== undefined) throw badValue(option, setting, "NAME=VALUE, such as speed=2");
  const key = parseChoice(option, name, NODE_VALUES);
  return { [key]: key === "street" ? parseStreet(option, value) : parseInteger(option, value) };
}
