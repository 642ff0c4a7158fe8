import type { Coverage } from "../../../base/coverage.js";
import { PathpackError } from "../../../base/errors.js";
import type { LayoutLibrary } from "../../../layout/library.js";
import { isGameAssembly } from "../../../layout/type-name.js";
import { checkSave } from "../../../save/paths/check.js";
import type { SaveFinding } from "../../../save/paths/check-paths.js";
import type { Save } from "../../../save/save.js";
import { libraryFor } from "../../csharp/library.js";
import { spellFlag } from "../../flag-advice.js";
import type { Request } from "../../format.js";

export async function checkSaveFile(save: Save, request: Request): Promise<SaveFinding[]> {
  const { options, host } = request;
  const component = options.text("component");
  const deep = options.has("deep") || component !== undefined;
  if (options.has("layouts") && !deep)
    throw new PathpackError("usage", "check reads --layouts only with --deep or --component");
  const layouts = deep ? await libraryFor(request) : undefined;
  if (layouts && component === undefined) coverUnusedLayouts(save, layouts, host.coverage);
  return checkSave(save, {
    deep,
    component,
    layouts,
    coverage: host.coverage,
    progress: host.progress("Checking"),
    spell: spellFlag,
  });
}

/** Layouts that meet no data are not put to the test, and may be those of another mod than was meant. */
function coverUnusedLayouts(save: Save, layouts: LayoutLibrary, coverage: Coverage): void {
  const stored = [...save.archetypes, ...save.systemArchetypes].flatMap(({ components }) => components);
  const used = new Set([...new Set(stored)].map((type) => layouts.layoutFor(type)));
  const given = layouts.own.filter(({ assembly }) => assembly === undefined || !isGameAssembly(assembly));
  const unused = given.filter((layout) => !used.has(layout));
  for (const { name } of unused)
    coverage.add({ rule: "unused-layout", name, message: `the save has no data of ${name}`, asked: false });
  coverage.count("given layouts", given.length - unused.length, given.length);
}
