import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ascii, i32, join as joinBytes } from "../save/build.js";
import { skipBrowser } from "../support/browser.js";
import { scratchFolder } from "../support/command.js";
import { Town } from "../traffic/town.js";
import { USERS } from "../view/driver.js";
import { section, withApp } from "./driver.js";

/** A bus on its way from Harbour round a bend to Mill, with a party of two in it. Two willows are missing. */
function smallTown() {
  const town = new Town();
  const [first, second] = [town.road([0, 0], [300, 0]), town.road([300, 0], [600, 0])];
  town.street("Quay", first, second);
  const stops = [town.stop([0, 9], "Harbour"), -1, town.stop([600, 9], "Mill")];
  const { line, waypoints } = town.line(1, stops, { name: "Circle", lanes: [[first.lane], [second.lane]] });
  const [harbour, bend, mill] = waypoints;
  town.entities[bend]["Routes.Position"] = { "position.x": 300 };
  const bus = town.car([first.lane], {
    "Vehicles.PublicTransport": {},
    "Routes.CurrentRoute": { route: line },
    "Common.Target": { target: bend },
    "Pathfind.PathInformation": { origin: harbour, destination: bend },
  });
  const seated = { "Creatures.CurrentVehicle": { vehicle: bus, flags: 1 } };
  const leader = town.person([harbour, mill], seated);
  const follower = town.person([], { ...seated, "Creatures.GroupMember": { leader } });
  const walker = town.person([town.pavement([0, 60], [300, 60])]);

  town.systems["Game.Prefabs.PrefabSystem"] = joinBytes(i32(0, 1), ascii("Tree"), ascii("Willow"));
  const prefab = town.add({ "Prefabs.PrefabData": { index: -1 } });
  for (const east of [2000, 2400])
    town.add({ "Prefabs.PrefabRef": { prefab }, "Objects.Transform": { "position.x": east, "position.z": 900 } });
  const path = join(scratchFolder(), "town.SaveGameData");
  writeFileSync(path, town.bytes());
  return { path, bus, follower, walker };
}

describe.skipIf(skipBrowser)("the app, with a small town", () => {
  const openApp = withApp();

  it.each(USERS)("puts travellers into words, and shows where a missing asset stands, with $name", async (user) => {
    const { page, choose, press, search, openTab, text, expectText, colourAt, isUncovered } = await openApp(user);
    const { path, bus, follower, walker } = smallTown();
    await choose("Choose files", path);
    await page.waitForSelector(".verdict", { state: "attached" });
    await search(String(bus));
    expect(await text("#card")).toMatch(
      /^Bus \d+ .*from Harbour .*now at Quay .*to Waypoint of Circle near 300, 0 .*aboard 2 people/,
    );
    await search(String(follower));
    expect(await text(section("Rides"))).toContain("Circle from Harbour to Mill · 2 people");
    await search(String(walker));
    expect(await text("#card")).toContain("does not keep where this trip began");

    // The map counts only the group whose card is open.
    await search("pedestrian");
    await press("[aria-label='Show the whole map']");
    const [walked, driven] = [await colourAt(150, 60), await colourAt(150, 0)];
    await search("car");
    expect([await colourAt(150, 60), await colourAt(150, 0)]).toEqual([
      expect.not.stringContaining(walked),
      expect.not.stringContaining(driven),
    ]);
    await press("#card [aria-label=Close]");

    await openTab("Save");
    await press(`${section("Missing assets", "#save")} .row`);
    await expectText("#card", /^Willow a missing asset, used by 2 things/);
    for (const east of [2000, 2400])
      expect([await isUncovered(east, 900), await colourAt(east, 900)]).toEqual([
        true,
        expect.not.stringContaining(await colourAt(2200, 900)),
      ]);
  });
});
