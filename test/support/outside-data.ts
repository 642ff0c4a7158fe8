import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe } from "vitest";

// Inputs derived from the games cannot be shipped, so they live beside the checkout.
const root = process.env.PATHPACK_TEST_DATA ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));

export const outsideData = (...parts) => join(root, ...parts);

/** Skips visibly without the data. The body still runs to collect tests, so read files inside `it` or `beforeAll`. */
export const describeWithData = describe.skipIf(!existsSync(root));
