// Drives a page as a user would: opened from disk with the network off, with one kind of input.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../support/browser.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };

export const USERS = [
  { name: "a mouse on a desktop", input: "mouse", window: DESKTOP },
  { name: "a finger on a phone", input: "touch", window: PHONE },
  { name: "a keyboard on a desktop", input: "keyboard", window: DESKTOP },
];
export const [MOUSE, FINGER, KEYBOARD] = USERS;
/** Each kind of input in each window. */
export const ALL_USERS = [
  ...USERS,
  { name: "a mouse in a phone's window", input: "mouse", window: { viewport: PHONE.viewport } },
  { name: "a finger on a desktop", input: "touch", window: { ...DESKTOP, hasTouch: true } },
  { name: "a keyboard on a phone", input: "keyboard", window: PHONE },
];

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const MOST_TABS = 400;
/** In milliseconds: how long a busy machine may take over one step. */
export const PATIENCE = 60_000;

/** One browser for the tests around this call. The result opens a file in a window of its own. */
export function withBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  return async (file, user = MOUSE, options = {}) => {
    const context = await browser.newContext({ ...user.window, offline: true, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE);
    const url = pathToFileURL(file).href;
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith(url) && !/^(blob|data):/.test(request.url())) trouble.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url);
    return driverOf(page, user.input);
  };
}

function driverOf(page, input) {
  const locate = (target) => (typeof target === "string" ? page.locator(target).first() : target);
  const isFocused = (target) => locate(target).evaluate((element) => element === document.activeElement);

  /** With the Tab key alone, which also shows that the keyboard can get there. */
  async function tabTo(target) {
    await locate(target).waitFor();
    const element = await locate(target).elementHandle();
    for (let presses = 0; presses < MOST_TABS; presses++) {
      const key = await element.evaluate((wanted) => {
        if (wanted === document.activeElement) return undefined;
        const isBehind = document.activeElement.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_PRECEDING;
        return isBehind ? "Shift+Tab" : "Tab";
      });
      if (!key) return;
      await page.keyboard.press(key);
    }
    throw new Error(`the Tab key never reaches ${target}`);
  }

  async function press(target) {
    if (input === "mouse") return locate(target).click();
    if (input === "touch") return locate(target).tap();
    await tabTo(target);
    await page.keyboard.press((await locate(target).getAttribute("type")) === "checkbox" ? "Space" : "Enter");
  }

  async function openTab(name) {
    const tab = page.locator(`#tab-${name}`);
    if (input !== "keyboard") return press(tab);
    await tabTo("[role=tab][aria-selected=true]");
    await page.keyboard.press("Home");
    for (let presses = 0; presses < 6 && !(await isFocused(tab)); presses++) await page.keyboard.press("ArrowRight");
  }

  async function search(text) {
    if (input === "keyboard") await tabTo("#search input");
    else await press("#search input");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
    await page.keyboard.press("Enter");
  }

  /** Once the picture is finished. */
  async function view() {
    const canvas = await page.waitForSelector("#map[aria-busy=false]");
    return canvas.evaluate(({ dataset: { x, y, scale } }) => ({ x: +x, y: +y, scale: +scale }));
  }

  /** North up: where a world point must be in the window. */
  async function screenOf(east, north) {
    const [{ x, y, scale }, box] = [await view(), await page.locator("#map").boundingBox()];
    return [box.x + box.width / 2 + (east - x) * scale, box.y + box.height / 2 - (north - y) * scale];
  }

  async function pickAt(east, north) {
    if (input === "keyboard") {
      await search(`${east},${north}`);
      await tabTo("#map");
      return page.keyboard.press("Enter");
    }
    const point = await screenOf(east, north);
    await (input === "mouse" ? page.mouse.click(...point) : page.touchscreen.tap(...point));
    // Over an open card, a click waits to see if it is half of a double click.
    await page.waitForSelector("#map:not([data-waiting])");
  }

  /** Twice in quick succession, as somebody does who is used to double clicks. */
  async function pressTwice(target) {
    if (input === "mouse") return locate(target).dblclick();
    if (input === "touch") return tapTwice(await middleOf(target));
    await tabTo(target);
    for (const key of ["Enter", "Enter"]) await page.keyboard.down(key);
    await page.keyboard.up("Enter");
  }

  async function middleOf(target) {
    await locate(target).scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locate(target).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async function tapTwice([x, y]) {
    const touches = await page.context().newCDPSession(page);
    // The times are given, since a busy machine would turn it into two single taps.
    const start = Date.now() / 1000;
    for (const [step, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
      const touchPoints = type === "touchStart" ? [{ x, y }] : [];
      await touches.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + 0.06 * step });
    }
  }

  async function colourAt(east, north) {
    const read = (canvas, [left, top]) => {
      const box = canvas.getBoundingClientRect();
      const [r, g, b] = canvas.getContext("2d").getImageData(left - box.x, top - box.y, 1, 1).data;
      return `rgb(${r}, ${g}, ${b})`;
    };
    return page.locator("#map").evaluate(read, await screenOf(east, north));
  }

  /** Whether the map itself is what shows at this point, and no card, list or button. */
  async function isUncovered(east, north) {
    return page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id === "map", await screenOf(east, north));
  }

  async function seriousViolations() {
    await page.evaluate(AXE);
    const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
    return violations
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
  }

  const text = async (target) => (await locate(target).innerText()).replace(/\s+/g, " ").trim();
  return {
    page,
    press,
    pressTwice,
    tapTwice,
    tabTo,
    openTab,
    search,
    view,
    screenOf,
    pickAt,
    colourAt,
    isFocused,
    isUncovered,
    seriousViolations,
    text,
    /** Waits for the text to match. */
    expectText: (target, pattern) => expect.poll(() => text(target), { timeout: PATIENCE }).toMatch(pattern),
    picture: async () => (await view()) && page.locator("#map").evaluate((canvas) => canvas.toDataURL()),
    keyColour: (label) => locate(`.legend li:has-text('${label}') i`).evaluate((key) => key.style.color),
    /** The name and the value of each row of a list. */
    rowsOf: (list) =>
      page
        .locator(`${list} .row`)
        .evaluateAll((rows) =>
          rows.map((row) => [row.firstChild.firstChild.textContent, row.querySelector(".value")?.textContent]),
        ),
  };
}
