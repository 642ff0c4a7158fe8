import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { hasBrowser, launchBrowser } from "../../test/support/browser.js";
import { projectFile } from "../../test/support/command.js";
import { outsideData } from "../../test/support/outside-data.js";
import { largeCity } from "../city/city.js";
import { inScratchFolder, runCommand } from "../command.js";
import type { Result } from "../harness.js";

const WHOLE_MAP = outsideData("gta5", "ynd", "mh-npctrafficbehavior");
const FRAMES = 240;

export default function page(): Promise<Result[]> {
  return inScratchFolder(async (file) => {
    const city = largeCity();
    runCommand(["view", city, "-o", file("city.html")]);
    const traffic = Math.min(...[1, 2].map(() => runCommand(["traffic", city]).milliseconds));
    const hasMap = existsSync(WHOLE_MAP);
    if (hasMap) runCommand(["view", WHOLE_MAP, "-o", file("gta.html")]);

    const opening = await inBrowser(projectFile("dist/pathpack.html"), (tab) => timeOpening(tab, city));
    console.error(`  traffic ${traffic.toFixed(0)} ms; on screen after ${opening?.toFixed(0)} ms`);
    const dropped = { unit: " %", atMost: 5 };
    return [
      { work: "app: a 120 MB save on screen, over traffic", value: opening && opening / traffic, atMost: 2 },
      {
        work: "a million lanes: frames dropped in a zoom",
        value: await inBrowser(file("city.html"), zoom),
        ...dropped,
      },
      {
        work: "all of GTA V: frames dropped in a zoom",
        value: hasMap ? await inBrowser(file("gta.html"), zoom) : undefined,
        ...dropped,
      },
    ];
  });
}

async function inBrowser(file: string, measure: (tab: Page) => Promise<number>): Promise<number | undefined> {
  if (!hasBrowser) return undefined;
  const browser = await launchBrowser();
  try {
    const tab = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    tab.setDefaultTimeout(120_000);
    await tab.goto(pathToFileURL(file).href);
    return await measure(tab);
  } finally {
    await browser.close();
  }
}

/** Milliseconds from choosing the file until the map is drawn whole. */
async function timeOpening(tab: Page, save: string): Promise<number> {
  await tab.evaluate(`{
    addEventListener("change", () => { window.chosenAt = performance.now(); }, true);
    window.drawn = new Promise((resolve) => {
      const look = () => document.querySelector("#map[aria-busy=false]") && resolve(performance.now() - chosenAt);
      new MutationObserver(look).observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    });
    undefined;
  }`);
  await tab.setInputFiles("input[multiple]", save);
  return tab.evaluate<number>("drawn");
}

// As text, since tsx would add helpers of its own to a function that is sent to the page.
const frames = (eachFrame: string): string => `(async () => {
  const times = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < ${FRAMES}; frame++) {
    ${eachFrame};
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times.sort((a, b) => a - b);
})()`;
// In and out, with a rest in each half, during which the map starts to draw itself anew.
const ZOOM = `if (frame % 120 < 100) map.dispatchEvent(new WheelEvent("wheel", { deltaY: frame < 120 ? -12 : 12, clientX: 700 + frame, clientY: 460 }))`;

/** The frames that were dropped, in per cent of those that were due. */
async function zoom(tab: Page): Promise<number> {
  await tab.waitForSelector("#map[aria-busy=false]");
  const period = (await tab.evaluate<number[]>(frames("")))[FRAMES / 2];
  const due = (await tab.evaluate<number[]>(frames(ZOOM))).reduce(
    (sum, time) => sum + Math.max(Math.round(time / period), 1),
    0,
  );
  return (100 * (due - FRAMES)) / due;
}
