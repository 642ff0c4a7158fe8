import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { buildPackage } from "../save/build.js";
import { launchBrowser, skipBrowser } from "../support/browser.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { TOWN } from "./town.js";

const HOSTILE = "</title></script><img src=x onerror=alert(1)>";

describe.skipIf(skipBrowser)("the map page, in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function open(args, cwd = scratchFolder()) {
    expect(pathpack([...args, "-o", "map.html"], { cwd }).status).toBe(0);
    const page = await browser.newPage({ viewport: { width: 1100, height: 700 } });
    const url = pathToFileURL(join(cwd, "map.html")).href;
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url);

    const view = async () => {
      const canvas = await page.waitForSelector("#map[aria-busy=false]");
      return canvas.evaluate(({ dataset: { x, y, scale } }) => ({ x: +x, y: +y, scale: +scale }));
    };
    /** North up: where a world point must be in the window. */
    const screenOf = async (east, north) => {
      const [{ x, y, scale }, box] = [await view(), await page.locator("#map").boundingBox()];
      return [box.x + box.width / 2 + (east - x) * scale, box.y + box.height / 2 - (north - y) * scale];
    };
    const colourAt = async (east, north) =>
      page.locator("#map").evaluate(
        (canvas, [left, top]) => {
          const [r, g, b] = canvas
            .getContext("2d")
            .getImageData(left - canvas.getBoundingClientRect().x, top, 1, 1).data;
          return `rgb(${r}, ${g}, ${b})`;
        },
        await screenOf(east, north),
      );
    const picture = async () => (await view()) && page.locator("#map").evaluate((canvas) => canvas.toDataURL());
    const keyColour = (label) =>
      page
        .locator(".keys div", { hasText: label })
        .locator("i")
        .evaluate((key) => key.style.color);
    const search = async (text) => {
      await page.fill("#search input", text);
      await page.keyboard.press("Enter");
    };
    return { page, view, screenOf, colourAt, picture, keyColour, search, text: (selector) => page.innerText(selector) };
  }

  function openTown() {
    const cwd = scratchFolder();
    const metadata = Buffer.from(JSON.stringify({ cityName: HOSTILE }));
    writeFileSync(join(cwd, "town.cok"), buildPackage({ "a.SaveGameData": TOWN, "a.SaveGameMetadata": metadata }));
    return open(["view", "town.cok"], cwd);
  }

  it("pans and zooms about the pointer, with a true scale bar", async () => {
    const { page, view, screenOf, text } = await openTown();
    const before = await view();
    await page.mouse.move(600, 300);
    await page.mouse.down();
    await page.mouse.move(700, 350, { steps: 3 });
    await page.mouse.up();
    expect((await view()).x).toBeCloseTo(before.x - 100 / before.scale);
    expect((await view()).y).toBeCloseTo(before.y + 50 / before.scale);

    const anchor = (await screenOf(45, 0)).map(Math.round);
    await page.mouse.move(...anchor);
    await page.mouse.wheel(0, -250);
    await expect.poll(async () => (await view()).scale, { timeout: 30_000 }).toBeGreaterThan(1.5 * before.scale);
    expect(Math.abs((await screenOf(45, 0))[0] - anchor[0])).toBeLessThan(2);
    const { width } = await page.locator("#scale").boundingBox();
    expect(width / (await view()).scale).toBeCloseTo(Number.parseFloat(await text("#scale")), 1);
  });

  it("colours lanes by the paths of the chosen owners", async () => {
    const { page, colourAt, keyColour } = await openTown();
    expect(await colourAt(20, 0)).toBe(await keyColour("3 paths"));
    await page.uncheck("#owners input[name=car]");
    expect(await colourAt(20, 0)).toBe(await keyColour("1 path"));
    await page.uncheck("#layers input[name=vehicle]");
    expect(await colourAt(20, 0)).toBe(await colourAt(20, 40));
  });

  it("lists the paths through a clicked lane, then a path's elements and flags", async () => {
    const { page, screenOf, text } = await openTown();
    await page.mouse.click(...(await screenOf(20, 0)));
    expect(await text("#details")).toMatch(
      /Lane 0.*3 paths.*entity 5 \(car\).*0\.5 → 1, PathStart.*entity 7 \(pedestrian\).*1 → 0, WaitPosition/s,
    );
    await page.click("#details button:has-text('entity 6')");
    expect(await text("#details")).toMatch(
      /Entity 6.*3 not placed.*0: target 1.*1: target none.*2: target 0.*7\.5 → 1/s,
    );
  });

  it("finds an entity, and goes to a finding", async () => {
    const { page, view, search, text } = await openTown();
    await search("3");
    expect(await view()).toMatchObject({ x: 50, y: 60 });
    await search("99");
    expect(await text("#search")).toContain("No entity matches");
    await page.click("#findings button:has-text('the target is none')");
    expect(await view()).toMatchObject({ x: 90, y: 0 });
    expect(await text("#details")).toContain("missing-target");
  });

  it("keeps names from files as text", async () => {
    const { page, view, text } = await openTown();
    await view();
    expect([await text("h1"), await page.title(), await page.locator("img").count()]).toEqual([HOSTILE, HOSTILE, 0]);

    const cwd = scratchFolder();
    const name = process.platform === "win32" ? "&lt;b&gt;.ipl" : "<img src=x>.ipl";
    copyFileSync(projectFile("corpus/samples/gta-iii-vc/vc/paths.ipl"), join(cwd, name));
    const city = await open(["view", name], cwd);
    await city.search((await city.page.getAttribute("#search input", "placeholder")).split("such as ")[1]);
    expect([await city.text("#details h2"), await city.page.locator("img").count()]).toEqual([
      expect.stringContaining(name),
      0,
    ]);
  });

  it("draws GTA's networks, flags, arrows and grid, each as a layer", async () => {
    const node = (x, y, water = 0, special = 0, tunnel = 0) =>
      [x, y, 0, 0, water, 0, 0, special, 0, 0, 0, 0, tunnel, ...Array(9).fill(0)].join();
    const nodes = [
      node(-50, 10, 0, 0, 1),
      node(50, 10),
      node(-50, 40, 1),
      node(50, 40, 1),
      node(-50, 70, 0, 14),
      node(50, 70, 0, 14),
    ];
    const cwd = scratchFolder();
    writeFileSync(
      join(cwd, "paths.ipl"),
      ["vnod", ...nodes, "end", "link", "0,1,0,2,0,0", "2,3,0,1,1,0", "4,5,0,1,1,0", "end\n"].join("\n"),
    );
    const { page, view, colourAt, keyColour, picture, search, text } = await open(["view", "paths.ipl"], cwd);
    for (const [network, north] of Object.entries({ vehicle: 10, water: 40, pedestrian: 70 })) {
      expect(await colourAt(50, north)).toBe(await keyColour(network));
    }
    for (const layer of ["one-way arrows", "grid squares", "water"]) {
      const before = await picture();
      await page.uncheck(`#layers input[name='${layer}']`);
      expect(await picture()).not.toBe(before);
    }
    await page.selectOption("select", "Tunnel");
    expect([await colourAt(-50, 10), await colourAt(50, 70)]).toEqual([
      await keyColour("Tunnel"),
      await keyColour("without it"),
    ]);
    await page.selectOption("select", "special");
    expect([await colourAt(50, 10), await colourAt(50, 70)]).toEqual([
      await keyColour("special 0"),
      await keyColour("special 14"),
    ]);
    await search("5");
    expect([await view(), await text("#details")]).toMatchObject([
      { x: 50, y: 70 },
      expect.stringMatching(/pedestrian.*special\s14/s),
    ]);
  });

  it("takes keys at once, and claims nothing about findings that were not looked for", async () => {
    const { page, view } = await open(["view", projectFile("corpus/samples/gta-v/mod"), "--no-findings"]);
    const before = await view();
    await page.keyboard.press("+");
    expect((await view()).scale).toBeCloseTo(1.5 * before.scale);
    expect(await page.locator("#findings").count()).toBe(0);
  });

  it("gives the line of a finding that has no place", async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "paths.ipl"), "vnod\nend\nlink\n5,7,0,1,1,0\nend\n");
    const { page, text } = await open(["view", "paths.ipl"], cwd);
    await page.click("#findings button");
    expect(await text("#details")).toMatch(/paths.ipl:4.*no place on the map/s);
  });
});
