import { checkArgument, checkMembers, checkOptions } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { lastAtMost } from "../../base/search.js";
import type { ValueOf } from "../../layout/inferred.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { PathInformationLayout, PathOwnerLayout } from "../../pathfind/components/layouts.js";
import { minElementSize, type PathElement } from "../../pathfind/components/path-element.js";
import {
  type InformationValue,
  informationOf,
  type PathInformation,
  PathOwner,
} from "../../pathfind/components/records.js";
import { appendPathBuffers, type StoredBuffers } from "../../pathfind/raw/codec.js";
import { type Block, type ComponentProblem, EnabledRows, isDamage, placeOfBlock, unpackBlock } from "../ecs/blocks.js";
import { FixedRecords } from "../ecs/layout-block.js";
import type { Archetype } from "../ecs/tables.js";
import { checkHeldTogether } from "../limits.js";
import { checkSaveArgument, type Save } from "../save.js";
import { type OwnerKind, ownerKindOf, PATH_ELEMENT } from "./names.js";

/** The paths of one archetype. */
export interface ArchetypePaths {
  readonly archetype: Archetype;
  readonly owner: OwnerKind;
  readonly firstBuffer: number;
  readonly rows: EnabledRows;
  readonly mask: Uint8Array | undefined;
  /** The buffers as the save stores them, back to back. */
  readonly bytes: Uint8Array;
  readonly pathOwners: FixedRecords<ValueOf<typeof PathOwnerLayout>> | undefined;
  readonly information: FixedRecords<InformationValue> | undefined;
  /** All of the archetype's, those of its paths included. */
  readonly blocks: readonly Block[];
}

export interface PathDetails {
  entity: number;
  owner: OwnerKind;
  pathOwner?: PathOwner;
  information?: PathInformation;
}

export interface SavedPath extends PathDetails {
  elements: PathElement[];
}

export interface ReadPathsOptions {
  /** List an archetype whose paths cannot be read under `problems`, instead of throwing. */
  keepGoing?: boolean;
}

// A stated size is not yet known to be true. Data that is compressed further than this makes the columns grow instead.
const LIKELY_COMPRESSION = 8;

/** Every path of a save, in entity order: the elements as columns, and the rest on demand. */
export class SavePaths implements Iterable<SavedPath> {
  readonly groups: ArchetypePaths[] = [];
  readonly problems: ComponentProblem[] = [];

  constructor(
    readonly save: Save,
    readonly buffers = new PathBuffers(),
  ) {
    checkSaveArgument(save);
  }

  get length(): number {
    return this.buffers.length;
  }

  /** Why some paths are missing, if any are. */
  get incomplete(): PathpackError | undefined {
    return this.problems.find(({ component }) => component === PATH_ELEMENT)?.error;
  }

  groupOf(buffer: number): ArchetypePaths {
    this.buffers.range(buffer);
    return this.groups[lastAtMost(this.groups.length, (index) => this.groups[index].firstBuffer, buffer)];
  }

  entityOf(buffer: number): number {
    const { rows, firstBuffer } = this.groupOf(buffer);
    return rows.entityAt(buffer - firstBuffer);
  }

  /** −1 if the entity has no path. */
  bufferOf(entity: number): number {
    if (!Number.isInteger(entity)) checkArgument(entity, "integer", "entity");
    const { groups } = this;
    const group = groups[lastAtMost(groups.length, (index) => groups[index].archetype.firstEntity, entity)];
    const position = group?.rows.positionOf(entity) ?? -1;
    return position < 0 ? -1 : group.firstBuffer + position;
  }

  detailsOf(buffer: number): PathDetails {
    const group = this.groupOf(buffer);
    const entity = group.rows.entityAt(buffer - group.firstBuffer);
    const [owner, information] = [group.pathOwners?.recordOf(entity), group.information?.recordOf(entity)];
    return {
      entity,
      owner: group.owner,
      pathOwner: owner && new PathOwner(owner.elementIndex, owner.state),
      information: information && informationOf(information),
    };
  }

  at(buffer: number): SavedPath {
    return { ...this.detailsOf(buffer), elements: this.buffers.at(buffer) };
  }

  *[Symbol.iterator](): Generator<SavedPath> {
    for (let buffer = 0; buffer < this.length; buffer++) yield this.at(buffer);
  }
}

/**
 * Reads every path of a save. Only the archetypes that have paths are decompressed.
 *
 * @example
 * for (const { entity, owner, elements } of await readPaths(save)) console.log(entity, owner, elements.length);
 */
export async function readPaths(save: Save, options: ReadPathsOptions = {}): Promise<SavePaths> {
  checkOptions(options, { keepGoing: "boolean" });
  const paths = new SavePaths(save);
  const report = (error: unknown): void => {
    if (!options.keepGoing || !isDamage(error)) throw error;
    paths.problems.push({ component: PATH_ELEMENT, error });
  };

  const archetypes = save.archetypesWith(PATH_ELEMENT);
  checkHeldTogether(save, archetypes, "paths");
  // An upper bound, by the stated sizes. Pages that stay untouched cost no memory.
  const size = archetypes
    .map(({ index }) => save.archetypeBuffers[index])
    .reduce((sum, { size, offset, end }) => sum + Math.min(size, LIKELY_COMPRESSION * (end - offset)), 0);
  paths.buffers.reserve(0, Math.floor(size / minElementSize(save.version)));
  for (const archetype of archetypes) {
    try {
      addGroup(paths, await save.readBlocks(archetype));
    } catch (error) {
      report(error);
    }
  }
  return paths;
}

/** The paths of one archetype alone, numbered from 0, for work that need not hold a whole city. `into` is reused. */
export function pathsInBlocks(save: Save, blocks: readonly Block[], into: PathBuffers): SavePaths {
  into.clear();
  into.reserve(0, Math.floor((blocks.find(isPathBlock)?.content.length ?? 0) / minElementSize(save.version)));
  const paths = new SavePaths(save, into);
  addGroup(paths, blocks);
  return paths;
}

export function checkPathsArgument(paths: SavePaths, name = "paths"): void {
  checkMembers(paths, { groups: "array", detailsOf: "function" }, "the result of readPaths", name);
}

export function storedBuffersOf({ bytes, firstBuffer, rows }: ArchetypePaths, { version }: Save): StoredBuffers {
  return { bytes, firstBuffer, count: rows.count, version };
}

function isPathBlock({ type }: Block): boolean {
  return type.name === PATH_ELEMENT;
}

function addGroup({ save, buffers, groups, problems }: SavePaths, blocks: readonly Block[]): void {
  const block = blocks.find(isPathBlock);
  if (!block) return;
  const { archetype } = block;
  const { version, context } = save;
  const firstBuffer = buffers.length;
  let rows: EnabledRows | undefined;
  try {
    const { shape, mask, data } = unpackBlock(block);
    if (shape !== "list") throw new PathpackError("unsupported", `paths are saved here as kind ${block.type.kind}`);
    rows = new EnabledRows(archetype, mask);
    appendPathBuffers(buffers, data, { version, lenient: save.options.lenient, count: rows.count });
    groups.push({
      archetype,
      owner: ownerKindOf(archetype),
      firstBuffer,
      rows,
      mask,
      bytes: data,
      pathOwners: FixedRecords.find(blocks, PathOwnerLayout, context, problems),
      information: FixedRecords.find(blocks, PathInformationLayout, context, problems),
      blocks,
    });
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
    const position = error.steps?.[1];
    throw error.with({
      ...placeOfBlock(block),
      entity: typeof position === "number" ? rows?.entityAt(position) : undefined,
    });
  }
}
