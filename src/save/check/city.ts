// The faults that a player mends in the game: those of transport lines, and missing assets.

import type { LayoutLibrary } from "../../layout/library.js";
import type { ComponentProblem } from "../ecs/blocks.js";
import { ColumnReader } from "../lanes/column-reader.js";
import type { SaveFinding } from "../paths/check-paths.js";
import type { Save } from "../save.js";
import { readNames } from "../systems/names.js";
import { lineFindings } from "./line-findings.js";
import { findMissingAssets, missingAssetFinding } from "./missing-assets.js";

/** `problems` are the components that these rules could not read. */
export async function checkCity(
  save: Save,
  layouts?: LayoutLibrary,
): Promise<{ findings: SaveFinding[]; problems: ComponentProblem[] }> {
  const reader = await ColumnReader.open(save, { layouts });
  const names = await readNames(save, layouts);
  const findings = (await lineFindings(reader, names)).concat(
    (await findMissingAssets(reader, names)).map(missingAssetFinding),
  );
  return { findings, problems: [...names.problems, ...reader.problems] };
}
