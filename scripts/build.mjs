import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import loadWabt from "wabt";

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
chmodSync("dist/cli/bin.js", 0o755);

// The map page's code is shipped as text, to be put into each page.
const bundle = (file) =>
  JSON.stringify(
    buildSync({ entryPoints: [`src/view/page/${file}`], bundle: true, minify: true, write: false }).outputFiles[0].text,
  );
rmSync("dist/view/page", { recursive: true });
writeFileSync(
  "dist/view/page-assets.js",
  `export const PAGE_SCRIPT = ${bundle("main.ts")};\nexport const PAGE_STYLE = ${bundle("page.css")};\n`,
);

const kernel = (await loadWabt()).parseWat("kernel.wat", readFileSync("src/pathfind/columnar/kernel.wat", "utf8"));
kernel.validate();
writeFileSync(
  "dist/pathfind/columnar/kernel-bytes.js",
  `export const KERNEL_BYTES = Uint8Array.of(${kernel.toBinary({}).buffer});\n`,
);
