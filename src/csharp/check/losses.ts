// Values that both methods agree on, and that still do not come back after loading.

import { listSome } from "../../base/wording.js";
import type { IntegerType } from "../../layout/definition.js";
import { bitWidthOf, isInteger, rangeOf } from "../../layout/scalars.js";
import { entriesOf, type NamedType } from "../fields/enums.js";
import { newest } from "../fields/fate.js";
import { allSteps, allTransfers, type Trace, type Transfer } from "../run/trace.js";
import { compare } from "../symbolic/compare.js";
import { leaf, originKey, settle } from "../symbolic/decision.js";
import { and, casesOf, type Guard, isNever } from "../symbolic/guards.js";
import { constant, type Data, originsOf } from "../symbolic/values.js";
import { csharpNameOf } from "../types/engine-types.js";
import type { CSharpType } from "../types/types.js";
import type { Graded } from "./diagnose.js";

export interface Members {
  /** Of a member, or of a part of one. */
  typeAt(path: readonly string[]): CSharpType | undefined;
  namesOf(type: CSharpType | undefined): NamedType | undefined;
}

/** A member that today's `Serialize` writes as an integer. */
interface WrittenMember {
  readonly step: Transfer;
  readonly stored: IntegerType;
  readonly value: Data;
  readonly when: Guard;
}

export function lostValues(written: Trace, read: Trace, members: Members): Graded[] {
  const today = newest("SaveGame");
  return allTransfers(written.steps).flatMap((step) =>
    casesOf(settle(step.value, today), settle(step.guard, today)).flatMap(([when, value]) => {
      if (value.kind !== "data" || !isInteger(step.type)) return [];
      const member = { step, stored: step.type, value, when };
      return narrowEnum(member, members) ?? narrowCount(member, written) ?? entityNumber(member, read, members) ?? [];
    }),
  );
}

function narrowEnum({ step, stored, value, when }: WrittenMember, members: Members): Graded | undefined {
  const names = members.namesOf(members.typeAt(value.origin.path));
  if (!names || bitWidthOf(stored) >= bitWidthOf(names.as)) return undefined;
  const [min, max] = rangeOf(stored);
  const isLost = ([name, number]: [string, bigint]): boolean => {
    // A name for several flags says nothing new.
    if ("flags" in names)
      return (number & (number - 1n)) === 0n && (number & (value.mask ?? -1n)) >> BigInt(bitWidthOf(stored)) !== 0n;
    const isWritten = !isNever(and(when, compare(leaf(value), "==", leaf(constant(number)))));
    return name !== "Count" && (number < min || number > max) && isWritten;
  };
  const lost = entriesOf(names)
    .filter(isLost)
    .map(([name, number]) => `${name} (${number})`);
  if (lost.length === 0) return undefined;
  const message = `${value.origin.path.join(".")} is written as ${csharpNameOf(stored)}, which cannot hold ${listSome(lost, 3)}`;
  return { rule: "narrow-enum", severity: "warning", message, ...step.place };
}

function narrowCount({ step, stored, value, when }: WrittenMember, written: Trace): Graded | undefined {
  const { path } = value.origin;
  const [, max] = rangeOf(stored);
  if (path.at(-1) !== "Length" || bitWidthOf(stored) > 8) return undefined;
  const tooLong = and(when, compare(leaf(value), ">", leaf(constant(max))));
  const isCounted = allSteps(written.steps).some(
    (loop) =>
      loop.kind === "loop" &&
      originsOf(loop.count).some((origin) => originKey(origin) === originKey(value.origin)) &&
      !isNever(and(tooLong, loop.guard)),
  );
  if (!isCounted) return undefined;
  const message = `the count of ${path.slice(0, -1).join(".")} is written as ${csharpNameOf(stored)}, so more than ${max} items make a save that does not load`;
  return { rule: "narrow-count", severity: "warning", message, ...step.place };
}

/** The game renumbers only what is written as an entity. */
function entityNumber({ step, value }: WrittenMember, read: Trace, members: Members): Graded | undefined {
  const isIndex = (path: readonly string[]): boolean =>
    path.at(-1) === "Index" && members.typeAt(path.slice(0, -1))?.name === "Entity";
  if (!isIndex(value.origin.path)) return undefined;
  const isRebuilt = allTransfers(read.steps).some(
    ({ type, uses }) => isInteger(type) && uses.some(({ path }) => isIndex(path)),
  );
  const entity = value.origin.path.slice(0, -1).join(".");
  const message = `${entity}.Index is written as a number, which means another entity after loading; write the entity itself`;
  return { rule: "entity-number", severity: isRebuilt ? "error" : "warning", message, ...step.place };
}
