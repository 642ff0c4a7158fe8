// Whether `Deserialize` reads what `Serialize` writes.

import { attempt, PathpackError } from "../../base/errors.js";
import { isInteger, rangeOf } from "../../layout/scalars.js";
import { newest } from "../fields/fate.js";
import { memberOf, steeringReads } from "../fields/slots.js";
import type { OwnVersion } from "../fields/struct.js";
import { VERSION_NAME } from "../run/follow.js";
import { allSteps, allTransfers, steeringOrigins, type Trace, type Transfer } from "../run/trace.js";
import { compare } from "../symbolic/compare.js";
import { leaf, leavesOf, type Origin, originKey, settle, type Variable, variablesOf } from "../symbolic/decision.js";
import {
  ALWAYS,
  and,
  atLeast,
  forSome,
  type Guard,
  isAlways,
  isNever,
  NEVER,
  not,
  or,
  without,
} from "../symbolic/guards.js";
import { constant, constantOf, data, originsOf, partOf } from "../symbolic/values.js";
import { Alignment, type Mismatch } from "./align.js";
import { contrast, diagnose, type Graded, lineNear, type Slip, undecided } from "./diagnose.js";
import { byteItems, itemsOf } from "./items.js";

export interface Sides {
  readonly written: Trace;
  /** The same without the version numbers that the constructor gives. */
  readonly writtenAsLoaded: Trace;
  readonly read: Trace;
  /** The numbers that a member can hold, if it is an enum. */
  valuesOf(member: Origin): readonly bigint[] | undefined;
}

export interface SideComparison {
  readonly findings: readonly Graded[];
  readonly ownVersion?: OwnVersion;
  readonly constants?: ReadonlyMap<number, bigint>;
}

interface Outcome {
  readonly alignment: Alignment;
  readonly certain?: Mismatch;
  readonly possible?: Mismatch;
  readonly isRefused: boolean;
}

export function compareSides(sides: Sides): SideComparison {
  if (isAlways(sides.written.throws)) {
    const message = "Serialize always throws an exception, so there is nothing to compare";
    return { findings: [asWarning({ rule: "not-compared", message, ...sides.written.place })] };
  }
  const { alignment, certain, possible, isRefused } = outcomeOf(sides);
  const constants = constantReads(sides.read, alignment);
  const ownVersion = ownVersionOf(sides.read, constants);
  const error = (slip: Slip): SideComparison => ({ findings: [{ ...slip, severity: "error" }], ownVersion, constants });
  const versionPlace = ownVersion && alignment.given.get(ownVersion.read.id)?.write.step.place;
  if (isRefused) {
    const what = ownVersion ? `version ${ownVersion.current}, which` : "a record that";
    const message = `Serialize writes ${what} Deserialize refuses with an exception`;
    return error({ rule: ownVersion ? "own-version" : "not-read", message, ...(versionPlace ?? sides.read.place) });
  }
  if (certain) {
    const slip = diagnose(certain, alignment);
    const fitting = ownVersion && fittingVersion(sides, ownVersion);
    if (!ownVersion || !versionPlace || fitting === undefined) return error(slip);
    const cause = `${lineNear(versionPlace, slip)} writes version ${ownVersion.current}, but the fields are those of version ${fitting}`;
    return error({ ...slip, rule: "own-version", message: `${slip.message}; ${cause}` });
  }
  const slips = [
    ...alignment.otherSigns.map(([write, read]) => contrast("other-sign", write, read, "; the value survives")),
    ...staleVersion(sides.writtenAsLoaded, sides.read),
    ...(possible ? [undecided(possible, sides.written, sides.read)] : untyped(sides.written)),
  ];
  return { findings: slips.map(asWarning), ownVersion, constants };
}

export function asWarning(slip: Slip): Graded {
  return { ...slip, severity: "warning" };
}

/** Such a value was taken to fit the `Read` in its place. */
function untyped({ steps }: Trace): Slip[] {
  const step = allTransfers(steps).find(({ type, guard }) => !type && !isNever(settle(guard, newest("SaveGame"))));
  const message = "the type of what is written here cannot be told from the source; a cast would tell it";
  return step ? [{ rule: "not-compared", message, ...step.place }] : [];
}

function outcomeOf(sides: Sides, forced?: ReadonlyMap<number, bigint>): Outcome {
  const coarse = align(sides, false, forced);
  // One side may spell out what the other does in a loop, or pass over bytes in other steps than they were written in.
  const fine = coarse.possible && attempt(() => align(sides, true, forced));
  return fine && !(fine instanceof PathpackError) && !fine.possible ? fine : coarse;
}

function align({ written, read, valuesOf }: Sides, inBytes: boolean, forced?: ReadonlyMap<number, bigint>): Outcome {
  const alignment = new Alignment(inBytes, forced);
  const [writes, reads] = [itemsOf(written.steps, "SaveGame", inBytes), itemsOf(read.steps, "LoadGame", inBytes)];
  const steering = steeringReads(read.steps);
  if (inBytes)
    alignment.match(
      byteItems(writes),
      byteItems(reads, (step) => !steering.has(step.id)),
    );
  else alignment.match(writes, reads);
  const refusals = alignment.refusals(written, read);
  const proven = alignment.mismatches.filter(({ isDoubtful }) => !isDoubtful);
  const failing = proven.map(({ when }) => when).reduce(or, NEVER);
  const variables = [...new Map(variablesOf(failing).map((variable) => [variable.key, variable])).values()];
  const real = without(variables.map((variable) => namedValues(variable, valuesOf)).reduce(and, ALWAYS), refusals);

  // An error must hold however the code that is not followed turns out. Two tests of one member may exclude each
  // other in ways that are not known here, and so count as such code. So does a version that is kept in a member.
  // The length of a collection that is not written may be tied to a constant or to another member.
  const stored = allTransfers(written.steps)
    .flatMap(({ value }) => leavesOf(value).flatMap(originsOf))
    .map(originKey);
  const subjects = variables.map((variable) => (variable.kind === "data" ? originKey(variable.origin) : variable.key));
  const isUnsure = (variable: Variable): boolean => {
    if (variable.kind !== "data" || variable.origin.read !== undefined) return true;
    if (variable.origin.path.at(-1) === "Length" && !stored.includes(originKey(variable.origin))) return true;
    const tests = variables.filter((_, at) => subjects[at] === originKey(variable.origin));
    return (tests.length > 1 && !tests.every(isOneBit)) || VERSION_NAME.test(variable.origin.path.at(-1) ?? "");
  };
  // Two collections may always be of one length, so an error must not need one empty and the other not.
  const filled = variables.flatMap((variable) =>
    variable.kind === "data" && variable.origin.path.at(-1) === "Length" ? [atLeast(variable)] : [],
  );
  const tied = or(filled.reduce(and, ALWAYS), filled.map(not).reduce(and, ALWAYS));
  const sure = and(and(real, tied), not(forSome(without(real, failing), isUnsure)));
  const within = (guard: Guard, mismatches: readonly Mismatch[]): Mismatch | undefined => {
    const found = mismatches.filter(({ when }) => !isNever(and(when, guard)));
    return found.find(({ isCount }) => isCount) ?? found.findLast(({ read }) => read) ?? found[0];
  };
  return {
    alignment,
    certain: within(sure, proven),
    possible: within(real, proven) ?? within(real, alignment.mismatches),
    isRefused: isAlways(refusals),
  };
}

function isOneBit(variable: Variable): boolean {
  const test = variable.kind === "data" ? variable.test : undefined;
  return test !== undefined && "anyBit" in test && (test.anyBit & (test.anyBit - 1n)) === 0n;
}

function namedValues(variable: Variable, valuesOf: Sides["valuesOf"]): Guard {
  if (variable.kind !== "data" || variable.test || variable.origin.read !== undefined) return ALWAYS;
  const member = leaf(data(variable.origin));
  const values = valuesOf(variable.origin);
  return values ? [0n, ...values].map((value) => compare(member, "==", leaf(constant(value)))).reduce(or) : ALWAYS;
}

/** Another version number under which the two sides would agree, the nearest first. */
function fittingVersion(sides: Sides, { read, current }: OwnVersion): bigint | undefined {
  const near = [1n, -1n, 2n, -2n, 3n, -3n].map((offset) => current + offset).filter((version) => version >= 0n);
  return near.find((version) => {
    const { possible, isRefused } = outcomeOf(sides, new Map([[read.id, version]]));
    return !possible && !isRefused;
  });
}

// The version number that a record carries itself.

/** The integers that are always written as one constant, by the id of their read. */
function constantReads({ steps }: Trace, alignment: Alignment): Map<number, bigint> {
  const constants = new Map<number, bigint>();
  for (const { id, type } of allTransfers(steps)) {
    const given = alignment.given.get(id);
    const value = given && isInteger(type) ? constantOf(given.value) : undefined;
    if (typeof value === "bigint") constants.set(id, value);
  }
  return constants;
}

/** Such a constant that is called a version, or decides what is read, or comes first and is dropped. */
function ownVersionOf({ steps }: Trace, constants: ReadonlyMap<number, bigint>): OwnVersion | undefined {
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
function staleVersion(written: Trace, read: Trace): Slip[] {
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
