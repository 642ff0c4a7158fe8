import type { Dataset, Request } from "../format.js";
import { RawBuffers } from "./raw-buffers.js";
import { RawInput } from "./raw-input.js";
import { RawRecords } from "./raw-records.js";

export async function open(request: Request): Promise<Dataset> {
  const input = await RawInput.load(request);
  return input.shape.type === "path-element" ? new RawBuffers(input, request) : new RawRecords(input, request);
}

export { encode } from "./raw-write.js";
