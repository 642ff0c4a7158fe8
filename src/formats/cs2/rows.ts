// A component's rows on their way to a report or a text and back, whether they are of a save or of a raw file.

import { PathpackError } from "../../base/errors.js";
import { inFile } from "../../base/file-names.js";
import type { Host, InputFile } from "../../base/host.js";
import { plural } from "../../base/wording.js";
import type { LayoutLibrary } from "../../layout/library.js";
import type { GivenRows } from "../../layout/rows/given-rows.js";
import type { RowSet } from "../../layout/rows/row-set.js";
import { type RowTextOptions, readTextRows } from "../../layout/rows/rows-from-text.js";
import { type RowTableOptions, tablesOfRows } from "../../layout/rows/rows-to-text.js";
import { listNameOf, type RowNode } from "../../layout/shape.js";
import type { ComponentProblem } from "../../save/ecs/blocks.js";
import type { Save } from "../../save/save.js";
import { misfitGaps } from "../../save/unread.js";
import { writeTables } from "../../text/write/forms.js";
import { inTableForms } from "../content.js";
import { spellFlag } from "../flag-advice.js";
import type { Dataset, Request } from "../format.js";
import { probeOf } from "../probe.js";
import { CS2_FLAGS } from "./flags.js";

/** The selected rows of one component. */
export interface ComponentRows extends RowTableOptions {
  readonly rows: RowSet;
  readonly heading: { readonly format: string; readonly version: string; readonly component: string };
  /** Whether this entity's row is missing because its block does not fit. A system's row has no entity. */
  isUnread?(entity: number | undefined): boolean;
}

export function rowDecoders(load: () => Promise<ComponentRows>, host: Host): Dataset["decode"] {
  return inTableForms(async (form) => {
    const { rows, heading, ...how } = await load();
    if (rows.length === 0 && host.coverage.isAnswered) host.note(`there is no row of ${heading.component} to show`);
    const note = (text: string): void => host.note(text);
    return writeTables(tablesOfRows(rows, form, how), form, { heading, listName: listNameOf(rows.node), note });
  });
}

/** The rows in a file that `decode --component` wrote. */
export async function textRowsOf(
  file: InputFile,
  node: RowNode,
  { options, host }: Request,
  how: RowTextOptions,
): Promise<GivenRows> {
  const reading = { ...how, allowLoss: options.of(CS2_FLAGS).allowLoss, progress: host.progress("Reading rows") };
  const { rows, absentColumns, lossCount } = await inFile(file.path, () => readTextRows(node, file, reading));
  if (how.stored && absentColumns.length > 0)
    host.note(`the sheet has no column ${absentColumns.join(", ")}, so the stored values are kept`);
  if (lossCount > 0) host.note(`${plural(lossCount, "record")} lost a value that this form has no place for`);
  return rows;
}

/** The file of `--rows` or `--paths`. */
export async function rowsFileOf({ options, host }: Request): Promise<InputFile> {
  const { rows, paths: path = rows } = options.of(CS2_FLAGS);
  if (path === undefined)
    throw new PathpackError("usage", "give the edited rows with --rows FILE", {
      hint: "`decode --component` writes them",
    });
  const file = await host.open(path);
  if (file.size === 0) host.note("the text is empty; did the export fail?");
  return file;
}

/** Paths are written in two shapes: their own, and that of any component's rows, which shows the `codes`. */
export async function isComponentShaped(file: InputFile, byDefault: boolean): Promise<boolean> {
  const { text } = await probeOf(file);
  return /\bcodes\b/i.test(text) || (byDefault && !/\b(delta|owner)\b/i.test(text));
}

export function* describeRowChanges<Change extends { description: string }>(
  changes: Iterable<Change>,
  nameOf: (change: Change) => string,
): Generator<string> {
  let count = 0;
  for (const change of changes) {
    yield `${nameOf(change)}: ${change.description}`;
    count++;
  }
  yield count === 0 ? "nothing to change" : `${plural(count, "row")} changed`;
}

/** Records that what was asked for does not fit. `file` tells two saves apart, and `effect` is what follows for the result. */
export function coverMisfits(
  { coverage }: Host,
  { save, layouts }: { save: Save; layouts?: LayoutLibrary },
  problems: readonly ComponentProblem[],
  { file, effect }: { file?: string; effect?: string } = {},
): void {
  const placed = problems.map(({ component, error }) => ({ component, error: error.with({ file }) }));
  for (const gap of misfitGaps(save, placed, { asked: true, layouts, spell: spellFlag }))
    coverage.add(effect ? { ...gap, message: `${effect}, since ${gap.message}` } : gap);
}

export interface EditedSave {
  save: Save;
  report: Iterable<string>;
}
