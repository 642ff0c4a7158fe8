// Standard output, written so that its failures are the command's.

import { fstatSync, writeFileSync } from "node:fs";
import { messageOf, PathpackError } from "../base/errors.js";

let closed = false;
const ignore = (): void => {};

/** Whether the reader has gone, as `head` does. That is no failure, but neither does it hide one. */
export function outputIsClosed(): boolean {
  return closed;
}

export async function writeOutput(data: Uint8Array | string): Promise<void> {
  if (closed || data.length === 0) return;
  try {
    // To a file, Node's stream writes once, and does not see that the disk took only a part.
    if (fstatSync(1).isFile()) writeFileSync(1, data);
    else await writeToStream(data);
  } catch (error) {
    closed = ["EPIPE", "EOF", "ECONNRESET"].includes((error as NodeJS.ErrnoException).code ?? "");
    if (!closed)
      throw new PathpackError("io", `could not be written: ${messageOf(error)}`, { file: "standard output" });
  }
}

function writeToStream(data: Uint8Array | string): Promise<void> {
  // The callback gets the error. Without a listener, Node would throw it as well.
  process.stdout.off("error", ignore).on("error", ignore);
  return new Promise((resolve, reject) => process.stdout.write(data, (error) => (error ? reject(error) : resolve())));
}
