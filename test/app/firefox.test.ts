import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { launchFirefox, skipFirefox } from "../support/browser.js";
import { pathpack, projectFile } from "../support/command.js";

it.skipIf(skipFirefox)("Firefox opens a save, and draws it", async () => {
  const city = projectFile("corpus/samples/city.cok");
  const [busiest] = JSON.parse(pathpack(["traffic", city, "--by", "street", "--format", "json"]).stdout).rows;
  const browser = await launchFirefox();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(90_000);
    await page.goto(pathToFileURL(projectFile("dist/pathpack.html")).href);
    await page.setInputFiles("input[multiple]", city);
    await page.click("[data-section='Busiest streets'] .row");
    expect(await page.innerText("#card .totals b")).toBe(`${busiest.trips} trips`);
    const map = await page.waitForSelector("#map[aria-busy=false]");
    const colours = await map.evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    expect(colours).toBeGreaterThan(100);
  } finally {
    await browser.close();
  }
});
