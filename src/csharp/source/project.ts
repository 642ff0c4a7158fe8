// A set of source files. A listing has thousands, so a file is parsed only when a name in it is asked for.

import type { Parser, Tree } from "web-tree-sitter";
import { attempt, type PathpackError } from "../../base/errors.js";
import type { SourceFile } from "../imported.js";
import { lastName, PLAIN_INTERFACE, SERIALIZABLE } from "../types/types.js";
import { SourceDeclaration, type SourceMember, type Usings, walkTypes, withUsing } from "./declarations.js";
import { parseText } from "./grammar.js";
import { preprocess } from "./preprocess.js";
import { firstError, lineOf, modifiersOf, syntaxError } from "./syntax.js";

/** What looks like the start of a type. A comment can look so too, which costs no more than a needless parse. */
interface Heading {
  readonly file: SourceFile;
  /** Empty unless the file has exactly one. */
  readonly namespace: string;
  readonly kind: string;
  readonly name: string;
  readonly bases: string;
}

const HEADING = /(struct|class|interface|enum|record)\s+(?=@?(\w+)([^{;]{0,2000}))/g;
const ALIAS = /using\s+(\w+)\s*=([^;]{1,500});/g;
const DESERIALIZE = /[\s.]Deserialize\s*<\s*\w+\s*>\s*\(\s*\w+\s+\w/;
const MAX_HEADING = 2000;
export class Project {
  /** What kept a file from being parsed whole. */
  readonly failures: PathpackError[] = [];
  /** Those of `preprocess`, for the files that were parsed. */
  readonly symbolSets: (readonly string[])[] = [];
  readonly #headings = new Map<string, Heading[]>();
  readonly #trees = new Map<SourceFile, Tree | null>();
  readonly #declarations = new Map<string, SourceDeclaration>();
  readonly #extensions = new Map<string, SourceMember[]>();
  #globalUsings: Usings = { namespaces: [], statics: [], aliases: new Map() };

  constructor(
    private readonly parser: Parser,
    private readonly files: readonly SourceFile[],
    private readonly defines: readonly string[],
  ) {
    for (const file of files) {
      const namespaces = file.text.split(/\bnamespace\s/, 3);
      const namespace = (namespaces.length === 2 && /^\ufeff?namespace ([\w.]+)\s*[;{]/m.exec(file.text)?.[1]) || "";
      for (const { 1: kind, 2: name, 3: rest, index } of file.text.matchAll(HEADING)) {
        const bases = rest.includes("/") ? withoutComments(file.text.slice(index, index + MAX_HEADING)) : rest;
        const named = this.#headings.get(name) ?? [];
        named.push({ file, namespace, kind, name, bases });
        this.#headings.set(name, named);
      }
      for (const [directive] of file.text.matchAll(/global using [^;]{1,500};/g)) {
        this.#globalUsings = withUsing(this.#globalUsings, directive);
      }
    }
  }

  /** Every type that may be serializable, and every enum that has a file without other kinds of type. */
  candidates(): SourceDeclaration[] {
    const headings = [...this.#headings.values()].flat();
    const markers = new Set([...SERIALIZABLE, "IJobSerializable"]);
    const isMarked = ({ bases }: { bases: string }): boolean =>
      bases
        .split(/\bwhere\b/)[0]
        .split(/\W+/)
        .some((word) => markers.has(word));
    const aliases = this.files.flatMap(({ text }) =>
      [...text.matchAll(ALIAS)].map(([, name, bases]) => ({ name, bases })),
    );
    const bases = [...headings.filter(({ kind }) => kind === "interface" || kind === "class"), ...aliases];
    for (let known = 0; known < markers.size; ) {
      known = markers.size;
      for (const { name } of bases.filter(isMarked)) markers.add(name);
    }
    const mixed = new Set(headings.filter(({ kind }) => kind !== "enum").map(({ file }) => file));
    const reading = new Set(this.files.filter(({ text }) => DESERIALIZE.test(text)));
    // By name, since the parts of a type may be in several files.
    const readers = new Set(headings.filter(({ file }) => reading.has(file)).map(({ name }) => name));
    const wanted = headings.filter((heading) => {
      if (heading.kind === "enum") return !mixed.has(heading.file);
      if (heading.kind !== "interface" && isMarked(heading)) return true;
      const { file, kind, name } = heading;
      if (!readers.has(name) || !mayBeComponent(heading)) return false;
      return reading.has(file) || file.text.includes(`partial ${kind} ${name}`);
    });
    const names = new Set(wanted.map(({ name }) => name));
    for (const { file } of wanted) this.#parse(file);
    // `find` adds the other parts of a partial type.
    return [...this.#declarations.keys()].flatMap((dotted) => (names.has(lastName(dotted)) && this.find(dotted)) || []);
  }

  /** By its full name, with dots only. */
  find(dotted: string): SourceDeclaration | undefined {
    const outer = dotted.slice(0, Math.max(0, dotted.lastIndexOf(".")));
    // Hundreds of systems each have a nested TypeHandle, so the outer type must be in the file too.
    const holdsOuter = (file: SourceFile): boolean =>
      (this.#headings.get(lastName(outer)) ?? []).some((heading) => heading.file === file);
    for (const { file, namespace } of this.#headings.get(lastName(dotted)) ?? []) {
      if (!namespace || outer === namespace || (outer.startsWith(namespace) && holdsOuter(file))) this.#parse(file);
    }
    return this.#declarations.get(dotted);
  }

  extensionMethods(name: string): SourceMember[] {
    let methods = this.#extensions.get(name);
    if (!methods) {
      const signature = new RegExp(`${name}\\s*(<[^(]{0,200}>)?\\s*\\(\\s*((ref|in)\\s+)?this\\s`);
      for (const file of this.files) if (signature.test(file.text)) this.#parse(file);
      methods = [...this.#declarations.values()]
        .flatMap((declaration) => (declaration.kind === "class" ? (declaration.members.get(name) ?? []) : []))
        .filter(({ node }) => modifiersOf(node).includes("static") && signature.test(node.text));
      this.#extensions.set(name, methods);
    }
    return methods;
  }

  close(): void {
    for (const tree of this.#trees.values()) tree?.delete();
  }

  #parse(file: SourceFile): void {
    if (this.#trees.has(file)) return;
    this.#trees.set(file, null);
    const failure = attempt(() => this.#declare(file));
    if (failure) this.failures.push(failure.with({ file: file.path, line: 1 }));
  }

  #declare(file: SourceFile): undefined {
    const { text, symbolSets } = preprocess(file.text, this.defines);
    this.symbolSets.push(...symbolSets);
    const tree = parseText(this.parser, text);
    if (!tree) throw syntaxError({ file: file.path, line: 1 });
    this.#trees.set(file, tree);
    const root = tree.rootNode;
    if (root.hasError) this.failures.push(syntaxError({ file: file.path, line: lineOf(firstError(root)) }));
    const scope = { file: file.path, usings: this.#globalUsings, enclosing: [] };
    walkTypes(root, scope, "", (name, kind, part) => {
      const dotted = name.replaceAll("+", ".");
      const declaration = this.#declarations.get(dotted) ?? new SourceDeclaration(name, kind);
      declaration.parts.push(part);
      this.#declarations.set(dotted, declaration);
    });
  }
}

/** Not so a job, or a class that has a base class. Those are most of a listing's text. */
function mayBeComponent({ kind, bases }: Heading): boolean {
  const list = /(?<!:):(?!:)(.*)/s.exec(bases)?.[1].replace(/<[^>]*>/g, "");
  const names = list?.split(",").map((base) => lastName(base.trim())) ?? [];
  if (kind !== "struct" && !(kind === "class" && /^I[A-Z]/.test(names[0] ?? ""))) return false;
  return names.some((name) => !PLAIN_INTERFACE.test(name));
}

/** A comment within a heading may hold the `;` or `{` that would end it. */
function withoutComments(heading: string): string {
  return heading.replace(/\/\/.*|\/\*[^*]*\*\//g, " ").split(/[{;]/, 1)[0];
}
