// The flags of `patch`, read into values. Nodes stay as typed, since a paths.ipl and squares name them differently.

import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { type GtaVNodeChange, type GtaVSelection, NODE_VALUES } from "../../../gta/v/edit/selection.js";
import { type GtaVLink, gtaVLinkFlagSet, gtaVNodeFlagSet } from "../../../gta/v/model/fields.js";
import type { GtaVPosition } from "../../../gta/v/model/grid.js";
import { gtaVStreetHash } from "../../../gta/v/model/street-hash.js";
import { emptyRegion, flagChange, parseNumbers, parseRegions } from "../../gta-shared/patch-options.js";
import { badValue, type Options, parseChoice, parseInteger } from "../../options.js";

export interface PatchRequest {
  repair: boolean;
  paths?: string;
  add: GtaVPosition[];
  move: { node: string; to: GtaVPosition }[];
  /** Chains of nodes. */
  link: string[][];
  unlink: string[][];
  linkFields: Partial<GtaVLink>;
  remove: string[];
  /** The nodes to change: those of `nodes`, if it is there, that `selection` lets pass. */
  nodes?: string[];
  selection: GtaVSelection;
  /** Undefined if nothing is selected. */
  change?: GtaVNodeChange;
}

export const SHAPING_FLAGS = ["add-node", "move-node", "link", "unlink"];
const SELECTING_FLAGS = ["region", "node", "street", "height"];
const CHANGING_FLAGS = ["set-flags", "clear-flags", "set-values"];

export function patchRequest(options: Options): PatchRequest {
  const given = (names: readonly string[]): string | undefined => names.find((name) => options.has(name));
  const usage = (reason: string): PathpackError => new PathpackError("usage", reason);
  const [selecting, changing, styling] = [SELECTING_FLAGS, CHANGING_FLAGS, ["lanes", "link-flags"]].map(given);
  if (changing && !selecting)
    throw usage("say which nodes to change: --region X1,Y1,X2,Y2, --node, --street or --height");
  if (selecting && !changing) throw usage(`--${selecting} needs --set-flags, --clear-flags or --set-values`);
  if (styling && !options.has("link")) throw usage(`--${styling} is for the links that --link makes`);
  if (!changing && !given([...SHAPING_FLAGS, "remove-node", "repair", "paths"])) {
    throw usage(
      "say what to change: --repair, --add-node, --move-node, --remove-node, --link, --unlink, --paths, or a selection with --set-flags",
    );
  }
  const ifGiven = <T>(name: string, parse: (text: string) => T): T[] | undefined =>
    options.has(name) ? options.all(name).map(parse) : undefined;
  return {
    repair: options.has("repair"),
    paths: options.text("paths"),
    add: options.all("add-node").map((text) => parsePosition("add-node", text, "X,Y,Z")),
    move: options.all("move-node").map(parseMove),
    link: options.all("link").map((text) => parseChain("link", text)),
    unlink: options.all("unlink").map((text) => parseChain("unlink", text)),
    linkFields: { ...parseLanes(options.text("lanes")), flags: options.bits("link-flags", gtaVLinkFlagSet) },
    remove: options.list("remove-node") ?? [],
    nodes: options.list("node"),
    selection: {
      regions: options.has("region") ? parseRegions(options) : undefined,
      streets: ifGiven("street", parseStreet),
      heights: ifGiven("height", parseHeights),
    },
    change: changing
      ? { ...flagChange(options, gtaVNodeFlagSet), ...parseValues(options.list("set-values") ?? []) }
      : undefined,
  };
}

export function summarised(changes: readonly string[]): string[] {
  return [...changes, changes.length === 0 ? "nothing to change" : plural(changes.length, "change")];
}

/** A note for each region or street that selects nothing. */
export function unusedSelections({ selection }: PatchRequest, hasAny: (selection: GtaVSelection) => boolean): string[] {
  const { regions = [], streets = [] } = selection;
  const notes = [
    ...regions.filter((region) => !hasAny({ regions: [region] })).map(emptyRegion),
    ...streets
      .filter((street) => !hasAny({ streets: [street] }))
      .map(
        (street) =>
          `no node has the street hash ${street}; give a street's label, such as Grove for "Grove St", or the hash that decode lists`,
      ),
  ];
  return notes.length > 0 || hasAny(selection) ? notes : ["no node passes the whole selection"];
}

function parsePosition(option: string, text: string, expected: string): GtaVPosition {
  const [x, y, z] = parseNumbers(option, text, 3, expected);
  return { x, y, z };
}

function parseMove(text: string): PatchRequest["move"][number] {
  const [node, to, extra] = text.split("=");
  if (to === undefined || extra !== undefined) throw badValue("move-node", text, "AREA:ID=X,Y,Z");
  return { node, to: parsePosition("move-node", to, "X,Y,Z after the =") };
}

function parseChain(option: string, text: string): string[] {
  const nodes = text.split(",");
  if (nodes.length < 2) throw badValue(option, text, "two or more nodes, such as 489:12,489:13");
  return nodes;
}

function parseLanes(text: string | undefined): Partial<GtaVLink> {
  if (text === undefined) return {};
  const [lanesForward, lanesBack] = parseNumbers("lanes", text, 2, "FORWARD,BACK such as 2,0").map((count) =>
    parseInteger("lanes", `${count}`, 0, 7),
  );
  return { lanesForward, lanesBack };
}

function parseHeights(text: string): { min: number; max: number } {
  const ends = parseNumbers("height", text, 2, "the lowest and the highest, as Z1,Z2");
  return { min: Math.min(...ends), max: Math.max(...ends) };
}

/** A label, or a hash as `decode` or CodeWalker shows it. */
function parseStreet(text: string): number {
  const hash = /^(\d+|(hash_|0x)[0-9a-f]{1,8})$/i.test(text)
    ? Number(text.replace(/^hash_/i, "0x"))
    : gtaVStreetHash(text);
  return parseInteger("street", `${hash}`, 0, 0xffffffff);
}

function parseValues(settings: readonly string[]): GtaVNodeChange {
  const entries = settings.map((setting) => {
    const [name, value, extra] = setting.split("=").map((part) => part.trim());
    if (value === undefined || extra !== undefined)
      throw badValue("set-values", setting, "NAME=VALUE, such as speed=2");
    const key = parseChoice("set-values", name, NODE_VALUES);
    return [key, key === "street" ? parseStreet(value) : parseInteger("set-values", value)];
  });
  return Object.fromEntries(entries);
}
