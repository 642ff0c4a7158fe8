// Tests pathpack's reading of the format against a save. The result names no city, file, mod or place.

import type { ByteInput } from "../base/byte-source.js";
import { equalBytes } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { formatCount, plural } from "../base/wording.js";
import { pickBuffers } from "../pathfind/edit/select.js";
import { encodePathBuffers } from "../pathfind/raw/encode.js";
import { hasComponent } from "./ecs/tables.js";
import { refuseIfDamaged } from "./package/checksums.js";
import { withFreshIds } from "./package/ids.js";
import { checkSaveWith } from "./paths/check.js";
import { readLaneGraph } from "./paths/lane-graph.js";
import { CURVE, LANE } from "./paths/names.js";
import { patchSave } from "./paths/patch.js";
import { readPaths, type SavePaths } from "./paths/paths.js";
import { type OpenOptions, openSave, type Save } from "./save.js";

export interface SelfTestStep {
  step: string;
  passed: boolean;
  detail: string;
}

type Outcome = [passed: boolean, detail: string];

// Twice the playable square. Outside connections lie beyond that square, but a wrong filter scatters far wider.
const MAP_REACH = 14_336;

/** Reads only. The edit that it tries stays in memory. */
export async function selfTestSave(input: ByteInput, options?: OpenOptions): Promise<SelfTestStep[]> {
  const steps: SelfTestStep[] = [];
  async function run<T>(step: string, work: () => Promise<T>, judge: (value: T) => Outcome): Promise<T | undefined> {
    try {
      const value = await work();
      const [passed, detail] = judge(value);
      steps.push({ step, passed, detail });
      return value;
    } catch (error) {
      if (!(error instanceof PathpackError)) throw error;
      steps.push({ step, passed: false, detail: anonymous(error) });
      return undefined;
    }
  }
  const passing = (detail: string) => (): Outcome => [true, detail];

  const save = await run("open", () => openSave(input, options), describeSave);
  if (!save) return steps;
  if (save.package) await run("checksums", () => refuseIfDamaged(save), passing("all match"));
  await run("blocks", () => splitAll(save), passing(plural(save.archetypes.length, "archetype")));
  const paths = await run("paths", () => readPaths(save), describePaths);
  if (!paths) return steps;
  await run("round trip", async () => paths, reencode);
  await run(
    "findings",
    () => checkSaveWith(paths),
    (findings) => {
      const counts = new Map<string, number>();
      for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
      const detail = [...counts].map(([rule, count]) => `${rule} ${formatCount(count)}`).join(", ");
      return [findings.every(({ severity }) => severity !== "error"), detail || "none"];
    },
  );
  await run(
    "lanes",
    () => readLaneGraph(save),
    ({ graph: { links } }) => {
      const lanes = save.archetypesWith(LANE).filter((archetype) => hasComponent(archetype, CURVE));
      const total = lanes.reduce((sum, { entityCount }) => sum + entityCount, 0);
      const isOnMap = (link: number): boolean =>
        links.curves.subarray(12 * link, 12 * link + 12).every((value) => Math.abs(value) <= MAP_REACH);
      const onMap = [...links.ids.keys()].filter(isOnMap).length;
      return [onMap === total, `${formatCount(onMap)} of ${formatCount(total)} lie on the map`];
    },
  );
  await run(
    "edit",
    () => trialEdit(paths),
    (changed) => [true, `${plural(changed, "path")} changed in memory and read back`],
  );
  return steps;
}

function describeSave({ version, header, entityCount, trailingSize, source }: Save): Outcome {
  const tags = header.formatTags ? plural(header.formatTags.length, "tag") : "no tag list";
  const parts = [`${version}`, tags, plural(entityCount, "entity", "entities"), `${Math.round(source.size / 1e6)} MB`];
  return [
    trailingSize === 0,
    [...parts, ...(trailingSize > 0 ? [plural(trailingSize, "trailing byte")] : [])].join(", "),
  ];
}

async function splitAll(save: Save): Promise<void> {
  for (const archetype of save.archetypes) await save.readBlocks(archetype);
}

function describePaths({ buffers, problems }: SavePaths): Outcome {
  if (problems.length > 0) return [false, `${problems[0].component}: ${anonymous(problems[0].error)}`];
  return [true, `${plural(buffers.length, "path")}, ${plural(buffers.elementCount, "element")}`];
}

function reencode({ groups, buffers, save }: SavePaths): Outcome {
  const differing = groups.filter(({ firstBuffer, rows, bytes }) => {
    const own = pickBuffers(
      buffers,
      Array.from({ length: rows.count }, (_, row) => firstBuffer + row),
    );
    return !equalBytes(encodePathBuffers(own, { version: save.version }), bytes);
  });
  return [
    differing.length === 0,
    differing.length > 0 ? `${plural(differing.length, "block")} differ` : "the same bytes",
  ];
}

async function trialEdit(paths: SavePaths): Promise<number> {
  const entities = paths.groups.filter(({ rows }) => rows.count > 0).map(({ rows }) => rows.entityAt(0));
  const { save, changes } = await patchSave(paths.save, { select: { entities }, repath: true });
  await refuseIfDamaged((await withFreshIds(save)).save);
  return changes.length;
}

/** Text from a file is always quoted in a reason, and the names of mods' types appear only in paths. */
function anonymous({ code, reason, offset, expected, found, path }: PathpackError): string {
  const field = path && /^(archetype |buffers|elements|Game\.)/.test(path) ? path : undefined;
  const parts = Object.entries({ byte: offset, field, expected, found }).filter(([, value]) => value !== undefined);
  return [`${code}: ${reason}`, ...parts.map((pair) => pair.join(" "))].join(", ").replace(/".*"/s, '"..."');
}
