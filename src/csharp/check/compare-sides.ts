// Whether `Deserialize` reads what `Serialize` writes.

import type { Finding } from "../../base/finding.js";
import type { OwnVersion } from "../fields/struct.js";
import { VERSION_NAME } from "../run/follow.js";
import { allSteps, type Trace } from "../run/trace.js";
import { compare } from "../symbolic/compare.js";
import { leaf, variablesOf } from "../symbolic/decision.js";
import { ALWAYS, and, forSome, type Guard, isAlways, isNever, NEVER, not, or, without } from "../symbolic/guards.js";
import { constant, data } from "../symbolic/values.js";
import { type Origin, originKey, type Variable } from "../symbolic/variables.js";
import { Alignment, type Mismatch } from "./align.js";
import { contrast, diagnose, lineNear, type Slip } from "./diagnose.js";
import { itemsOf } from "./items.js";
import { constantReads, ownVersionOf, staleVersion } from "./own-version.js";

export interface Sides {
  readonly written: Trace;
  /** The same without the version numbers that the constructor gives. */
  readonly writtenAsLoaded: Trace;
  readonly read: Trace;
  /** The numbers that a member can hold, if it is an enum. */
  valuesOf(member: Origin): readonly bigint[] | undefined;
}

export interface Comparison {
  readonly findings: readonly (Slip & Pick<Finding, "severity">)[];
  readonly ownVersion?: OwnVersion;
  readonly constants?: ReadonlyMap<number, bigint>;
}

interface Outcome {
  readonly alignment: Alignment;
  readonly certain?: Mismatch;
  readonly possible?: Mismatch;
  readonly isRefused: boolean;
}

export function compareSides(sides: Sides): Comparison {
  const { alignment, certain, possible, isRefused } = outcomeOf(sides);
  const constants = constantReads(sides.read, alignment);
  const ownVersion = ownVersionOf(sides.read, constants);
  const error = (slip: Slip): Comparison => ({ findings: [{ ...slip, severity: "error" }], ownVersion, constants });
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
  const step = (possible?.read ?? possible?.write)?.step;
  const message = "whether this is both written and read depends on code that is not followed";
  const slips = [
    ...alignment.otherSigns.map(([write, read]) => contrast("other-sign", write, read, "; the value survives")),
    ...staleVersion(sides.writtenAsLoaded, sides.read),
    ...(step ? [{ rule: "not-compared", message, ...step.place }] : []),
  ];
  return { findings: slips.map(asWarning), ownVersion, constants };
}

export function asWarning(slip: Slip): Comparison["findings"][number] {
  return { ...slip, severity: "warning" };
}

function outcomeOf(sides: Sides, forced?: ReadonlyMap<number, bigint>): Outcome {
  const rolled = align(sides, false, forced);
  const hasFixedLoop = [sides.written, sides.read].some(({ steps }) =>
    allSteps(steps).some((step) => step.kind === "loop" && step.count.kind === "constant"),
  );
  // One side may spell out what the other does in a loop.
  const unrolled = rolled.possible && hasFixedLoop ? align(sides, true, forced) : undefined;
  return unrolled && !unrolled.possible ? unrolled : rolled;
}

function align({ written, read, valuesOf }: Sides, unroll: boolean, forced?: ReadonlyMap<number, bigint>): Outcome {
  const alignment = new Alignment(forced);
  alignment.match(itemsOf(written.steps, "SaveGame", unroll), itemsOf(read.steps, "LoadGame", unroll));
  const refusals = alignment.refusals(written, read);
  const proven = alignment.mismatches.filter(({ isDoubtful }) => !isDoubtful);
  const failing = proven.map(({ when }) => when).reduce(or, NEVER);
  const variables = [...new Map(variablesOf(failing).map((variable) => [variable.key, variable])).values()];
  const real = without(variables.map((variable) => namedValues(variable, valuesOf)).reduce(and, ALWAYS), refusals);

  // An error must hold however the code that is not followed turns out. Two tests of one member may exclude each
  // other in ways that are not known here, and so count as such code. So does a version that is kept in a member.
  const subjects = variables.map((variable) => (variable.kind === "data" ? originKey(variable.origin) : variable.key));
  const isUnsure = (variable: Variable): boolean => {
    if (variable.kind !== "data" || variable.origin.read !== undefined) return true;
    const tests = variables.filter((_, at) => subjects[at] === originKey(variable.origin));
    return (tests.length > 1 && !tests.every(isOneBit)) || VERSION_NAME.test(variable.origin.path.at(-1) ?? "");
  };
  const sure = and(real, not(forSome(without(real, failing), isUnsure)));
  const within = (guard: Guard, mismatches: readonly Mismatch[]): Mismatch | undefined => {
    const found = mismatches.filter(({ when }) => !isNever(and(when, guard)));
    return found.find(({ isCount }) => isCount) ?? found.findLast(({ read }) => read) ?? found[0];
  };
  return {
    alignment,
    certain: within(sure, proven),
    possible: within(real, alignment.mismatches),
    isRefused: isAlways(refusals) && !isAlways(written.throws),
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
