// Each vehicle names the one thing in its way, so following those leads to a head or into a ring.

import { hasComponent } from "../../save/ecs/tables.js";
import { OWNER_KINDS } from "../../save/paths/owners.js";
import type { Save } from "../../save/save.js";
import { pointAt } from "../labels.js";
import type { Jam, Journeys, Traffic } from "../model.js";
import { BLOCKER, IN_ACCIDENT } from "./components.js";
import type { Network } from "./roads.js";
import type { Travellers } from "./travellers.js";

// The game's own thresholds: it keeps its warning down to 10 vehicles, and a speed is in fifths of a metre a second.
const SMALLEST_JAM = 10;
const HELD_UP_BELOW = 6;
const PEDESTRIAN = OWNER_KINDS.indexOf("pedestrian");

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

export function findJams(save: Save, travellers: Travellers, journeys: Journeys, network: Network): Jam[] {
  const { blocker, blocking, blockerTypes, vehicleOf } = travellers;
  const { entities, owner, current, positions } = journeys;
  const isVehicle = (row: number): boolean => row >= 0 && owner[row] !== PEDESTRIAN;
  const typeOf = (row: number): number => blocking[2 * row];
  const ahead = blocker.map((entity, row) => {
    const next = vehicleOf(entity);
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
  return [...groups]
    .filter(([head, behind]) => isGridlock(head) || behind.length + 1 >= SMALLEST_JAM)
    .map(([head, behind]): Jam => {
      const cause = typeNames.get(typeOf(head)) ?? String(typeOf(head));
      const obstacle = obstacleOf(save, entities[head], blocker[head]);
      const heldBy = obstacle ?? HELD_BY[cause] ?? `a blocker of type ${cause}`;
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
    const front =
      fronts[row] === ON_TRAIL ? trail.slice(trail.indexOf(row)).reduce((a, b) => Math.min(a, b)) : fronts[row];
    for (const passed of trail) fronts[passed] = front;
    trail.length = 0;
  }
  return fronts;
}
