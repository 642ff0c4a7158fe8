// A mod needs the whole game to compile, but its components need little of the mod. This keeps the types and members
// whose names can be reached from them. Going by name keeps a little too much, which mend.ts then deals with.

import type { Parser, Tree } from "web-tree-sitter";
import { preprocess } from "../../csharp/source/preprocess.js";
import type { SourceFile } from "../../csharp/source/project.js";
import { childrenOf, identifierOf, type Node } from "../../csharp/source/syntax.js";
import { membersOf, namesOf, replaced, type TypePart, typesIn } from "./declarations.js";

/** The adapter, the language and .NET's collections call these without the source naming them. */
const CALLED_UNSEEN =
  "Serialize Deserialize GetStride SetDefaults Equals GetHashCode ToString CompareTo Dispose GetEnumerator MoveNext Current Add Deconstruct".split(
    " ",
  );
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

export function sliceSource(parser: Parser, { files, components, provided, defines }: SliceRequest): Slice {
  const names = new Set(CALLED_UNSEEN);
  const kept = new Set<number>();
  const parsed = new Map<SourceFile, { text: string; tree: Tree; types: TypePart[]; usings: Node[] }>();
  const declared = files.map((file) => [...file.text.matchAll(DECLARED)].map(([, type, method]) => type ?? method));
  const isGlobal = (file: SourceFile): boolean => /^\s*global\s+using\b/m.test(file.text);
  const rootNames = new Set(components.map((name) => name.split(/[.+]/).at(-1)));

  function keep(node: Node, mentions: readonly Node[] = [node]): void {
    if (kept.has(node.id)) return;
    kept.add(node.id);
    for (const part of mentions) for (const word of part.descendantsOfType("identifier")) names.add(identifierOf(word));
  }
  function keepType(type: TypePart | undefined): void {
    if (!type) return;
    const heading = childrenOf(type.node).filter(
      (child) => !["declaration_list", "attribute_list", "identifier"].includes(child.type),
    );
    keep(type.node, heading);
    keepType(type.outer);
  }
  function visit(type: TypePart): void {
    if (provided.has(type.fullName.split("+")[0])) return;
    const members = membersOf(type);
    const isNamed = (member: Node): boolean => namesOf(member).some((name) => names.has(name));
    const isExtension = (member: Node): boolean =>
      /^\(\s*(\w+\s+)?this\s/.test(member.childForFieldName("parameters")?.text ?? "");
    if (
      components.includes(type.fullName) ||
      names.has(type.name) ||
      members.some((member) => isExtension(member) && isNamed(member))
    )
      keepType(type);
    if (!kept.has(type.node.id)) return;
    for (const member of members) if (namesOf(member).length === 0 || isNamed(member)) keep(member);
  }

  for (let before = -1; before !== kept.size + parsed.size; ) {
    before = kept.size + parsed.size;
    for (const [index, file] of files.entries()) {
      if (
        parsed.has(file) ||
        !(declared[index].some((name) => names.has(name) || rootNames.has(name)) || isGlobal(file))
      )
        continue;
      const { text } = preprocess(file.text, defines);
      const tree = parser.parse(text) as Tree;
      parsed.set(file, {
        text,
        tree,
        types: [...typesIn(tree.rootNode)],
        usings: tree.rootNode.descendantsOfType("using_directive"),
      });
    }
    for (const [file, { types, usings }] of parsed) {
      types.forEach(visit);
      if (!isGlobal(file) && !types.some(({ node }) => kept.has(node.id))) continue;
      for (const using of usings) {
        const [, isStatic, alias] = /using\s+(?:(static\s)|(\w+)\s*=)?/.exec(using.text) ?? [];
        if (!alias || names.has(alias)) keep(using, isStatic || alias ? [using] : []);
      }
    }
  }

  const slice = { files: [] as SourceFile[], names, namespaces: new Set<string>(), types: new Set<string>() };
  for (const [{ path }, { text, tree, types, usings }] of parsed) {
    const parts = [...usings, ...types.flatMap((type) => [type.node, ...membersOf(type)])];
    const attributes = tree.rootNode.descendantsOfType(["attribute_list", "global_attribute"]);
    const dropped = [
      ...parts.filter(({ id }) => !kept.has(id)),
      ...attributes.filter((list) => !ATTRIBUTES_THAT_MATTER.test(list.text)),
    ];
    if (parts.some(({ id }) => kept.has(id))) {
      slice.files.push({
        path,
        text: replaced(
          text,
          dropped.map((node) => ({ node })),
        ),
      });
      for (const using of usings) slice.namespaces.add(/using\s+([\w.]+)\s*;/.exec(using.text)?.[1] ?? "System");
      for (const { node, fullName } of types) if (kept.has(node.id)) slice.types.add(fullName);
    }
    tree.delete();
  }
  return slice;
}
