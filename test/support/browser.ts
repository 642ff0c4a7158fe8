import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

const executablePath =
  process.env.PATHPACK_CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome", "chrome.exe"]);

export const hasBrowser = executablePath !== undefined;
export const skipBrowser = !hasBrowser && !process.env.PATHPACK_REQUIRE_TOOLS;

export function launchBrowser() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath, args });
}

const firefoxPath = process.env.PATHPACK_FIREFOX ?? findProgram(["firefox-esr", "firefox", "firefox.exe"]);
export const skipFirefox = firefoxPath === undefined && !process.env.PATHPACK_REQUIRE_TOOLS;

/** An ordinary Firefox, driven by WebDriver BiDi. */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: firefoxPath });
}
