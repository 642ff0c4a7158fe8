// The library's tests, without browsers, compilers, whole maps or long properties.

import { defineConfig } from "vitest/config";
import full from "./vitest.config.js";

export default defineConfig({
  ...full,
  test: {
    ...full.test,
    include: [
      "test/{api,base,gta,layout,pathfind,save,serialization,text,traffic}/**/*.test.ts",
      "test/imports.test.ts",
    ],
    exclude: ["**/{*command*,real-*,no-loss,exports,zoo-rows,exact-diff,properties,without-kernel}.test.ts"],
    // Loading the source once, and not for each file, saves half of the time.
    isolate: false,
  },
});
