// The three tables that follow the header, both ways.

import { parseTypeName, qualified } from "../../layout/type-name.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { IReader, IWriter } from "../../serialization/interfaces.js";

/** Bits of a component's kind byte (`ComponentSerializerType`). */
export const ComponentKind = {
  Empty: 1,
  ComponentData: 2,
  BufferElementData: 4,
  SharedComponentData: 8,
  Enableable: 16,
  Filtered: 32,
} as const;

export interface ComponentType {
  /** Such as `Game.Pathfind.PathElement`. Where two types of a save share a name, a mod's is `Name, Assembly`. */
  readonly name: string;
  /** Such as `Game`. */
  readonly assembly?: string;
  /** The name as stored, with its assembly. */
  readonly qualifiedName: string;
  readonly kind: number;
  /** A system is stored like a component of one record, so it is read and written as one. */
  readonly isSystem?: boolean;
}

/** A group of entities with the same components. Their numbers run on from `firstEntity`. */
export interface Archetype {
  readonly index: number;
  readonly firstEntity: number;
  readonly entityCount: number;
  readonly components: readonly ComponentType[];
}

const MAX_ENTITIES = 0x7fffffff;

/**
 * Systems as archetypes of one row, whose entity is none. Each has a buffer of its own, but for pre-release saves, in
 * which all share one. `index` counts among the systems' buffers.
 */
export function systemArchetypesOf(qualifiedNames: readonly string[], shareBuffer: boolean): Archetype[] {
  const types = withDistinctNames(
    qualifiedNames.map((qualifiedName) => ({
      ...parseTypeName(qualifiedName),
      qualifiedName,
      kind: ComponentKind.ComponentData,
      isSystem: true,
    })),
  );
  const groups = shareBuffer ? [types] : types.map((type) => [type]);
  return groups.map((components, index) => ({ index, firstEntity: NO_ENTITY, entityCount: 1, components }));
}

export function holdsSystems({ firstEntity }: Archetype): boolean {
  return firstEntity === NO_ENTITY;
}

/** For a message or a finding, which names no entity for a system's row. */
export function realEntity(entity: number | undefined): number | undefined {
  return entity === NO_ENTITY ? undefined : entity;
}

export function shortName(qualifiedName: string): string {
  return parseTypeName(qualifiedName).name;
}

export function hasComponent(archetype: Archetype, name: string): boolean {
  return archetype.components.some((type) => type.name === name);
}

export function readComponentTable(reader: IReader): ComponentType[] {
  const types = readTable(reader, "components", () => {
    const kind = reader.readByte("kind");
    const qualifiedName = reader.readString("name");
    return { ...parseTypeName(qualifiedName), qualifiedName, kind };
  });
  return withDistinctNames(types);
}

function withDistinctNames(types: readonly ComponentType[]): ComponentType[] {
  const assemblies = new Map<string, Set<string | undefined>>();
  for (const { name, assembly } of types) assemblies.set(name, (assemblies.get(name) ?? new Set()).add(assembly));
  const isShared = ({ name, assembly }: ComponentType): boolean =>
    assembly !== "Game" && assemblies.get(name)?.size !== 1;
  return types.map((type) => (isShared(type) ? { ...type, name: qualified(type) } : type));
}

export function writeComponentTable(writer: IWriter, types: readonly ComponentType[]): void {
  writeTable(writer, types, ({ kind, qualifiedName }) => {
    writer.writeByte(kind);
    writer.writeString(qualifiedName);
  });
}

export function readSystemTable(reader: IReader): string[] {
  return readTable(reader, "systems", () => reader.readString("name"));
}

export function writeSystemTable(writer: IWriter, qualifiedNames: readonly string[]): void {
  writeTable(writer, qualifiedNames, (name) => writer.writeString(name));
}

export function readArchetypeTable(reader: IReader, types: readonly ComponentType[]): Archetype[] {
  let index = 0;
  let total = 0;
  const readBelow = (limit: number, path?: string): number => {
    const value = reader.readInt32(path);
    if (value >= 0 && value < limit) return value;
    const details = { offset: reader.offset - 4, path, expected: `0 to ${limit - 1}`, found: `${value}` };
    throw reader.error("out-of-range", "the archetype table is damaged", details);
  };
  return readTable(reader, "archetypes", () => {
    const firstEntity = total;
    const entityCount = readBelow(MAX_ENTITIES - total + 1, "entityCount");
    total += entityCount;
    const components = reader.readList(() => types[readBelow(types.length)], "components", 4);
    return { index: index++, firstEntity, entityCount, components };
  });
}

export function writeArchetypeTable(
  writer: IWriter,
  archetypes: readonly Pick<Archetype, "entityCount" | "components">[],
  types: readonly ComponentType[],
): void {
  writeTable(writer, archetypes, ({ entityCount, components }) => {
    writer.writeInt32(entityCount);
    writer.writeList(components, (type) => writer.writeInt32(types.indexOf(type)));
  });
}

function readTable<T>(reader: IReader, name: string, readEntry: () => T): T[] {
  const readBlock = (): T => {
    const block = reader.begin();
    const entry = readEntry();
    reader.end(block);
    return entry;
  };
  const entries = reader.readList(readBlock, name, 4);
  reader.expectEnd();
  return entries;
}

function writeTable<T>(writer: IWriter, entries: readonly T[], writeEntry: (entry: T) => void): void {
  writer.writeList(entries, (entry) => {
    const block = writer.begin();
    writeEntry(entry);
    writer.end(block);
  });
}
