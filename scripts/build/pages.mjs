// Bundles the code that runs in a browser: the map page, which is shipped as text to be put into each page, and the app.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";
import { pageHtml } from "../../dist/view/page-html.js";

// The app cannot use these, and they are large.
const LEFT_OUT = /^(web-tree-sitter|hyparquet-writer|fast-check)(\/|$)/;
const leaveOut = {
  name: "leave-out",
  setup(bundler) {
    bundler.onResolve({ filter: LEFT_OUT }, ({ path }) => ({ path, namespace: "left-out" }));
    bundler.onLoad({ filter: /./, namespace: "left-out" }, ({ path }) => ({
      contents: `module.exports = {}; throw new Error(${JSON.stringify(`${path} is not part of the page`)});`,
    }));
  },
};

/** Gives the code, and the folders of the packages in it. */
async function bundle(entry, constants = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    plugins: [leaveOut],
    // Some packages make addresses from their own. The page never fetches one.
    define: Object.fromEntries(
      Object.entries({ "import.meta.url": "file:///", ...constants }).map(([name, value]) => [
        name,
        JSON.stringify(value),
      ]),
    ),
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(([, used]) => used.bytesInOutput > 0);
  const packages = inputs.flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return { code: outputFiles[0].text, packages };
}

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function licencesOf(folders) {
  const notices = [...new Set(folders)].map((folder) => {
    const { name, version, license, author } = manifestOf(folder);
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    const text = file ? readFileSync(join(folder, file), "utf8").trim() : `By ${author?.name ?? author}.`;
    return `${name} ${version} (${license})\n\n${text}`;
  });
  return notices.join("\n\n----\n\n");
}

const [map, mapStyle, appStyle, worker] = await Promise.all([
  bundle("src/view/page/main.tsx"),
  bundle("src/view/page/styles/page.css"),
  bundle("src/app/page/app.css"),
  bundle("src/app/worker/main.ts", { ZSTD_WASM: zstdWasm(), VERSION: manifestOf(".").version }),
]);
const licences = `${licencesOf([".", ...map.packages, ...worker.packages])}\n\n----\n\n${readFileSync("scripts/build/zstd.LICENSE", "utf8")}`;
const app = await bundle("src/app/page/main.tsx", { VERSION: manifestOf(".").version, LICENCES: licences });

function zstdWasm() {
  const folder = dirname(createRequire(import.meta.url).resolve("@bokuweb/zstd-wasm"));
  return readFileSync(join(folder, "../web/zstd.wasm"), "base64");
}

const mapScript = `/*\n${licencesOf([".", ...map.packages])}\n*/\n${map.code}`;
writeFileSync(
  "dist/view/page-assets.js",
  `export const PAGE_SCRIPT = ${JSON.stringify(mapScript)};\nexport const PAGE_STYLE = ${JSON.stringify(mapStyle.code)};\n`,
);
const embedded = { worker: deflateRawSync(worker.code), city: deflateRawSync(readFileSync("corpus/samples/city.cok")) };
writeFileSync(
  "dist/pathpack.html",
  pageHtml({ title: "pathpack", script: app.code, style: appStyle.code, embedded, hasWorker: true }),
);
for (const folder of ["dist/view/page", "dist/app"]) rmSync(folder, { recursive: true });
