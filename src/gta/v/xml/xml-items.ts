// Streams XML, and builds a small tree only for each element that the caller asks for.

import { SaxesParser } from "saxes";
import { type ByteInput, checkLimit, chunksOf, type SizeLimit, sourceOf } from "../../../base/byte-source.js";
import { PathpackError, withDetails } from "../../../base/errors.js";
import type { Progress } from "../../../base/progress.js";
import { countLines, pieceDecoder } from "../../../text/decode-text.js";

const MAX_DEPTH = 64;
/** Characters between the ends of two elements at an item's depth. It bounds memory; a real item has about 2,000. */
const MAX_ITEM_SIZE = 1 << 22;

export interface XmlElement {
  name: string;
  line: number;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

export interface XmlReader {
  limit: SizeLimit;
  progress?: Progress;
  /** Whether any element's text is needed. */
  keepText?: boolean;
  /** The root, and each of its children, as it opens. */
  onOuter(element: XmlElement, depth: number): void;
  /** Each grandchild of the root, complete, with the name of its parent. */
  onItem(item: XmlElement, list: string): void;
}

export async function streamXml(input: ByteInput, reader: XmlReader): Promise<void> {
  const source = sourceOf(input);
  checkLimit("the input", source.size, reader.limit);
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let itemStart = 0;
  // The end of the last tag or comment, and the text from there on.
  let [markedAt, markedLine, unmarked] = [0, 1, ""];
  const mark = (): void => {
    markedAt = parser.position;
    markedLine = parser.line;
  };
  parser.on("comment", mark);
  parser.on("error", ({ message }) => {
    throw new PathpackError(
      "syntax",
      `this is not well-formed XML: ${message.replace(/^\d+:\d+: |\.$/g, "").slice(0, 200)}`,
    );
  });
  parser.on("doctype", () => {
    throw new PathpackError("refused", "a DOCTYPE, which can declare entities, has no place in a path file", {
      hint: "remove it",
    });
  });
  parser.on("opentag", ({ name, attributes }) => {
    mark();
    const element: XmlElement = { name, line: parser.line, attributes, children: [], text: "" };
    if (open.length < 2) reader.onOuter(element, open.length);
    else if (open.length > 2) open[open.length - 1].children.push(element);
    if (open.push(element) > MAX_DEPTH)
      throw new PathpackError("limit", `elements are nested more than ${MAX_DEPTH} deep`);
  });
  parser.on("closetag", () => {
    mark();
    const element = open.pop();
    if (open.length <= 2) itemStart = parser.position;
    if (element && open.length === 2) inElement(element, () => reader.onItem(element, open[1].name));
  });
  const addText = (text: string): void => {
    if (open.length > 2) open[open.length - 1].text += text;
  };
  if (reader.keepText) for (const event of ["text", "cdata"] as const) parser.on(event, addText);

  let decode: ReturnType<typeof pieceDecoder> | undefined;
  let [done, characters] = [0, 0];
  try {
    for await (const bytes of chunksOf(source)) {
      decode ??= pieceDecoder(bytes);
      const text = decode(bytes, done + bytes.length >= source.size);
      unmarked = unmarked.slice(unmarked.length - (characters - markedAt)) + text;
      characters += text.length;
      parser.write(text);
      if (characters - itemStart > MAX_ITEM_SIZE) throw new PathpackError("limit", "one element is over 4 MiB");
      done += bytes.length;
      reader.progress?.(done, source.size);
    }
    parser.close();
  } catch (error) {
    const rest = unmarked.slice(
      unmarked.length - (characters - markedAt),
      unmarked.length - (characters - parser.position),
    );
    throw bareAmpersand(rest, markedLine) ?? withDetails(error, { line: parser.line });
  }
}

/** The parser takes all that follows one for an entity's name, and complains only where that ends. */
function bareAmpersand(text: string, firstLine: number): PathpackError | undefined {
  const at = text.search(/&(?!#?\w+;)/);
  if (at < 0 || /<[!?]/.test(text.slice(0, at))) return undefined;
  const details = { line: firstLine + countLines(text, at), hint: "write &amp; in its place" };
  return new PathpackError("syntax", "this is not well-formed XML: a bare &", details);
}

/** Gives an error the element's line. */
export function inElement<T>(element: XmlElement, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw withDetails(error, { line: element.line });
  }
}

export function childOf(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  const child = parent?.children.find((element) => element.name === name);
  const last = parent?.children.findLast((element) => element.name === name);
  if (last === child) return child;
  throw new PathpackError("syntax", `<${name}> is given twice`, { line: last?.line });
}

export function requiredChild(parent: XmlElement, name: string): XmlElement {
  const child = childOf(parent, name);
  if (child) return child;
  throw new PathpackError("syntax", `this <${parent.name}> has no <${name}>`, { line: parent.line });
}
