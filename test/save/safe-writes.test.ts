import { unzipSync } from "fflate";
import { defineLayout, loadCatalogue } from "pathpack/layout";
import {
  addComponent,
  checkSave,
  openSave,
  readRecords,
  removeFromSave,
  saveToBytes,
  withFreshIds,
  writeRecords,
} from "pathpack/save";
import { describe, expect, it } from "vitest";
import {
  ascii,
  buildPackage,
  buildStream,
  HEADERS,
  hex,
  i32,
  join,
  refusal,
  VERSION_1_4,
  VERSION_1_6,
} from "./build.js";

const { layouts } = await loadCatalogue();
const game = (name) => layouts.find((layout) => layout.name === `Game.${name}`);
const tag = (name) => [`Game.${name}`, 1];
const one = (...components) => ({ count: 1, components });
const open = (archetypes, header = HEADERS.untagged) => openSave(buildStream(archetypes, { header }));
const badReferences = async (save) =>
  (await checkSave(save, { deep: true }))
    .filter(({ rule }) => rule === "bad-reference")
    .map(({ entity, field, severity }) => [entity, field, severity]);

describe("references that the game follows without a test", () => {
  const owner = (target) => ["Game.Common.Owner", 2, i32(target)];
  // Entity 0 is a valid target, 1 is not, and 2 refers.
  it.each([
    ["Routes.RouteWaypoint", "owner", false, (target) => [tag("Routes.Waypoint"), owner(target)]],
    ["Routes.RouteSegment", "owner", false, (target) => [tag("Routes.Segment"), owner(target)]],
    ["Zones.SubBlock", "owner", false, (target) => [tag("Zones.Block"), owner(target)]],
    [
      "Buildings.InstalledUpgrade",
      "owner",
      false,
      (target) => [tag("Buildings.ServiceUpgrade"), tag("Objects.Object"), owner(target)],
    ],
    ["Creatures.GroupCreature", "leader", false, (target) => [["Game.Creatures.GroupMember", 2, i32(target)]]],
    [
      "Simulation.ConnectedFlowEdge",
      "end",
      false,
      (target) => [["Game.Simulation.ElectricityFlowEdge", 2, join(i32(0, target, 0, 0), [0])]],
    ],
    [
      "Buildings.ConnectedBuilding",
      "roadEdge",
      true,
      (target) => [["Game.Buildings.Building", 2, join(i32(target, 0, 0), [0])]],
    ],
    ["Prefabs.PrefabData", "prefab", true, (target) => [["Game.Prefabs.PrefabRef", 2, i32(target)]]],
  ])("need a target with %s", async (needed, field, mayBeNone, referring) => {
    const found = async (target) =>
      badReferences(
        await open([one(tag(needed)), one(tag("Net.Edge"), tag("Routes.Route")), one(...referring(target))]),
      );
    const bad = [[2, field, "error"]];
    expect([await found(0), await found(1), await found(-1)]).toEqual([[], bad, mayBeNone ? [] : bad]);
  });

  it("take any route where no entity has the buffer, and are not judged where nothing stands in for it", async () => {
    const others = [one(tag("Routes.TransportLine")), one(tag("Objects.Tree"))];
    const waypoint = async (target) =>
      badReferences(await open([...others, one(tag("Routes.Waypoint"), owner(target))]));
    expect([await waypoint(0), await waypoint(1)]).toEqual([[], [[2, "owner", "error"]]]);
    expect(await badReferences(await open([...others, one(["Game.Creatures.GroupMember", 2, i32(1)])]))).toEqual([]);
  });

  it("cannot be made by an edit, an addition or a removal, though an old one does not block other edits", async () => {
    const waypoints = { count: 2, components: [tag("Routes.Waypoint"), ["Game.Common.Owner", 2, i32(0, 1)]] };
    const save = await open([
      { count: 1, components: [tag("Routes.RouteWaypoint")] },
      waypoints,
      one(tag("Routes.RouteWaypoint")),
      one(tag("Routes.Waypoint")),
    ]);
    const setOwner = (target) => writeRecords(save, game("Common.Owner"), [{ entity: 1, values: [{ owner: target }] }]);
    expect(await refusal(setOwner(-1))).toMatchObject({ code: "refused", entity: 1 });
    expect(await refusal(setOwner(2))).toMatchObject({ code: "refused", entity: 1 });
    expect((await setOwner(3)).changes).toHaveLength(1);
    const addition = addComponent(save, game("Common.Owner"), { archetypes: [save.archetypes[3]] });
    expect(await refusal(addition)).toMatchObject({ code: "refused", entity: 4 });
    expect((await refusal(removeFromSave(save, { components: ["RouteWaypoint"], allowLoss: true }))).code).toBe(
      "refused",
    );
  });
});

describe.each([
  ["version", join(VERSION_1_6, [2])],
  ["unknown tag", join(VERSION_1_4, [2, 1, 0], ascii("NotYetKnown"))],
])("a save that is newer by its %s", (_, header) => {
  const NAME = "Game.Net.AggregateElement";
  const write = async (contents, layout = game("Net.AggregateElement")) => {
    const archetypes = contents.map((content, index) => one([NAME, 4, content], [`Mod.Tag${index}, Mod`, 1]));
    return writeRecords(await open(archetypes, header), layout, [{ entity: 0, values: [{ edge: 0 }] }]);
  };

  it("is written where a stored record shows that the layout holds", async () => {
    expect((await write([i32(0), i32(1, 1)])).changes).toHaveLength(1);
  });

  it("is not written where all lists are empty, or where any block does not fit", async () => {
    expect((await refusal(write([i32(0), i32(0)]))).message).toContain("Game.dll");
    expect((await refusal(write([i32(0), i32(1, 1), i32(1, 1, 1)]))).code).toBe("refused");
  });

  it("is written with a layout that the user supplies", async () => {
    const own = defineLayout(NAME, { edge: "entity" }, { kind: "buffer" });
    expect((await write([i32(0)], own)).changes).toHaveLength(1);
  });
});

it("reads a trip's priority by the tag, whatever the version", async () => {
  const trip = join(i32(1, 0), [1], i32(0), [0]);
  const priorityIn = async (header, content) =>
    (
      await readRecords(
        await open([one(["Game.Citizens.TripNeeded", 4, content])], header),
        game("Citizens.TripNeeded"),
      )
    )[0].values[0].priority;
  expect(await priorityIn(join(VERSION_1_4, [2, 1, 0], ascii("TripPriority")), join(trip, hex("40")))).toBe(64);
  expect(await priorityIn(join(VERSION_1_6, [2]), trip)).toBe(128);
});

it("gives a copy new ids only where the metadata mentions the old ones", async () => {
  const [data, preview, packed] = ["a", "b", "c"].map((digit) => digit.repeat(32));
  const entries = {
    "City.SaveGameData": buildStream([one(tag("Objects.Tree"))]),
    "City.SaveGameData.cid": Buffer.from(data),
    "City.SaveGameMetadata": Buffer.from(JSON.stringify({ saveGameData: data, preview })),
    "City.Texture.cid": Buffer.from(preview),
    "Grass.Texture.cid": Buffer.from(packed),
  };
  const copy = unzipSync(await saveToBytes((await withFreshIds(await openSave(buildPackage(entries)))).save));
  const text = (name) => Buffer.from(copy[name]).toString();
  expect(text("Grass.Texture.cid")).toBe(packed);
  expect(text("City.Texture.cid")).not.toBe(preview);
  expect(JSON.parse(text("City.SaveGameMetadata")).preview).toBe(text("City.Texture.cid"));
});
