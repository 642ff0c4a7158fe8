// What is known of the builds after the listed one, from reports and not from their code. spec/save-format.md has the sources.

import type { ComponentLayout, Field, FieldType, LayoutSet } from "../definition.js";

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
};

/** By the type of flags: each name, with the first build that is known to lack it. Its bit may mean something else there. */
const DROPPED_FLAGS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "Game.Citizens.CitizenFlags": { NeedsNewJob: "1.6.0f1" },
};

export function withLaterBuilds({ layouts, types }: LayoutSet): LayoutSet {
  const withDroppedFlags = (field: Field): Field => {
    const { type } = field;
    if (typeof type === "string" || !("flags" in type) || !DROPPED_FLAGS[type.name ?? ""]) return field;
    return { ...field, type: { ...type, droppedIn: DROPPED_FLAGS[type.name ?? ""] } };
  };
  const amended = layouts.map((layout) => ({
    ...layout,
    fields: layout.fields.map(withDroppedFlags).concat(NEW_FIELDS[layout.name] ?? []),
  }));
  return { layouts: [...amended, ...NEW_COMPONENTS], types };
}
