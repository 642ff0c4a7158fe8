// The flags of `patch`, read into values.

import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { editedSquares, type NetworkPatch, type NodeEdits, type NodeName } from "../../gta/v/edit/patch.js";
import { type GtaVNodeChange, type GtaVSelection, NODE_VALUES } from "../../gta/v/edit/selection.js";
import { type GtaVLink, gtaVLinkFlagSet, gtaVNodeFlagSet, gtaVStreetHash } from "../../gta/v/model/fields.js";
import { AREA_COUNT, type GtaVPosition } from "../../gta/v/model/grid.js";
import type { YndNetwork } from "../../gta/v/model/network.js";
import type { Request } from "../format.js";
import { emptyRegion, flagChange, parseNumbers, parseRegions } from "../gta-options.js";
import { badValue, type Options, parseChoice, parseInteger } from "../options.js";
import { readExport } from "./settings.js";

export const SHAPING_FLAGS = ["add-node", "move-node", "link", "unlink"];
const SELECTING_FLAGS = ["region", "node", "street", "height"];
const CHANGING_FLAGS = ["set-flags", "clear-flags", "set-values"];

export function nodeEditsOf<Name>(
  options: Options,
  parseNode: (option: string, text: string) => Name,
): NodeEdits<Name> {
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
  const nodesOf = (option: string, texts: string[]): Name[] => texts.map((text) => parseNode(option, text));
  return {
    repair: options.has("repair"),
    add: options.all("add-node").map((text) => parsePosition("add-node", text, "X,Y,Z")),
    move: options
      .all("move-node")
      .map(parseMove)
      .map(({ node, to }) => ({ node: parseNode("move-node", node), to })),
    link: options.all("link").map((text) => nodesOf("link", parseChain("link", text))),
    unlink: options.all("unlink").map((text) => nodesOf("unlink", parseChain("unlink", text))),
    linkFields: { ...parseLanes(options.text("lanes")), flags: options.bits("link-flags", gtaVLinkFlagSet) },
    remove: nodesOf("remove-node", options.list("remove-node") ?? []),
    nodes: options.has("node") ? nodesOf("node", options.list("node") ?? []) : undefined,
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

export async function networkPatchOf(request: Request, networks: readonly YndNetwork[]): Promise<NetworkPatch> {
  const { options, host } = request;
  const edits = nodeEditsOf(options, (option, text) => parseNodeName(option, text, options.all("add-node").length));
  const newSquares = (options.list("new-squares") ?? []).map(
    (text) => parseInteger("new-squares", text, 0, 2047) % AREA_COUNT,
  );
  const file = options.text("paths");
  if (file === undefined) return { ...edits, newSquares, imported: [] };
  const paths = await readExport(await host.open(file), request);
  if ("squares" in paths) return { ...edits, newSquares, imported: editedSquares(paths.squares, networks, file) };
  throw new PathpackError("usage", "this is the export of a paths.ipl or paths.xml, and has no squares", { file });
}

function parseNodeName(option: string, text: string, addedCount: number): NodeName {
  const added = Number(/^\s*new:?(\d+)\s*$/i.exec(text)?.[1]) - 1;
  if (added >= 0 && added < addedCount) return { added };
  if (!Number.isNaN(added)) throw badValue(option, text, `a node that --add-node makes, of ${addedCount}`);
  const [number, id] = /^(\d{1,4}):(\d{1,5})$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (id === undefined || id > 0xffff) throw badValue(option, text, "AREA:ID, such as 489:12");
  return { number, id };
}

export function summarised(changes: readonly string[]): string[] {
  return [...changes, changes.length === 0 ? "nothing to change" : plural(changes.length, "change")];
}

/** A note for each region or street that selects nothing. */
export function unusedSelections(
  { selection }: NodeEdits<unknown>,
  hasAny: (selection: GtaVSelection) => boolean,
): string[] {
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

function parseMove(text: string): { node: string; to: GtaVPosition } {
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
