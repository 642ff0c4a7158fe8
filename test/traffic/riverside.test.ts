// A town stored as the game's code leaves one, against the answers that come with it.

import { readFileSync } from "node:fs";
import { findRoute } from "pathpack/graph";
import { checkSave, openSave, readLaneGraph } from "pathpack/save";
import { readTraffic, trafficTable } from "pathpack/traffic";
import { beforeAll, describe, expect, it } from "vitest";
import { describeWithData, outsideData } from "../support/outside-data.js";

const read = (name) => readFileSync(outsideData("cs2", "towns", name));
const HELD_BY = {
  signal: "a red light",
  "stop-sign": "a stop sign",
  "level-crossing": "a level crossing",
  gridlock: "each other",
};

describeWithData("the town with groups, taxis and lines", () => {
  describe.each(["riverside.cok", "riverside-1.6.cok"])("%s", (name) => {
    let [save, traffic, answers] = [];
    const rows = (by) => [...trafficTable(traffic, { by })];
    /** The same rows in any order, by the keys that the answers have. */
    const expectRows = (found, expected) => {
      const texts = (list) => list.map((row) => JSON.stringify(row, Object.keys(expected[0]))).sort();
      expect(texts(found)).toEqual(texts(expected));
    };
    beforeAll(async () => {
      answers = JSON.parse(`${read("riverside.json")}`);
      save = await openSave(read(name));
      traffic = await readTraffic(save);
    });

    it.each(["road", "street", "line", "stop", "leg", "ride", "transfer"])("has the right table by %s", (by) => {
      expectRows(rows(by), answers[`${by}s`]);
    });

    it("has every traveller's own lanes, and knows through traffic", () => {
      const found = rows("trip").map((trip) => ({ ...trip, through: trip.purpose === "ThroughTraffic" }));
      expectRows(
        found,
        answers.trips.map(({ case: _, ...trip }) => trip),
      );
      expect(found.filter(({ through, riders }) => through && riders > 0)).toEqual([]);
      expect(traffic.notes).toEqual([]);
    });

    it("says what holds up each jam", () => {
      expectRows(
        rows("jam"),
        answers.jams.map(({ cause, ring, ...jam }) => ({ ...jam, heldBy: HELD_BY[cause] })),
      );
    });

    it("describes roads by their prefabs", () => {
      expect(rows("street").filter(({ label }) => /^Small Road in /.test(String(label)))).not.toEqual([]);
    });

    it("has a broken line, a bus that is stuck boarding and missing assets, and no other finding", async () => {
      const findings = await checkSave(save);
      const of = (rule) => findings.filter((finding) => finding.rule === rule);
      const broken = answers.lines.filter((line) => line.broken).map(({ line }) => line);
      expect(of("broken-line").map(({ entity }) => entity)).toEqual(broken);
      expect(of("stuck-boarding").map(({ entity }) => entity)).toEqual(answers.stuckBoarding);
      expect(of("stuck-boarding")[0].straggler).toBe(
        answers.trips.find((trip) => trip.case === "follower of somebody aboard").entity,
      );
      expectRows(
        of("missing-asset"),
        answers.missingAssets.map(({ name, placed }) => ({ name, entities: placed })),
      );
      expect(findings.map(({ severity, position }) => [severity, position.length])).toEqual(
        Array(4).fill(["warning", 3]),
      );
    });

    it("routes round the banned turn", async () => {
      const { graph } = await readLaneGraph(save);
      const { from, to, avoid } = answers.route;
      const lanesOn = () => findRoute(graph, from, to).steps.map(({ link }) => graph.links.ids[link]);
      expect(lanesOn()).not.toContain(avoid);
      graph.links.forward[graph.links.ids.indexOf(avoid)] = 1;
      expect(lanesOn()).toContain(avoid);
    });
  });
});
