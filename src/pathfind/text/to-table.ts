import { formatFloatBits } from "../../base/float.js";
import { plural } from "../../base/wording.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import { pathElementFlagSet, pathFlagSet } from "../components/flags.js";
import type { PathRows, RowDetails } from "./to-tables.js";

/** For reading: a heading for each path, then its elements. Widths are fixed, so that it can be streamed. */
export function* toTable({ buffers, selected, detailsOf }: PathRows): Generator<string> {
  const { offsets, targets, xBits, yBits, flags } = buffers;
  yield line("element", "target", "x", "y", "flags");
  for (const buffer of selected) {
    const start = offsets[buffer];
    const details = detailsOf?.(buffer);
    const name = details ? `entity ${details.entity} (${details.owner})` : `buffer ${buffer}`;
    yield `${name}: ${[plural(offsets[buffer + 1] - start, "element"), ...stateOf(details)].join(", ")}\n`;
    for (let at = start; at < offsets[buffer + 1]; at++) {
      const names = flags[at] === 0 ? "" : pathElementFlagSet.names(flags[at]).join("|");
      yield line(
        `${at - start}`,
        entityText(targets[at]),
        formatFloatBits(xBits[at]),
        formatFloatBits(yBits[at]),
        names,
      );
    }
  }
}

export function entityText(entity: EntityRef): string {
  return entity === NO_ENTITY ? "none" : `${entity}`;
}

function line(element: string, target: string, x: string, y: string, flags: string): string {
  return `${`${element.padStart(9)} ${target.padStart(10)}  ${x.padEnd(15)} ${y.padEnd(15)} ${flags}`.trimEnd()}\n`;
}

function stateOf({ pathOwner, information }: Partial<RowDetails> = {}): string[] {
  return [
    pathOwner?.elementIndex ? `at index ${pathOwner.elementIndex}` : "",
    pathOwner ? pathFlagSet.names(pathOwner.state).join("|") : "",
    information ? `from ${entityText(information.origin)} to ${entityText(information.destination)}` : "",
    information ? `distance ${formatFloatBits(information.distanceBits)}` : "",
  ].filter(Boolean);
}
