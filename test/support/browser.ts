import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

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

const FIREFOX_PREFERENCES = {
  "devtools.console.stdout.content": true,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/**
 * Opens a page from disk in an offline Firefox, and gives the URI-encoded JSON that it logs after "result ". The page must
 * drive itself, because Playwright needs commands that Firefox ESR lacks. `profile` is an empty folder, and downloads go
 * there too. Firefox stays open until `settle` is done.
 */
export async function resultInFirefox(file, profile, signal, settle = async () => {}) {
  const preferences = { ...FIREFOX_PREFERENCES, "browser.download.folderList": 2, "browser.download.dir": profile };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const args = ["--headless", "--offline", "--no-remote", "--profile", profile, pathToFileURL(file).href];
  const firefox = spawn(firefoxPath, args, { stdio: ["ignore", "pipe", "ignore"], signal });
  const ended = once(firefox, "exit");
  try {
    for await (const line of createInterface(firefox.stdout)) {
      const [, json] = /^console\.log: "result (.*)"$/.exec(line) ?? [];
      if (!json) continue;
      await settle();
      return JSON.parse(decodeURIComponent(json));
    }
    throw new Error("Firefox ended without a result");
  } finally {
    firefox.kill();
    await ended;
  }
}
