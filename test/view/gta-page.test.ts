import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { skipBrowser } from "../support/browser.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { ALL_USERS, withBrowser } from "./driver.js";

const node = (x, y, water = 0, special = 0, tunnel = 0) =>
  [x, y, 0, 0, water, 0, 0, special, 0, 0, 0, 0, tunnel, ...Array(9).fill(0)].join();
const list = (nodes, links) => ["vnod", ...nodes, "end", "link", ...links, "end\n"].join("\n");
const THREE_NETWORKS = list(
  [node(-50, 10, 0, 0, 1), node(50, 10), node(-50, 40, 1), node(50, 40, 1), node(-50, 70, 0, 14), node(50, 70, 0, 14)],
  ["0,1,3,3,0,0", "2,3,0,1,1,0", "4,5,0,1,1,0"],
);

describe.skipIf(skipBrowser)("the map of a GTA network", () => {
  const openFile = withBrowser();
  function open(args, files = {}, user = undefined, status = 0) {
    const cwd = scratchFolder();
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    expect(pathpack(["view", ...args, "-o", "map.html"], { cwd }).status).toEqual(status);
    return openFile(join(cwd, "map.html"), user);
  }

  it("draws networks, flags, numbers, arrows and the grid, each as a layer", async () => {
    const { page, view, colourAt, keyColour, picture, search, text, openTab } = await open(["paths.ipl"], {
      "paths.ipl": THREE_NETWORKS,
    });
    for (const [network, north] of Object.entries({ vehicle: 10, water: 40, pedestrian: 70 })) {
      expect(await colourAt(50, north)).toBe(await keyColour(network));
    }
    await openTab("Layers");
    for (const layer of ["arrows", "grid", "water"]) {
      const before = await picture();
      await page.uncheck(`input[name=${layer}]`);
      expect(await picture()).not.toBe(before);
    }
    const expectColours = async (flag, ...expected) => {
      await page.selectOption("select", flag);
      for (const [label, ...point] of expected) expect(await colourAt(...point)).toBe(await keyColour(label));
    };
    await expectColours("Tunnel", ["Tunnel", -50, 10], ["without it", 50, 70]);
    await expectColours("special", ["special 0", 50, 10], ["special 14 (", 50, 70]);
    await expectColours("lanes", ["lanes 3", 25, 10]);
    await expectColours("width", ["width 3", 25, 10]);
    await search("node 5");
    expect([await view(), await text("#card")]).toMatchObject([
      { x: 50, y: 70 },
      expect.stringMatching(/pedestrian.*speed \d \(\w+\) special 14 \(\w/),
    ]);
  });

  it.each(ALL_USERS)("opens a ringed node with all its findings and their layer, with $name", async (user) => {
    const layers = ["map", "mod"].map((name) => projectFile(`corpus/samples/gta-v/${name}`));
    const { findings } = JSON.parse(pathpack(["check", ...layers, "--json"]).stdout);
    const { node: name, file } = findings.find((finding) => finding.node && /stream[\\/]nodes/.test(finding.file));
    const { press, search, pickAt, text, view, seriousViolations } = await open(layers, {}, user);
    await search(`node ${name}`);
    const { x, y } = await view();
    await press("#card [aria-label=Close]");
    await pickAt(x, y);
    const card = await text("#card");
    expect(card).toMatch(new RegExp(`^Node ${name} .* mod/stream/${/nodes\d+\.ynd/.exec(file)}, node ${name}`));
    for (const { rule } of findings.filter((finding) => finding.node === name)) expect(card).toContain(rule);
    expect(await seriousViolations()).toEqual([]);
  });

  it("lists every match of a search that has several", async () => {
    const { page, search, text, press } = await open([projectFile("corpus/samples/gta-v/map")]);
    await search("0");
    expect(await page.locator("#card .row").allInnerTexts()).toEqual(
      [495, 496, 527, 528].map((square) => expect.stringContaining(`Node ${square}:0`)),
    );
    await press("#card .row:has-text('527:0')");
    expect(await text("#card h2")).toBe("Node 527:0");
  });

  it("keeps a file's name as text", async () => {
    const name = process.platform === "win32" ? "&lt;b&gt;.ipl" : "<img src=x>.ipl";
    const path = join(scratchFolder(), name);
    copyFileSync(projectFile("corpus/samples/gta-iii-vc/vc/paths.ipl"), path);
    const { page, search, text } = await open([path]);
    await search((await page.getAttribute("#search input", "placeholder")).split("such as ")[1]);
    expect([await text("#card h2"), await page.locator("img").count()]).toEqual([expect.stringContaining(name), 0]);
  });

  it("claims nothing about findings that were not looked for", async () => {
    const { page, view } = await open([projectFile("corpus/samples/gta-v/mod"), "--no-findings"]);
    await view();
    expect(await page.locator("[role=tab]").allInnerTexts()).toEqual(["Layers"]);
  });

  it("says what to do about a finding, and what the map leaves out, without the user's folders", async () => {
    const map = join(scratchFolder(), "map");
    cpSync(projectFile("corpus/samples/gta-v/map"), map, { recursive: true });
    writeFileSync(join(map, "nodes495.ynd"), readFileSync(join(map, "nodes495.ynd")).subarray(0, 40));
    const { text } = await open([map, projectFile("corpus/samples/gta-v/mod")], {}, undefined, expect.any(Number));
    const panel = await text("#findings");
    expect(panel).toMatch(/dangling-link .*pathpack patch INPUT --repair/);
    expect([await text("#findings .notes"), panel.includes(dirname(map))]).toEqual([
      expect.stringContaining("nodes495.ynd"),
      false,
    ]);
  });

  it("gives the line of a finding that has no place", async () => {
    const { press, text } = await open(["paths.ipl"], { "paths.ipl": list([], ["5,7,0,1,1,0"]) });
    await press("#findings .row");
    expect(await text("#card")).toMatch(/paths.ipl:4.*no place on the map/);
  });
});
