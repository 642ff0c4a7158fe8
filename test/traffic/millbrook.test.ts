// The towns that the game's own serializer wrote, against the answers that come with them.

import { readFileSync } from "node:fs";
import { findRoute } from "pathpack/graph";
import { checkSave, openSave, patchSave, readLaneGraph, readPaths } from "pathpack/save";
import { compareTraffic, comparisonTable, readTraffic, trafficTable } from "pathpack/traffic";
import { beforeAll, describe, expect, it } from "vitest";
import { describeWithData, outsideData } from "../support/outside-data.js";

const open = async (name) => {
  const read = (ending) => readFileSync(outsideData("cs2", "towns", `${name}.${ending}`));
  const save = await openSave(read("cok"));
  return { save, traffic: await readTraffic(save), answers: JSON.parse(read("json").toString()) };
};
const sortedBy = (key, rows) => [...rows].sort((a, b) => a[key] - b[key]);
const countsOf = (values) =>
  Object.fromEntries([...new Set(values)].map((value) => [value, values.filter((other) => other === value).length]));

describeWithData("the towns of the game's serializer", () => {
  describe.each(["millbrook", "millbrook-bypass"])("%s", (name) => {
    let town;
    const rows = (by, through?) => [...trafficTable(town.traffic, { by, through })];
    beforeAll(async () => {
      town = await open(name);
    });

    it.each([
      ["road", "roads", "road"],
      ["street", "streets", "street"],
      ["trip", "trips", "entity"],
      ["jam", "jams", "head"],
    ])("has the right table by %s", (by, list, key) => {
      const expected = town.answers[list].map(({ ends, roads, ...row }) => row);
      expect(sortedBy(key, rows(by))).toMatchObject(sortedBy(key, expected));
    });

    it("puts the busiest first, and has no notes", () => {
      const trips = town.answers.roads.map((road) => road.trips).sort((a, b) => b - a);
      expect(rows("road").map((road) => road.trips)).toEqual(trips);
      expect(town.traffic.notes).toEqual([]);
    });

    it("counts each traveller once on a lane, and by owner and purpose", () => {
      const { trips } = town.answers;
      const tripsBy = (key) => Object.fromEntries(rows(key).map((row) => [row[key], row.trips]));
      expect(tripsBy("lane")).toEqual(countsOf(trips.flatMap(({ lanes }) => [...new Set(lanes)])));
      expect(tripsBy("owner")).toEqual(countsOf(trips.map(({ owner }) => owner)));
      expect(tripsBy("purpose")).toEqual(countsOf(trips.map(({ purpose }) => purpose)));
    });

    it("seats the passengers in the buses", () => {
      const { riders, journeys } = town.traffic;
      const inBus = [...riders.entities].filter(
        (_, row) => journeys.jobNames[journeys.job[riders.journey[row]]] === "PublicTransport",
      );
      expect(inBus).toEqual([...town.answers.riders].sort((a, b) => a - b));
    });

    it("finds who passes each road, and a street by its name", () => {
      const { roads, streets, trips } = town.answers;
      for (const { road } of roads) {
        const expected = trips.filter((trip) => trip.roads.includes(road)).map(({ entity }) => entity);
        expect(new Set(rows("trip", road).map(({ entity }) => entity))).toEqual(new Set(expected));
      }
      for (const street of streets.filter((each) => each.name))
        expect(rows("trip", street.name.toLowerCase())).toHaveLength(street.trips);
    });

    it("has no broken path until a lane is swapped", async () => {
      const broken = async (save) => (await checkSave(save)).filter(({ rule }) => rule === "broken-path");
      expect(await broken(town.save)).toEqual([]);
      const paths = [...(await readPaths(town.save))].filter(
        ({ owner, elements }) => owner === "car" && elements.length > 4,
      );
      const [{ entity, elements }] = paths;
      const retarget = new Map([[elements[1].target, elements.at(-1).target]]);
      const { save } = await patchSave(town.save, { select: { entities: [entity] }, retarget });
      expect((await broken(save))[0]).toMatchObject({ entity, element: 1, severity: "warning" });
    });

    it("has a route across the town that drives no lane backwards", async () => {
      const { graph } = await readLaneGraph(town.save);
      const { steps, length } = findRoute(graph, [500, 500], [-500, -500]);
      expect(length).toBeGreaterThan(Math.hypot(900, 900));
      expect(steps.filter(({ forward }) => !forward)).toEqual([]);
    });
  });

  it("shows just the bypass as new, and every other road beside its earlier self", async () => {
    const [before, after] = await Promise.all(["millbrook", "millbrook-bypass"].map(open));
    const earlier = new Map<string, { trips: number }>(before.answers.roads.map((road) => [String(road.ends), road]));
    const expected = after.answers.roads.map(({ road, trips, ends }) => {
      const was = earlier.get(String(ends))?.trips ?? null;
      return { road, before: was, after: trips, change: trips - was };
    });
    expect(expected.filter((row) => row.before === null)).toHaveLength(8);
    const rows = comparisonTable(compareTraffic(before.traffic, after.traffic), { by: "road" });
    expect(sortedBy("road", rows)).toMatchObject(sortedBy("road", expected));
    const backwards = [...comparisonTable(compareTraffic(after.traffic, before.traffic), { by: "road" })];
    expect(backwards.filter((row) => row.after === null)).toHaveLength(8);
  });
});
