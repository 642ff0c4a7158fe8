// One pass over a save's archetypes, which every kind of check shares.

import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { outOfRange, refuseTooManyFindings } from "../../pathfind/edit/check.js";
import { type PathRule, pathFinding } from "../../pathfind/rules.js";
import { type Block, type ComponentProblem, unlessDamaged } from "../ecs/blocks.js";
import { type Archetype, type ComponentType, hasComponent, holdsSystems, realEntity } from "../ecs/tables.js";
import { outOfRangeIn } from "../inspect/references.js";
import { checkEnds, type SaveFinding } from "../paths/check-paths.js";
import { CURVE, LANE, PATH_ELEMENT, PATH_INFORMATION, PATH_INFORMATIONS, PATH_OWNER } from "../paths/names.js";
import type { SavePaths } from "../paths/paths.js";
import { BlockReader } from "./block-reader.js";
import { FollowedReferences } from "./followed-references.js";

/** Paths are read and drawn from these, so a misfit in one is an error in a save of any version. */
export const PATH_COMPONENTS: ReadonlySet<string> = new Set([
  PATH_ELEMENT,
  PATH_OWNER,
  PATH_INFORMATION,
  PATH_INFORMATIONS,
  CURVE,
  LANE,
]);
// Their entities have a rule of their own, which a repair goes by.
const JUDGED_WITH_PATHS: ReadonlySet<string> = new Set([PATH_ELEMENT, PATH_INFORMATION, PATH_INFORMATIONS]);

export interface ScanOptions {
  readonly layouts: LayoutLibrary;
  /** `paths`: whether the path components fit. `sizes`: whether all do. `references`: also the entities in them. */
  readonly depth: "paths" | "sizes" | "references";
  /** Passes over every other type. */
  readonly only?: readonly ComponentType[];
  readonly progress?: Progress;
  /** Sees each block that fits, while it is in memory. */
  onFit?(block: Block): void;
}

export interface Misfit extends ComponentProblem {
  readonly type: ComponentType;
  /** Of the block. */
  readonly entities: number;
  readonly bytes: number;
}

export class BlockScan {
  /** Archetypes whose buffer does not decompress or split into blocks. */
  readonly unreadable: { component?: string; error: PathpackError }[] = [];
  readonly misfits: Misfit[] = [];
  /** About entity numbers that the save does not have. */
  readonly findings: SaveFinding[] = [];
  /** The types that have a block and a layout. */
  readonly known = new Set<ComponentType>();
  /** The bytes of each type that has no layout. */
  readonly unknown = new Map<ComponentType, number>();
  private readonly reader: BlockReader;
  private readonly references: FollowedReferences;

  private constructor(
    private readonly paths: SavePaths,
    private readonly options: ScanOptions,
  ) {
    this.reader = new BlockReader(paths.save, options.layouts);
    this.references = new FollowedReferences(paths.save);
  }

  /** The archetypes in `paths` are not decompressed again. */
  static async run(paths: SavePaths, options: ScanOptions): Promise<BlockScan> {
    const scan = new BlockScan(paths, options);
    const { save, groups } = paths;
    const read = new Map(groups.map(({ archetype, blocks }) => [archetype, blocks]));
    const archetypes = [...save.archetypes, ...save.systemArchetypes];
    const wanted = new Set(archetypes.filter((archetype) => !read.has(archetype) && scan.wants(archetype)));
    for (const [done, archetype] of archetypes.entries()) {
      const known = read.get(archetype);
      const blocks = known ?? (wanted.has(archetype) ? await scan.readOrNone(archetype) : []);
      for (const block of blocks) scan.check(block, known !== undefined);
      if (!known) checkEnds(save, blocks, scan.findings);
      options.progress?.(done + 1, archetypes.length);
    }
    return scan;
  }

  private wants(archetype: Archetype): boolean {
    const { depth, only } = this.options;
    if (only && !only.some((type) => archetype.components.includes(type))) return false;
    if (holdsSystems(archetype)) return depth !== "paths" && this.hasKnownSystem(archetype);
    return depth !== "paths" || (pathComponentOf(archetype) !== undefined && !hasComponent(archetype, PATH_ELEMENT));
  }

  /** The terrain and the cell maps are much of a save and have no layout, so they are not decompressed. */
  private hasKnownSystem(archetype: Archetype): boolean {
    if (archetype.components.some((type) => this.reader.planOf(type))) return true;
    const { size } = this.paths.save.bufferOf(archetype);
    for (const type of archetype.components) this.unknown.set(type, archetype.components.length === 1 ? size : 0);
    return false;
  }

  private async readOrNone(archetype: Archetype): Promise<Block[]> {
    const reading = this.paths.save.readBlocks(archetype);
    return (await unlessDamaged(reading, (error) => this.addUnreadable(archetype, error))) ?? [];
  }

  private addUnreadable(archetype: Archetype, error: PathpackError): void {
    const [type, second] = archetype.components;
    // A system that fails while saving leaves a buffer without a whole block.
    if (holdsSystems(archetype) && type && !second && error.code !== "corrupt") {
      this.addMisfit(type, archetype, this.paths.save.bufferOf(archetype).size, error);
      return;
    }
    const named = hasComponent(archetype, PATH_ELEMENT) ? PATH_ELEMENT : this.options.only?.[0].name;
    this.unreadable.push({ component: named ?? pathComponentOf(archetype), error });
  }

  private addMisfit(type: ComponentType, { entityCount }: Archetype, bytes: number, error: PathpackError): void {
    this.known.add(type);
    this.misfits.push({ component: type.name, error, type, entities: entityCount, bytes });
  }

  private check(block: Block, arePathsRead: boolean): void {
    const { type, archetype, content } = block;
    const { depth, only, onFit } = this.options;
    if (only ? !only.includes(type) : depth === "paths" && !PATH_COMPONENTS.has(type.name)) return;
    const plan = this.reader.planOf(type);
    if (!plan) {
      this.unknown.set(type, (this.unknown.get(type) ?? 0) + content.length);
      return;
    }
    this.known.add(type);
    if (arePathsRead && type.name === PATH_ELEMENT) return;
    const { save } = this.paths;
    const range = depth === "references" && !JUDGED_WITH_PATHS.has(type.name) ? outOfRangeIn(save) : undefined;
    const valid = range && this.references.soleTargetsOf(block);
    if (valid && this.reader.holdsOnly(block, plan, valid)) {
      onFit?.(block);
      return;
    }
    const read = this.reader.read(block, plan, range);
    if (read instanceof PathpackError) {
      this.addMisfit(type, archetype, content.length, read);
      return;
    }
    const report = (rule: PathRule, message: string, entity: number, field: string): void => {
      const place = { entity: realEntity(entity), component: type.name };
      this.findings.push({ ...pathFinding(rule, `${type.name}: ${message}`, place), field });
      refuseTooManyFindings(this.findings);
    };
    for (const { entity, field, target } of read)
      report("entity-out-of-range", outOfRange(`${field} ${target}`, save.entityCount), entity, field);
    for (const { entity, field, reason } of range ? this.references.badIn(block, plan.layout) : [])
      report("bad-reference", reason, entity, field);
    onFit?.(block);
  }
}

function pathComponentOf({ components }: Archetype): string | undefined {
  return components.find(({ name }) => PATH_COMPONENTS.has(name))?.name;
}
