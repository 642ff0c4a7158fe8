// Finds which two records are the ends of one link. Every likely pair gets a cost, and the cheapest are taken first.

import Flatbush from "flatbush";
import type { DraftNode, NetworkDraft } from "../edit/draft.js";
import { gtaVNodeKind } from "../model/fields.js";
import { distanceBetween } from "../model/grid.js";
import { matchNodes, nodeVersionOf } from "../model/match-nodes.js";
import { lanesMirror, sameAddress } from "../model/network.js";
import type { YndLink, YndNode, YndSquare } from "../model/square.js";

/** A record whose other end is in doubt. */
export interface LinkEnd {
  readonly owner: DraftNode;
  readonly link: YndLink;
  /** Best fit first. Of two that fit equally, the older: a mod's ids were written for the map, not for other mods. */
  readonly readings: readonly IdReading[];
  /** The reading whose node linked back to this one in a replaced square, which shows what the link was. */
  readonly former: IdReading | undefined;
}

type Pair = [LinkEnd, LinkEnd];

/** Penalties, in metres of misfit, for pairing two records on weaker evidence than their ids. */
const COST = { atThatDistance: 1.5, againstItsId: 5, namedButFar: 8, sameSquare: 20, otherLanes: 3 };
const MOST_NEARBY = 64;

export function pairRecords(draft: NetworkDraft, history: History): { pairs: Pair[]; single: LinkEnd[] } {
  const { agreed: pairs, doubtful: ends } = sortRecords(draft, history);
  if (ends.length === 0) return { pairs, single: [] };
  const index = new Flatbush(ends.length);
  const byOwner = new Map<DraftNode | undefined, LinkEnd[]>();
  for (const end of ends) {
    index.add(end.owner.node.x, end.owner.node.y);
    byOwner.set(end.owner, [...(byOwner.get(end.owner) ?? []), end]);
  }
  index.finish();

  const offers: Offer<LinkEnd>[] = [];
  for (const end of ends) {
    const { x, y } = end.owner.node;
    const nearby = index.neighbors(x, y, MOST_NEARBY, reachOf(end.link)).map((at) => ends[at]);
    for (const other of new Set([...end.readings.flatMap(({ target }) => byOwner.get(target) ?? []), ...nearby])) {
      const cost = other.owner === end.owner ? undefined : costOf(end, other, history);
      if (cost !== undefined) offers.push({ pair: [end, other], cost });
    }
  }
  const chosen = choosePairs(offers, (pair) => pair.every((end, side) => leadsTo(end, pair[1 - side].owner)));
  const paired = new Set(chosen.flat());
  return { pairs: [...pairs, ...chosen], single: ends.filter((end) => !paired.has(end)) };
}

const leadsTo = ({ readings }: LinkEnd, node: DraftNode): boolean =>
  readings.some((reading) => reading.target === node && fits(reading));

/**
 * Two records that name one another are a pair, unless they are in two squares and there is a sign that their ids agree
 * by chance. Of those pairs it gives the ones whose ends differ.
 */
function sortRecords(draft: NetworkDraft, history: History): { agreed: Pair[]; doubtful: LinkEnd[] } {
  const taken = new Set<YndLink>();
  const [agreed, doubtful]: [Pair[], LinkEnd[]] = [[], []];
  const backTo = (owner: DraftNode, link: YndLink): YndLink | undefined =>
    draft.find(link)?.node.links.find((back) => sameAddress(back, owner.address) && !taken.has(back));
  const isSuspect = (owner: DraftNode, link: YndLink): boolean =>
    owner.node.links.some((other) => other.area === link.area && !draft.isLinked(other, owner.address)) ||
    history.readingsOf(owner.node, link).some((reading) => reading.target !== draft.find(link) && fits(reading));
  for (const owner of draft.all()) {
    for (const link of owner.node.links) {
      const target = draft.find(link);
      if (taken.has(link) || target === owner || (!target && draft.network.lacks(link.area))) continue;
      const back = backTo(owner, link);
      if (target && back && (link.area === back.area || !(isSuspect(owner, link) || isSuspect(target, back)))) {
        taken.add(link).add(back);
        const isSame = isAlike(link, back) && link.width === back.width && link.flags === back.flags;
        if (!isSame) agreed.push([endOf(owner, link, history), endOf(target, back, history)]);
      } else {
        taken.add(link);
        doubtful.push(endOf(owner, link, history));
      }
    }
  }
  return { agreed, doubtful };
}

function endOf(owner: DraftNode, link: YndLink, history: History): LinkEnd {
  const readings = history
    .readingsOf(owner.node, link)
    .toReversed()
    .sort((a, b) => Number(a.misfit > b.misfit) - Number(a.misfit < b.misfit));
  const former = readings
    .filter(fits)
    .find(({ named, target }) => history.recordTo(target ? history.earlierOf(target) : [named], owner));
  return { owner, link, readings, former };
}

const isAlike = (a: YndLink, b: YndLink): boolean => a.length === b.length && lanesMirror(a, b);

/** Undefined if the two cannot be one link. */
function costOf(a: LinkEnd, b: LinkEnd, history: History): number | undefined {
  const [there, back] = [namingCost(a, b.owner), namingCost(b, a.owner)];
  const unlike =
    Math.min(3, Math.abs(a.link.length - b.link.length)) + (lanesMirror(a.link, b.link) ? 0 : COST.otherLanes);
  if (there !== undefined && back !== undefined) return there + back + unlike;
  if (gtaVNodeKind(a.owner.node) !== gtaVNodeKind(b.owner.node)) return undefined;

  const distance = distanceBetween(a.owner.node, b.owner.node);
  /** For an end whose id is no help. */
  const guess = ({ link, readings, former }: LinkEnd, other: LinkEnd, isNamed: boolean): number => {
    const misfit = misfitOf(link.length, distance);
    // A mod that puts a new node in an old one's place has not removed the road.
    const isReplaced =
      former && !former.target && isNamed && isAddedByLayer(other, b === other ? a.owner : b.owner, history);
    // Every distant node fits a length of 255, so such a fit counts for less than a record that points back here.
    const isConfirmed = readings.some(fits) && !(isNamed && link.length === LONGEST);
    // An id can fit by chance. A record with the same length and mirrored lanes is better evidence.
    const isOverruled = isAlike(link, other.link) && fits({ misfit }) && (isNamed || !other.readings.some(fits));
    const leadsElsewhere = former ? !isReplaced : isConfirmed && !isOverruled;
    if (link.area !== other.owner.address.area || leadsElsewhere) return Number.POSITIVE_INFINITY;
    if (isNamed && !fits({ misfit })) return COST.sameSquare;
    return COST.atThatDistance + misfit + (isConfirmed && !former ? COST.againstItsId : 0);
  };
  const isSure = (cost: number | undefined): cost is number => cost !== undefined && cost < COST.namedButFar;
  const cost = (isSure(there) ? there : guess(a, b, isSure(back))) + (isSure(back) ? back : guess(b, a, isSure(there)));
  return Number.isFinite(cost) ? cost + unlike : undefined;
}

/** Undefined if no version gives the record's id to `target`. */
function namingCost({ readings }: LinkEnd, target: DraftNode): number | undefined {
  const misfits = readings.filter((reading) => reading.target === target).map(({ misfit }) => misfit);
  return misfits.length === 0 ? undefined : Math.min(COST.namedButFar, ...misfits);
}

/** Whether the record's square replaced one in which its node had no link to `target`. */
export function isAddedByLayer({ owner }: LinkEnd, target: DraftNode, history: History): boolean {
  return history.isLayered(owner.address.area) && !history.recordTo(history.earlierOf(owner), target);
}

// Pairs things off, given what each possible pair costs.

export interface Offer<T> {
  readonly pair: [T, T];
  readonly cost: number;
}

/** It bounds the work on a file that piles its nodes up. */
const MOST_EXCHANGES = 8;

/**
 * Takes the cheapest first. That can strand two which both had a partner, as at a fork whose branches are equally long.
 * So partners are then exchanged along the pairs that are `isSure`, wherever that makes one pair more.
 */
function choosePairs<T>(offers: readonly Offer<T>[], isSure: (pair: [T, T]) => boolean): [T, T][] {
  const partners = new Map<T, T>();
  const choices = new Map<T, Set<T>>();
  for (const { pair } of offers.toSorted((a, b) => a.cost - b.cost)) {
    const [a, b] = pair;
    if (!partners.has(a) && !partners.has(b)) partners.set(a, b).set(b, a);
    if (isSure(pair)) choices.set(a, (choices.get(a) ?? new Set()).add(b));
  }
  /** Whether `one` got a partner. It may take another's, if that other can be given a new one. */
  const findPartner = (one: T, tried: Set<T>): boolean => {
    tried.add(one);
    for (const choice of choices.get(one) ?? []) {
      if (tried.has(choice) || tried.size > 2 * MOST_EXCHANGES) continue;
      tried.add(choice);
      const rival = partners.get(choice);
      if (rival !== undefined && !findPartner(rival, tried)) continue;
      partners.set(one, choice).set(choice, one);
      return true;
    }
    return false;
  };
  for (const one of choices.keys()) if (!partners.has(one)) findPartner(one, new Set());
  const listed = new Set<T>();
  return [...partners].filter(([one, other]) => !listed.has(other) && listed.add(one));
}

// What a link record means. Its id is a place in a list, and may have been written for any version of that list: the
// top one, or one that a mod replaced.

/** A node that a record's id names in some version of the target's square. */
interface IdReading {
  /** As that version has it. */
  readonly named: YndNode;
  /** The same node in the top version; undefined if it has been removed. */
  readonly target: DraftNode | undefined;
  /** See `misfitOf`. */
  readonly misfit: number;
}

/** A record has this length for any distance from here up. */
const LONGEST = 255;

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
const reachOf = ({ length }: YndLink): number => 1.3 * length + 2;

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
