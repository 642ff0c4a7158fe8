// `migrate SAVE --from-layouts OLD --layouts NEW`.

import { PathpackError } from "../../../base/errors.js";
import { storedName } from "../../../save/ecs/component.js";
import {
  describeMigration,
  type MigratedSave,
  migrateSave,
  type SaveMigration,
} from "../../../save/migrate/migrate-save.js";
import { storedTypes } from "../../../save/mods/installed.js";
import type { Save } from "../../../save/save.js";
import { type LoadedLayouts, loadLayouts } from "../../csharp/load.js";
import { describeProblem, gapOfProblem } from "../../csharp/problems.js";
import { withAssemblies } from "../../csharp/projects.js";
import { miswrittenIn, notesOnOld, uncomparedChanges } from "../../csharp/uncompared.js";
import type { Edit, Host, Request } from "../../format.js";
import { badValue } from "../../options.js";
import { CS2_FLAGS, flagsOf } from "../flags.js";
import { editedFiles, refuseOtherEnding } from "./patch.js";

const { from, to, formatTags, toFormatTags, ownVersion } = CS2_FLAGS;
const FOR_RAW_FILES = { from, to, formatTags, toFormatTags, ownVersion };

export async function migrateSaveFile(save: Save, request: Request, output: string): Promise<Edit> {
  const { options, host } = request;
  const { fromLayouts, layouts, rename, set, components, allowLoss } = flagsOf(request);
  if (options.firstOf(FOR_RAW_FILES) || !fromLayouts) {
    const reason = "a whole save cannot be migrated, since the one game version in its header governs all its data";
    throw new PathpackError("refused", reason, {
      hint: "the game upgrades a save by loading it, and every released game has the same path layout. To migrate a mod's data, give only --from-layouts OLD --layouts NEW",
    });
  }
  if (!layouts)
    throw new PathpackError("usage", "--from-layouts needs --layouts NEW, the release that is to read the save");
  const destination = output === request.inputs[0].path && output !== "-" ? {} : { output };
  refuseOtherEnding(save, destination);
  const load = async (paths: readonly string[]): Promise<LoadedLayouts> =>
    withAssemblies(await loadLayouts(paths, host, options), paths, host);
  const [old, now] = [await load(fromLayouts), await load(layouts)];
  const result = await migrateBetween(save, old, now, host, {
    rename: assignmentsOf(rename, "rename", "OLD=NEW"),
    set: assignmentsOf(set, "set", "FIELD=VALUE"),
    components,
    allowLoss,
  });
  const converted = result.migrated.map(({ name }) => name).filter((name) => !result.unjudged.includes(name));
  for (const note of notesOnOld(old, converted)) host.note(note);
  return { report: describeMigration(result), files: await editedFiles(save, result.save, request, destination) };
}

/** `migrateSave`, but a type whose code could not be followed is a gap, and is not taken for a removed one. */
async function migrateBetween(
  save: Save,
  old: LoadedLayouts,
  now: LoadedLayouts,
  host: Pick<Host, "coverage" | "progress">,
  settings: Omit<SaveMigration, "from" | "to"> = {},
): Promise<MigratedSave> {
  const uncompared = new Set(uncomparedChanges(old, now).map(({ component }) => component));
  const names = new Set(storedTypes(save).map((type) => storedName(type).name));
  const isAtStake = [...uncompared].some((name) => names.has(name)) && !settings.components;
  for (const problem of [...now.problems, ...old.problems]) {
    const { component } = problem;
    const asked = isAtStake && !problem.isJobSystem && (component === undefined || uncompared.has(component));
    if (component === undefined || names.has(component)) host.coverage.add({ ...gapOfProblem(problem, false), asked });
  }
  const [from, to] = [old, now].map(({ layouts }) => layouts.filter(({ name }) => !uncompared.has(name)));
  if (isAtStake && !from.some(({ name }) => names.has(name)))
    throw new PathpackError(
      "unsupported",
      [...now.problems, ...old.problems].slice(0, 3).map(describeProblem).join("; "),
      {
        hint: "try the mod's DLL in place of its source or the reverse, or write a layout file",
      },
    );
  return migrateSave(save, {
    ...settings,
    from,
    to,
    miswritten: miswrittenIn(old),
    progress: host.progress("Reading the mod's data"),
  });
}

function assignmentsOf(texts: readonly string[] | undefined, flag: string, form: string): Record<string, string> {
  const pairs = (texts ?? []).map((text) => {
    const [, name, value] = /^([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
    if (name === undefined) throw badValue(flag, text, form);
    return [name.trim(), flag === "set" ? value : value.trim()];
  });
  const twice = pairs.find(([name], at) => pairs.findIndex(([other]) => other === name) < at);
  if (twice) throw new PathpackError("usage", `--${flag} names ${twice[0]} twice`);
  return Object.fromEntries(pairs);
}
