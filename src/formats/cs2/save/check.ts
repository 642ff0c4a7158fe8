import type { Coverage } from "../../../base/coverage.js";
import { PathpackError } from "../../../base/errors.js";
import type { LayoutLibrary } from "../../../layout/library.js";
import { isGameAssembly } from "../../../layout/type-name.js";
import { findComponentOrSystem } from "../../../save/ecs/component.js";
import { revisionThatFits, storedTypes } from "../../../save/mods/installed.js";
import { checkSave } from "../../../save/paths/check.js";
import type { SaveFinding } from "../../../save/paths/check-paths.js";
import type { Save } from "../../../save/save.js";
import { libraryFor } from "../../csharp/library.js";
import { spellFlag } from "../../flag-advice.js";
import type { Request } from "../../format.js";
import { CS2_FLAGS } from "../flags.js";
import { layoutsOfSave, type SaveLayouts } from "./layouts.js";

export async function checkSaveFile(save: Save, request: Request): Promise<SaveFinding[]> {
  const { options, host } = request;
  const { component, deep: isDeep, layouts: paths } = options.of(CS2_FLAGS);
  const deep = isDeep || component !== undefined;
  if (paths && !deep) throw new PathpackError("usage", "check reads --layouts only with --deep or --component");
  const how = { deep, component, coverage: host.coverage, progress: host.progress("Checking"), spell: spellFlag };
  if (!deep) return checkSave(save, { ...how, layouts: (await layoutsOfSave(save, request, "game")).library });
  const given = await libraryFor(request, save);
  if (component === undefined) coverUnusedLayouts(save, given, host.coverage);
  const layouts = await layoutsOfSave(
    save,
    request,
    component === undefined ? "all" : [findComponentOrSystem(save, component)],
    given,
  );
  const findings = await checkSave(save, { ...how, layouts: layouts.library });
  for (const mod of layouts.mods.keys()) await explainMisfits(save, mod, findings, layouts, request);
  return findings;
}

/** Says of an installed mod's misfits whether the game loads that mod at all, and which other revision wrote the data. */
async function explainMisfits(
  save: Save,
  mod: string,
  findings: SaveFinding[],
  { mods, installation }: SaveLayouts,
  { inputs }: Request,
): Promise<void> {
  const misfits = findings.filter((finding) => finding.mod === mod);
  const inUse = mods.get(mod);
  if (misfits.length === 0 || !inUse || !installation) return;
  const types = save.types.filter(({ name }) => misfits.some(({ component }) => component === name));
  const fitting = await revisionThatFits(save, installation, types, inUse);
  for (const finding of misfits) {
    if (inUse.isDisabled) {
      finding.severity = "warning";
      finding.message += "; the mod is disabled, so the game skips this data";
    }
    if (!fitting) continue;
    finding.message += `; ${fitting.origin} fits`;
    finding.mendCommand = [
      "migrate",
      inputs[0].path,
      "--from-layouts",
      fitting.path,
      "--layouts",
      inUse.path,
      "-o",
      "OUT",
    ];
  }
}

/** Layouts that meet no data are not put to the test, and may be those of another mod than was meant. */
function coverUnusedLayouts(save: Save, layouts: LayoutLibrary, coverage: Coverage): void {
  const used = new Set(storedTypes(save).map((type) => layouts.layoutFor(type)));
  const given = layouts.own.filter(({ assembly }) => assembly === undefined || !isGameAssembly(assembly));
  const unused = given.filter((layout) => !used.has(layout));
  for (const { name } of unused)
    coverage.add({ rule: "unused-layout", name, message: `the save has no data of ${name}`, asked: false });
  coverage.count("given layouts", given.length - unused.length, given.length);
}
