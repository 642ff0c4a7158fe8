import { readFileSync } from "node:fs";
import { openSave, readComponent, readPaths } from "pathpack/save";
import { expect, it } from "vitest";
import { pathpack } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { reading, refusal } from "./build.js";

const SAVES = ["town-1.4.cok", "town-1.3-faults.cok", "town-1.1-modded.cok", "town-alpha.SaveGameData"];
const file = (name) => outsideData("cs2", "saves", name);
const rowsOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describeWithData("saves written by an independent implementation", () => {
  it.each(SAVES)("decodes %s to its rows", (name) => {
    const { status, stdout } = pathpack(["decode", file(name), "--format", "ndjson"]);
    expect(status).toBe(0);
    expect(rowsOf(stdout)).toMatchObject(rowsOf(readFileSync(file(`${name}.ndjson`), "utf8")));
  });

  it.each(SAVES)("finds the figures and the first lane of %s", async (name) => {
    const { firstLane, findings: _, ...figures } = JSON.parse(readFileSync(file("expected.json"), "utf8"))[name];
    const save = await openSave(readFileSync(file(name)));
    const { buffers, problems } = await readPaths(save);
    const lanes = await readComponent(
      save,
      "Game.Net.Curve",
      reading((reader) => reader.readArray(12, () => reader.readFloat())),
    );
    expect(problems).toEqual([]);
    expect({
      packedVersion: String(save.version.packed),
      entities: save.entityCount,
      buffers: buffers.length,
      elements: buffers.elementCount,
      lanes: lanes.length,
    }).toEqual(figures);
    expect(lanes[0]).toMatchObject({
      entity: firstLane.entity,
      values: [{ value: firstLane.controlPoints.map(Math.fround) }],
    });
  });

  it("refuses a real asset package", async () => {
    const error = await refusal(openSave(readFileSync(outsideData("cs2", "asset-package.cok"))));
    expect(error).toMatchObject({ code: "not-a-save", message: expect.stringContaining("asset package") });
  });
});
