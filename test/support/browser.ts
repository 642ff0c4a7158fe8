import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.PATHPACK_CHROMIUM ?? onPath.find((path) => existsSync(path));

export const hasBrowser = executablePath !== undefined;
export const skipBrowser = !hasBrowser && !process.env.PATHPACK_REQUIRE_TOOLS;

export function launchBrowser() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath, args });
}
