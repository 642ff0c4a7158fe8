import type { Shape } from "../../../base/arguments.js";
import type { Progress } from "../../../base/progress.js";
import type { ElementEdits } from "../../../pathfind/edit/edit.js";
import { RAW_PATCH } from "../../../pathfind/edit/patch.js";
import type { ParsedRows } from "../../../pathfind/text/paths-from-text.js";
import type { PathSelection } from "../select.js";

/** What `patchSave` is to do. The edits apply to each selected path. */
export interface SavePatch extends ElementEdits {
  /** Default: every path; with `rows`, the paths that they name. */
  select?: PathSelection;
  /** Edited rows from `decode`, at any length. */
  rows?: ParsedRows;
  /** Make the game find the selected paths anew. */
  repath?: boolean;
  /** Mend the selected paths that have a bad element or index: the findings whose `mend` is `repair`. */
  repair?: boolean;
  progress?: Progress;
}

export const SAVE_PATCH: Shape<SavePatch> = {
  ...RAW_PATCH,
  repath: "boolean",
  repair: "boolean",
  progress: "function",
};
