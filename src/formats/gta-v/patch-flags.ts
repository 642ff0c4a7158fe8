// The flags of `patch`, put together into one edit.

import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { editedSquares, type NetworkPatch, type NodeEdits, type NodeName } from "../../gta/v/edit/patch.js";
import type { GtaVSelection } from "../../gta/v/edit/selection.js";
import { gtaVNodeFlagSet } from "../../gta/v/model/fields.js";
import type { YndNetwork } from "../../gta/v/model/network.js";
import type { Request } from "../format.js";
import { emptyRegion, flagChange } from "../gta-options.js";
import { badValue, type Options } from "../options.js";
import { CHANGING_FLAGS, GTA_V_FLAGS, gtaVFlagsOf, NEW_LINK_FLAGS, SELECTING_FLAGS, SHAPING_FLAGS } from "./flags.js";
import { readExport } from "./settings.js";

export function nodeEditsOf<Name>(
  options: Options,
  parseNode: (option: string, text: string) => Name,
): NodeEdits<Name> {
  const flags = options.of(GTA_V_FLAGS);
  const usage = (reason: string): PathpackError => new PathpackError("usage", reason);
  const [selecting, changing, styling, shaping] = [SELECTING_FLAGS, CHANGING_FLAGS, NEW_LINK_FLAGS, SHAPING_FLAGS].map(
    (table) => options.firstOf(table),
  );
  if (changing && !selecting)
    throw usage("say which nodes to change: --region X1,Y1,X2,Y2, --node, --street or --height");
  if (selecting && !changing) throw usage(`${selecting} needs --set-flags, --clear-flags or --set-values`);
  if (styling && !flags.link) throw usage(`${styling} is for the links that --link makes`);
  if (!changing && !shaping && !flags.removeNode && !flags.repair && flags.paths === undefined) {
    throw usage(
      "say what to change: --repair, --add-node, --move-node, --remove-node, --link, --unlink, --paths, or a selection with --set-flags",
    );
  }
  const nodesOf = (option: string, texts: string[]): Name[] => texts.map((text) => parseNode(option, text));
  return {
    repair: flags.repair,
    add: flags.addNode ?? [],
    move: flags.moveNode?.map(({ node, to }) => ({ node: parseNode("move-node", node), to })) ?? [],
    link: flags.link?.map((chain) => nodesOf("link", chain)) ?? [],
    unlink: flags.unlink?.map((chain) => nodesOf("unlink", chain)) ?? [],
    linkFields: { ...flags.lanes, flags: flags.linkFlags },
    remove: nodesOf("remove-node", flags.removeNode ?? []),
    nodes: flags.node && nodesOf("node", flags.node),
    selection: { regions: flags.region, streets: flags.street, heights: flags.height },
    change: changing ? Object.assign(flagChange(flags, gtaVNodeFlagSet), ...(flags.setValues ?? [])) : undefined,
  };
}

export async function networkPatchOf(request: Request, networks: readonly YndNetwork[]): Promise<NetworkPatch> {
  const { options, host } = request;
  const { addNode = [], newSquares = [], paths: file } = gtaVFlagsOf(request);
  const edits = nodeEditsOf(options, (option, text) => parseNodeName(option, text, addNode.length));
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
