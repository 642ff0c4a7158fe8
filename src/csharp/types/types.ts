// The types of C#, whichever front end found them.

import { PathpackError } from "../../base/errors.js";
import type {
  FieldType,
  IntegerType,
  LayoutSet,
  ScalarType,
  SourcePlace,
  VectorType,
} from "../../layout/definition.js";
import { isInteger } from "../../layout/scalars.js";
import { csharpNameOf, enginePartsOf, WIRE_TYPES, wirePartsOf } from "./engine-types.js";

/** A type whose code is at hand. There is one object for each type, so they compare by identity. */
export interface Declaration {
  /** As .NET has it: `Namespace.Outer+Inner`. */
  readonly name: string;
  /** `struct`, `class`, `interface`, `enum` or `record`. */
  readonly kind: string;
  /** The simple name of its assembly, where that is known. */
  readonly assembly?: string;
  readonly place: SourcePlace;
  readonly isAbstract: boolean;
  /** Whether it has type parameters that stand for nothing. */
  readonly isGeneric: boolean;
  /** For an enum: the keyword of its integer type. */
  readonly underlying?: string;
  /** What each instance holds: its fields, and its properties without code. */
  readonly fields: readonly { readonly name: string; readonly place: SourcePlace; readonly isReadonly?: boolean }[];
  /** The numbers of type parameters of its own methods of this name. */
  aritiesOf(method: string): number[];
  /** By its name without namespace and `Attribute`. */
  hasAttribute(name: string): boolean;
}

export interface CSharpType {
  /** A keyword, `[]` for an array, or a name without its namespace. */
  readonly name: string;
  readonly declaration?: Declaration;
  /** For one of the game's types whose code is not at hand. */
  readonly catalogued?: Exclude<FieldType, string>;
  readonly typeArguments?: readonly CSharpType[];
  /** With a `?`. In all else it is taken for the type within it. */
  readonly isNullable?: boolean;
}

/** A mod's tests may hold stand-ins for these. */
export const ENGINE_NAME = /^(Unity\.(Entities|Mathematics|Collections)|UnityEngine|Colossal(\.Mathematics)?)\.\w+$/;

/** What a nullable or a collection says about itself. */
export const STATE_PROPERTIES = ["HasValue", "IsCreated", "IsEmpty"];

export const SERIALIZABLE = ["ISerializable", "IEmptySerializable", "IStrideSerializable", "IDefaultSerializable"];
/** Interfaces of .NET and the engine that neither make a type a component nor have it saved. */
export const PLAIN_INTERFACE =
  /^I(Equatable|Comparable|Comparer|Formattable|Cloneable|Enumerable|Accumulable|(Native)?Disposable|QueryTypeParameter|EnableableComponent|SerializeAsEnabled|Job\w*|\w+Iterator|Json\w+)$/;

const MAX_ANCESTORS = 100;

type CatalogueIndex = ReadonlyMap<string, Exclude<FieldType, string>>;
const indexes = new WeakMap<LayoutSet, CatalogueIndex>();

function indexOf({ layouts, types = {} }: LayoutSet): CatalogueIndex {
  const records = layouts.map(({ name, fields }) => [name, { name, fields }] as const);
  return new Map(
    [...records, ...Object.entries(types)].flatMap(([name, type]) =>
      typeof type === "string" ? [] : [[name.replaceAll("+", "."), type]],
    ),
  );
}

export abstract class Types {
  /** What messages call the code that is at hand, as in "not in the source". */
  abstract readonly origin: string;
  readonly #catalogue: CatalogueIndex;

  constructor(catalogue: LayoutSet) {
    this.#catalogue = indexes.get(catalogue) ?? indexOf(catalogue);
    indexes.set(catalogue, this.#catalogue);
  }

  /** By its full name, with dots only. */
  abstract find(dotted: string): Declaration | undefined;

  /** Its base class and the interfaces that it lists. */
  abstract basesOf(declaration: Declaration): readonly CSharpType[];

  /** The type of a field or a property that it has or inherits. */
  abstract ofMemberNamed(declaration: Declaration, name: string): CSharpType | undefined;

  /** What `find` takes for it. */
  keyOf({ name }: Declaration): string {
    return name.replaceAll("+", ".");
  }

  /** The implicit operators that it declares. In an assembly, each use of one is a call. */
  conversionsOf(_: Declaration): readonly (readonly [from: CSharpType, to: CSharpType])[] {
    return [];
  }

  catalogued(dotted: string): CSharpType["catalogued"] {
    return this.#catalogue.get(dotted);
  }

  /** Its base types and theirs. */
  ancestors(declaration: Declaration, seen = new Set([declaration])): CSharpType[] {
    if (seen.size > MAX_ANCESTORS) throw new PathpackError("limit", "it has too many base types", declaration.place);
    return this.basesOf(declaration).flatMap((base) => {
      if (!base.declaration || seen.has(base.declaration)) return [base];
      return [base, ...this.ancestors(base.declaration, seen.add(base.declaration))];
    });
  }

  isSerializable(declaration: Declaration): boolean {
    return this.ancestors(declaration).some(({ name }) => SERIALIZABLE.includes(name));
  }

  /** Whether it may inherit `ISerializable` from a type whose code is not at hand. */
  hasForeignBase(declaration: Declaration): boolean {
    const isPlain = (name: string): boolean => PLAIN_INTERFACE.test(name) || /^I\w*(Component|Element)Data$/.test(name);
    return this.ancestors(declaration).some((base) => !base.declaration && !isPlain(base.name));
  }

  /** A class that lives in the game's world, by its base class. A mod's source holds none of the game's own. */
  isSystem(declaration: Declaration): boolean {
    if (declaration.kind !== "class") return false;
    const ancestors = this.ancestors(declaration);
    const base = ancestors.find(({ name, declaration }) => !declaration && !/^I[A-Z]/.test(name));
    if (!base || base.name === "Object") return false;
    const hasSystemInterface = ancestors.some(({ name }) => /^I(Default|Job)Serializable$/.test(name));
    return hasSystemInterface || /System(Base)?$/.test(base.name) || declaration.aritiesOf("OnUpdate").length > 0;
  }

  /** The type of a field or a property, or with `[]` or a number, of an element. */
  ofPart(type: CSharpType | undefined, name: string): CSharpType | undefined {
    if (!type) return undefined;
    const declared = type.declaration && this.ofMemberNamed(type.declaration, name);
    if (declared) return declared;
    if (name === "Length") return { name: "int" };
    if (name === "Ticks" && /^(DateTime|TimeSpan)$/.test(type.name)) return { name: "long" };
    if (STATE_PROPERTIES.includes(name)) return { name: "bool" };
    if (name === "Value" && (type.isNullable || primitiveOf(type))) return { ...type, isNullable: false };
    if (type.catalogued && "fields" in type.catalogued) {
      // A stored number may be held in a member of another type. An entity or a vector is not.
      const stored = type.catalogued.fields.findLast(
        (field) => field.name === fieldName([name]) && !field.adjustedWhen,
      )?.type;
      const isSure = typeof stored === "string" && (stored === "entity" || wirePartsOf(stored).length > 0);
      return isSure ? { name: csharpNameOf(stored) } : undefined;
    }
    const parts = type.declaration ? [] : enginePartsOf(type.name);
    const isElement = /^(\[\]|\d+)$/.test(name);
    const part = isElement ? parts[0] : parts.find(([key]) => key === name);
    if (part) return { name: part[1] };
    if (isElement && type.typeArguments?.length === 2) return { ...type, name: "KeyValuePair" };
    if (name === "value" && type.name === "NativeValue") return type.typeArguments?.[0];
    if (name === "Key") return type.typeArguments?.[0];
    return isElement || name === "Value" ? type.typeArguments?.at(-1) : undefined;
  }
}

export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf(".") + 1);
}

export function typeOfDeclaration(declaration: Declaration): CSharpType {
  return { name: lastName(declaration.name.split("`", 1)[0].replaceAll("+", ".")), declaration };
}

export function isEnum(type: CSharpType | undefined): boolean {
  return type?.declaration?.kind === "enum" || (type?.catalogued !== undefined && "as" in type.catalogued);
}

/** Whether a copy of such a value shares its parts with the original. */
export function isReference(type: CSharpType | undefined): boolean {
  if (type?.declaration) return type.declaration.kind !== "struct" && type.declaration.kind !== "enum";
  return /^(\[\]|I?List|I?Dictionary|HashSet|Queue|Stack|Native\w+)$/.test(type?.name ?? "");
}

/** For the engine's own types. An enum counts as its underlying type. */
export function primitiveOf(type: CSharpType | undefined): ScalarType | VectorType | undefined {
  if (type?.catalogued) return "as" in type.catalogued ? type.catalogued.as : undefined;
  if (!type?.declaration) return type && WIRE_TYPES.get(type.name);
  return WIRE_TYPES.get(type.declaration.underlying ?? "");
}

export function integerOf(type: CSharpType | undefined): IntegerType | undefined {
  const primitive = primitiveOf(type);
  return isInteger(primitive) ? primitive : undefined;
}

export function arrayOf(element: CSharpType | undefined): CSharpType {
  return { name: "[]", typeArguments: element ? [element] : [] };
}

/** What a layout calls a member, or a part of one: `m_QueueArea.radius` is `queueAreaRadius`, and `m_ID` is `id`. */
export function fieldName(path: readonly string[]): string {
  const words = path.map((name) => name.replace(/^(m_|_+)(?=.)/, "").replace(/[^\p{L}\p{N}]/gu, "_"));
  const text = words.map((word, index) => (index > 0 ? word[0].toUpperCase() + word.slice(1) : word)).join("");
  const name = text.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());
  // Neither a digit in front nor a name that every JavaScript object has can be a record's key.
  return /^\d/.test(name) || name in {} ? `_${name}` : name;
}
