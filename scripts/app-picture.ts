// Takes docs/app.png, the README's picture of the app. Build first, then: npx tsx scripts/app-picture.ts

import { pathToFileURL } from "node:url";
import { launchBrowser } from "../test/support/browser.js";
import { projectFile } from "../test/support/command.js";

const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.25 });
  await page.goto(`${pathToFileURL(projectFile("dist/pathpack.html"))}#file=example`);
  await page.waitForSelector("#map[aria-busy=false]");
  await page.screenshot({ path: projectFile("docs/app.png") });
} finally {
  await browser.close();
}
