import { readFileSync } from "node:fs";
import { openSave } from "pathpack/save";
import { expect, it } from "vitest";
import { collect } from "../../dist/formats/content.js";
import { openInputs } from "../../dist/formats/open.js";
import { Options } from "../../dist/formats/options.js";
import { memoryHost } from "../damage/memory-host.js";
import { describeWithData, outsideData } from "../support/outside-data.js";

const FORMS = ["ndjson", "json", "csv"];

describeWithData("the zoo", () => {
  it("has every component go to text and back without a change, the forms taking turns", async () => {
    const zoo = readFileSync(outsideData("cs2/towns/zoo.cok"));
    const files = new Map([["zoo.cok", zoo]]);
    const open = async (flags) =>
      (await openInputs(["zoo.cok"], new Options(new Map(Object.entries(flags))), memoryHost(files))).dataset;
    const used = new Set((await openSave(zoo)).archetypes.flatMap(({ components }) => components));
    expect(used.size).toBeGreaterThanOrEqual(737);
    for (const [index, { name }] of [...used].entries()) {
      const form = FORMS[index % FORMS.length];
      files.set(`rows.${form}`, await collect(await (await open({ component: [name] })).decode[form]()));
      const edit = await (await open({ component: [name], rows: [`rows.${form}`] })).patch({});
      // Paths have a report of their own.
      const report = name === "Game.Pathfind.PathElement" ? "nothing changed" : "nothing to change";
      expect([name, edit.files, ...edit.report]).toEqual([name, [], report]);
    }
  }, 240_000);
});
