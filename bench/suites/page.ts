import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { hasBrowser, launchBrowser } from "../../test/support/browser.js";
import { BIN } from "../../test/support/command.js";
import { outsideData } from "../../test/support/outside-data.js";
import type { Result } from "../harness.js";

const WHOLE_MAP = outsideData("gta5", "ynd", "mh-npctrafficbehavior");

export default async function page(): Promise<Result[]> {
  const cwd = mkdtempSync(join(tmpdir(), "pathpack-bench-"));
  const run = (...args: string[]): unknown => execFileSync(process.execPath, [BIN, ...args], { cwd, stdio: "ignore" });
  try {
    run("generate", "-o", "large.cok", "--paths", "70000", "--elements", "2700000");
    const results: Result[] = [];
    for (const [name, input] of Object.entries({ "70,000 paths": join(cwd, "large.cok"), "all of GTA V": WHOLE_MAP })) {
      const present = hasBrowser && existsSync(input);
      if (present) run("view", input, "-o", "map.html", "--force");
      const value = present ? await slowdown(name, join(cwd, "map.html")) : undefined;
      results.push({ work: `${name}: 95th-percentile frame while moving, against an idle one`, value, atMost: 2.1 });
    }
    return results;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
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
