import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { skipBrowser } from "../support/browser.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { PATIENCE, USERS } from "../view/driver.js";
import { withApp } from "./driver.js";

const sample = (name) => projectFile(`corpus/samples/${name}`);

describe.skipIf(skipBrowser)("the app, with GTA's files", () => {
  const openApp = withApp();
  let cwd;
  const folder = (name) => join(cwd, name);
  const layersOf = (page) =>
    page.locator("#files .layer .name").evaluateAll((all) => all.map(({ firstChild }) => firstChild.data));
  const findingsOf = (...layers) => JSON.parse(pathpack(["check", ...layers, "--json"], { cwd }).stdout).findings;
  beforeAll(() => {
    cwd = mkdtempSync(join(tmpdir(), "pathpack-"));
    // By name, the map would lie over both mods.
    cpSync(sample("gta-v/map"), folder("whole map"), { recursive: true });
    cpSync(sample("gta-v/mod"), folder("roadworks"), { recursive: true });
    const island = pathpack(["convert", sample("gta-v/map/nodes1177.ynd"), "-o", "island.ynd.xml"], { cwd });
    expect(island.status).toBe(0);
    mkdirSync(folder("airstrip"));
    const broken = readFileSync(folder("island.ynd.xml"), "utf8").replace('ToNodeID value="1"', 'ToNodeID value="9"');
    writeFileSync(folder("airstrip/nodes1177.ynd.xml"), broken);
    const road = ["2, 1, 0, 8000, 8000, 0, 0, 1, 1, 1, 0, 1", "1, 0, 0, 8400, 8000, 0, 0, 1, 1, 1, 0, 1"];
    const nodes = [...road, ...Array(10).fill("0, -1, 0, 0, 0, 0, 0, 1, 1, 1, 0, 1")].map((node) => `\t${node}`);
    writeFileSync(folder("dead-end.ipl"), ["path", "1, -1", ...nodes, "end\n"].join("\n"));
    mkdirSync(folder("damaged"));
    writeFileSync(folder("damaged/nodes495.ynd"), readFileSync(sample("gta-v/map/nodes495.ynd")).subarray(0, 40));
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  describe.each(USERS)("with $name", (user) => {
    it("puts the map underneath, and lets layers be reordered, removed and added", async () => {
      const { page, press, choose, drop, openTab, expectText, seriousViolations } = await openApp(user);
      const expectLayers = (...names) => expect.poll(() => layersOf(page), { timeout: PATIENCE }).toEqual(names);
      await drop(folder("roadworks"), folder("whole map"));
      await expectText(".verdict", /^2 errors, 2 warnings/);
      await openTab("Files");
      await expectLayers("roadworks", "whole map");
      expect(await seriousViolations()).toEqual([]);

      await press("[aria-label='Move roadworks down']");
      await expectLayers("whole map", "roadworks");
      await press("[aria-label='Remove roadworks']");
      await expectLayers("whole map");
      await choose("Add a mod's folder", folder("roadworks"));
      await expectLayers("roadworks", "whole map");
      await drop(folder("airstrip"));
      await expectLayers("airstrip", "roadworks", "whole map");
      await press("text=Open it alone");
      await expectLayers("airstrip");
      await drop(sample("gta-iii-vc/iii"));
      await expectText("h1", /^GTA III$/);
    });

    it("finds and repairs the faults of both networks, and shows the roads that the repair cuts", async () => {
      const { page, press, drop, text, expectText, view, downloadsOf, seriousViolations } = await openApp(user);
      const layers = ["whole map", "airstrip", "roadworks"];
      await drop(...layers.map(folder));
      await expectText("#tab-Findings", new RegExp(`Findings ${findingsOf(...layers).length}$`));
      await press("#findings .row:has-text('Cayo Perico')");
      await press("#card button:has-text('Show Cayo Perico')");
      await expectText("h1", /Cayo Perico/);

      await expectText(".mend", /deleted, which cuts its road/);
      const [[name, archive]] = Object.entries(await downloadsOf("text=Download a repaired copy"));
      const repaired = scratchFolder();
      for (const [path, bytes] of Object.entries(unzipSync(readFileSync(archive))))
        writeFileSync(join(repaired, basename(path)), bytes);
      expect([name, findingsOf(...layers, repaired).filter(({ rule }) => rule !== "square-conflict")]).toEqual([
        "roadworks repaired.zip",
        [],
      ]);
      expect([await text(".mend .done"), await text(".cuts")]).toEqual([
        expect.stringContaining("stream folder"),
        expect.stringMatching(/The copy cuts 2 roads.*527:1.*528:2/),
      ]);
      expect([await seriousViolations(), await view(), await page.locator("[role=alert]").count()]).toEqual([
        [],
        expect.anything(),
        0,
      ]);

      // The download, dropped on top, shows what the game would load.
      cpSync(archive, join(repaired, name));
      await drop(join(repaired, name));
      await expectText(".verdict", /^(No findings|0 errors)/);
    });

    it("keeps its figures and the island beside a square that cannot be read, and names no flag", async () => {
      const { press, drop, openTab, text, expectText } = await openApp(user);
      await drop(folder("whole map"), folder("damaged"));
      await expectText("#findings", /unreadable-file/);
      await openTab("Files");
      await expectText("#files pre", /squares 3 /);
      expect(await text("#files")).toMatch(/^(?!.*--).*nodes495.ynd/);
      await press("#files button:has-text('Show Cayo Perico')");
      await expectText("h1", /Cayo Perico/);
    });

    it("offers a join only to an end that has one, and that end's own", async () => {
      const { page, search, drop, text, expectText } = await openApp(user);
      await drop(sample("gta-iii-vc/vc/gap.ipl"), folder("dead-end.ipl"));
      await expectText("#findings", /open-external/);
      const remedyAt = async (line) => {
        await search(line);
        await page.waitForSelector(`#card .notice:has-text('${line}')`);
        return text("#card .notice:has-text('open-external') .remedy");
      };
      expect([await remedyAt("gap.ipl:18"), await remedyAt("dead-end.ipl:4")]).toEqual([
        expect.stringMatching(/dead end.* --join gap.ipl:18 /),
        expect.not.stringContaining("--join"),
      ]);
    });
  });

  describeWithData("real data", () => {
    it("has advice for each rule that stock Vice City breaks", async () => {
      const { page, choose } = await openApp();
      const stock = outsideData("gta3-vc", "vc-stock");
      await choose("Choose a folder", stock);
      await page.waitForSelector(".verdict");
      const remedies = await page.locator(".rule > .remedy").allInnerTexts();
      expect(remedies.filter((remedy) => remedy.trim() !== "")).toHaveLength(
        new Set(findingsOf(stock).map(({ rule }) => rule)).size,
      );
    });
  });
});
