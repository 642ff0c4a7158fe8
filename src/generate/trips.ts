import { floatToBits } from "../base/float.js";
import type { PathBuffers } from "../pathfind/columnar/path-buffers.js";
import { PathElementFlags, PathFlags, PathMethod } from "../pathfind/components/flags.js";
import { PathInformation } from "../pathfind/components/path-information.js";
import type { Stop } from "./bus-lines.js";
import type { Network, Step } from "./network.js";
import type { Random } from "./random.js";
import type { TravellerKind } from "./travellers.js";

const { PathStart, Action, Return, Reverse, WaitPosition, Leader, Hangaround } = PathElementFlags;

/** Makes the paths of one kind of traveller. A trip goes from hub to hub until it has the length that was asked for. */
export class Trips {
  constructor(
    private readonly buffers: PathBuffers,
    private readonly kind: TravellerKind,
    private readonly network: Network,
    private readonly stopAt: ReadonlyMap<number, Stop>,
    private readonly random: Random,
  ) {}

  add(length: number): PathInformation {
    const { buffers, kind, network, random } = this;
    buffers.addBuffer();
    if (length === 0) return new PathInformation({ state: PathFlags.Pending });
    // The last element of a longer path is kept for the arrival.
    const end = buffers.elementCount + (length > 2 ? length - 1 : length);
    let signposts = network.towards(random.pick(network.hubs));
    let at = random.pick(network.junctions);
    let first: Step | undefined;
    let step: Step | undefined;
    let exit = 0;
    let distance = 0;
    let duration = 0;
    while (buffers.elementCount < end) {
      if (step && kind.mode === "foot" && end - buffers.elementCount > 2) at = this.rideFrom(at);
      while (!signposts[at]) signposts = network.towards(random.pick(network.hubs));
      const previous = step;
      step = signposts[at];
      first ??= step;
      const entry = previous ? 0 : random.between(0, 0.9);
      const room = end - buffers.elementCount;
      exit = room > 1 ? 1 : random.between(entry, 1);
      this.travel(step, entry, exit, this.flagsFor(step, previous), room > 2);
      distance += (exit - entry) * step.metres;
      duration += (exit - entry) * step.seconds;
      at = step.to;
    }
    if (step && length > 2) this.arrive(step, exit);
    const [origin, destination] = [first, step].map((place) => place?.building ?? place?.target);
    const totalCost = duration + distance / 50;
    return new PathInformation({ origin, destination, distance, duration, totalCost, methods: kind.methods });
  }

  private flagsFor(step: Step, previous: Step | undefined): number {
    const { kind, random } = this;
    const flags = kind.flags ?? 0;
    if (!previous) return !kind.moving || random.chance(0.3) ? flags | PathStart : flags;
    if (kind.mode === "rail" && step.target === previous.target) return Return | Reverse;
    return kind.mode === "foot" && kind.moving && random.chance(0.01) ? Leader : flags;
  }

  /** People now and then stop on the way, which splits the lane in two elements. */
  private travel(step: Step, entry: number, exit: number, flags: number, maySplit: boolean): void {
    const splits = maySplit && this.kind.mode === "foot" && this.random.chance(0.15);
    const pause = splits ? this.random.between(entry, exit) : exit;
    this.addStretch(step, entry, pause, flags);
    if (splits) this.addStretch(step, pause, exit, WaitPosition);
  }

  /** A bus ride is stored as its two waypoints, with nothing between them. Gives the junction to walk on from. */
  private rideFrom(junction: number): number {
    const stop = this.stopAt.get(junction);
    if (!stop || !this.random.chance(0.3)) return junction;
    this.buffers.addBits(stop.entity, 0, 0, 0);
    this.buffers.addBits(stop.next.entity, 0, 0, 0);
    return stop.next.junction;
  }

  /** Into a building, or to a halt on the lane. */
  private arrive(step: Step, position: number): void {
    const { mode, methods, flags = 0 } = this.kind;
    if (step.building !== undefined && !(methods & PathMethod.Parking))
      this.buffers.addBits(step.building, 0, 0, Action);
    else this.addStretch(step, position, position, mode === "foot" ? Hangaround : flags);
  }

  /** `entry` and `exit` count in the direction of travel. */
  private addStretch({ target, backwards }: Step, entry: number, exit: number, flags: number): void {
    const x = backwards ? 1 - entry : entry;
    const y = backwards ? 1 - exit : exit;
    this.buffers.addBits(target, floatToBits(x), floatToBits(y), flags);
  }
}
