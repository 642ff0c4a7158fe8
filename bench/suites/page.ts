import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { hasBrowser, launchBrowser } from "../../test/support/browser.js";
import { outsideData } from "../../test/support/outside-data.js";
import { generateLargeSave, inScratchFolder, runCommand } from "../command.js";
import type { Result } from "../harness.js";

const WHOLE_MAP = outsideData("gta5", "ynd", "mh-npctrafficbehavior");

export default function page(): Promise<Result[]> {
  return inScratchFolder(async (file) => {
    const inputs = { "70,000 paths": generateLargeSave(file("large.cok"), 1, 0), "all of GTA V": WHOLE_MAP };
    const results: Result[] = [];
    for (const [name, input] of Object.entries(inputs)) {
      const present = hasBrowser && existsSync(input);
      if (present) runCommand(["view", input, "-o", file("map.html"), "--force"]);
      const value = present ? await slowdown(name, file("map.html")) : undefined;
      // One dropped frame is allowed.
      results.push({ work: `${name}: 95th-percentile frame while moving, over an idle one`, value, atMost: 2.1 });
    }
    return results;
  });
}

// As text, since tsx would add helpers of its own to a function that is sent to the page.
const frames = (eachFrame: string): string => `(async () => {
  const times = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 240; frame++) {
    ${eachFrame};
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times.sort((a, b) => a - b);
})()`;
const ZOOM = `map.dispatchEvent(new WheelEvent("wheel", { deltaY: frame < 120 ? -12 : 12, clientX: 800 + frame, clientY: 560 }))`;

async function slowdown(name: string, file: string): Promise<number> {
  const browser = await launchBrowser();
  try {
    const tab = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    const start = performance.now();
    await tab.goto(pathToFileURL(file).href);
    await tab.waitForSelector("#map[aria-busy=false]");
    const opening = performance.now() - start;
    const idle = await tab.evaluate<number[]>(frames(""));
    const moving = await tab.evaluate<number[]>(frames(ZOOM));
    const [median, slow] = [moving[120], moving[228]];
    console.error(
      `  ${name}: drawn after ${opening.toFixed(0)} ms; frames ${median.toFixed(1)} ms at the median, ${slow.toFixed(1)} at the 95th percentile`,
    );
    return slow / idle[120];
  } finally {
    await browser.close();
  }
}
