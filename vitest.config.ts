import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("./src", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^pathpack$/, replacement: `${source}/index.ts` },
      { find: /^pathpack\/(borsh|save)$/, replacement: `${source}/$1.ts` },
      { find: /^pathpack\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    maxWorkers: "100%",
    // A guard against hangs on a busy machine, not a speed check.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
