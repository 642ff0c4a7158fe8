// Mends what a square says of its own nodes: their counts, their order, and whether they lie in it.

import { attempt, PathpackError } from "../../../base/errors.js";
import type { Draft } from "../edit/draft.js";
import { gtaVNodeKind } from "../model/fields.js";
import { describePosition, isInRegion, yndAreaAt, yndAreaBounds } from "../model/grid.js";
import { sameAddress } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import type { RepairLog } from "./links.js";

export function repairSquares(draft: Draft, log: RepairLog): void {
  for (const square of draft.network.squares) {
    // Where nodes are not where they say, a file was renamed or cut by hand, and moving them would make it worse.
    if (!square.content.nodes.every((node, id) => sameAddress(node, { area: square.area, id }))) continue;
    repairOrder(draft, square, log);
    repairPlaces(draft, square, log);
  }
}

function repairOrder(draft: Draft, { area, number, content }: YndSquare, log: RepairLog): void {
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

function repairPlaces(draft: Draft, { area }: YndSquare, log: RepairLog): void {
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
function missingFor({ network }: Draft, areas: readonly number[]): string | undefined {
  const linked = areas.flatMap((area) => network.square(area)?.content.nodes ?? []).flatMap(({ links }) => links);
  const missing = [...areas, ...linked.map(({ area }) => area)].find((area) => network.lacks(area));
  return missing === undefined
    ? undefined
    : `mending it needs nodes${network.numberOf(missing)}.ynd, which was not given`;
}
