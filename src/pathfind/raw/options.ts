import { checkSharedOptions } from "../../base/arguments.js";
import { READER_OPTIONS } from "../../serialization/interfaces.js";

/** Programs pass one object to reading and writing alike, so each function takes the keys of all. */
const RAW_OPTIONS = {
  ...READER_OPTIONS,
  framing: "string",
  count: "count",
  allowLoss: "boolean",
  type: ["path-element", "path-information"],
  into: "object",
  from: "any",
  to: "any",
} as const;

export function checkRawOptions(options: object | undefined): void {
  checkSharedOptions(options as Record<keyof typeof RAW_OPTIONS, unknown>, RAW_OPTIONS);
}
