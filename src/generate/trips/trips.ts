import { floatToBits } from "../../base/float.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { PathElementFlags, PathFlags, PathMethod } from "../../pathfind/components/flags.js";
import { PathInformation } from "../../pathfind/components/records.js";
import type { Random } from "../random.js";
import { realLanesOf } from "../town/ways.js";
import type { Stop } from "./bus-lines.js";
import type { Network, Step } from "./network.js";
import type { TravellerKind } from "./travellers.js";

const { PathStart, Action, Return, Reverse, WaitPosition, Leader, Hangaround } = PathElementFlags;
const LOOK_AHEAD = { least: 3, most: 8 };

/** Where a trip must begin: at a junction, or at a point of one lane. */
export type Start = { junction: number } | { step: Step; entry: number };

/** The trips of one kind of traveller. A trip goes from hub to hub until it has the length that was asked for. */
export class Trips {
  readonly paths = new PathBuffers();
  /** What comes before each path: the current lane and the look-ahead. */
  readonly leads = new PathBuffers();
  readonly information: PathInformation[] = [];
  /** The junction that each trip ends near. */
  readonly ends: number[] = [];
  // Of the trip that is being made.
  private lead = 0;
  private room = 0;

  constructor(
    private readonly kind: TravellerKind,
    private readonly network: Network,
    private readonly stopAt: ReadonlyMap<number, Stop>,
    private readonly random: Random,
  ) {}

  /** `length` is that of the path alone. */
  add(length: number, start?: Start): void {
    const { kind, network, random } = this;
    this.paths.addBuffer();
    this.leads.addBuffer();
    const ahead = kind.role === "vehicle" ? LOOK_AHEAD.least + random.below(LOOK_AHEAD.most - LOOK_AHEAD.least + 1) : 0;
    this.lead = kind.role === "vehicle" || kind.role === "walker" ? 1 + ahead : 0;
    // The last element of a longer path is kept for the arrival.
    this.room = this.lead + (length > 2 ? length - 1 : length);
    let signposts = network.towards(random.pick(network.hubs));
    let at = start && "junction" in start ? start.junction : random.pick(network.junctions);
    const forced = start && "step" in start ? start : undefined;
    const trip = new PathInformation({ methods: kind.methods });
    let step: Step | undefined;
    let [exit, origin, building] = [0, -1, -1];
    while (this.room > 0) {
      if (step && kind.mode === "foot" && this.room > 2) at = this.rideFrom(at);
      while (!signposts[at]) signposts = network.towards(random.pick(network.hubs));
      const previous = step;
      step = previous
        ? (network.turnBetween(previous, signposts[at]) ?? signposts[at])
        : (forced?.step ?? signposts[at]);
      const entry = previous ? 0 : (forced?.entry ?? random.between(0, 0.9));
      exit = this.room > 1 ? 1 : random.between(entry, 1);
      this.travel(step, entry, exit, this.flagsFor(step, previous));
      trip.distance += (exit - entry) * step.metres;
      trip.duration += (exit - entry) * step.seconds;
      building = step.lane?.edge.building?.entity ?? building;
      if (!previous) origin = building < 0 ? step.target : building;
      at = step.to;
    }
    if (step && length > 2) this.arrive(step, exit);
    const destination = building < 0 ? step?.target : building;
    const totalCost = trip.duration + trip.distance / 50;
    this.information.push(
      new PathInformation(step ? { ...trip, origin, destination, totalCost } : { state: PathFlags.Pending }),
    );
    this.ends.push(at);
  }

  private flagsFor(step: Step, previous: Step | undefined): number {
    const { kind, random } = this;
    const flags = kind.flags ?? 0;
    if (!previous) return flags | PathStart;
    if (kind.mode === "rail" && step.target === previous.target) return Return | Reverse;
    return kind.role === "walker" && random.chance(0.01) ? Leader : flags;
  }

  /** People now and then stop on the way, which splits the lane in two elements. */
  private travel(step: Step, entry: number, exit: number, flags: number): void {
    const splits = this.room > 2 && this.kind.mode === "foot" && this.random.chance(0.15);
    const pause = splits ? this.random.between(entry, exit) : exit;
    this.addStretch(step, entry, pause, flags);
    if (splits) this.addStretch(step, pause, exit, WaitPosition);
  }

  /** A bus ride is stored as its two waypoints, with nothing between them. Gives the junction to walk on from. */
  private rideFrom(junction: number): number {
    const stop = this.stopAt.get(junction);
    if (!stop || !this.random.chance(0.3)) return junction;
    for (const { entity } of [stop, stop.next]) this.addElement(entity, 0, 0, 0);
    return stop.next.junction;
  }

  /** Into a building, or to a halt on the lane. */
  private arrive(step: Step, position: number): void {
    const { mode, methods, flags = 0 } = this.kind;
    const building = step.lane?.edge.building;
    if (building && !(methods & PathMethod.Parking)) this.addElement(building.entity, 0, 0, Action);
    else this.addStretch(step, position, position, mode === "foot" ? Hangaround : flags);
  }

  /** `entry` and `exit` count in the direction of travel. Only a path names master lanes. */
  private addStretch({ target, lane, backwards }: Step, entry: number, exit: number, flags: number): void {
    const named = this.lead > 0 && lane?.kind === "master" ? realLanesOf(lane)[this.paths.length % 2].entity : target;
    this.addElement(named, backwards ? 1 - entry : entry, backwards ? 1 - exit : exit, flags);
  }

  private addElement(target: number, x: number, y: number, flags: number): void {
    (this.lead-- > 0 ? this.leads : this.paths).addBits(target, floatToBits(x), floatToBits(y), flags);
    this.room--;
  }
}
