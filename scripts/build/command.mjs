// Bundles the command. Node takes about a millisecond to load a file, and a command on a save would load 200.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { build } from "esbuild";

const FOLDER = "dist/cli";

/** Code finds the files that it ships with from its own address, so that must stay the unbundled one. */
const keepAddresses = {
  name: "keep-addresses",
  setup(bundler) {
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      const original = posix.join(...relative(FOLDER, path).split(/[\\/]/));
      const address = `new URL(${JSON.stringify(original)}, import.meta.url).href`;
      return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", address) };
    });
  },
};

const { outputFiles } = await build({
  entryPoints: [`${FOLDER}/main.js`],
  outdir: FOLDER,
  allowOverwrite: true,
  write: false,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
  tsconfigRaw: "{}",
  plugins: [keepAddresses],
});
for (const name of readdirSync(FOLDER)) if (name !== "bin.js") rmSync(join(FOLDER, name), { recursive: true });
for (const { path, contents } of outputFiles) writeFileSync(path, contents);
