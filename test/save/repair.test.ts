import { readFileSync } from "node:fs";
import { PathFlags } from "pathpack";
import { checkSave, openSave, patchSave, readPaths, readRouteQueue, saveToBytes } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { rowsOf } from "../support/rows.js";
import { buildStream, HEADERS, hex, i32, join, refusal, TREES } from "./build.js";

const { Obsolete, Stuck, Failed } = PathFlags;
const [GOOD, NO_TARGET, NO_SUCH_TARGET] = ["00000000 10 00", "FFFFFFFF 10 00", "63000000 10 00"];
const path = (...elements) => join(i32(elements.length), hex(elements.join("")));
const information = (origin, destination = 0) => join(i32(origin, destination), new Uint8Array(16));

/** Each traveller is `[path, index, state]`. The first is entity 5, after the trees. */
function travellers(markers, ...rows) {
  const owners = rows.map(([, index = 0, state = 0]) => join(i32(index), i32(state).subarray(0, 2)));
  const components = [
    ...markers.map((name) => [name, 1]),
    ["Game.Pathfind.PathElement", 4, join(...rows.map(([elements]) => elements))],
    ["Game.Pathfind.PathOwner", 2, join(...owners)],
  ];
  return { count: rows.length, components };
}
const cars = (...rows) => travellers(["Game.Vehicles.Car"], ...rows);
const riders = (...rows) => travellers(["Game.Creatures.Human", "Game.Creatures.CurrentVehicle"], ...rows);
const ownerless = (marker) => ({
  count: 1,
  components: [
    [marker, 1],
    ["Game.Pathfind.PathElement", 4, path(NO_SUCH_TARGET)],
  ],
});
const open = (archetypes, options) => openSave(buildStream([TREES, ...archetypes], options));
const statesOf = async (save) =>
  [...(await readPaths(save))].map(({ elements, pathOwner }) => [
    elements.length,
    pathOwner.elementIndex,
    pathOwner.state,
  ]);

describe("a repair", () => {
  it("redoes faulty paths alone, and leaves Stuck and Failed to the game", async () => {
    const save = await open([
      cars([path(GOOD)], [path(NO_TARGET)], [path(GOOD), 2], [path(GOOD), 0, Stuck], [path(NO_SUCH_TARGET), 0, Failed]),
    ]);
    const repaired = await patchSave(save, { repair: true });
    expect(await statesOf(repaired.save)).toEqual([
      [1, 0, 0],
      [0, 0, Obsolete],
      [0, 0, Obsolete],
      [1, 0, Stuck],
      [0, 0, Failed | Obsolete],
    ]);
    expect(repaired.notes).toEqual([expect.stringMatching(/1 stuck.*postpone/), expect.stringContaining("1 failed")]);
    const left = await checkSave(repaired.save);
    expect(left.map(({ rule, mend }) => [rule, mend])).toEqual([
      ["stuck", undefined],
      ["failed", undefined],
    ]);
    expect((await patchSave(repaired.save, { repair: true })).save).toBe(repaired.save);
  });

  it("keeps to the selection", async () => {
    const save = await open([cars([path(NO_TARGET)], [path(NO_TARGET)])]);
    const { changes } = await patchSave(save, { repair: true, select: { entities: [6] } });
    expect(changes.map(({ entity }) => entity)).toEqual([6]);
  });

  it("does not discard a path that the same patch mends", async () => {
    const patch = { repair: true, retarget: new Map([[-1, 0]]) };
    expect((await refusal(patchSave(await open([cars([path(NO_TARGET)])]), patch))).message).toContain("edit first");
  });

  it("leaves a path that is Obsolete or queued, which check calls awaiting the game", async () => {
    const systems = { "Game.Routes.RoutePathSystem": i32(0) };
    const save = await open([riders([path(NO_SUCH_TARGET, GOOD)]), ownerless("Game.Routes.Segment")], { systems });
    expect(await checkSave(save)).toMatchObject(Array(2).fill({ severity: "error", mend: "repair" }));
    const { save: repaired } = await patchSave(save, { repair: true });
    expect((await readRouteQueue(repaired)).segments).toEqual([6]);
    const findings = await checkSave(repaired);
    const awaiting = { severity: "warning", awaiting: true, message: expect.stringContaining("awaiting the game") };
    expect(findings).toMatchObject([awaiting, awaiting]);
    expect(findings.filter(({ mend }) => mend)).toEqual([]);
    expect(await patchSave(repaired, { repair: true })).toMatchObject({
      changes: [],
      notes: [expect.stringContaining("2 faulty paths awaiting the game")],
    });
  });

  it.each(["Game.Simulation.ServiceRequest", "Game.Routes.Segment"])(
    "is neither offered nor made for a %s that cannot be redone",
    async (marker) => {
      const save = await open([ownerless(marker)]);
      expect((await checkSave(save)).map(({ mend }) => mend)).toEqual([undefined]);
      expect(await patchSave(save, { repair: true })).toMatchObject({
        changes: [],
        notes: [expect.stringContaining("skipped 1")],
      });
    },
  );

  it("sets an origin or destination that is no entity to none, with or without a path", async () => {
    const town = (bad, second) => {
      const withPath = cars([path(GOOD)]);
      withPath.components.push(["Game.Pathfind.PathInformation", 2, information(bad)]);
      const searches = ["Game.Pathfind.PathInformations", 4, join(i32(0, 2), information(1), information(2, second))];
      return buildStream([TREES, withPath, { count: 2, components: [searches] }], {
        header: HEADERS["untagged and raw"],
      });
    };
    const save = await openSave(town(99_999_999, -7));
    const bad = { rule: "target-out-of-range", severity: "error", mend: "repair" };
    expect(await checkSave(save)).toMatchObject([
      { ...bad, entity: 5, component: "Game.Pathfind.PathInformation", field: "origin" },
      { ...bad, entity: 7, component: "Game.Pathfind.PathInformations", field: "elements[1].destination" },
    ]);
    expect(await saveToBytes((await patchSave(save, { repair: true })).save)).toEqual(town(-1, -1));
    const one = await patchSave(save, { repair: true, select: { entities: [7] } });
    expect([await saveToBytes(one.save), one.notes]).toEqual([town(99_999_999, -1), []]);
  });
});

describe("a rider", () => {
  it("keeps its elements and its place in them when it is repathed", async () => {
    const save = await open([riders([path(GOOD, GOOD, GOOD), 1, Stuck], [path(GOOD, GOOD), 9])]);
    const { save: edited, notes } = await patchSave(save, { repath: true });
    expect(await statesOf(edited)).toEqual([
      [3, 1, Obsolete],
      [2, 0, Obsolete],
    ]);
    expect(notes).toEqual([expect.stringContaining("2 riders kept"), expect.stringContaining("only postpones")]);
  });

  it("is not put off at the next stop by edited rows", async () => {
    const rows = await rowsOf({ entity: 5, elements: [], pathOwner: { index: 0, state: ["Obsolete"] } });
    const error = await refusal(patchSave(await open([riders([path(GOOD, GOOD)])]), { rows }));
    expect(error).toMatchObject({ code: "refused", entity: 5, message: expect.stringContaining("next stop") });
  });
});

describeWithData("outside saves", () => {
  it("keep their bus riders aboard", async () => {
    const [town, answers] = ["cok", "json"].map((end) => readFileSync(outsideData("cs2", "towns", `millbrook.${end}`)));
    const save = await openSave(town);
    const edited = await patchSave(save, { select: { owners: ["pedestrian"] }, repath: true });
    const [before, after] = [await readPaths(save), await readPaths(edited.save)];
    const { riders: aboard } = JSON.parse(`${answers}`);
    expect(aboard).toHaveLength(24);
    for (const entity of aboard) {
      const { elements, pathOwner } = after.at(after.bufferOf(entity));
      expect([elements, pathOwner.state]).toEqual([before.at(before.bufferOf(entity)).elements, Obsolete]);
    }
  });

  it("lose the five kinds of planted fault to one repair", async () => {
    const save = await openSave(readFileSync(outsideData("cs2", "saves", "town-1.3-faults.cok")));
    const findings = await checkSave((await patchSave(save, { repair: true })).save);
    expect(findings.map(({ rule, entity }) => [rule, entity])).toEqual([
      ["stuck", 754],
      ["failed", 755],
    ]);
  });
});
