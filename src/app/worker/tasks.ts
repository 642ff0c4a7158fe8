// What the page can ask for. Each is what a command does, through the same datasets.

import { zipSync } from "fflate";
import { sourceOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { contentBytesOf } from "../../formats/content.js";
import { selfTestReport } from "../../formats/cs2/save/reports.js";
import { trafficContent } from "../../formats/cs2/save/traffic.js";
import { messageWithFlags } from "../../formats/flag-advice.js";
import type { Content, Edit } from "../../formats/format.js";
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
import { type Chosen, type Component, inputsOf, type Repaired, type RescueQuestion, type Tasks } from "../protocol.js";
import { learntDlls } from "./dlls.js";
import { inPageWords } from "./page-words.js";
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

const BINARY = { type: "application/octet-stream" };
const BESIDE_SAVES =
  "Put both files beside your other saves, and keep the original: no such copy has been loaded in a game yet. " +
  "If the browser held one back, take it from here:";
const INTO_STREAM =
  "The ZIP holds the squares that changed, also those of the map. Copy them into the stream folder of the mod " +
  "that is on top, over any that are there, and keep a copy of that folder.";
const FOLDER = "repaired";

/** The files of `patch --repair`: a save and its id, or a ZIP of the GTA files that changed. */
async function repairedCopy(chosen: Chosen, setting: TaskSetting): Promise<Repaired> {
  const session = await OpenInput.open(chosen, setting, { repair: [] });
  const output = session.isSave ? nameOfCopy(chosen, "repaired") : FOLDER;
  return downloadsOf(await (session.dataset.patch?.({ output }) ?? session.cannot("repair")), session, chosen);
}

/** The files of `migrate`. Where the command would ask for a flag of consent, this gives the question. */
async function rescuedCopy(
  chosen: Chosen,
  setting: TaskSetting,
  { from, to, consent }: Parameters<Tasks["rescue"]>[1],
): Promise<Repaired | RescueQuestion> {
  const session = await OpenInput.open(chosen, setting, { ...consent, "from-layouts": from, layouts: to });
  try {
    const edit = await (session.dataset.migrate?.(nameOfCopy(chosen, "rescued")) ?? session.cannot("migrate"));
    // A copy that leaves some of the mod's data behind would not load either.
    if (!session.host.coverage.isAnswered) throw new PathpackError("unsupported", session.notes.join(". "));
    return await downloadsOf(edit, session, chosen);
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
    if (error.code === "loss") return { question: error.reason, consent: { ...consent, "allow-loss": [] } };
    const component: string[] = [];
    const { hint = "" } = error.respelt(({ option, value }) => {
      if (option === "components") component.push(String(value));
      return "";
    });
    if (component.length === 0) throw error;
    const proviso = hint.replace(/, so if (.*), add\s*$/, ", so go on only if $1");
    return { question: `${error.reason}; ${proviso}`, consent: { ...consent, component } };
  }
}

function nameOfCopy(chosen: Chosen, word: string): string {
  return inputsOf(chosen)[0].replace(/(\.[^.]*)?$/, ` ${word}$1`);
}

async function downloadsOf(edit: Edit, session: OpenInput, chosen: Chosen): Promise<Repaired> {
  session.host.onStep({ label: "Writing the copy" });
  const files: File[] = [];
  for (const { path, content, verify } of edit.files) {
    const file = new File([await blobOf(content)], path, BINARY);
    await verify?.(sourceOf(file));
    files.push(file);
  }
  const told = { report: [...edit.report, ...session.notes], cuts: edit.cuts ?? [] };
  if (session.isSave) return { ...told, files: files.toReversed(), where: BESIDE_SAVES };
  if (files.length === 0) return { ...told, files, where: "No file had to change, so there is nothing to download." };
  const entries = await Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  const archive = zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
  const top = chosen.layers[chosen.layers.length - 1].name;
  return { ...told, files: [new File([archive], `${top} ${FOLDER}.zip`, BINARY)], where: INTO_STREAM };
}

async function blobOf(content: Content, type?: string): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const bytes of contentBytesOf(content)) parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  return new Blob(parts, { type });
}
