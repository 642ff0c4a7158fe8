// The findings about single paths, and what can be done about each. Checking and repairing both ask here, so they agree.

import { concatBytes } from "../../base/bytes.js";
import { attempt, PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { lastAtMost } from "../../base/search.js";
import { plural } from "../../base/wording.js";
import type { Columns } from "../../layout/columns/columns.js";
import { encodeColumns } from "../../layout/columns/encode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { ValueOf } from "../../layout/inferred.js";
import { PathFlags } from "../../pathfind/components/flags.js";
import {
  PathInformationLayout,
  PathInformationsLayout,
  type PathOwnerLayout,
} from "../../pathfind/components/layouts.js";
import type { PathOwner } from "../../pathfind/components/records.js";
import {
  checkElements,
  isOutOfRange,
  outOfRange,
  refuseTooManyFindings,
  stateFindings,
  type TargetKnowledge,
} from "../../pathfind/edit/check.js";
import { isRepaired, LEFT_TO_GAME, pathFinding } from "../../pathfind/rules.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { Block } from "../ecs/blocks.js";
import { LayoutBlock } from "../ecs/layout-block.js";
import { type Archetype, ComponentKind, hasComponent } from "../ecs/tables.js";
import { outOfRangeIn, type Reference, referencesIn } from "../inspect/references.js";
import { checkBlockRows } from "../limits.js";
import type { Save } from "../save.js";
import { CURVE, LANE, PATH_OWNER } from "./names.js";
import { type ArchetypePaths, type SavePaths, storedBuffersOf } from "./paths.js";

/** A finding of `checkSave`, with what mends it. */
export interface SaveFinding extends Finding {
  /** Within `component`, such as `elements[2].target`. */
  field?: string;
  /** The option of `patchSave` that mends it, if one does. */
  mend?: "repair" | "canonicalize";
  /** The game will replace this path as it is, so the finding is only a warning and needs no repair. */
  awaiting?: true;
  /** Of a broken line or a missing asset. */
  name?: string;
  /** The things that use a missing asset. */
  entities?: readonly number[];
  /** Whom a vehicle that is stuck boarding waits for, and how many metres away. */
  straggler?: number;
  distance?: number;
}

/** In entity order. */
export function checkPaths(paths: SavePaths): SaveFinding[] {
  const { save, buffers } = paths;
  const known: TargetKnowledge = {
    entityCount: save.entityCount,
    isLane: (entity) => {
      const archetype = save.archetypeOf(entity);
      return archetype !== undefined && (hasComponent(archetype, CURVE) || hasComponent(archetype, LANE));
    },
  };
  const findings: Finding[] = [];
  const placeOf = (buffer: number): Partial<Finding> => ({ entity: paths.entityOf(buffer) });
  for (const group of paths.groups) {
    checkElements(buffers, storedBuffersOf(group, save), placeOf, known, findings);
    checkEnds(save, group.blocks, findings);
    const { offsets } = buffers;
    for (let row = 0, buffer = group.firstBuffer; row < group.rows.count; row++, buffer++) {
      const entity = group.rows.entityAt(row);
      const owner = group.pathOwners?.recordOf(entity);
      if (owner) checkOwner(owner, offsets[buffer + 1] - offsets[buffer], entity, findings);
    }
  }
  return findings.sort((a, b) => (a.entity ?? 0) - (b.entity ?? 0));
}

/** Adds to `findings`. */
export function checkEnds(save: Save, blocks: readonly Block[], findings: SaveFinding[]): void {
  for (const block of blocks) {
    for (const { entity, field, target } of badEndsIn(save, block)) {
      const message = outOfRange(`${field} ${target}`, save.entityCount);
      findings.push({ ...pathFinding("target-out-of-range", message, { entity, component: block.type.name }), field });
      refuseTooManyFindings(findings);
    }
  }
}

function checkOwner(owner: ValueOf<typeof PathOwnerLayout>, length: number, entity: number, findings: Finding[]): void {
  if (isPastEnd(owner, length)) {
    const message = `the index is ${owner.elementIndex}, but the path has ${plural(length, "element")}`;
    findings.push(pathFinding("index-past-end", message, { entity }));
  }
  if (owner.state !== 0) findings.push(...stateFindings(owner.state, { entity }));
  refuseTooManyFindings(findings);
}

/** Whether it takes a new path to mend the finding. One about an origin or a destination names its component. */
export function needsNewPath(finding: Finding): boolean {
  return isRepaired(finding) && finding.component === undefined;
}

/** Says of each finding what mends it, or that it awaits the game. `queued` is as for `prospectOf`. */
export function withProspects(
  finding: Finding,
  paths: SavePaths,
  queued: ReadonlySet<number> | undefined,
): SaveFinding {
  const { rule, entity = -1, message } = finding;
  if (rule === "stuck" || rule === "failed") return { ...finding, message: `${message}; ${LEFT_TO_GAME[rule]}` };
  if (rule === "non-canonical") {
    return hasUnreadableOwner(paths.groupOf(paths.bufferOf(entity))) ? finding : { ...finding, mend: "canonicalize" };
  }
  if (!needsNewPath(finding)) return isRepaired(finding) ? { ...finding, mend: "repair" } : finding;
  const prospect = prospectOf(paths, paths.bufferOf(entity), queued);
  if (prospect !== "awaiting") return prospect === "repair" ? { ...finding, mend: "repair" } : finding;
  return {
    ...finding,
    severity: "warning",
    message: `${message}; awaiting the game, which will find the path anew`,
    awaiting: true,
  };
}

/** `awaiting`: the game will find a new path as it is. `none`: no safe way to get one is known. */
export type Prospect = "repair" | "awaiting" | "none";

/** `queued` is the route segments that await a new path, if the save has a readable list of them. */
export function prospectOf(paths: SavePaths, buffer: number, queued: ReadonlySet<number> | undefined): Prospect {
  const { entity, owner, pathOwner } = paths.detailsOf(buffer);
  if (pathOwner) return isObsolete(pathOwner) ? "awaiting" : "repair";
  if (owner !== "route-segment" || !queued || hasUnreadableOwner(paths.groupOf(buffer))) return "none";
  return queued.has(entity) ? "awaiting" : "repair";
}

export function isObsolete({ state }: PathOwner): boolean {
  return (state & PathFlags.Obsolete) !== 0;
}

/** An index equal to the length is a traveller that has arrived. */
export function isPastEnd({ elementIndex }: Pick<PathOwner, "elementIndex">, length: number): boolean {
  return elementIndex < 0 || elementIndex > length;
}

export function hasUnreadableOwner({ pathOwners, archetype }: ArchetypePaths): boolean {
  return !pathOwners && hasComponent(archetype, PATH_OWNER);
}

// A path's origin and destination. Many entities that have no path keep these from a search as well.

const LAYOUTS = new Map<string, ComponentLayout>(
  [PathInformationLayout, PathInformationsLayout].map((layout) => [layout.name, layout]),
);

export function hasEnds({ components }: Archetype): boolean {
  return components.some(({ name }) => LAYOUTS.has(name));
}

/** The ends in this block that are no entity of the save. None if it is another component's, or does not fit. */
export function badEndsIn(save: Save, block: Block): Reference[] {
  const read = readEnds(save, block, "entities");
  return read ? [...referencesIn(read.opened.rows, read.columns, outOfRangeIn(save))] : [];
}

/** The block's content with the bad ends of these entities as none, which is how the game loads them. */
export function withoutBadEnds(save: Save, block: Block, entities: ReadonlySet<number>): Uint8Array {
  const read = readEnds(save, block);
  if (!read) return block.content;
  const { opened, columns } = read;
  const { offsets } = columns;
  for (const [, ends] of columns.entityColumns()) {
    for (let cell = 0; cell < ends.length; cell++) {
      if (!isOutOfRange(ends[cell], save.entityCount)) continue;
      const row = offsets ? lastAtMost(offsets.length, (index) => offsets[index], cell) : cell;
      if (entities.has(opened.rows.entityAt(row))) ends[cell] = NO_ENTITY;
    }
  }
  const data = encodeColumns(read.layout, columns, save.context);
  return opened.mask ? concatBytes([opened.mask, data]) : data;
}

function readEnds(
  save: Save,
  block: Block,
  only?: "entities",
): { layout: ComponentLayout; opened: LayoutBlock; columns: Columns } | undefined {
  const layout = LAYOUTS.get(block.type.name);
  const kind = layout?.kind === "buffer" ? ComponentKind.BufferElementData : ComponentKind.ComponentData;
  if (!layout || (block.type.kind & ~ComponentKind.Enableable) !== kind) return undefined;
  checkBlockRows(save, block);
  const read = attempt(() => {
    const opened = new LayoutBlock(save, block, layout);
    return { layout, opened, columns: opened.columns({ only }) };
  });
  return read instanceof PathpackError ? undefined : read;
}
