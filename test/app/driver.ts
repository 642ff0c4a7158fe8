// What the app's tests do beyond those of a map: choosing, dropping and downloading files.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { pathpack, projectFile } from "../support/command.js";
import { MOUSE, PATIENCE, withBrowser } from "../view/driver.js";

export const CITY = projectFile("corpus/samples/city.cok");
export const section = (title, within = "#card") => `${within} [data-section='${title}']`;
export const rowsOfTable = (...args) => JSON.parse(pathpack(["traffic", ...args, "--format", "json"]).stdout).rows;
export const csvOfTable = (...args) => pathpack(["traffic", ...args, "--format", "csv"]).stdout;

/** One browser for the tests around this call. The result opens the app in a window of its own. */
export function withApp(file = () => projectFile("dist/pathpack.html")) {
  const openFile = withBrowser();
  return async (user = MOUSE) => {
    const app = await openFile(file(), user, { permissions: ["clipboard-read", "clipboard-write"] });
    const { page, press } = app;
    const downloads = [];
    page.on("download", (download) => downloads.push(download));

    const choose = async (button, paths) => {
      const target = `button:has-text("${button}"):visible`;
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(target)]);
      await chooser.setFiles(paths);
    };
    const drop = async (...files) => {
      await page.waitForSelector("main");
      const browser = await page.context().newCDPSession(page);
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    };
    /** The paths of what a button downloads, by name. */
    const downloadsOf = async (button, count = 1, pressing = press) => {
      const earlier = downloads.length;
      await pressing(button);
      await expect.poll(() => downloads.length - earlier, { timeout: PATIENCE }).toBe(count);
      const named = downloads.slice(earlier).map(async (each) => [each.suggestedFilename(), await each.path()]);
      return Object.fromEntries(await Promise.all(named));
    };
    const csvOf = async (button) => readFileSync(Object.values(await downloadsOf(button))[0], "utf8");
    return { ...app, choose, drop, downloads, downloadsOf, csvOf };
  };
}
