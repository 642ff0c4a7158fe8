// A component's bytes, described once as data, and all that follows from that. Start at definition.ts.

export type { ComponentLayout, Condition, Field, FieldType, LayoutSet } from "./definition.js";
