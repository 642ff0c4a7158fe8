// Finds which two records are the ends of one link. Every likely pair gets a cost, and the cheapest are taken first.

import Flatbush from "flatbush";
import type { DraftNode, NetworkDraft } from "../edit/draft.js";
import { gtaVNodeKind } from "../model/fields.js";
import { distanceBetween } from "../model/grid.js";
import { lanesMirror, sameAddress } from "../model/network.js";
import type { YndLink } from "../model/square.js";
import { fits, type History, type IdReading, LONGEST, misfitOf, reachOf } from "./history.js";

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
