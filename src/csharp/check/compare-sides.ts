// Whether `Deserialize` reads what `Serialize` writes.

import { attempt, PathpackError } from "../../base/errors.js";
import { newest } from "../fields/fate.js";
import { steeringReads } from "../fields/slots.js";
import type { OwnVersion } from "../fields/struct.js";
import { VERSION_NAME } from "../run/follow.js";
import { allTransfers, type Trace } from "../run/trace.js";
import { compare } from "../symbolic/compare.js";
import { leaf, leavesOf, settle, variablesOf } from "../symbolic/decision.js";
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
import { constant, data, originsOf } from "../symbolic/values.js";
import { type Origin, originKey, type Variable } from "../symbolic/variables.js";
import { Alignment, type Mismatch } from "./align.js";
import { contrast, diagnose, type Graded, lineNear, type Slip, undecided } from "./diagnose.js";
import { byteItems, itemsOf } from "./items.js";
import { constantReads, ownVersionOf, staleVersion } from "./own-version.js";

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
