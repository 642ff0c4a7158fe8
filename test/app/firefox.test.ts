import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { resultInFirefox, skipFirefox } from "../support/browser.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

/** Runs in the page: chooses the save, opens its busiest street, and looks at the picture. */
async function visit(base64) {
  const shown = async (selector) => {
    for (; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
      const failure = document.querySelector("[role=alert]");
      if (failure) throw new Error(failure.textContent);
      if (document.querySelector(selector)) return document.querySelector(selector);
    }
  };
  const chosen = new DataTransfer();
  chosen.items.add(new File([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], "city.cok"));
  Object.assign(await shown("input[multiple]"), { files: chosen.files }).dispatchEvent(new Event("change"));
  (await shown("[data-section='Busiest streets'] .row")).click();
  const trips = (await shown("#card .totals b")).textContent;
  const canvas = await shown("#map[aria-busy=false]");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return { trips, colours: new Set(new Uint32Array(data.buffer)).size };
}

it.skipIf(skipFirefox)("Firefox opens a save, and draws it", async ({ signal }) => {
  const city = projectFile("corpus/samples/city.cok");
  const [busiest] = JSON.parse(pathpack(["traffic", city, "--by", "street", "--format", "json"]).stdout).rows;
  const script = `(${visit})("${readFileSync(city, "base64")}").catch(String)
    .then((result) => console.log("result " + encodeURIComponent(JSON.stringify(result))))`;
  const page = join(scratchFolder(), "pathpack.html");
  writeFileSync(page, `${readFileSync(projectFile("dist/pathpack.html"), "utf8")}<script>${script}</script>`);
  expect(await resultInFirefox(page, scratchFolder(), signal)).toEqual({
    trips: `${busiest.trips} trips`,
    colours: expect.toSatisfy((count) => count > 100),
  });
});
