import type { Random } from "../random.js";
import type { LaneNetwork, NetworkStep } from "./network.js";

/** A private car in a jam. */
export interface Queuer {
  readonly step: NetworkStep;
  readonly entry: number;
  /** The row of the car in its way; none for one at a red light or a stop sign. */
  readonly behind?: number;
  readonly blocker: "Continuing" | "Crossing" | "Signal" | "Limit";
  /** For the head of a queue: the CarLane flag of the junction that it waits at. */
  readonly control?: "TrafficLights" | "Stop";
}

const CARS_PER_JAM = { few: 40, many: 2500 };
const QUEUE = { least: 11, spread: 8, behindGridlock: 5 };
// This many steps into its route, a car has usually reached a main road.
const STEPS_IN = 4;

/** For the first of the private cars, by row. The second of every five jams is a gridlock, and the third is at a stop sign. */
export function planJams(roads: LaneNetwork, cars: number, random: Random): Queuer[] {
  const queuers: Queuer[] = [];
  const queueUp = (step: NetworkStep, head: number, count: number): void => {
    for (let place = 1; place <= count; place++) {
      const behind = place === 1 ? head : queuers.length - 1;
      queuers.push({ step, entry: 0.98 * (1 - place / (count + 1)), behind, blocker: "Continuing" });
    }
  };
  const jams = Math.min(Math.floor(cars / CARS_PER_JAM.few), 3 + Math.floor(cars / CARS_PER_JAM.many));
  for (let jam = 0; jam < jams; jam++) {
    let step = busyStep(roads, random);
    while (queuers.some((other) => other.control && other.step.to === step.to)) step = busyStep(roads, random);
    const head = queuers.length;
    const ring = jam % 5 === 1 ? roads.arriving[step.to] : [];
    if (ring.length < 2) {
      const atStopSign = jam % 5 === 2;
      queuers.push({
        step,
        entry: 0.98,
        blocker: atStopSign ? "Limit" : "Signal",
        control: atStopSign ? "Stop" : "TrafficLights",
      });
      queueUp(step, head, QUEUE.least + random.below(QUEUE.spread));
      continue;
    }
    for (const [at, arriving] of ring.entries()) {
      queuers.push({ step: arriving, entry: 0.98, behind: head + ((at + 1) % ring.length), blocker: "Crossing" });
    }
    queueUp(ring[0], head, QUEUE.behindGridlock);
  }
  return queuers;
}

function busyStep(roads: LaneNetwork, random: Random): NetworkStep {
  const signposts = roads.towards(random.pick(roads.hubs));
  let step = random.pick(roads.arriving[random.pick(roads.junctions)]);
  for (let taken = 0; taken < STEPS_IN && signposts[step.to]; taken++) step = signposts[step.to];
  return step;
}
