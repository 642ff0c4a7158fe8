// With the game's text loaded, CodeWalker exports a street as "Grove St". The file needs the hash of the label `Grove`,
// which cannot be worked out from that. So the hash is taken from the same nodes in a square that has it.

import { PathpackError } from "../../../base/errors.js";
import { hexDigits, quote } from "../../../base/wording.js";
import { matchNodes, nodeVersionOf } from "../model/match-nodes.js";
import { type YndNode, YndSquare } from "../model/square.js";

export interface NamedStreets {
  readonly path: string;
  square: YndSquare;
  /** The streets that the file gives as text, by the hash that their nodes have. */
  streetNames: Map<number, string>;
  /** Those of the hashes that merely stand in for a display name, and must not be written. */
  unknownStreets: Set<number>;
}

/** A label is one word of ASCII. So are a few display names, such as "Runway1". */
export const mayBeLabel = (text: string): boolean => /^[!-~]+$/.test(text);

/** Gives the files of one mod the hashes of their display names. `baseOf` gives what a file was made from. */
export function recoverStreets<File extends NamedStreets>(
  files: readonly File[],
  baseOf: (file: File) => NamedStreets | undefined,
  isOnMap: (hash: number) => boolean,
): void {
  const named = files.filter(({ streetNames }) => streetNames.size > 0);
  const earlier = new Map<YndNode, number>();
  /** For each street of the base, how many of its nodes have each text. Nodes with a hash count under "". */
  const votes = new Map<number, Map<string, number>>();
  for (const file of named) {
    const base = baseOf(file);
    for (const [old, now] of base ? matchNodes(nodeVersionOf(base.square), nodeVersionOf(file.square)) : []) {
      if (old.street === 0 || base?.unknownStreets.has(old.street)) continue;
      earlier.set(now, old.street);
      const [text, counts] = [file.streetNames.get(now.street) ?? "", votes.get(old.street) ?? new Map()];
      votes.set(old.street, counts.set(text, (counts.get(text) ?? 0) + 1));
    }
  }
  // A street is called what most of its nodes say. A node that says otherwise was moved to another street.
  const hashesByName = new Map<string, number[]>();
  for (const [hash, counts] of votes) {
    const [first, second] = [...counts].filter(([text]) => text !== "").sort(([, a], [, b]) => b - a);
    if (first && first[1] !== second?.[1]) hashesByName.set(first[0], [...(hashesByName.get(first[0]) ?? []), hash]);
  }
  for (const file of named) {
    const { square, streetNames, unknownStreets } = file;
    const stillUnknown = new Set<number>();
    const nodes = square.content.nodes.map((node) => {
      const text = streetNames.get(node.street);
      const hashes = text === undefined ? [] : (hashesByName.get(text) ?? []);
      if (text === undefined || hashes.includes(node.street)) return node;
      if (!unknownStreets.has(node.street)) {
        // One word in place of a whole street's hash is as likely its display name as a new label.
        if (hashes.some((hash) => votes.get(hash)?.size === 1) && !isOnMap(node.street)) stillUnknown.add(node.street);
        return node;
      }
      const street = hashes.length === 1 ? hashes[0] : hashes.find((hash) => hash === earlier.get(node));
      if (street === undefined || mayBeLabel(text)) {
        stillUnknown.add(node.street);
        return node;
      }
      streetNames.set(street, text);
      return { ...node, street };
    });
    file.square = new YndSquare(square.number, { ...square.content, nodes }, square.origin);
    file.unknownStreets = stillUnknown;
  }
}

/** Why these squares cannot be written with hashes, if one of them has a street that is known only by its name. */
export function unknownStreetIn(
  squares: readonly YndSquare[],
  files: readonly NamedStreets[],
): PathpackError | undefined {
  for (const { path, streetNames, unknownStreets } of files.filter((file) => file.unknownStreets.size > 0)) {
    const node = squares.flatMap(({ content }) => content.nodes).find(({ street }) => unknownStreets.has(street));
    if (!node) continue;
    const text = streetNames.get(node.street) ?? "";
    const asLabel = `hash_${hexDigits(node.street, 8).toUpperCase()}`;
    const hint = mayBeLabel(text)
      ? `write ${asLabel} in its place if it is a new label, or else the hash that decode shows on the map`
      : "give the game's own squares as the first input, or write the street's label or hash_XXXXXXXX in its place";
    const reason = `the street ${quote(text)} is taken for a display name, whose hash is not known`;
    return new PathpackError("loss", reason, { file: path, hint });
  }
  return undefined;
}
