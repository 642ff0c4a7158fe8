import { attempt, type PathpackError } from "../../base/errors.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { Block } from "../ecs/blocks.js";
import { blockColumns } from "../ecs/layout-block.js";
import { isDamage } from "../ecs/problems.js";
import type { Save } from "../save.js";

export function misfitOf(save: Save, block: Block, layout: ComponentLayout): PathpackError | undefined {
  const error = attempt(() => void blockColumns(save, block, layout, { only: [] }));
  if (error && !isDamage(error)) throw error;
  return error;
}
