import { PathpackError } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";
import type { ParsedRows, RowLabel } from "../../../pathfind/text/paths-from-text.js";
import { hasComponent } from "../../ecs/tables.js";
import type { Save } from "../../save.js";
import { PATH_ELEMENT } from "../names.js";
import { ownerKindOf } from "../owners.js";

/** The row of each entity that the rows name. */
export function matchRows(save: Save, { labels, buffers }: ParsedRows): Map<number, number> {
  if (labels.length !== buffers.length) {
    throw new PathpackError("usage", "the rows have no labels, which say whose path each is");
  }
  const rows = new Map<number, number>();
  for (const [row, label] of labels.entries()) {
    const { entity, owner, save: hash } = label;
    if (hash !== undefined && hash !== save.hash) throw refuseRow(label, "it is from another save", save.hash, hash);
    if (entity === undefined) throw refuseRow(label, "it names no entity");
    const archetype = save.archetypeOf(entity);
    if (!archetype || !hasComponent(archetype, PATH_ELEMENT)) throw rowWithoutPath(label);
    if (owner !== undefined && owner !== ownerKindOf(archetype)) {
      throw refuseRow(label, "the owner differs, as if from another save", ownerKindOf(archetype), owner);
    }
    if (rows.has(entity)) throw refuseRow(label, "this entity is given twice");
    rows.set(entity, row);
  }
  return rows;
}

export function rowWithoutPath(label: RowLabel): PathpackError {
  return refuseRow(label, "this entity has no path in the save");
}

function refuseRow({ line, entity }: RowLabel, reason: string, expected?: string, found?: string): PathpackError {
  const hint = expected && "entity numbers change whenever the game saves, so decode this save and edit those rows";
  const details = { within: `the row at line ${line}`, entity, expected, found: found && quote(found), hint };
  return new PathpackError("refused", reason, details);
}
