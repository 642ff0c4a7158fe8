import { cpSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { skipBrowser } from "../support/browser.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { USERS } from "../view/driver.js";
import { brokenCity } from "./broken-city.js";
import { CITY, csvOfTable, rowsOfTable, section, withApp } from "./driver.js";

describe.skipIf(skipBrowser)("the page that opens files", () => {
  const openApp = withApp(() => file("pathpack.html"));
  let folder;
  const file = (name) => join(folder, name);
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "pathpack-"));
    expect(pathpack(["app", "-o", file("pathpack.html")]).status).toBe(0);
    writeFileSync(file("broken.cok"), await brokenCity());
    writeFileSync(file("cut.cok"), readFileSync(CITY).subarray(0, 20_000));
    writeFileSync(
      file("Toll.cs"),
      "using Colossal.Serialization.Entities;\npublic struct Toll : IComponentData, ISerializable {}\n",
    );
    writeFileSync(file("notes.txt"), "not a save at all\n");
  });
  afterAll(() => rmSync(folder, { recursive: true }));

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
      const { page, press, pressTwice, choose, openTab, text, expectText, downloads, downloadsOf, seriousViolations } =
        await openApp(user);
      for (const name of ["cut.cok", "notes.txt"]) {
        await choose("Choose files", file(name));
        await expectText("[role=alert]", new RegExp(name));
        expect(pathpack(["info", name], { cwd: folder }).stderr).toContain(await text("[role=alert]"));
      }
      expect(await seriousViolations()).toEqual([]);

      await choose("Choose files", file("broken.cok"));
      await openTab("Findings");
      await expectText("#findings", /index-past-end .*A repair has the game find/);
      const copies = await downloadsOf("text=Download a repaired copy", 2, pressTwice);
      expect(Object.keys(copies).sort()).toEqual(["broken repaired.cok", "broken repaired.cok.cid"]);
      expect(readFileSync(copies["broken repaired.cok.cid"], "utf8")).toMatch(/^[0-9a-f]{32}$/);
      const patched = join(scratchFolder(), "patched.cok");
      pathpack(["patch", file("broken.cok"), "--repair", "-o", patched]);
      const statusOfDiff = (other) => pathpack(["diff", other, copies["broken repaired.cok"]]).status;
      expect([statusOfDiff(patched), statusOfDiff(file("broken.cok"))]).toEqual([0, 1]);
      expect(await seriousViolations()).toEqual([]);

      await openTab("Save");
      await expectText(section("Mods with data in it", "#save"), /No mod has data/);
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
      // By now the second press on the repair would have given its files too.
      expect(downloads).toHaveLength(2);
      expect(await seriousViolations()).toEqual([]);
    });

    it("can be cancelled, and compares two saves", async () => {
      const { page, press, choose, text, expectText, rowsOf, csvOf, seriousViolations } = await openApp(user);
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
      await expectText("#traffic", /earlier city.cok .*later quieter.cok/);
      const worstOf = (...args) => rowsOfTable(...args).sort((a, b) => a.change - b.change)[0];
      const firstOf = async (title) => (await rowsOf(section(title, "#traffic")))[0]?.[1];
      const { change } = worstOf(CITY, quieter, "--by", "street");
      expect([await firstOf("Losses"), await text(".legend")]).toEqual([
        `−${-change}`,
        expect.stringContaining("fewer"),
      ]);
      expect(await seriousViolations()).toEqual([]);

      // The earlier save's figures and the table follow the filter.
      await press("[aria-label='Only car']");
      await press(".changes button:text-is('Roads')");
      const ofCars = [CITY, quieter, "--by", "road", "--owner", "car"];
      expect(await csvOf(".changes .choices .link")).toBe(csvOfTable(...ofCars));
      await press(`${section("Losses", "#traffic")} .row`);
      const road = Number(/Road (\d+)/.exec(await text("#card .card-heading small"))[1]);
      const { before, after } = rowsOfTable(...ofCars).find((row) => row.road === road);
      expect(await text("#card")).toMatch(new RegExp(`earlier save ${before} trips? later save ${after} trip`));
      await press("#card [aria-label=Close]");

      await press("[aria-label='Swap the two saves']");
      await expectText("#traffic", /earlier quieter.cok .*later city.cok/);
      expect(await firstOf("Gains")).toBe(
        `+${rowsOfTable(quieter, CITY, "--by", "street").reduce((most, row) => Math.max(most, row.change), 0)}`,
      );
    });

    it("keeps the save behind Open and behind the browser's Back, and says what to do with a .cs file", async () => {
      const { page, press, choose, text, expectText } = await openApp(user);
      await press("text=Try the example city");
      await press(`${section("Busiest streets", "#traffic")} .row`);
      const street = await text("#card h2");
      await press("header button:has-text('Open')");
      await choose("Choose files", file("Toll.cs"));
      await expectText("[role=alert]", /^Toll.cs: this is C# source.* \.dll/);
      await press("text=Back to");
      expect(await text("#card h2")).toBe(street);

      for (const screen of [".start", "#card", "#traffic", ".start"]) {
        await page.goBack();
        await page.waitForSelector(screen);
      }
      await page.goForward();
      await page.waitForSelector("#traffic");
    });

    it("shows lines, stops and rides as the command counts them", async () => {
      const { page, press, openTab, search, text, rowsOf, csvOf, seriousViolations } = await openApp(user);
      const [lines, stops] = ["line", "stop"].map((by) => rowsOfTable(CITY, "--by", by));
      const [line] = lines.sort((a, b) => b.riders / b.capacity - a.riders / a.capacity);
      await press("text=Try the example city");
      await openTab("Transit");
      expect((await rowsOf(section("Fullest lines", "#transit")))[0]).toEqual([
        line.label,
        `${line.riders} of ${line.capacity}`,
      ]);
      expect((await rowsOf(section("Longest queues", "#transit")))[0][1]).toBe(`${stops[0].waiting} waiting`);
      expect(await seriousViolations()).toEqual([]);

      await press(`${section("Fullest lines", "#transit")} .row`);
      const legs = rowsOfTable(CITY, "--by", "leg").filter((leg) => leg.line === line.line);
      const legList = section("Trips from each stop to the next");
      expect((await rowsOf(legList)).map(([, trips]) => Number(trips))).toEqual(
        legs.toSorted((a, b) => a.order - b.order).map(({ trips }) => trips),
      );
      expect(await text(".legend")).toContain(`widest leg: ${legs[0].trips} trips`);
      expect(await csvOf(`${legList} .heading button`)).toBe(
        csvOfTable(CITY, "--by", "leg", "--through", String(line.line)),
      );

      const ride = rowsOfTable(CITY, "--by", "ride").find((each) => each.state === "aboard" && each.line === line.line);
      const labelOf = (entity) => stops.find(({ stop }) => stop === entity).label;
      await search(String(ride.entity));
      expect(await text(section("Rides"))).toContain(`${line.label} from ${labelOf(ride.from)} to ${labelOf(ride.to)}`);
      await press("#card .journey li:has-text('now in') .row");
      const { riders } = rowsOfTable(CITY, "--by", "trip").find(({ entity }) => entity === ride.vehicle);
      expect((await text("#card")).toLowerCase()).toMatch(
        new RegExp(`^${line.mode} ${ride.vehicle} .*now at .* to .*aboard ${riders} pe`),
      );
      expect([await page.locator(`${section("Riders")} .row`).count(), await seriousViolations()]).toEqual([
        Math.min(riders, 6),
        [],
      ]);
    });
  });

  it("opens what is dropped, keeps the map when a bad file follows, and brings the view back after a reload", async () => {
    const { page, press, drop, text, expectText, view } = await openApp();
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

  describeWithData("real data", () => {
    it("shows Millbrook's streets by name, and exactly the eight roads of its bypass as new", async () => {
      const { page, choose, expectText, rowsOf, press } = await openApp();
      const town = (name) => outsideData("cs2", "towns", name);
      const { streets } = JSON.parse(readFileSync(town("millbrook-bypass.json"), "utf8"));
      await choose("Choose files", town("millbrook-bypass.cok"));
      await choose("an earlier save", town("millbrook.cok"));
      await expectText("#traffic", /earlier millbrook.cok/);
      await press(".changes button:text-is('Roads')");
      for (const title of ["New roads", "Busiest streets"]) await press(`${section(title, "#traffic")} .more`);
      expect(await rowsOf(section("New roads", "#traffic"))).toHaveLength(8);
      expect(await rowsOf(section("Busiest streets", "#traffic"))).toEqual(
        expect.arrayContaining(streets.filter(({ name }) => name).map(({ name, trips }) => [name, String(trips)])),
      );
      expect(await page.locator("#traffic .row b").count()).toBe(0);
    });
  });
});
