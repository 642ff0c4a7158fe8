// How the trips of each kind of traveller begin, where they are more than a way through one network.

import { PathElementFlags } from "../../pathfind/components/flags.js";
import type { Random } from "../random.js";
import type { Town } from "../town/town.js";
import { type BusCall, type BusLines, callAfter } from "./bus-lines.js";
import type { Queuer } from "./jams.js";
import type { LaneNetwork, NetworkStep } from "./network.js";
import * as kinds from "./travellers.js";
import type { Plan, Stretch, Trips } from "./trips.js";

const { Secondary, Leader } = PathElementFlags;
const PARKS_EVERY = 4;
const SHARE_CHANGING = 0.4;

export interface World {
  readonly town: Town;
  readonly road: LaneNetwork;
  readonly foot: LaneNetwork;
  readonly transit: BusLines;
  readonly queuers: readonly Queuer[];
  /** Of a kind that has been made already. */
  tripsOf(kind: kinds.TravellerKind): Trips;
}

/** `length` is the number of elements that the path is to have; for a kind without `reach`, the most that it may have. */
export function planTrip(world: World, kind: kinds.TravellerKind, row: number, length: number, random: Random): Plan {
  const { town, road, foot, transit, queuers } = world;
  /** The rest is walked, which takes a lane and the arrival. Nobody sets off on a trip that has no room. */
  const thenWalking = (opening: Stretch[], junction: number, inLead: number, facts?: Plan): Plan =>
    opening.length - inLead + 3 <= length ? { ...facts, opening, inLead, onward: { network: foot, junction } } : {};
  const whole = (opening: Stretch[], inLead: number, facts: Plan): Plan => ({
    ...facts,
    opening: opening.slice(0, inLead + length),
    inLead,
  });
  const driveToGarage = (from: number, flags: number): [Stretch[], number] => {
    const { entity, junction } = random.pick(town.garages.filter((garage) => garage.junction !== from));
    return [[...along(road.route(from, junction), flags), at(entity, flags)], junction];
  };

  if (kind === kinds.PRIVATE_CAR && row < queuers.length) return { start: queuers[row] };
  if (kind === kinds.TAXI || (kind === kinds.PRIVATE_CAR && row % PARKS_EVERY === 1)) {
    const [drive, end] = driveToGarage(random.pick(road.junctions), kind === kinds.TAXI ? Secondary : 0);
    return thenWalking(drive, end, Math.min(drive.length - 1, 4));
  }
  if (kind === kinds.BOUND_FOR_CAR) {
    const { entity, junction } = random.pick(town.garages);
    const byTaxi = row % 3 === 1 ? Secondary : 0;
    const [drive, end] = driveToGarage(junction, byTaxi);
    return thenWalking([...along(foot.approach(junction, 3, random)), at(entity, byTaxi), ...drive], end, 1);
  }
  if (kind === kinds.THROUGH_CAR) {
    const steps = road.route(
      random.pick(road.junctions.filter((each) => each !== town.exit.junction)),
      town.exit.junction,
    );
    return whole(along(steps), Math.min(steps.length, 4), { target: town.exit.entity });
  }
  if (kind === kinds.BUS) {
    const line = transit.lines[row % transit.lines.length];
    const call = line.calls[(3 * Math.floor(row / transit.lines.length)) % line.calls.length];
    // Every other step is a turn inside a junction.
    const steps = call.steps.slice(2 * random.below(call.steps.length / 2));
    return whole(along(steps), Math.min(steps.length, 4), { call, target: callAfter(call).entity });
  }
  if (kind === kinds.PASSENGER) {
    const buses = world.tripsOf(kinds.BUS).plans;
    const bus = Math.min(random.below(buses.length), random.below(buses.length));
    const [rides, end] = ridesFrom(buses[bus].call as BusCall, random);
    return { ...thenWalking(rides, end, 0), bus };
  }
  if (kind === kinds.BOUND_FOR_STOP && transit.calls.length > 0) {
    const call = transit.calls[Math.min(random.below(transit.calls.length), random.below(transit.calls.length))];
    const isWaiting = row % 2 === 0;
    const walk = along(foot.approach(call.stop.junction, isWaiting ? 1 : 3, random));
    const [rides, end] = ridesFrom(call, random);
    if (!isWaiting) return thenWalking([...walk, ...rides], end, 1);
    return thenWalking([{ ...walk[0], entry: 0.95, exit: 0.95 }, ...rides], end, 1, { waitsAt: call });
  }
  if (kind === kinds.FOLLOWER) {
    const { leads, paths, information, plans } = world.tripsOf(kinds.BOUND_FOR_STOP);
    const leader = Math.floor(row / 2) % leads.length;
    // The game gives it the way to its leader's lane, and two elements of the leader's path.
    const [lane, ...next] = [leads.at(leader)[0], ...paths.at(leader).slice(0, 2)].map(
      ({ target, x, y, flags }): Stretch => {
        return { step: { target: Number(target), backwards: false }, entry: x, exit: y, flags };
      },
    );
    const facts = { leader, target: Number(information[leader].destination), waitsAt: plans[leader].waitsAt };
    return whole([lane, { ...lane, flags: Leader }, ...next], 1, facts);
  }
  return {};
}

/** A ride is stored as its two waypoints. Also gives the junction to walk on from. */
function ridesFrom(boarding: BusCall, random: Random): [Stretch[], number] {
  const ride = (from: BusCall): BusCall => callAfter(from, 1 + random.below(from.line.calls.length / 2));
  const calls = [boarding, ride(boarding)];
  const others = calls[1].stop.calls.filter(({ line }) => line !== boarding.line);
  if (others.length > 0 && random.chance(SHARE_CHANGING)) {
    const change = random.pick(others);
    calls.push(change, ride(change));
  }
  return [calls.map(({ entity }) => at(entity)), calls[calls.length - 1].stop.junction];
}

function along(steps: readonly NetworkStep[], flags = 0): Stretch[] {
  return steps.map((step) => ({ step, entry: 0, exit: 1, flags }));
}

function at(target: number, flags = 0): Stretch {
  return { step: { target, backwards: false }, entry: 0, exit: 0, flags };
}
