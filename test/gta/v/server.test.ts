// What a FiveM server loads. The expected values are the rules in spec/gta-v.md.

import { appendFileSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { requestFor } from "../../../src/formats/open.js";
import { Options } from "../../../src/formats/options.js";
import { modsOf, openLayers } from "../../../src/gta/v/layers/load.js";
import { GTA_V_INPUT_LIMITS } from "../../../src/gta/v/layers/read-files.js";
import { NodeHost } from "../../../src/node/files/host.js";
import { writeFiles } from "../../../src/node/index.js";
import { sample } from "./support.js";
import { EDITS, workshop } from "./workshop.js";

const SQUARE = readFileSync(sample("map/nodes528.ynd"));

/** Every resource ships one square. `files` are further texts, by their path from the server's folder. */
function server(resources, files = {}) {
  const shop = workshop();
  for (const folder of resources) {
    shop.write(`server/resources/${folder}/stream/nodes528.ynd`, SQUARE);
    shop.write(`server/resources/${folder}/fxmanifest.lua`, "");
  }
  for (const [name, text] of Object.entries(files)) shop.write(`server/${name}`, text);
  return shop;
}

/** The names of the live mods, the winner last. */
async function live({ path }, inputs = ["server"], outer = new NodeHost()) {
  const request = await requestFor(inputs.map(path), new Options(), outer);
  const layers = await openLayers(request.inputs, { host: request.host, limits: GTA_V_INPUT_LIMITS });
  return modsOf(layers).map(({ name }) => name);
}

describe("server.cfg", () => {
  const RESOURCES = ["a", "b", "[maps]/c", "[maps]/[city]/d", "two words"];

  it.each([
    ["ensure a\nstart b", ["a", "b"]],
    ["ensure a\nensure b\nstop a", ["b"]],
    ["stop a\nensure a", ["a"]],
    ["ensure a\nrestart b", ["a"]],
    ["ensure [maps]", ["c", "d"]],
    ["ensure [city]", ["d"]],
    ["ensure [maps]\nstop [city]", ["c"]],
    ["ensure a # b\n#ensure b\n  // ensure c", ["a"]],
    ['\ufeffENSURE\ta\r\n\r\nensure "two words"\r\n', ["a", "two words"]],
    ["ensure a; ensure b", ["a", "b"]],
    ["# off for now; ensure b", ["b"]],
    ['ensure a\nsets tags "x; ensure b"', ["a"]],
    ["ensure a\nensure B\nensure c d", ["a"]],
  ])("%j starts %j", async (text, expected) => {
    expect(await live(server(RESOURCES, { "server.cfg": text }))).toEqual(expected);
  });

  it("runs an exec in its place, from the server's folder or a resource's, and each circle once", async () => {
    const shop = server(RESOURCES, {
      "server.cfg": "ensure a\nexec cfg/maps.cfg\nstop c",
      "cfg/maps.cfg": "stop a\nensure [maps]\nexec @a/more.cfg\nexec server.cfg",
      "resources/a/more.cfg": "ensure b",
    });
    expect(await live(shop)).toEqual(["b", "d"]);
  });

  it("takes every resource for started if an exec cannot be read, and says so in the verdict", async () => {
    const shop = server(["a", "b"], { "server.cfg": "ensure a\nexec secrets.cfg" });
    expect(await live(shop)).toEqual(["a", "b"]);
    expect(JSON.parse(shop.run("check map server --json").stdout).unread).toMatchObject([
      { rule: "unreadable", message: expect.stringContaining("secrets.cfg") },
    ]);
  });

  it.each([
    ["dependency 'b'", "", ["a", "b"]],
    ['dependencies {\n  "/server:5848",\n  "b", -- "c",\n  [[d]]\n}', "", ["a", "b", "d"]],
    ["-- dependency 'b'\n--[[\ndependency 'c'\n]]\ndescription 'dependency'\nauthor 'd'", "", ["a"]],
    ["dependency('roads')", "", ["a", "c"]],
    ["dependency 'b'", "ensure d\nstop b", ["d"]],
  ])("follows the manifest %j", async (manifest, more, expected) => {
    const shop = server(RESOURCES, {
      "server.cfg": `ensure a\n${more}`,
      "resources/a/fxmanifest.lua": manifest,
      "resources/[maps]/c/fxmanifest.lua": "provide 'roads'",
    });
    expect(await live(shop)).toEqual(expected);
  });

  it("counts for the resources folder and a category too, but not for a resource that is named", async () => {
    const shop = server(RESOURCES, { "server.cfg": "ensure b\nensure d" });
    expect(await live(shop, ["server/resources"])).toEqual(["b", "d"]);
    expect(await live(shop, ["server/resources/[maps]"])).toEqual(["d"]);
    expect(await live(shop, ["server", "server/resources/a"])).toEqual(["b", "d", "a"]);
  });

  it("warns of a resource that is not started only if it shares a square, and does not merge it", () => {
    const { run, ship, write } = workshop();
    ship("resources/works/stream", EDITS.close);
    ship("resources/fast/stream", EDITS.hurry);
    ship("resources/far/stream", EDITS.farAway);
    write("server.cfg", "ensure works");
    expect(JSON.parse(run("check map resources --json").stdout).findings).toMatchObject([
      { rule: "not-started", severity: "warning", file: expect.stringContaining("fast") },
    ]);
    run("merge map resources -o out");
    expect(run("diff --layered map out").stdout).toBe("node 528:1: Disabled off -> on\n");
  });
});

describe("resources", () => {
  it("replace one another by the bytes of their names, whatever their category or the order of starting", async () => {
    const shop = server(["[b]/apple", "[a]/zoo", "Zebra", "road", "road-2", "road_2", "été"], {
      "server.cfg": "ensure été\nensure [a]\nensure [b]\nensure road_2\nensure road\nensure road-2\nensure Zebra",
    });
    // The game compares "road/" with "road-2/", and the slash comes after the hyphen.
    expect(await live(shop)).toEqual(["Zebra", "apple", "road-2", "road", "road_2", "zoo", "été"]);
  });

  it("stream only what is below stream/, at any depth, and never an archive", () => {
    const { run, ship, write } = workshop();
    ship("resources/works/stream/roads/city", EDITS.close);
    ship("resources/works/optional", EDITS.hurry);
    write("resources/works/stream/dlc.rpf", "7FPR".padEnd(32));
    ship("resources/zoo/old", EDITS.quarry);
    write("resources/zoo/fxmanifest.lua", "");
    expect(run("check map resources")).toMatchObject({ status: 0, stdout: "no findings\n" });
    run("merge map resources -o out");
    expect(run("diff --layered map out").stdout).toBe("node 528:1: Disabled off -> on\n");
    expect(run("check map resources/zoo")).toMatchObject({ status: 2, stderr: expect.stringContaining("stream") });
  });

  it("can be edited while the server writes its log", async () => {
    const shop = server(["a"], { "server.cfg": "ensure a", "server.log": "" });
    const host = new NodeHost();
    await live(shop, ["server"], host);
    const write = () =>
      writeFiles([{ path: shop.path("out.txt"), content: "" }], { inputs: host.filesRead, force: true });
    appendFileSync(shop.path("server/server.log"), "a player joined");
    await expect(write()).resolves.toHaveLength(1);
    appendFileSync(shop.path("server/server.cfg"), "\nstop a");
    await expect(write()).rejects.toThrow("changed after it was opened");
  });
});

describe("a ZIP", () => {
  const zipOf = (shop, folder, nameOf = (name) => name) =>
    zipSync(
      Object.fromEntries(
        shop.names(folder).map((name) => [nameOf(name), readFileSync(shop.path(`${folder}/${name}`))]),
      ),
    );

  it("is read as the folder that it holds", () => {
    const shop = workshop();
    shop.write("mod.zip", zipOf(shop, "mod"));
    const [packed, unpacked] = ["mod.zip", "mod"].map((input) => shop.run(`check map ${input}`));
    expect(unpacked.status).toBe(1);
    expect([packed.status, packed.stdout.replaceAll("mod.zip", "mod")]).toEqual([1, unpacked.stdout]);
    expect(shop.run("patch map mod.zip --repair --in-place")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("unpack it first"),
    });
  });

  it("may hold a server, with the backslashes of old Windows tools", async () => {
    const shop = server(["a", "[maps]/b", "c"], { "server.cfg": "ensure [maps]\nensure a" });
    shop.write(
      "server.zip",
      zipOf(shop, "server", (name) => `backup/${name}`.replaceAll("/", "\\")),
    );
    expect(await live(shop, ["server.zip"])).toEqual(["a", "b"]);
  });

  it("may hold Vice City's paths", () => {
    const { run, write } = workshop();
    write("vc.zip", zipSync({ "data/maps/paths.ipl": readFileSync(sample("../gta-iii-vc/vc/paths.ipl")) }));
    expect(JSON.parse(run("info vc.zip --json").stdout)).toMatchObject({ format: "gta-iii-vc", game: "vc" });
  });
});
