// A mod needs the whole game to compile, but its components need little of the mod. This keeps the types and members
// whose names can be reached from them. Without the compiler's knowledge of types, a name stands for all that bear it.
// That keeps a little too much, which mend.ts then deals with.

import type { Parser, Tree } from "web-tree-sitter";
import type { SourceFile } from "../../csharp/imported.js";
import { preprocess } from "../../csharp/source/preprocess.js";
import { childOfType, childrenOf, identifierOf, type Node } from "../../csharp/source/syntax.js";
import { lastName } from "../../csharp/types/types.js";
import { type MemberPart, replaced, type TypePart, typesIn } from "./declarations.js";

/** The adapter, the language and .NET's collections call these without the source naming them. */
const CALLED_UNSEEN =
  /^(Serialize|Deserialize|GetStride|Equals|GetHashCode|ToString|CompareTo|Dispose|GetEnumerator|MoveNext|Current|Add|Deconstruct)$/;
/** The adapter calls these on a system that it tests. */
const LIFE_CYCLE = /^(OnCreate|SetDefaults|PreDeserialize|PreSerialize)$/;
const ATTRIBUTES_THAT_MATTER = /\b(Conditional|Flags|StructLayout|FieldOffset)(Attribute)?\b/;
/** A type's name, or an extension method's. */
const DECLARED =
  /\b(?:struct|class|interface|enum|record)\s+(?=@?(\w+))|(\w+)\s*(?:<[\w\s,]*>\s*)?\(\s*(?:ref\s+|in\s+)?this\s/g;

export interface Slice {
  readonly files: SourceFile[];
  /** Every identifier in what was kept, the namespaces that it imports, and the full names of its types. */
  readonly names: ReadonlySet<string>;
  readonly namespaces: ReadonlySet<string>;
  readonly types: ReadonlySet<string>;
}

export interface SliceRequest {
  readonly files: readonly SourceFile[];
  readonly components: readonly string[];
  /** The kit's own types. An author's stand-ins for them are left out. */
  readonly provided: ReadonlySet<string>;
  readonly defines: readonly string[];
}

export function sliceCSharp(parser: Parser, { files, components, provided, defines }: SliceRequest): Slice {
  const mentions = new Mentions();
  const { names } = mentions;
  const kept = new Set<number>();
  const parsed = new Map<
    SourceFile,
    { text: string; tree: Tree; types: TypePart[]; usings: Node[]; isShared: boolean }
  >();
  const declared = files.map((file) => [...file.text.matchAll(DECLARED)].map(([, type, method]) => type ?? method));
  const shared = new Set(files.filter(({ text }) => /\bglobal\s+using\b/.test(text)));
  const rootNames = new Set(components.map((name) => name.split(/[.+]/).at(-1)));

  function keep(node: Node, parts: readonly Node[] = [node]): void {
    if (kept.has(node.id)) return;
    kept.add(node.id);
    for (const part of parts) mentions.add(part);
  }
  function keepType(type: TypePart | undefined): void {
    if (!type || kept.has(type.node.id)) return;
    keep(
      type.node,
      childrenOf(type.node).filter((child) => !["declaration_list", "attribute_list"].includes(child.type)),
    );
    keepType(type.outer);
  }
  function visit(type: TypePart): void {
    if (provided.has(type.fullName.split("+")[0])) return;
    const isNamed = (member: MemberPart): boolean =>
      member.names.some((name) => names.has(name) && !LIFE_CYCLE.test(name));
    const isRoot = components.includes(type.fullName);
    if (
      isRoot ||
      mentions.hasType(type.fullName) ||
      type.members.some((member) => member.isExtension && isNamed(member))
    )
      keepType(type);
    if (!kept.has(type.node.id)) return;
    // A system that is named only for a constant must not bring its whole life with it.
    const hasInstances = isRoot || type.node.type !== "class_declaration" || mentions.mayCreate(type.name);
    for (const member of type.members) {
      const isUnseen = member.names.length === 0 || CALLED_UNSEEN.test(member.names[0]);
      const isLifeCycle = LIFE_CYCLE.test(member.names[0]) && (isRoot || mentions.isBase(type.name));
      if (isLifeCycle || isNamed(member) || (isUnseen && (hasInstances || member.isStatic))) keep(member.node);
    }
  }

  for (let before = -1; before !== kept.size + parsed.size; ) {
    before = kept.size + parsed.size;
    for (const [index, file] of files.entries()) {
      if (
        parsed.has(file) ||
        !(declared[index].some((name) => names.has(name) || rootNames.has(name)) || shared.has(file))
      )
        continue;
      const { text } = preprocess(file.text, defines);
      const tree = parser.parse(text) as Tree;
      parsed.set(file, {
        text,
        tree,
        types: [...typesIn(tree.rootNode)],
        usings: tree.rootNode.descendantsOfType("using_directive"),
        isShared: shared.has(file),
      });
    }
    for (const { types, usings, isShared } of parsed.values()) {
      types.forEach(visit);
      if (!isShared && !types.some(({ node }) => kept.has(node.id))) continue;
      for (const using of usings) {
        const [, isStatic, alias] = /using\s+(?:(static\s)|(\w+)\s*=)?/.exec(using.text) ?? [];
        if (!alias || names.has(alias)) keep(using, isStatic || alias ? [using] : []);
      }
    }
  }

  const slice = { files: [] as SourceFile[], names, namespaces: new Set<string>(), types: new Set<string>() };
  for (const [{ path }, { text, tree, types, usings }] of parsed) {
    const parts = [...usings, ...types.flatMap((type) => [type.node, ...type.members.map(({ node }) => node)])];
    const attributes = tree.rootNode.descendantsOfType(["attribute_list", "global_attribute"]);
    const dropped = [
      ...parts.filter(({ id }) => !kept.has(id)),
      // Mono's compiler does not know `readonly` on a method, where it changes no bytes.
      ...tree.rootNode.descendantsOfType("modifier").filter(isReadonlyMethod),
      ...attributes.filter((list) => !ATTRIBUTES_THAT_MATTER.test(list.text)),
    ];
    if (parts.some(({ id }) => kept.has(id))) {
      slice.files.push({ path, text: textWithout(dropped, text, tree) });
      for (const using of usings) slice.namespaces.add(/using\s+([\w.]+)\s*;/.exec(using.text)?.[1] ?? "System");
      for (const { node, fullName } of types) if (kept.has(node.id)) slice.types.add(fullName);
    }
    tree.delete();
  }
  return slice;
}

function isReadonlyMethod({ text, parent }: Node): boolean {
  return text === "readonly" && /^(method|property|accessor|indexer)_declaration$/.test(parent?.type ?? "");
}

/** `namespace Name;` becomes a block as well, since Mono's compiler would otherwise refuse the whole file. */
function textWithout(dropped: readonly Node[], text: string, { rootNode }: Tree): string {
  const replacements = dropped.map((node) => ({ node }));
  const semicolon = childOfType(rootNode, "file_scoped_namespace_declaration")?.children.find(
    ({ type }) => type === ";",
  );
  if (!semicolon) return replaced(text, replacements);
  return `${replaced(text, [...replacements, { node: semicolon, text: "{" }])}\n}`;
}

class Mentions {
  readonly names = new Set<string>();
  /** Names that are not behind a dot, and the last two names of each `a.B`. Only these can mean a type. */
  private readonly heads = new Set<string>();
  /** Those that may be the type of a `new`. */
  private readonly created = new Set<string>();

  private readonly bases = new Set<string>();

  add(part: Node): void {
    const words = part.descendantsOfType("identifier").filter((word) => !isDeclaring(word));
    const hasBareNew = part.type === "base_list" || /\bnew\s*\(/.test(part.text);
    for (const word of words) {
      const name = identifierOf(word);
      const whole = word.parent?.type === "generic_name" ? word.parent : word;
      const { parent } = whole;
      const isBehindDot = parent?.type === "member_access_expression" && parent.lastChild?.id === whole.id;
      this.names.add(name);
      if (part.type === "base_list") this.bases.add(name);
      this.heads.add(isBehindDot ? `${lastName(parent.firstChild?.text ?? "").trim()}.${name}` : name);
      if (hasBareNew || parent?.type === "type_argument_list") this.created.add(name);
    }
    for (const creation of part.descendantsOfType("object_creation_expression")) {
      this.created.add(lastName(identifierOf(creation.childForFieldName("type") ?? creation)));
    }
  }

  hasType(fullName: string): boolean {
    const steps = fullName.split(/[.+]/);
    return [-1, -2].some((start) => this.heads.has(steps.slice(start).join(".")));
  }

  isBase(name: string): boolean {
    return this.bases.has(name);
  }

  mayCreate(name: string): boolean {
    return this.created.has(name);
  }
}

function isDeclaring({ id, parent }: Node): boolean {
  return /(declaration|declarator|parameter)$/.test(parent?.type ?? "") && parent?.childForFieldName("name")?.id === id;
}
