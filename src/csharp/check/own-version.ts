// The version number that a record carries itself.

import { isInteger, rangeOf } from "../../layout/scalars.js";
import { memberOf, steeringReads } from "../fields/slots.js";
import type { OwnVersion } from "../fields/struct.js";
import { VERSION_NAME } from "../run/follow.js";
import { allSteps, allTransfers, steeringOrigins, type Trace, type Transfer } from "../run/trace.js";
import { leavesOf } from "../symbolic/decision.js";
import { constantOf, originsOf, partOf } from "../symbolic/values.js";
import type { Alignment } from "./align.js";
import type { Slip } from "./diagnose.js";

/** The integers that are always written as one constant, by the id of their read. */
export function constantReads({ steps }: Trace, alignment: Alignment): Map<number, bigint> {
  const constants = new Map<number, bigint>();
  for (const { id, type } of allTransfers(steps)) {
    const given = alignment.given.get(id);
    const value = given && isInteger(type) ? constantOf(given.value) : undefined;
    if (typeof value === "bigint") constants.set(id, value);
  }
  return constants;
}

/** Such a constant that is called a version, or decides what is read, or comes first and is dropped. */
export function ownVersionOf({ steps }: Trace, constants: ReadonlyMap<number, bigint>): OwnVersion | undefined {
  const steering = steeringReads(steps.filter((step) => step.kind !== "loop"));
  const isNamed = (read: Transfer): boolean =>
    [memberOf(read)?.path.at(-1), read.local].some((name) => VERSION_NAME.test(name ?? ""));
  const fixed = steps
    .flatMap((step) => (step.kind === "block" ? step.body : step))
    .flatMap((read) => {
      if (read.kind !== "transfer") return [];
      const current = constants.get(read.id);
      // The largest number marks a new form, where an old one began with data.
      const isMarker = isInteger(read.type) && current === rangeOf(read.type)[1] && !isNamed(read);
      return current !== undefined && !isMarker && current >= -(2n ** 31n) && current < 2n ** 32n
        ? [{ read, current }]
        : [];
    });
  // A zero that is the whole record only holds its place.
  const least = steps.length > 1 ? 0n : 1n;
  const isFirst = ({ read, current }: OwnVersion): boolean => read === steps[0] && current >= least && !memberOf(read);
  return (
    fixed.find(({ read }) => isNamed(read)) ?? fixed.find(({ read }) => steering.has(read.id)) ?? fixed.find(isFirst)
  );
}

/** A version that is read into a member and written from it again puts an old number in front of today's fields. */
export function staleVersion(written: Trace, read: Trace): Slip[] {
  const steering = steeringReads(read.steps);
  const tested = allSteps(written.steps).flatMap(steeringOrigins);
  return allTransfers(read.steps).flatMap((step): Slip[] => {
    const [name, deeper] = memberOf(step)?.path ?? [];
    if (!name || deeper || !VERSION_NAME.test(name) || !steering.has(step.id)) return [];
    const staysAsRead = leavesOf(partOf(read.self, name))
      .flatMap(originsOf)
      .some((origin) => origin.read === step.id);
    const write = allTransfers(written.steps).find(({ value }) =>
      leavesOf(value)
        .flatMap(originsOf)
        .some(({ path }) => path[0] === name),
    );
    const isTested = tested.some(({ path }) => path[0] === name);
    if (!staysAsRead || !write || isTested) return [];
    const message = `Serialize writes ${name} as it was loaded, so an old record is saved with its old number and today's fields`;
    return [{ rule: "stale-version", message, ...write.place }];
  });
}
