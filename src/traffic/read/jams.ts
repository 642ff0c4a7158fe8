// Each vehicle names the one thing in its way, so following those leads to a head or into a ring.

import { hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { integers, pointAt } from "../../save/lanes/column-specs.js";
import { pickRows } from "../../save/lanes/entity-rows.js";
import { LaneFlags, type Lanes } from "../../save/lanes/lanes.js";
import type { Save } from "../../save/save.js";
import type { Jam, Journeys, Traffic } from "../model.js";
import { BLOCKER, IN_ACCIDENT, SIGNALS } from "./components.js";
import { type Movers, PEDESTRIAN } from "./movers.js";
import type { RoadNetwork } from "./roads.js";

// The game's own thresholds: it keeps its warning down to 10 vehicles, and a speed is in fifths of a metre a second.
const SMALLEST_JAM = 10;
const HELD_UP_BELOW = 6;
// 30 km/h. A vehicle that moves freely also has the blocker Limit, as one that brakes for a stop sign has.
const CREEPS_BELOW = 42;

const HELD_BY: Readonly<Record<string, string>> = {
  None: "nothing that the save names",
  Continuing: "traffic ahead",
  Crossing: "crossing traffic",
  Signal: "a red light",
  Temporary: "a passing obstacle",
  Limit: "a speed limit",
  Caution: "a hazard ahead",
  Spawn: "a vehicle that is setting off",
  Oncoming: "oncoming traffic",
};

// What the thing in the way is says more than the blocker's type, which is Continuing for most of these.
const OBSTACLES = [
  [IN_ACCIDENT, "an accident"],
  ["Game.Vehicles.ParkedCar", "a parked vehicle"],
  ["Game.Vehicles.ParkedTrain", "a parked train"],
  ["Game.Creatures.Human", "a pedestrian"],
  ["Game.Creatures.Animal", "an animal"],
];

/** Whether a lack of jams means that there are none. */
export function canFindJams({ save, problems }: Traffic): boolean {
  return save.archetypesWith(BLOCKER).length > 0 && problems.every(({ component }) => component !== BLOCKER);
}

export async function findJams(
  reader: ColumnReader,
  movers: Movers,
  journeys: Journeys,
  lanes: Lanes,
  network: RoadNetwork,
): Promise<Jam[]> {
  const { blockerTypes, travellers } = movers;
  const [blocker, blocking] = [pickRows(movers.blocker, travellers), pickRows(movers.blocking, travellers, 2)];
  const { entities, owner, current, positions } = journeys;
  const isVehicle = (row: number): boolean => row >= 0 && owner[row] !== PEDESTRIAN;
  const typeOf = (row: number): number => blocking[2 * row];
  const ahead = blocker.map((entity, row) => {
    if (entity < 0) return -1;
    const next = journeys.rowOf(movers.entities[movers.vehicleOf(entity)] ?? -1);
    return isVehicle(row) && isVehicle(next) && next !== row ? next : -1;
  });
  const follows = (row: number): boolean => typeOf(row) === blockerTypes.Continuing;
  const isHeld = (row: number): boolean =>
    typeOf(row) !== blockerTypes.Temporary && blocking[2 * row + 1] < HELD_UP_BELOW;
  const linked = (test: (row: number) => boolean): Int32Array => ahead.map((next, row) => (test(row) ? next : -1));

  const held = linked(isHeld);
  const heldFronts = frontsOf(held);
  const isGridlock = (front: number): boolean => heldFronts[front] === front && held[front] >= 0;
  const waitFronts = frontsOf(linked((row) => isHeld(row) || follows(row)));
  const queueFronts = frontsOf(linked(follows));
  const groups = new Map<number, number[]>();
  for (let row = 0; row < entities.length; row++) {
    const front = isGridlock(waitFronts[row]) ? waitFronts[row] : queueFronts[row];
    if (front === row && !isGridlock(row) && !follows(row)) continue;
    if (!groups.has(front)) groups.set(front, []);
    if (front !== row) groups.get(front)?.push(entities[row]);
  }

  const typeNames = new Map(Object.entries(blockerTypes).map(([name, type]) => [type, name]));
  const jams = [...groups].filter(([head, behind]) => isGridlock(head) || behind.length + 1 >= SMALLEST_JAM);
  const controls = await controlsAhead(
    reader,
    jams.map(([head]) => head),
    journeys,
    lanes,
  );
  return jams
    .map(([head, behind], at): Jam => {
      const cause = typeNames.get(typeOf(head)) ?? String(typeOf(head));
      const isSlow = blocking[2 * head + 1] < CREEPS_BELOW;
      const heldBy =
        // The entity in a signal's way is somebody who has green.
        obstacleOf(reader.save, entities[head], cause === "Signal" ? -1 : blocker[head]) ??
        controlObeyed(cause, controls[at], isSlow) ??
        HELD_BY[cause] ??
        `a blocker of type ${cause}`;
      return {
        head: entities[head],
        vehicles: [entities[head], ...behind].sort((a, b) => a - b),
        gridlock: isGridlock(head),
        cause: cause === "None" ? null : cause,
        heldBy: isGridlock(head) ? "each other" : heldBy,
        blocker: blocker[head],
        position: pointAt(positions, head),
        road: network.roadOfLane[current[head]] ?? -1,
        junction: network.junctionOfLane[current[head]] ?? -1,
      };
    })
    .sort((a, b) => b.vehicles.length - a.vehicles.length || a.head - b.head);
}

type Control = "a red light" | "a level crossing" | "a lifting bridge" | "a stop sign";

/** What governs the way of each of these travellers into the next junction. */
async function controlsAhead(
  reader: ColumnReader,
  heads: readonly number[],
  { offsets, lane }: Journeys,
  lanes: Lanes,
): Promise<(Control | undefined)[]> {
  const { TrafficLights, LevelCrossing, StopSign } = LaneFlags;
  const entered = heads.map((head) => {
    const end = Math.min(offsets[head] + 2, offsets[head + 1]);
    // The next lane, or the current one for a vehicle that has crept over the line.
    const inSight = [...lane.subarray(offsets[head], end)];
    return inSight.find((row) => lanes.flags[row] & (TrafficLights | LevelCrossing | StopSign)) ?? -1;
  });
  const junctions = Int32Array.from(entered, (row) => (lanes.flags[row] & LevelCrossing ? lanes.owners[row] : -1));
  const { signals } = await reader.readEach("signals", junctions, { signals: integers([SIGNALS, "flags"]) });
  const { MoveableBridge = 0 } = reader.namesOf(SIGNALS, "flags");
  return entered.map((row, at) => {
    if (row < 0) return undefined;
    if (lanes.flags[row] & LevelCrossing) return signals[at] & MoveableBridge ? "a lifting bridge" : "a level crossing";
    return lanes.flags[row] & TrafficLights ? "a red light" : "a stop sign";
  });
}

/** At a stop sign a vehicle first creeps up to the line, and then has whatever it gives way to as its blocker. */
function controlObeyed(cause: string, control: Control | undefined, isSlow: boolean): Control | undefined {
  if (control !== "a stop sign") return cause === "Signal" ? control : undefined;
  return cause === "Crossing" || cause === "Oncoming" || (cause === "Limit" && isSlow) ? control : undefined;
}

function obstacleOf(save: Save, head: number, blocker: number): string | undefined {
  const has = (entity: number, component: string): boolean => {
    const archetype = save.archetypeOf(entity);
    return archetype !== undefined && hasComponent(archetype, component);
  };
  return OBSTACLES.find(([marker]) => has(blocker, marker) || (marker === IN_ACCIDENT && has(head, marker)))?.[1];
}

/** Where following `next` leads from each row: to a row that has none, or to the lowest row of a ring. */
function frontsOf(next: Int32Array): Int32Array {
  const [UNSEEN, ON_TRAIL] = [-1, -2];
  const fronts = new Int32Array(next.length).fill(UNSEEN);
  const trail: number[] = [];
  for (let start = 0; start < next.length; start++) {
    let row = start;
    for (; fronts[row] === UNSEEN && next[row] >= 0; row = next[row]) {
      fronts[row] = ON_TRAIL;
      trail.push(row);
    }
    if (fronts[row] === UNSEEN) fronts[row] = row;
    if (trail.length === 0) continue;
    const front =
      fronts[row] === ON_TRAIL ? trail.slice(trail.indexOf(row)).reduce((a, b) => Math.min(a, b)) : fronts[row];
    for (const passed of trail) fronts[passed] = front;
    trail.length = 0;
  }
  return fronts;
}
