import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { compileCSharp, gameSources, lacksRoslyn } from "../dotnet/roslyn.js";
import { buildPackage, buildStream, cars, HEADERS, i32, join as joinBytes } from "../save/build.js";
import { skipBrowser } from "../support/browser.js";
import { pathpack } from "../support/command.js";
import { USERS } from "../view/driver.js";
import { section, withApp } from "./driver.js";

const component = (namespace, name, fields) => `
  using Colossal.Mathematics; using Colossal.Serialization.Entities; using Unity.Entities;
  namespace ${namespace} { public struct ${name} : IComponentData, ISerializable {
    ${fields.map((field) => `public ${field};`).join(" ")}
    public void Serialize<W>(W writer) where W : IWriter { ${fields.map((field) => `writer.Write(${field.split(" ")[1]});`).join(" ")} }
    public void Deserialize<R>(R reader) where R : IReader { ${fields.map((field) => `reader.Read(out ${field.split(" ")[1]});`).join(" ")} }
  } }`;
const tolls = (...fields) => compileCSharp(component("Tolls", "Booth", fields), { name: "Tolls" });
const f32 = (...values) => new Uint8Array(Float32Array.from(values).buffer);
const saveOf = (archetypes, header, metadata = {}) =>
  buildPackage({
    "a.SaveGameData": buildStream(archetypes, { header }),
    "a.SaveGameMetadata": Buffer.from(JSON.stringify({ cityName: "Tollgate", ...metadata })),
  });

describe.skipIf(skipBrowser || lacksRoslyn)("the app, with DLLs", () => {
  const openApp = withApp();
  let folder;
  const file = (name) => join(folder, name);
  const put = (name, bytes) => {
    mkdirSync(dirname(file(name)), { recursive: true });
    writeFileSync(file(name), bytes);
  };
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "pathpack-"));
    // Three booths with a price and a fee. The mod's next release reads lanes too, and the one after drops the fee.
    const booths = cars(["Tolls.Booth, Tolls", 2, i32(5, 1, 6, 2, 7, 3)]);
    put("tollgate.cok", saveOf([booths], HEADERS.untagged, { contentPrerequisites: ["SanFranciscoSet", "Mod:4711"] }));
    put("Mods/pdx_mods/74324_1/Tolls.dll", await tolls("int m_Price", "int m_Fee"));
    put("Mods/pdx_mods/74324_2/Tolls.dll", await tolls("int m_Price", "int m_Fee", "int m_Lanes"));
    put("leaner/Tolls.dll", await tolls("int m_Price"));
    // A later game, whose curves end in one more number.
    const curve = joinBytes(f32(0, 5, 0, 30, 5, 0, 60, 5, 0, 90, 5, 0), i32(8));
    const lane = {
      count: 1,
      components: [
        ["Game.Net.Curve", 2, curve],
        ["Game.Net.Lane", 2, i32(0, 0, 0, 9, 0, 1)],
        ["Game.Net.CarLane", 1],
      ],
    };
    put("later.cok", saveOf([lane, cars()], HEADERS.tagged));
    const laterCurve = component("Game.Net", "Curve", ["Bezier4x3 m_Bezier", "int m_Wear"]);
    put("Managed/Game.dll", await compileCSharp([...gameSources(), laterCurve], { name: "Game" }));
  }, 240_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  const boothsOf = (save, dll) =>
    pathpack(["decode", save, "--component", "Booth", "--layouts", file(dll), "--format", "ndjson"])
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line).value);

  describe.each(USERS)("with $name", (user) => {
    it("asks a newer save for Game.dll, reads it right with that, remembers it, and forgets it", async () => {
      const { page, press, choose, openTab, text, expectText, seriousViolations } = await openApp(user);
      await choose("Choose files", file("later.cok"));
      await expectText("#traffic .notes", /^(?!.*--).*Game.Net.Curve/);
      await press("#traffic .request summary");
      expect([await text("#traffic .request"), await seriousViolations()]).toEqual([
        expect.stringContaining("Cities2_Data\\Managed"),
        [],
      ]);
      await choose("Choose Game.dll", file("Managed/Game.dll"));
      await expectText("header small", /, 1 lane/);

      await page.reload();
      await expectText(".known", /1 DLL remembered/);
      await choose("Choose files", file("later.cok"));
      await expectText("header small", /, 1 lane/);
      await page.waitForSelector(".verdict", { state: "attached" });
      expect([await page.locator(".request").count(), await page.locator("#findings").textContent()]).toEqual([
        0,
        expect.not.stringMatching(/Game.dll|Curve/),
      ]);
      await openTab("Save");
      await press("#save button:text('Forget them')");
      await expectText("header small", /, 0 lanes/);
      await page.reload();
      await choose("Choose files", file("later.cok"));
      await page.waitForSelector("#traffic .request");
    });

    it("names the mod that keeps a save from loading, and rescues it with the earlier DLL", async () => {
      const { press, choose, openTab, expectText, downloadsOf, seriousViolations } = await openApp(user);
      await choose("Choose files", file("tollgate.cok"));
      await openTab("Save");
      await expectText(section("DLC and asset mods that it needs", "#save"), /SanFranciscoSet DLC Asset mod 4711/);
      await openTab("Findings");
      await press("text=Run the deep check");
      await expectText(".deep", /could not read all the data of Tolls/);
      await choose("Choose DLLs", file("Mods/pdx_mods/74324_2/Tolls.dll"));
      await expectText(".deep", /cannot load this save with the installed Tolls/);
      await choose("Choose the earlier DLL", file("Mods/pdx_mods/74324_1/Tolls.dll"));
      const copies = await downloadsOf("text=Download a rescued copy", 2);
      put(`${user.input}.cok`, readFileSync(copies["tollgate rescued.cok"]));
      expect(boothsOf(file(`${user.input}.cok`), "Mods/pdx_mods/74324_2/Tolls.dll")).toMatchObject([
        { price: 5, fee: 1, lanes: 0 },
        { price: 6, fee: 2, lanes: 0 },
        { price: 7, fee: 3, lanes: 0 },
      ]);
      expect(await seriousViolations()).toEqual([]);
    });
  });

  it("finds both releases in a dropped folder of mods, and asks before a rescue that loses data", async () => {
    const { page, press, drop, expectText, downloads, downloadsOf } = await openApp();
    await drop(file("tollgate.cok"));
    await page.waitForSelector(".verdict", { state: "attached" });
    await drop(file("Mods"));
    await expectText("#findings", /Download a rescued copy.*revision 1 of mod 74324 fits/);

    await drop(file("leaner/Tolls.dll"));
    await expectText("#findings", /^(?!.*lanes).*revision 1 of mod 74324 fits/);
    await press("text=Download a rescued copy");
    await expectText(".question", /Data would be lost.*fee/);
    expect(downloads).toEqual([]);
    put("lean.cok", readFileSync((await downloadsOf("text=Go on all the same", 2))["tollgate rescued.cok"]));
    expect(boothsOf(file("lean.cok"), "leaner/Tolls.dll")).toMatchObject([{ price: 5 }, { price: 6 }, { price: 7 }]);
  });
});
