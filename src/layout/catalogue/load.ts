// game.json is the output of `pathpack convert LISTING -o game.json` for a listing of game 1.4.2f1, without its keys
// `assembly` and `unfollowed`.

import type { ComponentLayout, Field, FieldType, FlagsType, LayoutSet } from "../definition.js";
import { layoutsFromData } from "../layout-file.js";

/** The build of the game that the catalogue describes. */
export const CATALOGUE_BUILD = "1.4.2f1";

let catalogue: Promise<LayoutSet> | undefined;

/**
 * The layouts of all the game's components and of 40 of its systems, and its enums. The data is loaded at the first call.
 *
 * @example
 * const { layouts } = await loadCatalogue();
 * const lane = layouts.find(({ name }) => name === "Game.Net.Lane");
 */
export function loadCatalogue(): Promise<LayoutSet> {
  catalogue ??= import("./game.json", { with: { type: "json" } }).then((file) =>
    withLaterBuilds(layoutsFromData(file.default)),
  );
  return catalogue;
}

// What follows is known of later builds from reports, and not from their code. spec/save-format.md has the sources.
const COLOUR_SET: FieldType = { fields: [0, 1, 2].map((channel) => ({ name: `channel${channel}`, type: "color" })) };

const NEW_COMPONENTS: readonly ComponentLayout[] = [
  {
    name: "Game.Rendering.CustomMeshColor",
    kind: "buffer",
    enableable: true,
    fields: [{ name: "colorSet", type: COLOUR_SET }],
  },
];

const NEW_FIELDS: Readonly<Record<string, Field>> = {
  "Game.Citizens.TripNeeded": { name: "priority", type: "u8", when: { tag: "TripPriority" }, absent: { value: 128 } },
  "Game.Prefabs.PrefabID": { name: "hash", type: "hash128", when: { tag: "PrefabIDHash" }, absent: "default" },
};

/** By the type of flags: a name, and the first build that is known to lack it. Its bit may mean something else there. */
const DROPPED_FLAGS: Readonly<Record<string, { name: string; bit: number; build: string }>> = {
  "Game.Citizens.CitizenFlags": { name: "NeedsNewJob", bit: 0x1000, build: "1.6.0f1" },
};

/** For a layout from a later game's own code, so that rows which were stored with a dropped name are still read. */
export function withDroppedFlags(layout: ComponentLayout): ComponentLayout {
  const fields = layout.fields.map(({ type, ...field }) => ({
    ...field,
    type: typeof type !== "string" && "flags" in type ? withDroppedFlag(type) : type,
  }));
  return { ...layout, fields };
}

function withDroppedFlag(type: FlagsType): FlagsType {
  const { name, bit, build } = DROPPED_FLAGS[type.name ?? ""] ?? {};
  if (!name) return type;
  return {
    ...type,
    flags: { ...type.flags, [name]: bit },
    droppedIn: { [name]: name in type.flags ? build : "0.0.0a1" },
  };
}

function withLaterBuilds({ layouts, types = {} }: LayoutSet): LayoutSet {
  // A type that many fields share stays one object.
  const amended = new Map<FieldType, FieldType>();
  function amend<T extends FieldType>(type: T): T {
    if (typeof type !== "string" && !amended.has(type)) amended.set(type, { ...type, ...changesOf(type) });
    return (amended.get(type) ?? type) as T;
  }
  function changesOf(type: Exclude<FieldType, string>): object | undefined {
    const { name = "" } = type;
    if ("list" in type) return { list: amend(type.list) };
    if ("flags" in type) return withDroppedFlag(type);
    if (!("fields" in type)) return undefined;
    return {
      fields: type.fields.map((field) => ({ ...field, type: amend(field.type) })).concat(NEW_FIELDS[name] ?? []),
    };
  }
  return {
    layouts: [...layouts.map(amend), ...NEW_COMPONENTS],
    types: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, amend(type)])),
  };
}
