import { cpSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { skipBrowser } from "../support/browser.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { MOUSE, USERS, withBrowser } from "../view/driver.js";
import { brokenCity } from "./broken-city.js";

const CITY = projectFile("corpus/samples/city.cok");
const section = (title, within = "#card") => `${within} [data-section='${title}']`;
const rowsOfTable = (...args) => JSON.parse(pathpack(["traffic", ...args, "--format", "json"]).stdout).rows;

describe.skipIf(skipBrowser)("the page that opens files", () => {
  const openFile = withBrowser();
  let folder;
  const file = (name) => join(folder, name);
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "pathpack-"));
    expect(pathpack(["app", "-o", file("pathpack.html")]).status).toBe(0);
    writeFileSync(file("broken.cok"), await brokenCity());
    writeFileSync(file("cut.cok"), readFileSync(CITY).subarray(0, 20_000));
    writeFileSync(file("notes.txt"), "not a save at all\n");
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  async function openApp(user = MOUSE) {
    const app = await openFile(file("pathpack.html"), user, { permissions: ["clipboard-read", "clipboard-write"] });
    const { page, press } = app;
    const choose = async (button, paths) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(`button:has-text("${button}")`)]);
      await chooser.setFiles(paths);
    };
    /** The paths of what a button downloads, by name. */
    const downloadsOf = async (button, count = 1) => {
      const downloads = [];
      page.on("download", (download) => downloads.push(download));
      await press(button);
      await expect.poll(() => downloads.length, { timeout: 60_000 }).toBe(count);
      return Object.fromEntries(
        await Promise.all(downloads.map(async (each) => [each.suggestedFilename(), await each.path()])),
      );
    };
    return { ...app, choose, downloadsOf };
  }

  describe.each(USERS)("with $name", (user) => {
    it("shows the example's traffic as the command counts it, down to a traveller's components", async () => {
      const { press, text, expectText, rowsOf, downloadsOf, seriousViolations } = await openApp(user);
      expect(await text("main")).toMatch(/Nothing is uploaded.*LocalLow.Colossal Order.Cities Skylines II.Saves/);
      expect(await seriousViolations()).toEqual([]);
      await press("text=Try the example city");

      const [streets, jams] = ["street", "jam"].map((by) => rowsOfTable(CITY, "--by", by));
      await expectText(section("Jams", "#traffic"), new RegExp(`of ${jams[0].vehicles} vehicles`));
      expect((await rowsOf(section("Busiest streets", "#traffic"))).map(([, trips]) => Number(trips))).toEqual(
        streets.slice(0, 5).map(({ trips }) => trips),
      );
      await press(`${section("Busiest streets", "#traffic")} .row`);
      const through = ["--through", String(streets[0].street)];
      expect((await rowsOf(section("By owner"))).map(String).sort()).toEqual(
        rowsOfTable(CITY, "--by", "owner", ...through)
          .map(({ owner, trips }) => `${owner},${trips}`)
          .sort(),
      );
      const [[name, path]] = Object.entries(await downloadsOf(`${section("By purpose")} .heading button`));
      expect([name, readFileSync(path, "utf8")]).toEqual([
        `city by purpose through ${streets[0].street}.csv`,
        pathpack(["traffic", CITY, "--by", "purpose", ...through, "--format", "csv"]).stdout,
      ]);

      await press(`${section("Travellers")} .row`);
      await press("#card summary:has-text('PathOwner')");
      await expectText("#card details[open]", /elementIndex \d+/);
      expect(await seriousViolations()).toEqual([]);
    });

    it("gives the command's message for a bad file, then mends a save as patch does, and tests it", async () => {
      const { page, press, choose, openTab, text, expectText, downloadsOf, seriousViolations } = await openApp(user);
      for (const name of ["cut.cok", "notes.txt"]) {
        await choose("Choose files", file(name));
        await expectText("[role=alert]", new RegExp(name));
        expect(pathpack(["info", name], { cwd: folder }).stderr).toContain(await text("[role=alert]"));
      }
      expect(await seriousViolations()).toEqual([]);

      await choose("Choose files", file("broken.cok"));
      await openTab("Findings");
      await expectText("#findings", /index-past-end .*A repair has the game find/);
      const copies = await downloadsOf("text=Download a repaired copy", 2);
      expect(Object.keys(copies).sort()).toEqual(["broken repaired.cok", "broken repaired.cok.cid"]);
      expect(readFileSync(copies["broken repaired.cok.cid"], "utf8")).toMatch(/^[0-9a-f]{32}$/);
      const patched = join(scratchFolder(), "patched.cok");
      pathpack(["patch", file("broken.cok"), "--repair", "-o", patched]);
      const statusOfDiff = (other) => pathpack(["diff", other, copies["broken repaired.cok"]]).status;
      expect([statusOfDiff(patched), statusOfDiff(file("broken.cok"))]).toEqual([0, 1]);
      expect(await seriousViolations()).toEqual([]);

      await openTab("Save");
      await expectText(section("Mods", "#save"), /No mod has data/);
      await press("text=Run the self-test");
      await press("text=Copy the report");
      await page.waitForSelector("text=Copied");
      const steps = (report) =>
        report
          .split("\n")
          .slice(1)
          .map((line) => line.trim().split(/\s\s+/).slice(0, 2).join())
          .filter(Boolean);
      expect(steps(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(
        steps(pathpack(["selftest", file("broken.cok")]).stdout),
      );
      expect(await seriousViolations()).toEqual([]);
    });

    it("can be cancelled, and compares two saves", async () => {
      const { page, press, choose, text, expectText, rowsOf, downloadsOf, seriousViolations } = await openApp(user);
      // The worker does not get the first task, which therefore lasts until it is cancelled.
      await page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = () => Object.assign(Worker.prototype, { postMessage });
      });
      await choose("Choose files", CITY);
      await page.waitForSelector("progress");
      await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(1);
      await Promise.all([page.workers()[0].waitForEvent("close"), press("text=Cancel")]);
      expect(await page.locator("progress, [role=alert]").count()).toBe(0);

      const quieter = join(scratchFolder(), "quieter.cok");
      pathpack(["patch", CITY, "--owner", "car", "--repath", "-o", quieter]);
      await choose("Choose files", CITY);
      await choose("a later save", quieter);
      await expectText("#traffic", /Changes since city.cok/);
      const worst = Math.min(...rowsOfTable(CITY, quieter, "--by", "road").map(({ change }) => change));
      expect([(await rowsOf(section("Losses", "#traffic")))[0][1], await text(".legend")]).toEqual([
        `−${-worst}`,
        expect.stringContaining("fewer"),
      ]);
      const [table] = Object.values(await downloadsOf(".comparison .link"));
      expect(readFileSync(table, "utf8")).toBe(
        pathpack(["traffic", CITY, quieter, "--by", "road", "--format", "csv"]).stdout,
      );
      expect(await seriousViolations()).toEqual([]);
    });
  });

  it("opens what is dropped, keeps the map when a bad file follows, and brings the view back after a reload", async () => {
    const { page, press, text, expectText, view } = await openApp();
    const browser = await page.context().newCDPSession(page);
    const drop = async (...files) => {
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await browser.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    };
    await page.waitForSelector(".start");
    await drop(projectFile("corpus/samples/gta-iii-vc/iii"));
    await expectText("h1", /^GTA III$/);
    await drop(file("cut.cok"));
    await expectText("[role=alert]", /cut.cok/);
    expect(await text("h1")).toBe("GTA III");

    await drop(CITY);
    await press("[aria-label='Only car']");
    await press("[aria-label='Zoom in']");
    const before = await view();
    await page.waitForFunction(() => location.hash.includes("at="));
    await page.reload();
    await expectText("main", /Choose the same file again/);
    await drop(CITY);
    expect((await view()).scale).toBeCloseTo(before.scale, 3);
    expect(await page.locator(".filter-bar input:checked").count()).toBe(1);
  });

  it("lists the saves of a folder, newest first, and tests one that does not open", async () => {
    const { page, choose, press, rowsOf, expectText, text, seriousViolations } = await openApp();
    const saves = join(scratchFolder(), "Saves");
    for (const [day, source] of [CITY, file("cut.cok")].entries()) {
      const path = join(saves, "765", basename(source));
      cpSync(source, path);
      utimesSync(path, 0, new Date(2025, 0, 1 + day));
      writeFileSync(`${path}.cid`, "0".repeat(32));
    }
    await choose("Choose a folder", saves);
    await page.waitForSelector(".drop-zone .row");
    expect((await rowsOf(".drop-zone")).map(([name]) => name)).toEqual(["cut.cok", "city.cok"]);
    await press(".row:has-text('cut.cok')");
    await press("text=Run the self-test");
    expect(await text("#report")).toMatch(/FAILED open .* 0 of 1 save passed/);
    expect(await seriousViolations()).toEqual([]);
    await press(".row:has-text('city.cok')");
    await expectText("h1", new RegExp(JSON.parse(pathpack(["info", CITY, "--json"]).stdout).city));
  });

  it("opens GTA V folders as layers, and mends them as patch does", async () => {
    const { page, choose, openTab, expectText, downloadsOf, seriousViolations } = await openApp();
    const [map, mod] = ["map", "mod"].map((name) => projectFile(`corpus/samples/gta-v/${name}`));
    await choose("Choose a folder", map);
    await openTab("Files");
    await expectText("#files", /Show Cayo Perico/);
    expect(await seriousViolations()).toEqual([]);
    await choose("Add a mod's folder", mod);
    await page.waitForSelector("#findings :text('mod/stream/nodes528.ynd')");
    const [archive] = Object.values(await downloadsOf("text=Download a repaired copy"));
    const cwd = scratchFolder();
    for (const layer of [map, mod]) cpSync(layer, join(cwd, basename(layer)), { recursive: true });
    pathpack(["patch", "map", "mod", "--repair", "-o", "repaired"], { cwd });
    const entries = Object.entries(unzipSync(readFileSync(archive)));
    expect(entries.map(([name]) => basename(name))).toContain("nodes528.ynd");
    for (const [name, bytes] of entries) expect(pathpack(["diff", "-", name], { cwd, input: bytes }).status).toBe(0);
  });

  describeWithData("real data", () => {
    it("has advice of its own for each rule that stock Vice City breaks", async () => {
      const { page, choose } = await openApp();
      const stock = outsideData("gta3-vc", "vc-stock");
      const { findings } = JSON.parse(pathpack(["check", stock, "--json"]).stdout);
      await choose("Choose a folder", stock);
      await page.waitForSelector(".verdict");
      const remedies = await page.locator(".rule > .remedy").allInnerTexts();
      expect(remedies.filter((remedy) => !remedy.startsWith("Only an edit"))).toHaveLength(
        new Set(findings.map(({ rule }) => rule)).size,
      );
    });

    it("shows Millbrook's streets by name, and exactly the eight roads of its bypass as new", async () => {
      const { page, choose, expectText, rowsOf, press } = await openApp();
      const town = (name) => outsideData("cs2", "towns", name);
      const { streets } = JSON.parse(readFileSync(town("millbrook-bypass.json"), "utf8"));
      await choose("Choose files", town("millbrook-bypass.cok"));
      await choose("an earlier save", town("millbrook.cok"));
      await expectText("#traffic", /Changes since millbrook.cok/);
      for (const title of ["New roads", "Busiest streets"]) await press(`${section(title, "#traffic")} .more`);
      expect(await rowsOf(section("New roads", "#traffic"))).toHaveLength(8);
      expect(await rowsOf(section("Busiest streets", "#traffic"))).toEqual(
        expect.arrayContaining(streets.filter(({ name }) => name).map(({ name, trips }) => [name, String(trips)])),
      );
      expect(await page.locator("#traffic .row b").count()).toBe(0);
    });
  });
});
