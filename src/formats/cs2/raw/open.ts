import type { Dataset, Request } from "../../format.js";
import { RawBuffers } from "./buffers.js";
import { RawInput } from "./input.js";
import { RawRecords } from "./records.js";

export async function open(request: Request): Promise<Dataset> {
  const input = await RawInput.load(request);
  return input.shape.type === "path-element" ? new RawBuffers(input, request) : new RawRecords(input, request);
}

export { encode } from "./write.js";
