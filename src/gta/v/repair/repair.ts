// Mends links, so that the two ends of each name one another, and then what a square says of its own nodes.

import { attempt, PathpackError } from "../../../base/errors.js";
import { describeLanes } from "../check/check.js";
import type { DraftNode, NetworkDraft } from "../edit/draft.js";
import { gtaVNodeKind } from "../model/fields.js";
import { describePosition, distanceBetween, isInRegion, yndAreaAt, yndAreaBounds } from "../model/grid.js";
import { MAX_LINKS } from "../model/limits.js";
import { lanesMirror, sameAddress } from "../model/network.js";
import {
  linkLength,
  reverseOf,
  updateJunction,
  type YndAddress,
  type YndLink,
  type YndSquare,
} from "../model/square.js";
import { fits, History, isAddedByLayer, type LinkEnd, misfitOf, pairRecords } from "./pair-records.js";

export interface RoadCut {
  readonly message: string;
  readonly position: [x: number, y: number, z: number];
}

export interface RepairLog {
  /** A line for each record that changed. */
  readonly changes: string[];
  /** A line for each road that is gone, and for each fault that had to stay. */
  readonly warnings: string[];
  /** The roads that are gone, with the place where each began. */
  readonly cuts: RoadCut[];
}

/** The two ends of each link are made to name one another, and what has no other end is deleted. */
export class LinkRepair {
  private readonly history: History;
  private readonly relinked = new Set<YndLink>();

  constructor(
    private readonly draft: NetworkDraft,
    private readonly log: RepairLog,
  ) {
    this.history = new History(draft);
  }

  run(): void {
    const { pairs, single } = pairRecords(this.draft, this.history);
    for (const [a, b] of pairs) {
      this.relink(a, b.owner);
      this.relink(b, a.owner);
      this.reconcile(a, b);
      this.measure(a, b);
    }
    for (const end of single) if (!this.isSecondCopy(end) && !this.complete(end)) this.delete(end);
    for (const entry of this.draft.all()) for (const link of entry.node.links) this.mirrorLanes(entry, link);
  }

  private relink({ owner, link }: LinkEnd, target: DraftNode): void {
    if (sameAddress(link, target.address)) return;
    this.refuseIfMisnumbered(owner.address, link);
    const metres = distanceBetween(owner.node, target.node).toFixed(1);
    this.log.changes.push(
      `relinked ${this.name(owner, link)} to ${this.draft.nameOf(target.address)}, ${metres} m away`,
    );
    Object.assign(link, target.address);
    this.relinked.add(link);
  }

  /** Where a layer changed one end of a link, the other end follows it. */
  private reconcile(a: LinkEnd, b: LinkEnd): void {
    // A published mod has many records with a stale id and no lanes, which its editor wrote when it lost their targets.
    const [isFirstLost, isSecondLost] = [a, b].map(
      ({ link }) => this.relinked.has(link) && link.lanesForward + link.lanesBack === 0,
    );
    const [isFirstBelieved, isSecondBelieved] =
      isFirstLost === isSecondLost
        ? [this.isEdited(a, b.owner), this.isEdited(b, a.owner)]
        : [isSecondLost, isFirstLost];
    if (isFirstBelieved !== isSecondBelieved) {
      const [{ link: edited }, { owner, link }] = isFirstBelieved ? [a, b] : [b, a];
      this.setLanes(owner, [link], edited.lanesBack, edited.lanesForward);
      if (link.width !== edited.width || link.flags !== edited.flags) {
        Object.assign(link, { width: edited.width, flags: edited.flags });
        this.log.changes.push(`gave ${this.name(owner, link)} the width and flags of its other end`);
      }
    }
  }

  private measure(a: LinkEnd, b: LinkEnd): void {
    const hasMoved = ({ owner }: LinkEnd): boolean =>
      this.history.earlierOf(owner).some((old) => distanceBetween(old, owner.node) > 0);
    const isNew = ({ owner }: LinkEnd): boolean =>
      this.history.isLayered(owner.address.area) && this.history.earlierOf(owner).length === 0;
    // An editor that lost a record's target has measured to whichever node had that id.
    const isMismeasured = ({ link }: LinkEnd): boolean =>
      this.relinked.has(link) && !fits({ misfit: misfitOf(link.length, distanceBetween(a.owner.node, b.owner.node)) });
    if (a.link.length === b.link.length) return;
    const ends = [a, b].some((end) => hasMoved(end) || isNew(end)) ? [a, b] : [a, b].filter(isMismeasured);
    const length = linkLength(a.owner.node, b.owner.node);
    for (const { owner, link } of ends.filter((end) => end.link.length !== length)) {
      this.log.changes.push(`measured ${this.name(owner, link)} anew: ${length} m, from ${link.length}`);
      link.length = length;
    }
  }

  private isEdited({ owner, link }: LinkEnd, target: DraftNode): boolean {
    if (!this.history.isLayered(owner.address.area)) return false;
    const old = this.history.recordTo(this.history.earlierOf(owner).slice(0, 1), target);
    return !old || (["lanesForward", "lanesBack", "width", "flags"] as const).some((key) => old[key] !== link[key]);
  }

  /** Whether this record only repeats another of its node, which has a partner. The game's own map has such repeats. */
  private isSecondCopy({ owner, link, readings }: LinkEnd): boolean {
    const target = this.draft.find(link);
    const isTwin = (other: YndLink): boolean => other !== link && sameAddress(other, link) && !this.relinked.has(other);
    return (
      owner.node.links.some(isTwin) &&
      !readings.some((reading) => reading.target !== target && fits(reading)) &&
      this.draft.isLinked(link, owner.address)
    );
  }

  /** Adds the missing record of a link that a mod added at one end only. False if this is no such link. */
  private complete(end: LinkEnd): boolean {
    const { owner, link, readings, former } = end;
    const target = readings.find(fits)?.target;
    const hasOtherRecordTo = ({ address }: DraftNode): boolean =>
      owner.node.links.some((other) => other !== link && sameAddress(other, address));
    // If the map had this link, a mod removed it on purpose, unless another record of this node stands for that link.
    const wasRemoved = former && !(former.target && hasOtherRecordTo(former.target));
    if (wasRemoved || !target || target === owner || !isAddedByLayer(end, target, this.history)) return false;
    const { node } = target;
    const isLinked = hasOtherRecordTo(target);
    if (isLinked || gtaVNodeKind(node) !== gtaVNodeKind(owner.node) || node.links.length >= MAX_LINKS) return false;
    this.refuseIfMisnumbered(owner.address, link);
    this.relink(end, target);
    const back = reverseOf(link, owner.address);
    node.links = [...node.links, back];
    updateJunction(node);
    this.log.changes.push(`added ${this.name(target, back)}, the missing end of a new link`);
    return true;
  }

  private delete({ owner, link, former }: LinkEnd): void {
    const { draft, log } = this;
    owner.node.links = owner.node.links.filter((other) => other !== link);
    if (owner.destination === undefined) return;
    this.refuseIfMisnumbered(owner.address, link);
    if (former?.target) updateJunction(owner.node);
    const named = draft.find(link)?.node;
    log.changes.push(`deleted the ${named ? "one-sided" : "dangling"} link ${this.name(owner, link)}`);
    const from = `${draft.nameOf(owner.address)} at ${describePosition(owner.node)}`;
    const why = former
      ? ` to ${describePosition(former.named)}: an upper layer removed ${former.target ? "its record" : "the node"} there`
      : `: no node about ${link.length} m away leads back`;
    const message = `cut the road from ${from}${why}`;
    log.warnings.push(message);
    log.cuts.push({ message, position: [owner.node.x, owner.node.y, owner.node.z] });
  }

  /** Where the two records disagree, each decides the lanes that leave its own node. So no closed direction opens. */
  private mirrorLanes(owner: DraftNode, link: YndLink): void {
    const target = this.draft.find(link);
    if (!target || target.node.links.some((back) => sameAddress(back, owner.address) && lanesMirror(link, back)))
      return;
    const reverses = target.node.links.filter((back) => sameAddress(back, owner.address));
    const [forward, back] = [link.lanesForward, (target === owner ? link : reverses[0]).lanesForward];
    const twins = owner.node.links.filter((twin) => sameAddress(twin, link));
    this.setLanes(owner, twins, forward, back);
    this.setLanes(target, reverses, back, forward);
  }

  private setLanes(owner: DraftNode, links: YndLink[], lanesForward: number, lanesBack: number): void {
    for (const link of links) {
      if (link.lanesForward === lanesForward && link.lanesBack === lanesBack) continue;
      const before = describeLanes(link);
      Object.assign(link, { lanesForward, lanesBack });
      this.log.changes.push(`mirrored the lanes of ${this.name(owner, link)}: ${describeLanes(link)}, from ${before}`);
    }
  }

  private refuseIfMisnumbered(...addresses: YndAddress[]): void {
    for (const { area } of addresses) this.draft.refuseIfMisnumbered(area);
  }

  private name({ address }: DraftNode, to: YndAddress): string {
    return `${this.draft.nameOf(address)} -> ${this.draft.nameOf(to)}`;
  }
}

// Mends what a square says of its own nodes: their counts, their order, and whether they lie in it.

export function repairSquares(draft: NetworkDraft, log: RepairLog): void {
  for (const square of draft.network.squares) {
    // Where nodes are not where they say, a file was renamed or cut by hand, and moving them would make it worse.
    if (!square.content.nodes.every((node, id) => sameAddress(node, { area: square.area, id }))) continue;
    repairOrder(draft, square, log);
    repairPlaces(draft, square, log);
  }
}

function repairOrder(draft: NetworkDraft, { area, number, content }: YndSquare, log: RepairLog): void {
  const isVehicle = content.nodes.map((node) => gtaVNodeKind(node) === "vehicle");
  const vehicles = isVehicle.filter(Boolean).length;
  const pedestrians = isVehicle.length - vehicles;
  const hasWrongCounts = vehicles !== content.vehicleNodes || pedestrians !== content.pedestrianNodes;
  const hasWrongOrder = isVehicle.includes(true, vehicles);
  const missing = hasWrongOrder && missingFor(draft, [area]);
  if (missing) {
    log.warnings.push(`left the order of square ${number} as it is: ${missing}`);
    return;
  }
  if (hasWrongOrder) log.changes.push(`put the vehicle nodes of square ${number} first`);
  if (hasWrongCounts)
    log.changes.push(`counted square ${number} anew: ${vehicles} vehicle and ${pedestrians} pedestrian nodes`);
  if (hasWrongOrder || hasWrongCounts) draft.rebuilt.add(area);
}

function repairPlaces(draft: NetworkDraft, { area }: YndSquare, log: RepairLog): void {
  const bounds = yndAreaBounds(area);
  const obstacles = new Map<number, string | undefined>();
  for (const entry of draft.nodesOf(area)) {
    const { address, node, destination } = entry;
    if (destination !== area || isInRegion(node, bounds)) continue;
    const home = attempt(() => yndAreaAt(node.x, node.y));
    if (home instanceof PathpackError) continue;
    if (!obstacles.has(home)) obstacles.set(home, missingFor(draft, [area, home]));
    const what = `node ${draft.nameOf(address)} at ${describePosition(node)}`;
    const missing = obstacles.get(home);
    if (missing) log.warnings.push(`left ${what} outside its square: ${missing}`);
    else {
      entry.destination = home;
      log.changes.push(`put ${what} into square ${draft.network.numberOf(home)}`);
    }
  }
}

/** Why these squares cannot be renumbered, if they cannot. */
function missingFor({ network }: NetworkDraft, areas: readonly number[]): string | undefined {
  const linked = areas.flatMap((area) => network.square(area)?.content.nodes ?? []).flatMap(({ links }) => links);
  const missing = [...areas, ...linked.map(({ area }) => area)].find((area) => network.lacks(area));
  return missing === undefined
    ? undefined
    : `mending it needs nodes${network.numberOf(missing)}.ynd, which was not given`;
}
