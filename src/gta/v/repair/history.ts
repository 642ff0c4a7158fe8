// What a link record means. Its id is a place in a list, and may have been written for any version of that list: the
// top one, or one that a mod replaced.

import type { DraftNode, NetworkDraft } from "../edit/draft.js";
import { distanceBetween } from "../model/grid.js";
import { matchNodes, nodeVersionOf } from "../model/match-nodes.js";
import type { YndLink, YndNode, YndSquare } from "../model/square.js";

/** A node that a record's id names in some version of the target's square. */
export interface IdReading {
  /** As that version has it. */
  readonly named: YndNode;
  /** The same node in the top version; undefined if it has been removed. */
  readonly target: DraftNode | undefined;
  /** See `misfitOf`. */
  readonly misfit: number;
}

/** A record has this length for any distance from here up. */
export const LONGEST = 255;

/**
 * By how many metres a stored length misses a distance; Infinity if it cannot be that link's. The game's own lengths
 * are the distance, or twice that, or on highways about 0.8 of it.
 */
export function misfitOf(length: number, distance: number): number {
  if (length === LONGEST && distance >= LONGEST) return 1;
  const isAbout = (metres: number): boolean => distance >= metres - 1.5 && distance <= 1.3 * metres + 2;
  if (!isAbout(length) && !isAbout(length / 2)) return Number.POSITIVE_INFINITY;
  const miss = (metres: number): number => Math.max(0, Math.abs(distance - metres - 0.5) - 0.5);
  return Math.min(miss(length), miss(length / 2) + 0.25, miss(length / 0.8) + 0.25, 3);
}

/** The farthest that a record's target can be. */
export const reachOf = ({ length }: YndLink): number => 1.3 * length + 2;

export const fits = ({ misfit }: Pick<IdReading, "misfit">): boolean => Number.isFinite(misfit);

export class History {
  private readonly matches = new Map<YndSquare, { later: Map<YndNode, DraftNode>; earlier: Map<DraftNode, YndNode> }>();

  constructor(private readonly draft: NetworkDraft) {}

  isLayered(area: number): boolean {
    return this.draft.network.below(area).length > 0;
  }

  /** The top version's first. */
  readingsOf(owner: YndNode, link: YndLink): IdReading[] {
    const reading = (named: YndNode, target: DraftNode | undefined): IdReading => {
      return { named, target, misfit: misfitOf(link.length, distanceBetween(owner, named)) };
    };
    const top = this.draft.find(link);
    const readings = top ? [reading(top.node, top)] : [];
    for (const square of this.draft.network.below(link.area)) {
      const named = square.content.nodes[link.id];
      if (named) readings.push(reading(named, this.matchOf(square).later.get(named)));
    }
    return readings;
  }

  /** The node as the replaced squares had it, the latest first. */
  earlierOf(entry: DraftNode): YndNode[] {
    return this.draft.network
      .below(entry.address.area)
      .flatMap((square) => this.matchOf(square).earlier.get(entry) ?? []);
  }

  /** The first record that leads from any of these versions of a node to `target`. */
  recordTo(versions: readonly YndNode[], target: DraftNode): YndLink | undefined {
    // A replaced record is older than the top squares, so the oldest reading that fits is what it meant.
    const leadsThere = (owner: YndNode, link: YndLink): boolean =>
      this.readingsOf(owner, link).findLast(fits)?.target === target;
    return versions.flatMap((owner) => owner.links.filter((link) => leadsThere(owner, link)))[0];
  }

  private matchOf(square: YndSquare): { later: Map<YndNode, DraftNode>; earlier: Map<DraftNode, YndNode> } {
    const known = this.matches.get(square);
    if (known) return known;
    const top = nodeVersionOf(this.draft.network.square(square.area) ?? square);
    const drafts = new Map(this.draft.nodesOf(square.area).map((entry, id) => [top.nodes[id], entry]));
    const pairs = [...matchNodes(nodeVersionOf(square), top)].map(
      ([old, now]) => [old, drafts.get(now) as DraftNode] as const,
    );
    const match = { later: new Map(pairs), earlier: new Map(pairs.map(([old, entry]) => [entry, old])) };
    this.matches.set(square, match);
    return match;
  }
}
