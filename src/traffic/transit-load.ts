// How many people use each leg, line and stop, and where they change.

import { legRunsOf } from "./load.js";
import { RIDE_STATES, type Traffic } from "./model.js";
import type { Counted } from "./through.js";

const [ABOARD, WAITING] = RIDE_STATES.keys();

/** Columns of people. */
export interface TransitLoad {
  /** By leg: those who are on it or have it ahead, and those who are aboard on it. */
  readonly trips: Int32Array;
  readonly now: Int32Array;
  /** By stop: those who are waiting, those who will still board, and those who will alight. */
  readonly waiting: Int32Array;
  readonly boarding: Int32Array;
  readonly alighting: Int32Array;
}

/** People who alight from one line at `from`, and board another at `to`. */
export interface LineChange {
  readonly from: number;
  readonly to: number;
  readonly fromLine: number;
  readonly toLine: number;
  people: number;
}

export function transitLoadOf(traffic: Traffic, counted: Counted): TransitLoad {
  const { rides, legs, stops } = traffic;
  const [trips, now] = [new Int32Array(legs.count + 1), new Int32Array(legs.count)];
  const [waiting, boarding, alighting] = [0, 1, 2].map(() => new Int32Array(stops.count));
  // The game's own count, as its panel shows it. That cannot be narrowed to some people, and their rides can.
  for (const [leg, stop] of legs.from.entries()) if (counted.isWholeLeg(leg)) waiting[stop] += legs.waiting[leg];
  for (const ride of counted.rides ?? rides.people.keys()) {
    const [people, state, leg] = [rides.people[ride], rides.state[ride], rides.firstLeg[ride]];
    // Only the differences from leg to leg, which are summed below.
    for (const [start, end] of legRunsOf(traffic, ride)) {
      trips[start] += people;
      trips[end] -= people;
    }
    if (state !== ABOARD) boarding[rides.from[ride]] += people;
    else if (rides.legCount[ride] > 0) now[leg] += people;
    if (state === WAITING && !counted.isWholeLeg(leg)) waiting[rides.from[ride]] += people;
    alighting[rides.to[ride]] += people;
  }
  for (let leg = 1; leg < legs.count; leg++) trips[leg] += trips[leg - 1];
  return { trips: trips.subarray(0, legs.count), now, waiting, boarding, alighting };
}

/** Between successive rides of one path, with or without a walk. One counts if either of its rides does. */
export function transfersOf({ rides }: Traffic, counted: Counted): LineChange[] {
  const wanted = counted.rides && new Set(counted.rides);
  const transfers = new Map<string, LineChange>();
  for (let next = 1; next < rides.count; next++) {
    const left = next - 1;
    if (rides.entities[left] !== rides.entities[next] || (wanted && !wanted.has(left) && !wanted.has(next))) continue;
    const ends = { from: rides.to[left], to: rides.from[next], fromLine: rides.line[left], toLine: rides.line[next] };
    const key = Object.values(ends).join();
    const transfer = transfers.get(key) ?? { ...ends, people: 0 };
    transfer.people += rides.people[next];
    transfers.set(key, transfer);
  }
  return [...transfers.values()];
}
