// Tests of other encoders: arbitraries, properties for a class, and a runner for a program in any language. Start at
// properties.ts or run.ts.

export {
  applyDamage,
  damage,
  damagedBytes,
  deltaBits,
  elementFlags,
  entityNumber,
  float,
  floatBits,
  gameVersion,
  pathBuffer,
  pathElement,
  pathInformation,
  type Splice,
  shortPathBuffer,
} from "./arbitraries.js";
export { fuzzCase } from "./cases.js";
export { describeFailure } from "./describe.js";
export type { FieldDifference } from "./difference.js";
export { GATE_VERSIONS, justBefore } from "./edges.js";
export { type Expectation, expectationOf, expectedReply, type Fault, type FaultKind } from "./oracle.js";
export {
  type CheckOptions,
  checkSerializable,
  exactConsumptionProperty,
  roundTripProperty,
  truncationProperty,
} from "./properties.js";
export { type FuzzCase, formatRequest, parseRequest } from "./protocol.js";
export { type Failure, type FuzzOptions, type FuzzReport, fuzzAdapter } from "./run.js";
export { fromSavedCases, toSavedCases } from "./saved-cases.js";
export { type Adapter, adapterOf, type StartAdapter } from "./session.js";
export type { LoadsAs, OldWriter, SavedBytes, Subject } from "./subject.js";
export { corpusCases, pathElementVectors, type Vector } from "./vectors.js";
