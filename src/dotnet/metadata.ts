// What an assembly declares and refers to. Opening one reads only its headers, however large it is.

import { hexOf } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { type Cursor, damaged } from "./cursor.js";
import { Image } from "./image.js";
import { codeSizeOf, type MethodCode, readMethodCode } from "./instructions.js";
import {
  type MethodSignature,
  PRIMITIVES,
  readFieldType,
  readMethodSignature,
  readType,
  readTypeList,
  type TypeSignature,
} from "./signatures.js";
import { rowOf, Tables, type Token, tableOf, tokenOf } from "./tables.js";

export interface TypeDefinition {
  readonly isInterface: boolean;
  readonly isAbstract: boolean;
  /** Whether its fields have offsets of their own, and so may lie over each other. */
  readonly isOverlaid: boolean;
  readonly base?: TypeSignature;
  readonly interfaces: readonly TypeSignature[];
  readonly arity: number;
}

/** A field or a method, here or in another assembly. */
export interface MemberReference {
  readonly owner: TypeSignature;
  readonly name: string;
}

export interface FieldDefinition {
  readonly token: Token;
  readonly name: string;
  readonly isStatic: boolean;
  readonly isReadonly: boolean;
}

export interface MethodDefinition {
  readonly token: Token;
  readonly name: string;
  readonly isStatic: boolean;
  readonly isVirtual: boolean;
  readonly isSealed: boolean;
  /** For a virtual method: whether it overrides none, even if a base has its name. */
  readonly isNewSlot: boolean;
  readonly hasCode: boolean;
}

/** Sizes are in bytes. */
export const ASSEMBLY_LIMITS = {
  files: 2000,
  fileSize: 256 * 2 ** 20,
  totalSize: 2 ** 30,
  methodSize: 2 ** 20,
} as const;

const MAX_NESTING = 64;
const INTEGER_BITS: Readonly<Record<string, number>> = {
  sbyte: -8,
  byte: 8,
  short: -16,
  ushort: 16,
  int: -32,
  uint: 32,
  long: -64,
  ulong: 64,
};
const UTF16 = new TextDecoder("utf-16le");

export class Metadata {
  /** The simple name, which a save stores after the name of each type. */
  readonly name: string;
  /** Such as `1.0.0.0`. */
  readonly version: string;
  readonly #image: Image;
  readonly #tables: Tables;
  #typesByName?: Map<string, Token[]>;

  constructor(bytes: Uint8Array) {
    this.#image = new Image(bytes);
    this.#tables = new Tables(this.#image.stream("#~"));
    if (this.#tables.count("Assembly") === 0)
      throw new PathpackError("unsupported", "this is a .NET module, not an assembly");
    const column = (key: "name" | "major" | "minor" | "build" | "revision"): number =>
      this.#tables.get("Assembly", this.token, key);
    this.name = this.#string(column("name"));
    this.version = (["major", "minor", "build", "revision"] as const).map(column).join(".");
  }

  /** The assembly's own, for its attributes. */
  get token(): Token {
    return tokenOf("Assembly", 1);
  }

  /** Differs from one build to the next. */
  get buildId(): string {
    const guids = this.#image.stream("#GUID");
    return hexOf(guids.part("the id of the module", 0).bytes(Math.min(guids.left, 16)));
  }

  get types(): Token[] {
    return this.#tables.all("TypeDef");
  }

  /** By its full name, as `typeName` gives it. */
  findType(name: string): Token | undefined {
    if (!this.#typesByName) {
      const index = new Map<string, Token[]>();
      for (const token of this.types) {
        const own = this.#string(this.#tables.get("TypeDef", token, "name"));
        if (!index.get(own)?.push(token)) index.set(own, [token]);
      }
      this.#typesByName = index;
    }
    const own = name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf("+")) + 1);
    return this.#typesByName.get(own)?.find((token) => this.typeName(token) === name);
  }

  /** Of a type that is declared or referred to: `Namespace.Outer+Inner`, and ``List`1`` for a generic one. */
  typeName(token: Token): string {
    const table = tableOf(token) === "TypeRef" ? "TypeRef" : "TypeDef";
    const [outermost, ...inner] = this.#nesting(token);
    const namespace = this.#string(this.#tables.get(table, outermost, "namespace"));
    const name = [outermost, ...inner].map((type) => this.#string(this.#tables.get(table, type, "name"))).join("+");
    return namespace ? `${namespace}.${name}` : name;
  }

  /** The simple name of the assembly that declares a type. */
  homeOf(token: Token): string {
    const scope = tableOf(token) === "TypeRef" ? this.#tables.get("TypeRef", this.#nesting(token)[0], "scope") : 0;
    return tableOf(scope) === "AssemblyRef" ? this.#string(this.#tables.get("AssemblyRef", scope, "name")) : this.name;
  }

  /** The simple names of the assemblies that this one uses. */
  get references(): string[] {
    return this.#tables.all("AssemblyRef").map((token) => this.#string(this.#tables.get("AssemblyRef", token, "name")));
  }

  definitionOf(type: Token): TypeDefinition {
    const tables = this.#tables;
    const [flags, base] = [tables.get("TypeDef", type, "flags"), tables.get("TypeDef", type, "base")];
    return {
      isInterface: (flags & 0x20) !== 0,
      isAbstract: (flags & 0x80) !== 0,
      isOverlaid: (flags & 0x10) !== 0,
      base: rowOf(base) > 0 ? this.typeAt(base) : undefined,
      interfaces: tables
        .ownedBy("InterfaceImpl", type)
        .map((row) => this.typeAt(tables.get("InterfaceImpl", row, "implemented"))),
      arity: tables.ownedBy("GenericParam", type).length,
    };
  }

  fieldsOf(type: Token): FieldDefinition[] {
    return this.#tables.list("TypeDef", type, "fields").map((token) => {
      const flags = this.#tables.get("Field", token, "flags");
      const name = this.#string(this.#tables.get("Field", token, "name"));
      return { token, name, isStatic: (flags & 0x10) !== 0, isReadonly: (flags & 0x20) !== 0 };
    });
  }

  methodsOf(type: Token): MethodDefinition[] {
    return this.#tables.list("TypeDef", type, "methods").map((token) => {
      const flags = this.#tables.get("MethodDef", token, "flags");
      const isIl = (this.#tables.get("MethodDef", token, "implementation") & 3) === 0;
      return {
        token,
        name: this.#string(this.#tables.get("MethodDef", token, "name")),
        isStatic: (flags & 0x10) !== 0,
        isSealed: (flags & 0x20) !== 0,
        isVirtual: (flags & 0x40) !== 0,
        isNewSlot: (flags & 0x100) !== 0,
        hasCode: isIl && this.#tables.get("MethodDef", token, "address") !== 0,
      };
    });
  }

  /** The methods that stand for one of another name, as `void ISerializable.Serialize` does. */
  overridesOf(type: Token): { body: Token; implemented: Token }[] {
    return this.#tables.ownedBy("MethodImpl", type).map((row) => ({
      body: this.#tables.get("MethodImpl", row, "body"),
      implemented: this.#tables.get("MethodImpl", row, "implemented"),
    }));
  }

  /** The type that an instruction or a row names. */
  typeAt(token: Token): TypeSignature {
    if (tableOf(token) !== "TypeSpec") return { kind: "named", token, typeArguments: [] };
    return readType(this.#blob(this.#tables.get("TypeSpec", token, "signature")));
  }

  fieldAt(token: Token): MemberReference & { readonly type: TypeSignature } {
    const { signature, ...member } = this.#memberAt(token, "Field");
    return { ...member, type: readFieldType(signature) };
  }

  /** `definition` is the token without the type arguments. */
  methodAt(token: Token): MemberReference & MethodSignature & { definition: Token; typeArguments: TypeSignature[] } {
    const isSpecific = tableOf(token) === "MethodSpec";
    const definition = isSpecific ? this.#tables.get("MethodSpec", token, "method") : token;
    const typeArguments = isSpecific
      ? readTypeList(this.#blob(this.#tables.get("MethodSpec", token, "signature")))
      : [];
    const { signature, ...member } = this.#memberAt(definition, "MethodDef");
    return { ...member, ...readMethodSignature(signature), definition, typeArguments };
  }

  /** By position, from 0. */
  parameterNamesOf(method: Token): Map<number, string> {
    const tables = this.#tables;
    const rows = tables.list("MethodDef", method, "parameters");
    return new Map(
      rows.map((row) => [tables.get("Param", row, "position") - 1, this.#string(tables.get("Param", row, "name"))]),
    );
  }

  codeOf(method: Token): Omit<MethodCode, "locals"> & { readonly locals: readonly TypeSignature[] } {
    const body = this.#image.at("a method", this.#tables.get("MethodDef", method, "address"));
    if (codeSizeOf(body) > ASSEMBLY_LIMITS.methodSize) {
      throw new PathpackError("limit", "a method is too long to follow", {
        expected: `at most ${ASSEMBLY_LIMITS.methodSize / 2 ** 20} MiB`,
      });
    }
    const { locals, ...code } = readMethodCode(body);
    return {
      ...code,
      locals: locals ? readTypeList(this.#blob(this.#tables.get("StandAloneSig", locals, "signature"))) : [],
    };
  }

  /** The value of an integer constant, such as a member of an enum. */
  integerOf(field: Token): bigint | undefined {
    const [row] = this.#tables.ownedBy("Constant", field);
    const bits = row && INTEGER_BITS[PRIMITIVES[this.#tables.get("Constant", row, "type") & 0xff]];
    if (!bits) return undefined;
    const bytes = this.#blob(this.#tables.get("Constant", row, "value")).bytes(Math.abs(bits) / 8);
    const value = bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    return bits < 0 ? BigInt.asIntN(-bits, value) : value;
  }

  /** For each attribute of this name, without namespace and `Attribute`: its first argument, if that is a string. */
  attributesOf(owner: Token, name: string): (string | undefined)[] {
    return this.#tables.ownedBy("CustomAttribute", owner).flatMap((row) => {
      const { owner: type, parameters } = this.methodAt(this.#tables.get("CustomAttribute", row, "method"));
      const own = type.kind === "named" ? this.typeName(type.token).split(/[.+]/).at(-1) : undefined;
      if (own !== name && own !== `${name}Attribute`) return [];
      if (parameters[0]?.kind !== "primitive" || parameters[0].name !== "string") return [undefined];
      const value = this.#blob(this.#tables.get("CustomAttribute", row, "value")).part("an attribute", 2);
      const isNull = value.part("an attribute", 0).u8() === 0xff;
      return [isNull ? undefined : value.text(value.compressed())];
    });
  }

  /** The text that `ldstr` names. */
  stringAt(token: Token): string {
    const entry = this.#image.stream("#US").part("a string", rowOf(token));
    return UTF16.decode(entry.bytes(entry.compressed() & ~1));
  }

  #memberAt(token: Token, declared: "Field" | "MethodDef"): MemberReference & { signature: Cursor } {
    const table = tableOf(token) === "MemberRef" ? "MemberRef" : declared;
    const name = this.#string(this.#tables.get(table, token, "name"));
    const signature = this.#blob(this.#tables.get(table, token, "signature"));
    let owner = table === "MemberRef" ? this.#tables.get(table, token, "owner") : token;
    if (tableOf(owner) === declared) owner = this.#tables.holderOf(owner, declared === "Field" ? "fields" : "methods");
    return { owner: this.typeAt(owner), name, signature };
  }

  /** The types around this one, outermost first, and then itself. */
  #nesting(token: Token): Token[] {
    const chain = [token];
    for (let outer = this.#enclosing(token); outer; outer = this.#enclosing(outer)) {
      if (chain.unshift(outer) > MAX_NESTING) throw damaged("its types are nested in a circle, or too deeply");
    }
    return chain;
  }

  #enclosing(token: Token): Token | undefined {
    if (tableOf(token) === "TypeRef") {
      const scope = this.#tables.get("TypeRef", token, "scope");
      return tableOf(scope) === "TypeRef" ? scope : undefined;
    }
    const [row] = this.#tables.ownedBy("NestedClass", token);
    return row && this.#tables.get("NestedClass", row, "enclosing");
  }

  #string(offset: number): string {
    return this.#image.stream("#Strings").part("a name", offset).name();
  }

  #blob(offset: number): Cursor {
    const entry = this.#image.stream("#Blob").part("the heap of signatures", offset);
    const size = entry.compressed();
    return entry.part("a signature", entry.at - entry.start, size);
  }
}
