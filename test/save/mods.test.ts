import { defineLayout } from "pathpack/layout";
import { addComponent, listMods, openSave, readPaths, removeFromSave, saveToBytes, summarizeSave } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { buffersOf } from "../support/dissect.js";
import { buildPackage, buildStream, cars, HEADERS, hex, i32, join, refusal, TREES } from "./build.js";

const TOLL = ["Tolls.Toll, Tolls", 2, i32(1, 2, 3)];
const BOOTH = ["Tolls.Booth, Tolls", 1];
const PAINT = ["Tolls.Toll, Paint", 17, hex("05")];
const SYSTEMS = { "Game.First": hex("01"), "Tolls.System, Tolls": hex("0203"), "Game.Last": hex("04") };
const { "Tolls.System, Tolls": _, ...GAME_SYSTEMS } = SYSTEMS;
const RAW = { header: HEADERS["untagged and raw"] };

const town = (others, options = {}) =>
  buildStream([TREES, cars(...others), { count: 2, components: others.filter((one) => one === BOOTH) }], {
    systems: SYSTEMS,
    ...options,
  });

it("lists each mod's components and systems, also where two share a name", async () => {
  const metadata = Buffer.from('{"modsEnabled":["Tolls 1.2","Without data"]}');
  const save = await openSave(
    buildPackage({ "a.SaveGameData": town([TOLL, BOOTH, PAINT]), "a.SaveGameMetadata": metadata }),
  );
  const mods = [
    { assembly: "Paint", components: [{ name: "Tolls.Toll", entities: 3, bytes: 1 }], systems: [] },
    {
      assembly: "Tolls",
      components: [
        { name: "Tolls.Booth", entities: 5, bytes: 0 },
        { name: "Tolls.Toll", entities: 3, bytes: 12 },
      ],
      systems: [{ name: "Tolls.System", bytes: 6 }],
    },
  ];
  expect(await listMods(save)).toEqual(mods);
  expect(await summarizeSave(await readPaths(save))).toMatchObject({
    mods,
    modsEnabled: ["Tolls 1.2", "Without data"],
  });
});

describe("removing", () => {
  it.each(["untagged and raw", "pre-release"])("a mod gives the %s save that never had it", async (name) => {
    const header = HEADERS[name];
    const save = await openSave(town([TOLL, PAINT, BOOTH], { header }));
    const { save: smaller, removed } = await removeFromSave(save, { mods: ["tolls"], allowLoss: true });
    expect(await saveToBytes(smaller)).toEqual(town([PAINT], { header, systems: GAME_SYSTEMS }));
    expect(removed.map(({ name }) => name)).toEqual(["Tolls.Booth", "Tolls.Toll, Tolls", "Tolls.System"]);
  });

  it("a component leaves its mod's others, and the compressed bytes of other archetypes", async () => {
    const before = buildPackage({ "a.SaveGameData": town([TOLL, BOOTH]) });
    const { save } = await removeFromSave(await openSave(before), { components: ["Toll"], allowLoss: true });
    const [old, now] = [before, await saveToBytes(save)].map(buffersOf);
    const expected = buffersOf(buildPackage({ "a.SaveGameData": town([BOOTH]) }));
    expect(now.map(({ content }) => content)).toEqual(expected.map(({ content }) => content));
    // The component table, the archetype table and the cars.
    expect([...now.keys()].filter((index) => !now[index].stored.equals(old[index].stored))).toEqual([1, 3, 5]);
  });

  it.each([
    [{ mods: ["Tolls"] }, "loss", /Toll, Tolls \(3 entities, 12 bytes\).*built with a mod remains.*skips.*allowLoss/],
    [{ mods: ["Game"], allowLoss: true }, "refused", /part of the game/],
    [{ mods: ["Toll"], allowLoss: true }, "not-found", /did you mean Tolls/],
    [{ components: ["Tolls.Toll"], allowLoss: true }, "ambiguous", /Tolls.Toll, Paint/],
    [{ mod: ["Tolls"], allowLoss: true }, "usage", /did you mean mods/],
  ])("%j is refused", async (removal, code, message) => {
    const error = await refusal(removeFromSave(await openSave(town([TOLL, PAINT])), removal));
    expect([error.code, error.message]).toEqual([code, expect.stringMatching(message)]);
  });
});

describe("adding a component", () => {
  const layoutOf = (options) => defineLayout("Tolls.Toll", { road: "entity" }, { assembly: "Tolls", ...options });
  const add = async (layout, rows) => {
    const save = await openSave(town([], RAW));
    return addComponent(save, layout, { archetypes: save.archetypesWith("Game.Vehicles.Car"), rows });
  };
  const row = { entity: 6, values: [{ road: 2 }] };

  it.each([
    [2, {}, [row], i32(-1, 2, -1)],
    [4, { kind: "buffer" }, [row], i32(0, 1, 2, 0)],
    [8, { kind: "shared" }, [{ ...row, entity: 7 }], i32(-1, 2, 2, 1)],
    [18, { enableable: true }, [row, { entity: 5, enabled: false }], join([0b110], i32(2, -1))],
    [34, { stride: 4 }, [row], hex("FF03FD 0001FF 0001FF 0001FF")],
  ])("of kind %i gives the save that had it all along", async (kind, options, rows, content) => {
    expect(await saveToBytes(await add(layoutOf(options), rows))).toEqual(town([[TOLL[0], kind, content]], RAW));
  });

  it("without data changes only the tables", async () => {
    const tag = defineLayout("Tolls.Tag", {}, { assembly: "Tolls", kind: "empty" });
    expect(await saveToBytes(await add(tag))).toEqual(town([["Tolls.Tag, Tolls", 1]], RAW));
  });

  it.each([
    ["a row in another archetype", layoutOf(), [{ ...row, entity: 0 }], /none of the chosen/],
    ["an entity that the save lacks", layoutOf(), [{ ...row, values: [{ road: 10 }] }], /entity 6, road: .*lacks/],
    ["disabling what cannot be", layoutOf(), [{ entity: 6, enabled: false }], /cannot be disabled/],
    ["a layout without an assembly", layoutOf({ assembly: undefined }), [], /needs an assembly/],
    ["a component that is there", defineLayout("Game.Vehicles.Car", {}, { kind: "empty" }), [], /already/],
  ])("refuses %s", async (_, layout, rows, message) => {
    expect((await refusal(add(layout, rows))).message).toMatch(message);
  });
});
