// Where lanes join. A lane has three PathNodes, each an owner and a key, and two lanes join where they have an equal one.

import { LANE } from "../paths/names.js";
import { entities } from "./column-specs.js";

export const [START, MIDDLE, END] = [0, 1, 2];

/** Six numbers a lane: the owner and the key of its start, middle and end. All −1 where unknown. */
export const LANE_NODES = entities([
  LANE,
  ...["startNode", "middleNode", "endNode"].flatMap((node) => [`${node}.entity`, `${node}.searchKey`]),
]);

// The rest of a key is a position along the lane, and a mark for its second role.
const LANE_INDEX = 0xffff;

export function hasNodes(nodes: Int32Array, lane: number): boolean {
  return nodes[6 * lane] !== -1 || nodes[6 * lane + 1] !== -1;
}

/** Whether two nodes are equal apart from their position along the lane. */
export function onSameLane(nodes: Int32Array, lane: number, node: number, other: number, otherNode: number): boolean {
  const a = 6 * lane + 2 * node;
  const b = 6 * other + 2 * otherNode;
  return nodes[a] === nodes[b] && ((nodes[a + 1] ^ nodes[b + 1]) & LANE_INDEX) === 0;
}

/** Numbers the distinct nodes from 0, as they are met. A Map would need an object for each of millions of keys. */
export class NodeNumbers {
  count = 0;
  /** An open hash table of pairs: where in `nodes` the node was first met, plus 1, and its number. */
  private readonly slots: Int32Array;

  constructor(private readonly nodes: Int32Array) {
    this.slots = new Int32Array(2 * (Math.ceil(nodes.length / 2) + 1));
  }

  of(lane: number, node: number): number {
    const { nodes, slots } = this;
    if (!hasNodes(nodes, lane)) return this.count++;
    const at = 6 * lane + 2 * node;
    const size = slots.length / 2;
    const hash = Math.imul(Math.imul(nodes[at], 0x9e3779b1) ^ nodes[at + 1], 0x85ebca6b);
    for (let slot = (hash >>> 1) % size; ; slot = (slot + 1) % size) {
      const first = slots[2 * slot] - 1;
      if (first < 0) {
        slots[2 * slot] = at + 1;
        slots[2 * slot + 1] = this.count;
        return this.count++;
      }
      if (nodes[first] === nodes[at] && nodes[first + 1] === nodes[at + 1]) return slots[2 * slot + 1];
    }
  }
}
