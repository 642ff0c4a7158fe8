// The tables of the metadata (ECMA-335, II.22 and II.24.2.6). Nothing is read from a row until it is asked for.

import { type Cursor, damaged } from "./cursor.js";

/** A table's number in the top byte, and below it a row, counted from 1. Row 0 is none. */
export type Token = number;

/** In the order of their numbers. A column is a size in bytes, a heap, a table or one of `CHOICES`. */
const COLUMNS = {
  Module: { generation: 2, name: "String", id: "Guid", editId: "Guid", baseId: "Guid" },
  TypeRef: { scope: "ResolutionScope", name: "String", namespace: "String" },
  TypeDef: {
    flags: 4,
    name: "String",
    namespace: "String",
    base: "TypeDefOrRef",
    fields: "Field",
    methods: "MethodDef",
  },
  FieldPtr: { field: "Field" },
  Field: { flags: 2, name: "String", signature: "Blob" },
  MethodPtr: { method: "MethodDef" },
  MethodDef: { address: 4, implementation: 2, flags: 2, name: "String", signature: "Blob", parameters: "Param" },
  ParamPtr: { parameter: "Param" },
  Param: { flags: 2, position: 2, name: "String" },
  InterfaceImpl: { owner: "TypeDef", implemented: "TypeDefOrRef" },
  MemberRef: { owner: "MemberRefParent", name: "String", signature: "Blob" },
  Constant: { type: 2, owner: "HasConstant", value: "Blob" },
  CustomAttribute: { owner: "HasCustomAttribute", method: "CustomAttributeType", value: "Blob" },
  FieldMarshal: { owner: "HasFieldMarshal", type: "Blob" },
  DeclSecurity: { action: 2, owner: "HasDeclSecurity", permissions: "Blob" },
  ClassLayout: { packing: 2, size: 4, owner: "TypeDef" },
  FieldLayout: { offset: 4, owner: "Field" },
  StandAloneSig: { signature: "Blob" },
  EventMap: { owner: "TypeDef", events: "Event" },
  EventPtr: { event: "Event" },
  Event: { flags: 2, name: "String", type: "TypeDefOrRef" },
  PropertyMap: { owner: "TypeDef", properties: "Property" },
  PropertyPtr: { property: "Property" },
  Property: { flags: 2, name: "String", signature: "Blob" },
  MethodSemantics: { role: 2, method: "MethodDef", owner: "HasSemantics" },
  MethodImpl: { owner: "TypeDef", body: "MethodDefOrRef", implemented: "MethodDefOrRef" },
  ModuleRef: { name: "String" },
  TypeSpec: { signature: "Blob" },
  ImplMap: { flags: 2, owner: "MemberForwarded", name: "String", scope: "ModuleRef" },
  FieldRva: { address: 4, owner: "Field" },
  EncLog: { token: 4, code: 4 },
  EncMap: { token: 4 },
  Assembly: {
    hash: 4,
    major: 2,
    minor: 2,
    build: 2,
    revision: 2,
    flags: 4,
    key: "Blob",
    name: "String",
    culture: "String",
  },
  AssemblyProcessor: { processor: 4 },
  AssemblyOs: { platform: 4, major: 4, minor: 4 },
  AssemblyRef: {
    major: 2,
    minor: 2,
    build: 2,
    revision: 2,
    flags: 4,
    key: "Blob",
    name: "String",
    culture: "String",
    hash: "Blob",
  },
  AssemblyRefProcessor: { processor: 4, owner: "AssemblyRef" },
  AssemblyRefOs: { platform: 4, major: 4, minor: 4, owner: "AssemblyRef" },
  File: { flags: 4, name: "String", hash: "Blob" },
  ExportedType: { flags: 4, id: 4, name: "String", namespace: "String", home: "Implementation" },
  ManifestResource: { offset: 4, flags: 4, name: "String", home: "Implementation" },
  NestedClass: { owner: "TypeDef", enclosing: "TypeDef" },
  GenericParam: { position: 2, flags: 2, owner: "TypeOrMethodDef", name: "String" },
  MethodSpec: { method: "MethodDefOrRef", signature: "Blob" },
  GenericParamConstraint: { owner: "GenericParam", constraint: "TypeDefOrRef" },
} as const;

export type TableName = keyof typeof COLUMNS;
type ColumnOf<Name extends TableName> = keyof (typeof COLUMNS)[Name] & string;

const TABLE_NAMES = Object.keys(COLUMNS) as TableName[];

/** Columns that lead to one of several tables. The low bits say which, by its position here. */
const CHOICES: Readonly<Record<string, string>> = {
  TypeDefOrRef: "TypeDef TypeRef TypeSpec",
  HasConstant: "Field Param Property",
  HasCustomAttribute:
    "MethodDef Field TypeRef TypeDef Param InterfaceImpl MemberRef Module DeclSecurity Property Event StandAloneSig " +
    "ModuleRef TypeSpec Assembly AssemblyRef File ExportedType ManifestResource GenericParam GenericParamConstraint MethodSpec",
  HasFieldMarshal: "Field Param",
  HasDeclSecurity: "TypeDef MethodDef Assembly",
  MemberRefParent: "TypeDef TypeRef ModuleRef MethodDef TypeSpec",
  HasSemantics: "Event Property",
  MethodDefOrRef: "MethodDef MemberRef",
  MemberForwarded: "Field MethodDef",
  Implementation: "File AssemblyRef ExportedType",
  CustomAttributeType: "- - MethodDef MemberRef -",
  ResolutionScope: "Module ModuleRef AssemblyRef TypeRef",
  TypeOrMethodDef: "TypeDef MethodDef",
};

const HEAPS = ["String", "Guid", "Blob"];
const ROW_MASK = 0xffffff;

export function tokenOf(table: TableName, row: number): Token {
  return TABLE_NAMES.indexOf(table) * (ROW_MASK + 1) + row;
}

export function tableOf(token: Token): TableName | undefined {
  return TABLE_NAMES[token >>> 24];
}

export function rowOf(token: Token): number {
  return token & ROW_MASK;
}

interface Column {
  readonly offset: number;
  readonly size: number;
  /** For a column of rows: the numbers of their tables, and how many bits choose among those. */
  readonly targets: readonly number[];
  readonly bits: number;
}

interface Table {
  readonly count: number;
  readonly start: number;
  readonly rowSize: number;
  readonly columns: Readonly<Record<string, Column>>;
}

export class Tables {
  readonly #file: DataView;
  readonly #tables = {} as Record<TableName, Table>;

  constructor(stream: Cursor) {
    this.#file = stream.file;
    stream.take(6);
    const wideHeaps = stream.u16();
    const present = stream.u64();
    stream.take(8);
    const counts = Array.from({ length: 64 }, (_, number) => ((present >> BigInt(number)) & 1n ? stream.u32() : 0));
    if (counts.some((count) => count > ROW_MASK)) throw damaged("a table has too many rows", stream.start);
    for (const [number, name] of TABLE_NAMES.entries()) {
      const columns: Record<string, Column> = {};
      let rowSize = 0;
      for (const [key, kind] of Object.entries<number | string>(COLUMNS[name])) {
        columns[key] = columnOf(kind, rowSize, counts, wideHeaps);
        rowSize += columns[key].size;
      }
      this.#tables[name] = { count: counts[number], start: stream.take(counts[number] * rowSize), rowSize, columns };
    }
  }

  count(table: TableName): number {
    return this.#tables[table].count;
  }

  all(table: TableName): Token[] {
    return tokensFrom(tokenOf(table, 1), this.count(table));
  }

  /** A number, an offset in a heap, or a token. */
  get<Name extends TableName>(table: Name, token: Token, key: ColumnOf<Name>): number {
    const row = rowOf(token);
    if (tableOf(token) !== table || row === 0 || row > this.count(table)) {
      throw damaged(`the token 0x${token.toString(16)} is no row of the table ${table}`);
    }
    const { targets, bits } = this.#tables[table].columns[key];
    const value = this.#stored(table, row, key);
    if (targets.length === 0) return value;
    const target = targets[value & ((1 << bits) - 1)] ?? -1;
    if (target < 0 || value >>> bits > ROW_MASK) throw damaged(`row ${row} of the table ${table} leads nowhere`);
    return target * (ROW_MASK + 1) + (value >>> bits);
  }

  /** The rows from the one that this row names up to the one that the next names, as a type has its fields. */
  list<Name extends TableName>(table: Name, token: Token, key: ColumnOf<Name>): Token[] {
    const first = this.get(table, token, key);
    const limit = this.count(tableOf(first) ?? table) + 1;
    const end = rowOf(token) < this.count(table) ? rowOf(this.get(table, token + 1, key)) : limit;
    if (end < rowOf(first) || end > limit) throw damaged(`row ${rowOf(token)} of the table ${table} has a bad list`);
    return tokensFrom(first, end - rowOf(first));
  }

  /** The type whose list holds this field or method. */
  holderOf(member: Token, key: "fields" | "methods"): Token {
    return tokenOf("TypeDef", this.#countBelow("TypeDef", key, rowOf(member) + 1));
  }

  /** The rows that belong to `owner`, in a table that the standard keeps sorted by that. */
  ownedBy(table: TableName, owner: Token): Token[] {
    const { targets, bits } = this.#tables[table].columns.owner;
    const stored = rowOf(owner) * 2 ** bits + targets.indexOf(owner >>> 24);
    const [before, through] = [stored, stored + 1].map((limit) => this.#countBelow(table, "owner", limit));
    return tokensFrom(tokenOf(table, before + 1), through - before);
  }

  #countBelow(table: TableName, key: string, limit: number): number {
    let [low, high] = [0, this.count(table)];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#stored(table, middle + 1, key) < limit) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #stored(table: TableName, row: number, key: string): number {
    const { start, rowSize, columns } = this.#tables[table];
    const { offset, size } = columns[key];
    const at = start + (row - 1) * rowSize + offset;
    return size === 2 ? this.#file.getUint16(at, true) : this.#file.getUint32(at, true);
  }
}

/** An index has two bytes while all that it can lead to fits in those, and else four. */
function columnOf(kind: number | string, offset: number, counts: readonly number[], wideHeaps: number): Column {
  if (typeof kind === "number") return { offset, size: kind, targets: [], bits: 0 };
  if (HEAPS.includes(kind))
    return { offset, size: (wideHeaps >> HEAPS.indexOf(kind)) & 1 ? 4 : 2, targets: [], bits: 0 };
  const targets = (CHOICES[kind] ?? kind).split(" ").map((name) => TABLE_NAMES.indexOf(name as TableName));
  const bits = Math.ceil(Math.log2(targets.length));
  return { offset, size: targets.some((target) => counts[target] >= 2 ** (16 - bits)) ? 4 : 2, targets, bits };
}

function tokensFrom(first: Token, length: number): Token[] {
  return Array.from({ length }, (_, index) => first + index);
}
