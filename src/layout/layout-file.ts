// The JSON form of a set of layouts. A type with a name stands once under `types`, and fields refer to it by that name.

import * as v from "valibot";
import { checkArgument, checkMembers } from "../base/arguments.js";
import { atField, PathpackError } from "../base/errors.js";
import { formatCount } from "../base/wording.js";
import { checkFormat, jsonObject, objectWith, parseJson, validated } from "../text/json.js";
import { checkTypeStructure, LAYOUT_LIMITS } from "./check-structure.js";
import type { ComponentLayout, FieldType, LayoutSet } from "./definition.js";
import { checkLayout } from "./resolve.js";
import { isVector, SCALARS } from "./scalars.js";

const LAYOUT_FORMAT = "pathpack-layouts";
const LAYOUT_FORMAT_VERSION = 1;
const words = v.string("text");
const LAYOUT_FILE = objectWith({
  $schema: v.optional(words),
  format: v.literal(LAYOUT_FORMAT),
  version: v.literal(LAYOUT_FORMAT_VERSION, `${LAYOUT_FORMAT_VERSION}`),
  layouts: v.pipe(
    v.array(jsonObject, "a list"),
    v.maxLength(LAYOUT_LIMITS.layouts, `at most ${formatCount(LAYOUT_LIMITS.layouts)} layouts`),
  ),
  types: v.optional(jsonObject),
  unfollowed: v.optional(
    v.array(
      objectWith({
        reason: words,
        component: v.optional(words),
        digest: v.optional(words),
        isJobSystem: v.optional(v.boolean()),
      }),
      "a list",
    ),
  ),
});

type Json = Readonly<Record<string, unknown>>;

/** Reads a layout file, and refuses one that makes no sense with its place. */
export function layoutsFromJson(text: string): LayoutSet {
  checkArgument(text, "string", "text");
  if (text.length > LAYOUT_LIMITS.fileSize) throw layoutFileTooLarge();
  const set = layoutsFromData(parseJson(text));
  for (const [name, type] of Object.entries(set.types ?? {})) atField(["types", name], () => checkTypeStructure(type));
  for (const layout of set.layouts) checkLayout(layout);
  return set;
}

export function layoutFileTooLarge(): PathpackError {
  const expected = `at most ${LAYOUT_LIMITS.fileSize / 2 ** 20} MiB`;
  return new PathpackError("limit", "the layout file is too large", { expected });
}

/** The same from parsed JSON. Each layout is checked only when it is first used, so a large catalogue loads quickly. */
export function layoutsFromData(data: unknown): LayoutSet {
  checkFormat(data, LAYOUT_FORMAT, LAYOUT_FORMAT_VERSION, "a layout file");
  const file = validated(LAYOUT_FILE, data);
  const linker = new Linker(file.types ?? {});
  const layouts = file.layouts.map((layout, index) => atField(["layouts", index], () => linker.link(layout)));
  const types = Object.keys(file.types ?? {}).map((name) => [name, linker.named(name)]);
  const { unfollowed } = file;
  return { layouts: layouts as ComponentLayout[], types: Object.fromEntries(types), ...(unfollowed && { unfollowed }) };
}

/** One layout or type a line, so that two files compare well as text. */
export function layoutsToJson(set: LayoutSet): string {
  checkMembers(set, { layouts: "array" }, "an object with layouts", "set");
  const { layouts, types = {}, unfollowed = [] } = set;
  for (const [name, type] of Object.entries(types)) atField(["types", name], () => checkTypeStructure(type));
  const texts = new Map<string, string>();
  const refer = (type: unknown): unknown => {
    if (typeof type !== "object") return type;
    const { name, ...body } = mapInnerTypes(type as Json, refer);
    if (typeof name !== "string" || isBuiltIn(name)) return body;
    if (!texts.has(name)) texts.set(name, JSON.stringify(body));
    // One enum may be stored at two widths, and only one of them can stand under its name.
    return texts.get(name) === JSON.stringify(body) ? name : { name, ...body };
  };
  for (const [name, type] of Object.entries(types)) refer(typeof type === "string" ? type : { ...type, name });
  for (const layout of layouts) checkLayout(layout);
  const rows = layouts.map((layout) => JSON.stringify(mapInnerTypes({ ...layout }, refer)));
  const named = [...texts].map(([name, text]) => `${JSON.stringify(name)}:${text}`).sort();
  const heading = `"format":"${LAYOUT_FORMAT}","version":${LAYOUT_FORMAT_VERSION}`;
  const missing = unfollowed.map((item) => JSON.stringify(item)).join(",\n");
  return `{${heading},\n${missing && `"unfollowed":[\n${missing}\n],\n`}"layouts":[\n${rows.join(",\n")}\n],\n"types":{\n${named.join(",\n")}\n}}\n`;
}

function isBuiltIn(type: string): boolean {
  return Object.hasOwn(SCALARS, type) || isVector(type);
}

/** What has the wrong form is left as it is, for the check of the structure to name. */
function mapInnerTypes(type: Json, map: (inner: unknown) => unknown): Json {
  const key = ["list", "block"].find((candidate) => candidate in type);
  if (key) return { ...type, [key]: map(type[key]) };
  if (!Array.isArray(type.fields)) return type;
  const mapField = (field: Json, index: number): Json =>
    field?.type ? { ...field, type: atField(["fields", index], () => map(field.type)) } : field;
  return { ...type, fields: type.fields.map(mapField) };
}

/** Replaces each name by its type. A type is linked once and shared, so a file cannot multiply itself. */
class Linker {
  private readonly linked = new Map<string, FieldType>();
  private depth = 0;

  constructor(private readonly types: Json) {}

  named(name: string): FieldType {
    const type =
      this.linked.get(name) ??
      this.link({ ...atField(["types", name], () => validated(jsonObject, this.types[name])), name });
    this.linked.set(name, type);
    return type;
  }

  link(type: unknown): FieldType {
    if (typeof type === "string" && !isBuiltIn(type) && Object.hasOwn(this.types, type)) return this.named(type);
    if (typeof type !== "object" || type === null || Array.isArray(type)) return type as FieldType;
    if (++this.depth > LAYOUT_LIMITS.depth)
      throw new PathpackError("limit", "a type contains itself, or is nested too deeply");
    const linked = mapInnerTypes(type as Json, (inner) => this.link(inner));
    this.depth--;
    return linked as unknown as FieldType;
  }
}
