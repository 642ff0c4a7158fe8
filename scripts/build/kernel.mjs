import { readFileSync, writeFileSync } from "node:fs";
import loadWabt from "wabt";

const kernel = (await loadWabt()).parseWat("kernel.wat", readFileSync("src/pathfind/columnar/kernel.wat", "utf8"));
kernel.validate();
writeFileSync(
  "dist/pathfind/columnar/kernel-bytes.js",
  `export const KERNEL_BYTES = Uint8Array.of(${kernel.toBinary({}).buffer});\n`,
);
