import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { resultInFirefox, skipFirefox } from "../support/browser.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { brokenCity } from "./broken-city.js";
import { CITY, csvOfTable, rowsOfTable } from "./driver.js";

/** Runs in the page: chooses a save, looks at a street and the picture, then drops a broken save and repairs it. */
async function visit(city, broken) {
  const shown = async (selector) => {
    for (; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
      const failure = document.querySelector("[role=alert]");
      if (failure) throw new Error(failure.textContent);
      if (document.querySelector(selector)) return document.querySelector(selector);
    }
  };
  const holding = (base64, name) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], name));
    return transfer;
  };
  Object.assign(await shown("input[multiple]"), { files: holding(city, "city.cok").files }).dispatchEvent(
    new Event("change"),
  );
  (await shown("[data-section='Busiest streets'] .heading button")).click();
  (await shown("[data-section='Busiest streets'] .row")).click();
  const trips = (await shown("#card .totals b")).textContent;
  const canvas = await shown("#map[aria-busy=false]");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  history.back();
  await shown(".page:not(:has(#card)) [data-section='Busiest streets'] [aria-busy=false]");

  dispatchEvent(new DragEvent("drop", { dataTransfer: holding(broken, "broken.cok"), cancelable: true }));
  await shown("#findings .tag.error");
  (await shown(".mend .primary")).click();
  await shown(".mend .done");
  return { trips, colours: new Set(new Uint32Array(data.buffer)).size };
}

it.skipIf(skipFirefox)("Firefox opens a save, draws it, takes a dropped one, and downloads", async ({ signal }) => {
  const [busiest] = rowsOfTable(CITY, "--by", "street");
  const saves = [readFileSync(CITY), Buffer.from(await brokenCity())].map((bytes) => `"${bytes.toString("base64")}"`);
  const script = `(${visit})(${saves}).catch(String)
    .then((result) => console.log("result " + encodeURIComponent(JSON.stringify(result))))`;
  const [page, profile] = [join(scratchFolder(), "pathpack.html"), scratchFolder()];
  writeFileSync(page, `${readFileSync(projectFile("dist/pathpack.html"), "utf8")}<script>${script}</script>`);
  const files = ["city by street.csv", "broken repaired.cok", "broken repaired.cok.cid"].map((name) =>
    join(profile, name),
  );
  // Firefox keeps an empty file in a download's place until that is whole.
  const missing = () => files.filter((file) => !existsSync(file) || statSync(file).size === 0);
  const downloaded = () => expect.poll(missing, { timeout: 30_000 }).toEqual([]);
  expect(await resultInFirefox(page, profile, signal, downloaded)).toEqual({
    trips: `${busiest.trips} trips`,
    colours: expect.toSatisfy((count) => count > 100),
  });
  expect([readFileSync(files[0], "utf8"), pathpack(["check", files[1]]).status]).toEqual([
    csvOfTable(CITY, "--by", "street"),
    0,
  ]);
});
