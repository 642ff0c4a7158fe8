import { rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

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
