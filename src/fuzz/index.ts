// Tests of other people's encoders. Start at records/run.ts for a mod's components, paths/run.ts for path buffers, or
// class/properties.ts for a TypeScript class. adapter/ plays cases to a program, and kit/ prepares C# to be one.

export { type ArbitraryOptions, arbitraryOf } from "../layout/arbitrary.js";
export type { Failure } from "./adapter/campaign.js";
export {
  type Adapter,
  adapterOf,
  type Fault,
  type FaultKind,
  type FieldDifference,
  type StartAdapter,
} from "./adapter/session.js";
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
export {
  type CheckOptions,
  checkSerializable,
  exactConsumptionProperty,
  roundTripProperty,
  truncationProperty,
} from "./class/properties.js";
export type { LoadsAs, OldWriter, SavedBytes, Subject } from "./class/subject.js";
export { GATE_VERSIONS, justBefore } from "./edges.js";
export { fuzzCase } from "./paths/cases.js";
export { type Expectation, expectationOf, expectedReply } from "./paths/oracle.js";
export { type FuzzCase, formatRequest, parseRequest } from "./paths/protocol.js";
export { describeFailure, type FuzzOptions, type FuzzReport, fuzzAdapter } from "./paths/run.js";
export { corpusCases, pathElementVectors, type Vector } from "./paths/vectors.js";
export {
  type ComponentFuzzOptions,
  type ComponentFuzzReport,
  type ComponentResult,
  fuzzComponents,
} from "./records/run.js";
export { fromSavedCases, toSavedCases } from "./saved-cases.js";
