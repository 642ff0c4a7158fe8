// An edited square, written into the text that it was read from. Only the values that differ are touched.

import { SaxesParser } from "saxes";
import { type BytesLike, bytesOf } from "../../../base/arguments.js";
import { exactBytes, readExactText } from "../../exact-text.js";
import { matchBy } from "../../match.js";
import { matchNodes, nodeVersionOf } from "../model/match-nodes.js";
import type { YndSquare } from "../model/square.js";
import { readYndXml } from "./from-ynd-xml.js";
import { linesOf, treeOf, type WriteYndXmlOptions, type XmlTree } from "./to-ynd-xml.js";

/** Where an element is in the text. `lead` is the end of what comes before it, so comments above it go with it. */
interface Span {
  name: string;
  lead: number;
  start: number;
  end: number;
  children: Span[];
}

/**
 * Like `writeYndXml`, but it keeps what the edit did not change: street names, comments, unknown elements, spacing and
 * the encoding. `original` is the .ynd.xml before the edit.
 */
export async function rewriteYndXml(
  original: BytesLike,
  square: YndSquare,
  options: WriteYndXmlOptions = {},
): Promise<Uint8Array> {
  const bytes = bytesOf(original, "original");
  const after = treeOf(square, options);
  const old = await readYndXml(bytes, { number: square.number, maxSize: bytes.length });
  const exact = readExactText(bytes, Number.POSITIVE_INFINITY);
  const text = exact.lines.join("");
  const twins = new Map<object | undefined, object>();
  for (const [before, now] of matchNodes(nodeVersionOf(old), nodeVersionOf(square))) twins.set(now, before);
  const root = spansOf(text);
  const rewritten = new Rewriter(text, twins).element(root, treeOf(old, options), after);
  return exactBytes({ ...exact, lines: [text.slice(0, root.start), rewritten, text.slice(root.end)] });
}

class Rewriter {
  private readonly lineEnd: string;

  /** `twins` has the earlier node of each later one. */
  constructor(
    private readonly text: string,
    private readonly twins: ReadonlyMap<object | undefined, object>,
  ) {
    this.lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "";
  }

  element(span: Span, before: XmlTree, after: XmlTree): string {
    const own = this.text.slice(span.start, span.end);
    if (after.attributes) {
      const value = (whole: string, start: string, key: string, quote: string): string =>
        before.attributes?.[key] === after.attributes?.[key]
          ? whole
          : `${start}${quote}${after.attributes?.[key]}${quote}`;
      return own.replace(/(\s([^\s=]+)\s*=\s*)(["']).*?\3/gs, value);
    }
    if (!after.children)
      return before.text?.join() === after.text?.join() ? own : this.fresh(after, this.indentOf(span));
    const isList = after.name !== "Item" && after.name !== "NodeDictionary";
    if (isList && span.children.length === 0) return this.filled(span, after);
    const inner = isList ? this.items(span, before.children ?? [], after.children) : this.fields(span, before, after);
    const [first, last] = [span.children[0], span.children.at(-1)];
    return (
      this.text.slice(span.start, first?.lead ?? span.end) + inner + this.text.slice(last?.end ?? span.end, span.end)
    );
  }

  private fields(span: Span, before: XmlTree, after: XmlTree): string {
    const kept = span.children.map((child) => {
      const [old, now] = [before, after].map(({ children }) => children?.find(({ name }) => name === child.name));
      const own = old && now ? this.element(child, old, now) : this.text.slice(child.start, child.end);
      return this.text.slice(child.lead, child.start) + own;
    });
    // A list or a count that the file left out, and now needs.
    const isNeeded = (now: XmlTree, index: number): boolean =>
      !span.children.some(({ name }) => name === now.name) &&
      linesOf(now).join() !== linesOf(before.children?.[index] ?? now).join();
    const indent = this.indentOf(span.children[0] ?? span);
    return [
      ...kept,
      ...(after.children ?? []).filter(isNeeded).map((now) => this.lineEnd + indent + this.fresh(now, indent)),
    ].join("");
  }

  private items(list: Span, before: XmlTree[], after: XmlTree[]): string {
    const partners = new Map<XmlTree, XmlTree>();
    const bySource = new Map(before.map((item) => [item.source, item]));
    for (const item of after) {
      const twin = bySource.get(this.twins.get(item.source));
      if (twin) partners.set(item, twin);
    }
    // Other items are known by all their values, then by those that are not ids, and last by their order.
    const keyOf = (ignored: RegExp) => (item: XmlTree) =>
      linesOf(item)
        .filter((line) => !ignored.test(line))
        .join();
    for (const key of list.name === "Nodes" ? [] : [keyOf(/^$/), keyOf(/ID /), () => ""])
      matchBy(before, after, key, partners);
    const spans = new Map(before.map((item, index) => [item, list.children[index]]));
    const indent = this.indentOf(list.children[0]);
    const write = (item: XmlTree): string => {
      const old = partners.get(item);
      const span = old && spans.get(old);
      return old && span
        ? this.text.slice(span.lead, span.start) + this.element(span, old, item)
        : this.lineEnd + indent + this.fresh(item, indent);
    };
    return after.map(write).join("");
  }

  /** A list that had no items. */
  private filled(span: Span, after: XmlTree): string {
    const own = this.text.slice(span.start, span.end);
    if (!after.children?.length) return own;
    const indent = this.indentOf(span);
    const open = own.endsWith("/>") ? own.replace(/\s*\/>$/, ">") : own.slice(0, own.lastIndexOf("</")).trimEnd();
    return [open, ...linesOf(after).slice(1)].join(this.lineEnd + indent);
  }

  private fresh(tree: XmlTree, indent: string): string {
    return linesOf(tree).join(this.lineEnd + indent || " ");
  }

  private indentOf({ lead, start }: Span): string {
    return /[\r\n]([ \t]*)$/.exec(this.text.slice(Math.max(lead, start - 200), start))?.[1] ?? "";
  }
}

/** The text has been read once, so it is well formed. It is a byte a character, which is not valid in every name. */
function spansOf(text: string): Span {
  const parser = new SaxesParser();
  const open: Span[] = [{ name: "", lead: 0, start: 0, end: 0, children: [] }];
  let lead = 0;
  parser.on("opentag", ({ name }) => {
    const span = { name, lead, start: text.lastIndexOf("<", parser.position - 1), end: 0, children: [] };
    open[open.length - 1].children.push(span);
    open.push(span);
    lead = parser.position;
  });
  parser.on("closetag", () => {
    lead = (open.pop() as Span).end = parser.position;
  });
  parser.write(text.replace(/[\u0080-\uffff]/g, "x")).close();
  return open[0].children[0];
}
