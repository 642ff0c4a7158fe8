// Tests of other people's encoders. Start at records/run.ts for a mod's components, paths/run.ts for path buffers, or
// class/properties.ts for a TypeScript class. adapter/ plays cases to a program, and kit/ prepares C# to be one.

export { arbitraryOf } from "../layout/arbitrary.js";
export type { Failure } from "./adapter/campaign.js";
export { type Adapter, adapterOf, type Fault } from "./adapter/session.js";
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
  shortPathBuffer,
} from "./arbitraries.js";
export {
  checkSerializable,
  exactConsumptionProperty,
  roundTripProperty,
  truncationProperty,
} from "./class/properties.js";
export type { Subject } from "./class/subject.js";
export { GATE_VERSIONS, justBefore } from "./edges.js";
export { fuzzCase } from "./paths/cases.js";
export { expectationOf, expectedReply } from "./paths/oracle.js";
export { type FuzzCase, formatRequest, parseRequest } from "./paths/protocol.js";
export { describeFailure, type FuzzReport, fuzzAdapter } from "./paths/run.js";
export { corpusCases, pathElementVectors } from "./paths/vectors.js";
export { type ComponentFuzzReport, fuzzComponents } from "./records/run.js";
export { fromSavedCases, toSavedCases } from "./saved-cases.js";
