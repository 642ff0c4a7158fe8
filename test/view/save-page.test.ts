import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sceneToHtml } from "pathpack/view";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { buildPackage } from "../save/build.js";
import { skipBrowser } from "../support/browser.js";
import { pathpack, scratchFolder } from "../support/command.js";
import { avenueScene } from "./avenue.js";
import { ALL_USERS, FINGER, KEYBOARD, MOUSE, USERS, withBrowser } from "./driver.js";
import { TOWN } from "./town.js";

const HOSTILE = "</title></script><img src=x onerror=alert(1)>";
const section = (title, within = "#card") => `${within} [data-section='${title}']`;

describe.skipIf(skipBrowser)("the map of a save", () => {
  const open = withBrowser();
  let folder;
  const openAvenue = (user) => open(join(folder, "avenue.html"), user);
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "pathpack-"));
    writeFileSync(join(folder, "avenue.html"), await sceneToHtml(avenueScene()));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  describe.each(ALL_USERS)("with $name", (user) => {
    it("ranks streets and lanes, and opens the brightest line with its sums and its flows", async () => {
      const { page, press, pickAt, rowsOf, text, colourAt, keyColour, seriousViolations } = await openAvenue(user);
      await page.waitForSelector("#traffic");
      expect(await rowsOf(section("Busiest streets", "#traffic"))).toEqual([
        ["Long Avenue", "282"],
        ["South Lane", "280"],
        ["North Lane", "260"],
      ]);
      expect((await rowsOf(section("Busiest lanes", "#traffic"))).map(String)).toEqual(
        ["10,280", "11,280", "13,260", "14,5", "12,2"].map((row) => `Lane ${row}`),
      );
      expect(await seriousViolations()).toEqual([]);

      // On the quiet lane, which the busy one covers.
      await pickAt(200, 0.2);
      expect(await text("#card")).toMatch(/^Long Avenue Road 51, near 200, 0 .* 282 trips 2 here now/);
      expect([await rowsOf(section("By owner")), await rowsOf(section("By purpose"))].join(" ")).toBe(
        "car,262,bicycle,20 Working,260,unknown,20,Leisure,2",
      );
      await press("#card button:text-is('Show whole journeys')");
      const [coming, going] = [await colourAt(0, -150), await colourAt(400, 80)];
      expect([coming, going]).toEqual([await keyColour("280 coming"), await keyColour("280 going")]);
      await press("#card .segments button:text-is('Lane')");
      expect(await text("#card")).toMatch(/^Lane 11 .* 280 trips/);
      expect(await seriousViolations()).toEqual([]);
    });

    it("shows a journey whole, with its ends, and covers none of it", async () => {
      const { page, press, pickAt, text, rowsOf, colourAt, isUncovered, seriousViolations } = await openAvenue(user);
      await pickAt(400, 230);
      // A second card would mean that the tap went on to press a row.
      expect([await text("#card h2"), await page.locator(".card").count()]).toEqual(["North Lane", 1]);
      expect(await isUncovered(400, 230)).toBe(true);
      await press(`${section("Travellers")} .row`);
      expect(await text("#card")).toMatch(
        /^Car 1000 Working .*now at South Lane .*to North Lane .*way left 1,000 m .*0: Lane 10 South Lane .*2: Lane 13/,
      );
      expect((await rowsOf(section("Route"))).join(" ")).toBe("South Lane,300 m Long Avenue,400 m North Lane,300 m");
      for (const corner of [
        [0, -300],
        [0, 0],
        [400, 0],
        [400, 300],
      ])
        expect(await isUncovered(...corner)).toBe(true);
      // A hollow start and a pink end.
      expect([await colourAt(0, -300), await colourAt(400, 300)]).toEqual(["rgb(11, 17, 27)", "rgb(255, 61, 154)"]);
      expect(await seriousViolations()).toEqual([]);
    });

    it("shows only one owner in one press, in the open card too, and moves no box", async () => {
      const { page, press, pickAt, text, rowsOf } = await openAvenue(user);
      await pickAt(200, 0);
      const boxes = () =>
        page.locator(".filter-bar input").evaluateAll((inputs) => inputs.map((box) => [box.offsetLeft, box.offsetTop]));
      const before = await boxes();
      await press("[aria-label='Only bicycle']");
      expect([await text("#card .totals b"), await rowsOf(section("By owner"))]).toEqual([
        "20 trips",
        [["bicycle", "20"]],
      ]);
      await press(".filter-bar input[name=car]");
      expect([await text("#card .totals b"), await boxes()]).toEqual(["282 trips", before]);
    });

    it("goes back to the row that it left, and opens each card at its top", async () => {
      const { page, press, search, text, isFocused } = await openAvenue(user);
      await search("long avenue");
      const rows = page.locator(`${section("Travellers")} .row`);
      for (let shown = 50; shown <= 250; shown += 50) {
        await page.locator(`${section("Travellers")} .more`).focus();
        await press(`${section("Travellers")} .more`);
        expect(await isFocused(rows.nth(shown))).toBe(true);
      }
      const top = (await rows.nth(250).boundingBox()).y;
      await press(rows.nth(250));
      expect([
        await text("#card h2"),
        await page.locator("#card .scroller").evaluate((card) => card.scrollTop),
      ]).toEqual(["Car 1250", 0]);
      await press("#card [aria-label=Back]");
      expect([(await rows.nth(250).boundingBox()).y, await isFocused(rows.nth(250))]).toEqual([top, true]);
    });

    it("opens a jam, a ringed traveller with all its findings, and an origin by its number", async () => {
      const { page, press, pickAt, search, openTab, text, seriousViolations } = await openAvenue(user);
      await press(`${section("Jams", "#traffic")} .row`);
      expect(await text("#card")).toMatch(/^Jam of 2 vehicles Long Avenue held up by a red light .*Car 1001 .*head/);
      await press("[aria-label='Show the whole map']");
      await pickAt(100, 260);
      expect(await text("#card")).toMatch(/^Pedestrian 1282 .*stuck .*failed/);
      await search("77");
      expect(await text("#card")).toMatch(/^Bus Depot Place 77 .*Set off from here Car 1003/i);
      await press("#card [aria-label=Close]");
      await openTab("Findings");
      await press("#findings .row");
      expect(await text("#card")).toMatch(/^Warning: failed/);
      expect([await page.locator(".card").count(), await seriousViolations()]).toEqual([1, []]);
    });

    it("hides a network with its rings, and keeps the view, the filters and the card over a reload", async () => {
      const { page, press, openTab, search, text, view, colourAt } = await openAvenue(user);
      await openTab("Layers");
      expect(await text(".legend")).toContain("warning");
      await press("#layers input[name=pedestrian]");
      expect([await text(".legend"), await colourAt(100, 200)]).toEqual([
        expect.not.stringContaining("warning"),
        await colourAt(100, 100),
      ]);
      await press("[aria-label='Only car']");
      await search("lane 11");
      await press("[aria-label='Zoom in']");
      const before = await view();
      await page.waitForFunction((scale) => location.hash.includes(`,${+scale.toPrecision(5)}`), before.scale);
      await page.reload();
      for (const [key, value] of Object.entries(await view())) expect(value).toBeCloseTo(before[key], 1);
      expect(await text("#card")).toMatch(/^Lane 11 .* 260 trips/);
      expect(await page.isChecked("#layers input[name=pedestrian]")).toBe(false);
    });
  });

  describe.each(USERS)("with $name", (user) => {
    it("ranks roads, lists a street's, and gives an unnamed road its own place", async () => {
      const { page, press, search, text, rowsOf } = await openAvenue(user);
      await page.waitForSelector("#traffic .row");
      expect((await rowsOf(section("Busiest roads", "#traffic"))).join(" ")).toBe(
        "Long Avenue,282 South Lane,280 North Lane,260",
      );
      await search("street 63");
      expect([await text("#card h2"), await rowsOf(section("Roads"))]).toEqual([
        "Gravel Road near 900, -300",
        [["Gravel Road near 250, -300", "0"]],
      ]);
      await press(`${section("Roads")} .row`);
      expect(await text("#card")).toMatch(/^Gravel Road near 250, -300 Road 53 /);
    });

    it("finds a name without its accents, and offers a near miss", async () => {
      const { press, search, text } = await openAvenue(user);
      await search("Koenigstrasse");
      expect(await text("#card h2")).toBe("Königstraße");
      await search("Lnog Avenue");
      await press("#search button:has-text('Long Avenue')");
      expect(await text("#card h2")).toBe("Long Avenue");
    });

    it("lets the jams follow the filter, and says where a list does not", async () => {
      const { page, press, openTab, text } = await openAvenue(user);
      await press("[aria-label='Only bicycle']");
      expect([await text("#traffic"), await text(".legend")]).toEqual([
        expect.stringMatching(/Counting only bicycle: 20 of .*None of those counted is in a jam/),
        expect.not.stringContaining("jam"),
      ]);
      await openTab("Findings");
      expect([await text("#findings"), await page.locator("#findings .row").count()]).toEqual([
        expect.stringContaining("The filter does not apply"),
        2,
      ]);
    });

    it("goes to the card before with the browser's Back, and on again with Forward", async () => {
      const { page, press, pickAt, expectText } = await openAvenue(user);
      await pickAt(400, 230);
      await pickAt(200, 0);
      await press(`${section("Travellers")} .row`);
      await press("#card [aria-label=Back]");
      // The arrow has already gone back from the traveller, so that takes no press of its own.
      await page.goBack();
      await expectText("#card h2", /^North Lane$/);
      await page.goBack();
      await page.waitForSelector("#card", { state: "detached" });
      await page.goForward();
      await expectText("#card h2", /^North Lane$/);
    });
  });

  it.each([MOUSE, FINGER])("zooms on a double click and keeps the cards, with $name", async (user) => {
    const { page, press, search, screenOf, tapTwice, view, expectText } = await openAvenue(user);
    await search("long avenue");
    await press(`${section("Travellers")} .row`);
    const [before, point] = [await view(), await screenOf(200, -150)];
    await (user === MOUSE ? page.mouse.dblclick(...point) : tapTwice(point));
    await expect.poll(async () => (await view()).scale / before.scale, { timeout: 30_000 }).toBeCloseTo(2);
    await expectText("#card h2", /^Car 1000$/);
    expect(await page.locator(".card").count()).toBe(2);
  });

  it("shows a phone the whole legend and buttons of 44 px, and keeps the size of its lists", async () => {
    const { page, press, pickAt, view } = await openAvenue(FINGER);
    await pickAt(200, 0);
    const boxes = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const [legend] = await boxes(".legend");
    const outside = (await boxes(".legend li")).filter(({ right, bottom }) => right > 390 || bottom > legend.bottom);
    const sides = (await boxes(".filter-bar .chip button")).flatMap(({ width, height }) => [width, height]);
    expect([outside, sides.length, Math.min(...sides)]).toEqual([[], 6, 44]);

    await press("[aria-label='Larger lists']");
    const height = async () => (await view()) && (await boxes(".panel"))[0].height;
    const large = await height();
    await press(`${section("Travellers")} .row`);
    expect([large > 0.6 * 760, await height()]).toEqual([true, large]);
    await page.reload();
    expect(await height()).toBe(large);
  });

  it("pans and zooms about the pointer, with a true scale bar, and picks a traveller from close by", async () => {
    const { page, view, screenOf, text, search, pickAt } = await openAvenue();
    const before = await view();
    await page.mouse.move(600, 300);
    await page.mouse.down();
    await page.mouse.move(700, 350, { steps: 3 });
    await page.mouse.up();
    expect((await view()).x).toBeCloseTo(before.x - 100 / before.scale);
    expect((await view()).y).toBeCloseTo(before.y + 50 / before.scale);
    expect(await page.locator("#card").count()).toBe(0);

    const anchor = (await screenOf(45, 0)).map(Math.round);
    await page.mouse.move(...anchor);
    await page.mouse.wheel(0, -250);
    await expect.poll(async () => (await view()).scale, { timeout: 30_000 }).toBeGreaterThan(1.5 * before.scale);
    expect(Math.abs((await screenOf(45, 0))[0] - anchor[0])).toBeLessThan(2);
    const { width } = await page.locator("#scale").boundingBox();
    expect(width / (await view()).scale).toBeCloseTo(Number.parseFloat(await text("#scale")), 0);

    await search("0, 200");
    await pickAt(0, 200);
    expect(await text("#card h2")).toMatch(/^Pedestrian 128\d/);
  });

  it("zooms with two fingers, and gives the map or the lists more of a phone", async () => {
    const { page, view, press } = await openAvenue(FINGER);
    const before = await view();
    const touches = await page.context().newCDPSession(page);
    const touch = (type, ...lefts) =>
      touches.send("Input.dispatchTouchEvent", { type, touchPoints: lefts.map((x, id) => ({ x, y: 300, id })) });
    await touch("touchStart", 150, 210);
    await touch("touchMove", 120, 240);
    await touch("touchEnd");
    await expect.poll(async () => (await view()).scale / before.scale, { timeout: 30_000 }).toBeCloseTo(2);

    const height = async () => (await page.locator("#map").boundingBox()).height;
    const usual = await height();
    await press("[aria-label='Larger map']");
    expect(await height()).toBeGreaterThan(1.5 * usual);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  });

  it("takes keys at once, rings the focused map, and never loses the focus", async () => {
    const { page, view, tabTo, isFocused, search } = await openAvenue(KEYBOARD);
    const before = await view();
    for (const key of ["+", "ArrowRight", "Shift+ArrowUp"]) await page.keyboard.press(key);
    const { x, y, scale } = await view();
    expect([scale / before.scale, (x - before.x) * scale, (y - before.y) * scale].map((n) => +n.toFixed(3))).toEqual([
      1.5, 80, 8,
    ]);
    await tabTo("#search input");
    await tabTo("#map");
    expect(await page.locator("#map").evaluate((map) => getComputedStyle(map).outlineStyle)).toBe("solid");
    expect(await page.isVisible(".cross")).toBe(true);
    await page.keyboard.press("Enter");
    expect(await isFocused("#card h2")).toBe(true);
    await page.keyboard.press("Escape");
    expect([await isFocused("#map"), await page.locator("#card").count()]).toEqual([true, 0]);
    await search("lane");
    expect([await isFocused("#card h2"), await page.locator("#card .row").count()]).toEqual([true, 2]);
    await page.keyboard.press("Escape");
    expect(await isFocused("#search input")).toBe(true);
  });

  it("shows a real save's elements and findings, and keeps its name as text", async () => {
    const cwd = scratchFolder();
    const metadata = Buffer.from(JSON.stringify({ cityName: HOSTILE }));
    writeFileSync(join(cwd, "town.cok"), buildPackage({ "a.SaveGameData": TOWN, "a.SaveGameMetadata": metadata }));
    expect(pathpack(["view", "town.cok", "-o", "map.html"], { cwd }).status).toBe(0);
    const { page, press, pickAt, search, openTab, text, view } = await open(join(cwd, "map.html"));
    await pickAt(20, 0);
    expect([await text("h1"), await page.title(), await page.locator("img").count()]).toEqual([HOSTILE, HOSTILE, 0]);
    expect(await text("#card")).toMatch(
      /^Lane 0.*3 trips.*Car 5 .*0\.5 → 1, PathStart.*Pedestrian 7 .*1 → 0, WaitPosition/,
    );
    await press("#card button:has-text('Car 6')");
    expect(await text("#card")).toMatch(/^Car 6.*3 not placed.*0: Lane 1.*1: No target.*2: Lane 0.*7\.5 → 1/);
    await search("3");
    expect(await view()).toMatchObject({ x: 50, y: 60 });
    await search("99");
    expect(await text("#search")).toContain('Nothing matches "99"');
    await press("#card [aria-label=Close]");
    await openTab("Findings");
    await press("#findings button:has-text('the target is none')");
    expect([await view(), await text("#card h2")]).toMatchObject([
      { x: 90, y: 0 },
      expect.stringContaining("missing-target"),
    ]);
  });
});
