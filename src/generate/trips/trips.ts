import { floatToBits } from "../../base/float.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { PathElementFlags, PathFlags, PathMethod } from "../../pathfind/components/flags.js";
import { PathInformation } from "../../pathfind/components/records.js";
import type { Random } from "../random.js";
import { realLanesOf } from "../town/ways.js";
import type { BusCall } from "./bus-lines.js";
import type { LaneNetwork, NetworkStep } from "./network.js";
import type { TravellerKind } from "./travellers.js";

const { PathStart, Action, Return, Reverse, WaitPosition, Hangaround } = PathElementFlags;
const LOOK_AHEAD = { least: 3, most: 8 };

/** One element. `entry` and `exit` count in the direction of travel. */
export interface Stretch {
  readonly step: Pick<NetworkStep, "target" | "lane" | "backwards"> & Partial<NetworkStep>;
  readonly entry: number;
  readonly exit: number;
  readonly flags: number;
}

/** What is settled about a trip. The rest is left to chance. */
export interface Plan {
  /** A point of one lane to begin at. */
  readonly start?: { step: NetworkStep; entry: number };
  /** The first elements, of which `inLead` are the current lane and the look-ahead. */
  readonly opening?: readonly Stretch[];
  readonly inLead?: number;
  /** Where the trip goes on after them. Without it, they are the whole trip. */
  readonly onward?: { network: LaneNetwork; junction: number };
  /** How many elements it has there. */
  readonly onwardLength?: number;
  readonly target?: number;
  /** The call that a bus has left, and the one that a person waits at. */
  readonly call?: BusCall;
  readonly waitsAt?: BusCall;
  /** Rows: of a passenger's bus, and of a follower's leader. */
  readonly bus?: number;
  readonly leader?: number;
}

/** The trips of one kind of traveller. A trip goes from hub to hub until it has the length that was asked for. */
export class Trips {
  readonly paths = new PathBuffers();
  /** What comes before each path: the current lane and the look-ahead. */
  readonly leads = new PathBuffers();
  readonly information: PathInformation[] = [];
  /** Without their openings. */
  readonly plans: Plan[] = [];
  // Of the trip that is being made.
  private lead = 0;
  private room = 0;

  constructor(
    private readonly kind: TravellerKind,
    private readonly network: LaneNetwork,
    private readonly random: Random,
  ) {}

  /** `length` is that of the path alone. */
  add(length: number, { opening, inLead, onward, ...plan }: Plan): void {
    const { kind, random } = this;
    this.paths.addBuffer();
    this.leads.addBuffer();
    const ahead = kind.role === "vehicle" ? LOOK_AHEAD.least + random.below(LOOK_AHEAD.most - LOOK_AHEAD.least + 1) : 0;
    this.lead = inLead ?? (kind.role === "vehicle" || kind.role === "walker" ? 1 + ahead : 0);
    // The last element of a longer path is kept for the arrival.
    this.room = this.lead + (length > 2 ? length - 1 : length);
    const trip = new PathInformation({ methods: kind.methods, origin: opening?.[0].step.target });
    for (const { step, entry, exit, flags } of opening ?? []) {
      this.addStretch(step, entry, exit, flags);
      trip.distance += (exit - entry) * (step.metres ?? 0);
      trip.duration += (exit - entry) * (step.seconds ?? 0);
    }
    this.plans.push({ ...plan, onwardLength: onward && this.room + 1 });
    const last = opening && !onward ? undefined : this.wander(trip, onward, plan.start);
    if (last && length > 2) this.arrive(last.step, last.exit, onward?.network ?? this.network);
    const totalCost = trip.duration + trip.distance / 50;
    const destination = plan.target ?? trip.destination;
    this.information.push(
      new PathInformation(last || opening ? { ...trip, destination, totalCost } : { state: PathFlags.Pending }),
    );
  }

  /** Fills the room that is left, and adds it to `trip`. Gives the last step, and where on that the trip ends. */
  private wander(
    trip: PathInformation,
    onward: Plan["onward"],
    start: Plan["start"],
  ): { step: NetworkStep; exit: number } | undefined {
    const { random } = this;
    const network = onward?.network ?? this.network;
    let signposts = network.towards(random.pick(network.hubs));
    let at = onward?.junction ?? random.pick(network.junctions);
    let step: NetworkStep | undefined;
    let [exit, building] = [0, -1];
    while (this.room > 0) {
      while (!signposts[at]) signposts = network.towards(random.pick(network.hubs));
      const previous = step;
      const setsOff = !previous && !onward;
      step = previous
        ? (network.turnBetween(previous, signposts[at]) ?? signposts[at])
        : (start?.step ?? signposts[at]);
      const entry = setsOff ? (start?.entry ?? random.between(0, 0.9)) : 0;
      exit = this.room > 1 ? 1 : random.between(entry, 1);
      const turnsBack = this.kind.mode === "rail" && step.target === previous?.target;
      this.travel(step, entry, exit, (this.kind.flags ?? 0) | (setsOff ? PathStart : turnsBack ? Return | Reverse : 0));
      trip.distance += (exit - entry) * step.metres;
      trip.duration += (exit - entry) * step.seconds;
      building = step.lane?.edge.building?.entity ?? building;
      trip.destination = building < 0 ? step.target : building;
      if (setsOff) trip.origin = trip.destination;
      at = step.to;
    }
    return step && { step, exit };
  }

  /** People now and then stop on the way, which splits the lane in two elements. */
  private travel(step: NetworkStep, entry: number, exit: number, flags: number): void {
    const splits = this.room > 2 && step.lane?.mode === "foot" && this.random.chance(0.15);
    const pause = splits ? this.random.between(entry, exit) : exit;
    this.addStretch(step, entry, pause, flags);
    if (splits) this.addStretch(step, pause, exit, WaitPosition);
  }

  /** Into a building, or to a halt on the lane. */
  private arrive(step: NetworkStep, position: number, { mode }: LaneNetwork): void {
    const { methods, flags = 0 } = this.kind;
    const building = step.lane?.edge.building;
    if (building && (mode === "foot" || !(methods & PathMethod.Parking)))
      this.addElement(building.entity, 0, 0, Action);
    else this.addStretch(step, position, position, mode === "foot" ? Hangaround : flags);
  }

  /** Only a path names master lanes. */
  private addStretch({ target, lane, backwards }: Stretch["step"], entry: number, exit: number, flags: number): void {
    const named = this.lead > 0 && lane?.kind === "master" ? realLanesOf(lane)[this.paths.length % 2].entity : target;
    this.addElement(named, backwards ? 1 - entry : entry, backwards ? 1 - exit : exit, flags);
  }

  private addElement(target: number, x: number, y: number, flags: number): void {
    (this.lead-- > 0 ? this.leads : this.paths).addBits(target, floatToBits(x), floatToBits(y), flags);
    this.room--;
  }
}
