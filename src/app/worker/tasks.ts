// What the page can ask for. Each is what a command does, through the same datasets.

import { plural } from "../../base/wording.js";
import { selfTestReport } from "../../formats/cs2/save/reports.js";
import { trafficContent } from "../../formats/cs2/save/traffic.js";
import { messageWithFlags } from "../../formats/flag-advice.js";
import { identify } from "../../formats/open.js";
import { mapAmong } from "../../gta/v/layers/mods.js";
import { CATALOGUE_BUILD } from "../../layout/catalogue/load.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { inspectEntity } from "../../save/inspect/inspect.js";
import type { OwnerKind } from "../../save/paths/names.js";
import { isNewerThanCatalogue } from "../../save/unread.js";
import { comparisonTable } from "../../traffic/compare/comparison-table.js";
import type { TableKind } from "../../traffic/model.js";
import { trafficTable } from "../../traffic/tables/traffic-table.js";
import { sceneChanges } from "../../view/save/changes.js";
import { type Chosen, type Component, inputsOf, type Tasks } from "../protocol.js";
import { learntDlls } from "./dlls.js";
import { inPageWords } from "./page-words.js";
import { blobOf, repairedCopy, rescuedCopy } from "./repair.js";
import { namingInput, OpenInput, requestOf, sessionOf, type TaskSetting } from "./session.js";

// The build puts this in.
declare const VERSION: string;

export function tasksIn(setting: TaskSetting): Tasks {
  const session = (chosen: Chosen): Promise<OpenInput> => sessionOf(chosen, setting);
  const comparisonOf = async (chosen: Chosen, earlier: Chosen) => {
    const after = await (await session(chosen)).city();
    try {
      const other = await session(earlier);
      return { comparison: after.since(await other.city()), notes: other.notes };
    } catch (error) {
      throw namingInput(error, earlier);
    }
  };
  return {
    async findMap(chosen) {
      await identify(await requestOf(chosen, setting));
      return mapAmong(chosen.layers);
    },
    async open(chosen, network) {
      const opened = await session(chosen);
      if (!opened.isSave) {
        const scene = await (opened.dataset.scene?.(false, network) ?? opened.cannot("view"));
        return { isSave: false, scene: { ...scene, notes: opened.notes } };
      }
      // A save's findings take a while, so the page asks for them once the map is there.
      const city = await opened.city();
      const { game, traffic } = city;
      const isOutdated = isNewerThanCatalogue(traffic.save) && (!game || game.isOlder);
      const outdatedBuild = isOutdated ? (game?.build?.split(" ")[0] ?? CATALOGUE_BUILD) : undefined;
      return { isSave: true, outdatedBuild, scene: { ...(await city.scene()), notes: opened.notes } };
    },
    async check(chosen, { network, isDeep }) {
      const shown = await session(chosen);
      // The verdict on a save has other limits than its map has, so it starts from none.
      const opened = shown.isSave ? await OpenInput.open(chosen, setting, isDeep ? { deep: [] } : {}) : shown;
      const { dataset, host } = opened;
      const findings = [...((await dataset.check?.()) ?? [])];
      const { marks = [], remedies } =
        (shown.isSave ? await (await shown.city()).marked(findings) : await dataset.scene?.(true, network)) ?? {};
      const types = isDeep ? (await shown.city()).traffic.save.types : [];
      const unread = types.filter((type) => host.coverage.gaps.some(({ name }) => name === type.name));
      const errors = findings.filter(({ severity }) => severity === "error").length;
      const counts = `${plural(errors, "error")}, ${plural(findings.length - errors, "warning")}`;
      return {
        marks: marks.map((mark) => ({
          ...mark,
          finding: { ...mark.finding, message: inPageWords(mark.finding.message) },
        })),
        remedies,
        verdict: host.coverage.qualify(findings.length > 0 ? counts : "no findings"),
        isClean: findings.length === 0 && host.coverage.gaps.length === 0,
        unreadMods: [
          ...new Set(unread.flatMap(({ assembly }) => (assembly && !isGameAssembly(assembly) ? assembly : []))),
        ],
        notes: opened.notes,
      };
    },
    async about(chosen) {
      const { json, lines } = await (await session(chosen)).dataset.info();
      return { figures: { ...json }, lines };
    },
    inspect: async (chosen, entity) => componentsOf(await session(chosen), entity),
    async compare(chosen, earlier) {
      const { comparison, notes } = await comparisonOf(chosen, earlier);
      return { changes: sceneChanges(comparison), notes: notes.map((note) => `the earlier save: ${note}`) };
    },
    async table(chosen, { by, through, owners, earlier }) {
      const opened = await session(chosen);
      const options = { by: by as TableKind, through, owners: owners as OwnerKind[] | undefined };
      const table = earlier
        ? comparisonTable((await comparisonOf(chosen, earlier)).comparison, options)
        : trafficTable((await opened.city()).traffic, options);
      return blobOf(await trafficContent(table, "csv", opened.host), "text/csv");
    },
    repair: (chosen) => repairedCopy(chosen, setting),
    rescue: (chosen, how) => rescuedCopy(chosen, setting, how),
    learn: (files) => learntDlls(files, setting.onStep),
    async selfTest(chosen) {
      const { host } = await requestOf(chosen, setting);
      const lines = [`pathpack ${VERSION}, as a page, ${navigator.userAgent}`];
      for await (const line of selfTestReport([await host.open(inputsOf(chosen)[0])], host)) lines.push(line);
      return lines;
    },
  };
}

/** As `inspect` gives them, without its search of the whole save for references. */
async function componentsOf(opened: OpenInput, entity: number): Promise<Component[]> {
  const city = await opened.city();
  const { components, names } = await inspectEntity(city.traffic.save, entity, {
    layouts: await city.allLayouts(),
    referrers: false,
  });
  return components.map(({ name, enabled, fields, problem }) => ({
    name,
    fields: fields.map(({ path, text, entity: other = -1 }) => [
      path,
      other in names ? `${names[other]} (${text})` : text,
    ]),
    remark: problem ? inPageWords(messageWithFlags(problem)) : enabled === false ? "disabled" : undefined,
  }));
}
