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
      findings: await checkSave(patched.save, { deep: true }),
      nodes: gta.readYnd(new Uint8Array(await (await fetch("nodes528.ynd")).arrayBuffer())).content.nodes.length,
      subpaths: [borsh, fuzz, graph, view].every((module) => Object.keys(module).length > 0),
    };
  })();
`;

const [city, square] = ["city.cok", "gta-v/map/nodes528.ynd"].map((name) => projectFile(`corpus/samples/${name}`));
const zstdFolder = dirname(createRequire(import.meta.url).resolve("@bokuweb/zstd-wasm"));
const WASM = { contentType: "application/wasm", body: readFileSync(join(zstdFolder, "../web/zstd.wasm")) };

/** What the program leaves in `window.result`, for each answer to the request for zstd.wasm. */
async function resultsOf(program, ...answers) {
  const options = { bundle: true, format: "esm", platform: "browser", write: false, tsconfigRaw: "{}" } as const;
  const files = {
    "/": { contentType: "text/html", body: '<script type="module" src="main.js"></script>' },
    "/main.js": {
      contentType: "text/javascript",
      body: buildSync({ stdin: { contents: program, resolveDir: projectFile("") }, ...options }).outputFiles[0].text,
    },
    "/city.cok": { body: readFileSync(city) },
    "/nodes528.ynd": { body: readFileSync(square) },
  };
  const browser = await launchBrowser();
  try {
    const results = [];
    for (const wasm of answers) {
      const page = await browser.newPage();
      // Answered inside the browser: no request leaves it.
      await page.route("**/*", (route) => {
        const answer = { ...files, "/zstd.wasm": wasm }[new URL(route.request().url()).pathname];
        return answer ? route.fulfill(answer) : route.abort();
      });
      await page.goto("http://localhost/");
      results.push(await page.evaluate("window.result"));
    }
    return results;
  } finally {
    await browser.close();
  }
}

it.skipIf(skipBrowser)("the library decodes and patches a save in Chromium", async () => {
  const { vehicle, pedestrian } = JSON.parse(pathpack(["info", square, "--json"]).stdout);
  const [result] = await resultsOf(PROGRAM, WASM);
  expect(result).toEqual({
    hex: pathpack(["decode", city, "--format", "raw"]).bytes.toString("hex"),
    changes: JSON.parse(pathpack(["decode", city, "--owner", "train", "--format", "json"]).stdout).buffers.length,
    findings: [],
    nodes: vehicle.nodes + pedestrian.nodes,
    subpaths: true,
  });
});

it.skipIf(skipBrowser)("openSave says so at once when zstd.wasm does not load", async () => {
  const program = `import { openSave } from "pathpack/save";
    window.result = fetch("city.cok").then((response) => response.blob()).then(openSave).catch(({ code, message }) => [code, message]);`;
  const answers = [{ status: 404 }, { contentType: "text/html", body: "<p>a fallback page" }, undefined];
  for (const [code, message] of await resultsOf(program, ...answers)) {
    expect([code, message]).toEqual(["io", expect.stringContaining("zstd.wasm")]);
    expect(message).not.toContain("no answer");
  }
});
