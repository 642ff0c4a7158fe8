// What the page can ask for. Each is what a command does, through the same datasets.

import { selfTestReport } from "../../formats/cs2/save/self-test-report.js";
import { trafficContent } from "../../formats/cs2/save/traffic.js";
import { messageWithFlags } from "../../formats/flag-advice.js";
import { inspectEntity } from "../../save/inspect/inspect.js";
import type { Save } from "../../save/save.js";
import { comparisonTable } from "../../traffic/compare/comparison-table.js";
import type { TableKind } from "../../traffic/model.js";
import { trafficTable } from "../../traffic/tables/traffic-table.js";
import { sceneChanges } from "../../view/save/changes.js";
import { type Chosen, type Component, inputsOf, type JobStep, type Tasks } from "../protocol.js";
import { FileHost } from "./file-host.js";
import { checked } from "./findings.js";
import { blobOf, repairedCopy } from "./repair.js";
import { namingInput, type OpenInput, sessionOf } from "./session.js";

// The build puts this in.
declare const VERSION: string;

export function tasksReportingTo(onStep: (step: JobStep) => void): Tasks {
  const session = (chosen: Chosen): Promise<OpenInput> => sessionOf(chosen, onStep);
  const comparisonOf = async (chosen: Chosen, earlier: Chosen) => {
    const after = await (await session(chosen)).city();
    try {
      const other = await session(earlier);
      return { comparison: after.since(await other.city()), notes: [...other.host.notes] };
    } catch (error) {
      throw namingInput(error, earlier);
    }
  };
  return {
    async open(chosen) {
      const opened = await session(chosen);
      const { isSave, dataset, host } = opened;
      // A save's findings take a while, so the page asks for them once the map is there.
      const scene = await (isSave ? (await opened.city()).scene() : (dataset.scene?.(false) ?? opened.cannot("view")));
      return { isSave, scene: { ...scene, notes: [...host.notes] } };
    },
    check: async (chosen) => checked(await session(chosen), chosen),
    async about(chosen) {
      const { json, lines } = await (await session(chosen)).dataset.info();
      return { figures: { ...json }, lines };
    },
    inspect: async (chosen, entity) => componentsOf((await (await session(chosen)).city()).traffic.save, entity),
    async compare(chosen, earlier) {
      const { comparison, notes } = await comparisonOf(chosen, earlier);
      return { changes: sceneChanges(comparison), notes };
    },
    async table(chosen, { by, through, earlier }) {
      const opened = await session(chosen);
      const options = { by: by as TableKind, through };
      const table = earlier
        ? comparisonTable((await comparisonOf(chosen, earlier)).comparison, options)
        : trafficTable((await opened.city()).traffic, options);
      return blobOf(await trafficContent(table, "csv", opened.host), "text/csv");
    },
    repair: (chosen) => repairedCopy(chosen, onStep),
    async selfTest(chosen) {
      const host = Object.assign(new FileHost(chosen.files), { onStep });
      const lines = [`pathpack ${VERSION}, as a page, ${navigator.userAgent}`];
      for await (const line of selfTestReport([await host.open(inputsOf(chosen)[0])], host)) lines.push(line);
      return lines;
    },
  };
}

/** As `inspect` gives them, without its search of the whole save for references. */
async function componentsOf(save: Save, entity: number): Promise<Component[]> {
  const { components, names } = await inspectEntity(save, entity, { referrers: false });
  return components.map(({ name, enabled, fields, problem }) => ({
    name,
    fields: fields.map(({ path, text, entity: other = -1 }) => [
      path,
      other in names ? `${names[other]} (${text})` : text,
    ]),
    remark: problem ? messageWithFlags(problem) : enabled === false ? "disabled" : undefined,
  }));
}
