// The types that an assembly declares, and their members.

import type { FieldDefinition, Metadata, MethodDefinition, TypeDefinition } from "../../dotnet/metadata.js";
import type { Token } from "../../dotnet/tables.js";
import type { SourcePlace } from "../../layout/definition.js";
import { type CSharpType, type Declaration, lastName } from "../types/types.js";

/** A type as an assembly names it, which leaves no doubt about its namespace. */
export interface CompiledType extends CSharpType {
  /** As .NET prints it, such as ``Mod.Pair`1[System.Int32]``. */
  readonly fullName: string;
  readonly declaration?: CompiledDeclaration;
  readonly typeArguments?: readonly CompiledType[];
}

export interface LoadedAssembly {
  /** For messages. */
  readonly file: string;
  readonly metadata: Metadata;
}

export interface CompiledMethod extends MethodDefinition {
  readonly owner: CompiledDeclaration;
}

/** The compiler's name for the field behind a property without code, or behind a primary constructor's parameter. */
export function memberNameOf(field: string): string {
  return /^<(.+)>(k__BackingField|P)$/.exec(field)?.[1] ?? field;
}

export class CompiledDeclaration implements Declaration {
  readonly metadata: Metadata;
  readonly definition: TypeDefinition;
  readonly kind: string;
  readonly assembly: string;
  readonly place: SourcePlace;
  readonly #shortName: string;
  #allFields?: readonly FieldDefinition[];
  #methods?: readonly CompiledMethod[];

  constructor(
    readonly home: LoadedAssembly,
    readonly token: Token,
    readonly name: string,
    readonly typeArguments: readonly CompiledType[],
  ) {
    this.metadata = home.metadata;
    this.assembly = home.metadata.name;
    this.definition = this.metadata.definitionOf(token);
    const { base, isInterface } = this.definition;
    const baseName = base?.kind === "named" ? this.metadata.typeName(base.token) : "";
    this.kind = isInterface
      ? "interface"
      : baseName === "System.Enum"
        ? "enum"
        : baseName === "System.ValueType"
          ? "struct"
          : "class";
    this.#shortName = lastName(this.metadata.typeName(token));
    this.place = { file: home.file, line: 0, within: this.#shortName };
  }

  get isAbstract(): boolean {
    return this.definition.isAbstract;
  }

  get isGeneric(): boolean {
    return this.definition.arity > this.typeArguments.length;
  }

  /** Such as the class that holds a lambda's variables. */
  get isMadeByCompiler(): boolean {
    return this.#shortName.includes("<");
  }

  get underlying(): string | undefined {
    const value = this.kind === "enum" ? this.allFields.find(({ isStatic }) => !isStatic) : undefined;
    const type = value && this.metadata.fieldAt(value.token).type;
    return type?.kind === "primitive" ? type.name : undefined;
  }

  get allFields(): readonly FieldDefinition[] {
    this.#allFields ??= this.metadata
      .fieldsOf(this.token)
      .map((field) => ({ ...field, name: memberNameOf(field.name) }));
    return this.#allFields;
  }

  get fields(): Declaration["fields"] {
    return this.allFields
      .filter(({ isStatic }) => !isStatic)
      .map(({ name, isReadonly }) => ({ name, isReadonly, place: this.place }));
  }

  get methods(): readonly CompiledMethod[] {
    this.#methods ??= this.metadata.methodsOf(this.token).map((method) => ({ ...method, owner: this }));
    return this.#methods;
  }

  get enumMembers(): [name: string, value: bigint][] {
    return this.allFields.flatMap(({ name, token }): [string, bigint][] => {
      const value = this.metadata.integerOf(token);
      return value === undefined ? [] : [[name, value]];
    });
  }

  aritiesOf(method: string): number[] {
    return this.methods
      .filter(({ name }) => lastName(name) === method)
      .map(({ token }) => this.metadata.methodAt(token).arity);
  }

  hasAttribute(name: string): boolean {
    return this.metadata.attributesOf(this.token, name).length > 0;
  }

  placeOf({ name }: CompiledMethod): SourcePlace {
    return { ...this.place, within: `${this.#shortName}.${lastName(name)}` };
  }
}

/** Every declaration that a run over assemblies meets is a compiled one. */
export function inAssembly(declaration: Declaration): CompiledDeclaration {
  return declaration as CompiledDeclaration;
}
