import fc, { type IPropertyWithHooks } from "fast-check";
import { checkSharedOptions } from "../../base/arguments.js";
import { equalBytes } from "../../base/bytes.js";
import { messageOf, PathpackError } from "../../base/errors.js";
import { plural, toHex } from "../../base/wording.js";
import type { ISerializable } from "../../serialization/interfaces.js";
import { serialize } from "../../serialization/serialize.js";
import { diagnoseClass } from "./diagnose.js";
import { configuredSeed, UNLIMITED } from "./settings.js";
import { differingFields, readSubject, type Sample, type Subject, type Trial, trialsOf } from "./subject.js";

/** Gives what is wrong, if anything is. */
type Rule = <T extends ISerializable>(subject: Subject<T>, trial: Trial, sample: Sample) => string | undefined;

const consumesExactly: Rule = (subject, { version }, { bytes }) => {
  const { error, remaining } = readSubject(subject, bytes, version);
  if (error) return messageOf(error);
  return remaining > 0 ? `${plural(remaining, "byte")} left unread` : undefined;
};

const roundTrips: Rule = (subject, { version, source }, sample) => {
  const { error, value } = readSubject(subject, sample.bytes, version);
  if (error) return messageOf(error);
  const [field] = differingFields(value, sample);
  if (field) return `${field} comes back as ${fc.stringify(value[field])}, not ${fc.stringify(sample.expected[field])}`;
  if (source !== "serialize" || subject.loadsAs) return undefined;
  // Private fields show only in the bytes.
  const again = serialize(value, { version, formatTags: subject.formatTags });
  return equalBytes(again, sample.bytes) ? undefined : `the loaded value writes ${toHex(again)}`;
};

const refusesTruncation: Rule = (subject, { version }, { bytes }) => {
  const length = bytes.findIndex((_, end) => !readSubject(subject, bytes.subarray(0, end), version).error);
  return length < 0 ? undefined : `no error when cut to ${plural(length, "byte")}`;
};

const readsBack: Rule = (...args) => consumesExactly(...args) ?? roundTrips(...args);

type ReadyMade = <T extends ISerializable>(subject: Subject<T>) => IPropertyWithHooks<[[Trial, Sample]]>;

function propertyOf(rule: Rule): ReadyMade {
  return (subject) => {
    const samples = trialsOf(subject).map((trial) => fc.tuple(fc.constant(trial), trial.samples));
    return fc.property(fc.oneof(...samples), ([trial, sample]) => {
      const problem = rule(subject, trial, sample);
      if (problem) throw new PathpackError("check-failed", problem);
    });
  };
}

/** For `fc.assert`: every value comes back as it went in. */
export const roundTripProperty: ReadyMade = propertyOf(roundTrips);
/** For `fc.assert`: the reader takes exactly the bytes that were written. */
export const exactConsumptionProperty: ReadyMade = propertyOf(consumesExactly);
/** For `fc.assert`: the reader refuses bytes that are cut short. */
export const truncationProperty: ReadyMade = propertyOf(refusesTruncation);

export interface CheckOptions {
  /** Default: the one given to `fc.configureGlobal`, or else a random one. */
  seed?: number;
  /** Values for each layout and version. Default: 200. */
  runs?: number;
}

/**
 * Checks round trip, exact consumption and refusal of every truncation. Throws an error that names the mistake.
 * @example checkSerializable({ create: () => new TollBooth(), values: { road: entityNumber, price: float } });
 */
export function checkSerializable<T extends ISerializable>(subject: Subject<T>, options: CheckOptions = {}): void {
  checkSharedOptions(options, { seed: "number", runs: "integer" });
  const { seed = configuredSeed(), runs = 200 } = options;
  if (!(runs >= 1)) throw new PathpackError("usage", "nothing would be checked", { expected: "1 or more runs" });
  const trials = trialsOf(subject);
  for (const rule of [readsBack, refusesTruncation]) {
    for (const trial of trials) {
      const property = fc.property(trial.samples, (sample) => rule(subject, trial, sample) === undefined);
      const result = fc.check(property, { ...UNLIMITED, seed, numRuns: trial.source === "the saved bytes" ? 1 : runs });
      if (!result.failed) continue;
      if (!result.counterexample)
        throw new PathpackError("check-failed", "fast-check gave up before it had enough values");
      const [sample] = result.counterexample;
      const mistake = rule === readsBack ? diagnoseClass(subject, trial, sample) : "data that is cut short is accepted";
      const fields = Object.entries(sample.expected).filter(([, value]) => typeof value !== "function");
      const input = `${fc.stringify(Object.fromEntries(fields))} from ${trial.source}, as ${toHex(sample.bytes) || "no bytes"}`;
      throw new PathpackError("check-failed", mistake, {
        hint: `${rule(subject, trial, sample)}; reading ${input}, at version ${trial.version}; seed ${result.seed}`,
      });
    }
  }
}
