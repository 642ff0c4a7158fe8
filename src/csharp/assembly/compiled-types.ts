// What the type in a signature means: a declaration of one of the assemblies, else of the catalogue, else just a name.

import { PathpackError } from "../../base/errors.js";
import type { Metadata } from "../../dotnet/metadata.js";
import type { TypeSignature } from "../../dotnet/signatures.js";
import { type Token, tableOf } from "../../dotnet/tables.js";
import type { LayoutSet } from "../../layout/definition.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { KEYWORDS, WIRE_TYPES } from "../types/engine-types.js";
import { type Declaration, ENGINE_NAME, lastName, Types } from "../types/types.js";
import { CompiledDeclaration, type CompiledType, inAssembly, type LoadedAssembly } from "./declarations.js";

/** Where a signature stands, which decides what its tokens and its type parameters mean. */
export interface SignatureScope {
  readonly metadata: Metadata;
  readonly typeArguments?: readonly CompiledType[];
  readonly methodArguments?: readonly CompiledType[];
}

/** What we know of these is built in. Their code is never followed, so it makes no difference whether they are given. */
const PLATFORM = /^(System|Microsoft|Unity|UnityEngine|Colossal\.(Serialization|Mathematics|Logging))\./;
/** The compiler lists all that an interface extends, so only these foreign ones can say how a type is saved. */
const TELLING_INTERFACE = /^(Colossal\.Serialization\.Entities\.|Unity\.Entities\.I\w*(Data|Component)$)/;
const FULL_NAMES = new Map([...KEYWORDS].map(([name, keyword]) => [keyword, `System.${name}`]));
const MAX_NAME = 4096;

export function isPlatformType(fullName: string): boolean {
  return PLATFORM.test(fullName) || ENGINE_NAME.test(fullName);
}

export function keywordType(name: string): CompiledType {
  return { name, fullName: FULL_NAMES.get(name) ?? name };
}

export class CompiledTypes extends Types {
  readonly origin = "the assemblies given";
  readonly #assemblies: ReadonlyMap<string, LoadedAssembly>;
  /** By assembly and full name. */
  readonly #declarations = new Map<string, CompiledDeclaration>();
  readonly #plain = new Map<Metadata, Map<Token, CompiledType>>();

  constructor(assemblies: readonly LoadedAssembly[], catalogue: LayoutSet) {
    super(catalogue);
    this.#assemblies = new Map(assemblies.map((assembly) => [assembly.metadata.name, assembly]));
  }

  /** What `find` takes. Two assemblies may have a type of one name. */
  override keyOf({ name, assembly }: Pick<Declaration, "name" | "assembly">): string {
    return `${name}, ${assembly}`;
  }

  find(key: string): CompiledDeclaration | undefined {
    return this.#declarations.get(key);
  }

  declared(home: LoadedAssembly, token: Token, typeArguments: readonly CompiledType[] = []): CompiledDeclaration {
    const name = withArguments(home.metadata.typeName(token), typeArguments);
    const key = this.keyOf({ name, assembly: home.metadata.name });
    const declaration = this.#declarations.get(key) ?? new CompiledDeclaration(home, token, name, typeArguments);
    this.#declarations.set(key, declaration);
    return declaration;
  }

  /** A reference or a pointer has the type that it points to. */
  of(signature: TypeSignature, scope: SignatureScope): CompiledType {
    switch (signature.kind) {
      case "primitive":
        return keywordType(signature.name);
      case "typeParameter":
        return scope.typeArguments?.[signature.index] ?? keywordType(`!${signature.index}`);
      case "methodParameter":
        return scope.methodArguments?.[signature.index] ?? keywordType(`!!${signature.index}`);
      case "ref":
      case "pointer":
        return this.of(signature.element, scope);
      case "array":
      case "matrix":
        return compiledArrayOf(this.of(signature.element, scope));
      default: {
        const { token, typeArguments } = signature;
        if (typeArguments.length > 0) {
          return this.#named(
            scope.metadata,
            token,
            typeArguments.map((argument) => this.of(argument, scope)),
          );
        }
        const known = this.#plain.get(scope.metadata) ?? new Map<Token, CompiledType>();
        const type = known.get(token) ?? this.#named(scope.metadata, token, []);
        this.#plain.set(scope.metadata, known.set(token, type));
        return type;
      }
    }
  }

  baseClassOf(declaration: CompiledDeclaration): CompiledType | undefined {
    const { base } = declaration.definition;
    const type = base && this.of(base, declaration);
    return type && !/^System\.(Object|ValueType|Enum)$/.test(type.fullName) ? type : undefined;
  }

  interfacesOf(declaration: CompiledDeclaration): CompiledType[] {
    return declaration.definition.interfaces.map((signature) => this.of(signature, declaration));
  }

  /** Itself, and then its base classes as far as they are at hand. */
  classesOf(declaration: CompiledDeclaration): CompiledDeclaration[] {
    const bases = this.ancestors(declaration).flatMap((base) =>
      base.declaration?.kind === "class" ? base.declaration : [],
    );
    return [declaration, ...bases.map(inAssembly)];
  }

  basesOf(declaration: Declaration): CompiledType[] {
    const base = this.baseClassOf(inAssembly(declaration));
    const interfaces = this.interfacesOf(inAssembly(declaration));
    return [
      ...(base ? [base] : []),
      ...interfaces.filter((type) => type.declaration || TELLING_INTERFACE.test(type.fullName)),
    ];
  }

  ofMemberNamed(declaration: Declaration, name: string): CompiledType | undefined {
    for (const owner of this.classesOf(inAssembly(declaration))) {
      const field = owner.allFields.find((own) => own.name === name);
      if (field) return this.of(owner.metadata.fieldAt(field.token).type, owner);
    }
    return undefined;
  }

  #named(metadata: Metadata, token: Token, typeArguments: readonly CompiledType[]): CompiledType {
    const open = metadata.typeName(token);
    const fullName = withArguments(open, typeArguments);
    if (open === "System.Nullable`1" && typeArguments.length === 1)
      return { ...typeArguments[0], fullName, isNullable: true };
    const dotted = open.replaceAll("+", ".");
    const type = { name: lastName(dotted).replace(/`\d+$/, ""), fullName, typeArguments };
    if (isPlatformType(open)) return { ...type, name: KEYWORDS.get(type.name) ?? type.name };
    const homeName = metadata.homeOf(token);
    const home = this.#assemblies.get(homeName);
    const own = home?.metadata === metadata && tableOf(token) === "TypeDef" ? token : home?.metadata.findType(open);
    if (home && own !== undefined) {
      const declaration = this.declared(home, own, typeArguments);
      const element = type.name.endsWith(">e__FixedBuffer") ? declaration.allFields[0] : undefined;
      const first = element && home.metadata.fieldAt(element.token).type;
      return first?.kind === "primitive" ? compiledArrayOf(keywordType(first.name)) : { ...type, declaration };
    }
    const catalogued = isGameAssembly(homeName) ? this.catalogued(dotted) : undefined;
    // A stranger's `Color` is not the engine's.
    return catalogued ? { ...type, catalogued } : { ...type, name: WIRE_TYPES.has(type.name) ? open : type.name };
  }
}

export function compiledArrayOf(element: CompiledType): CompiledType {
  return { name: "[]", fullName: `${element.fullName}[]`, typeArguments: [element] };
}

function withArguments(open: string, typeArguments: readonly CompiledType[]): string {
  const name = typeArguments.length > 0 ? `${open}[${typeArguments.map(({ fullName }) => fullName)}]` : open;
  if (name.length > MAX_NAME) throw new PathpackError("limit", "generic types are nested too deeply to follow");
  return name;
}
