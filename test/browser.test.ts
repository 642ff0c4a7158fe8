import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { launchBrowser, skipBrowser } from "./support/browser.js";
import { pathpack, projectFile } from "./support/command.js";

const PROGRAM = `
  import { encodePathBuffers, parsePathRows, toCsv, toHex } from "pathpack";
  import { checkSave, openSave, patchSave, readPaths } from "pathpack/save";
  import * as borsh from "pathpack/borsh";
  import * as fuzz from "pathpack/fuzz";
  import * as graph from "pathpack/graph";
  import * as gta from "pathpack/gta";
  import * as view from "pathpack/view";

  window.result = (async () => {
    const save = await openSave(await (await fetch("city.cok")).blob());
    const { buffers } = await readPaths(save);
    const quoted = [...toCsv({ buffers, selected: Array(buffers.length).keys() })].join("").replaceAll(",PathStart,", ',"PathStart",');
    const patched = await patchSave(save, { select: { owners: ["train"] }, repath: true });
    return {
      hex: toHex(encodePathBuffers((await parsePathRows(quoted)).buffers)),
      changes: patched.changes.length,
      findings: await checkSave(patched.save),
      nodes: gta.readYnd(new Uint8Array(await (await fetch("nodes528.ynd")).arrayBuffer())).content.nodes.length,
      subpaths: [borsh, fuzz, graph, view].every((module) => Object.keys(module).length > 0),
    };
  })();
`;

it.skipIf(skipBrowser)("the library decodes and patches a save in Chromium", async () => {
  const [city, square] = ["city.cok", "gta-v/map/nodes528.ynd"].map((name) => projectFile(`corpus/samples/${name}`));
  const options = { bundle: true, format: "esm", platform: "browser", write: false, tsconfigRaw: "{}" } as const;
  const zstdFolder = dirname(createRequire(import.meta.url).resolve("@bokuweb/zstd-wasm"));
  const files = {
    "/": { contentType: "text/html", body: '<script type="module" src="main.js"></script>' },
    "/main.js": {
      contentType: "text/javascript",
      body: buildSync({ stdin: { contents: PROGRAM, resolveDir: projectFile("") }, ...options }).outputFiles[0].text,
    },
    "/zstd.wasm": { contentType: "application/wasm", body: readFileSync(join(zstdFolder, "../web/zstd.wasm")) },
    "/city.cok": { body: readFileSync(city) },
    "/nodes528.ynd": { body: readFileSync(square) },
  };
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    // Answered inside the browser: no request leaves it.
    await page.route("**/*", (route) =>
      route.fulfill(files[new URL(route.request().url()).pathname] ?? { status: 404 }),
    );
    await page.goto("http://localhost/");
    const { vehicle, pedestrian } = JSON.parse(pathpack(["info", square, "--json"]).stdout);
    expect(await page.evaluate("window.result")).toEqual({
      hex: pathpack(["decode", city, "--format", "raw"]).bytes.toString("hex"),
      changes: 7,
      findings: [],
      nodes: vehicle.nodes + pedestrian.nodes,
      subpaths: true,
    });
  } finally {
    await browser.close();
  }
});
