// The bytes of the path components. The classes beside this file read and write through these layouts, all but
// PathElement, which mirrors the game's code and is held equal to its layout by property tests. The catalogue
// has them too, but reading paths must not wait for it to load.

import { defineLayout, enumOf, flags } from "../../layout/builder.js";
import type { Condition } from "../../layout/definition.js";
import { PATH_GATES } from "../../serialization/version.js";
import { PathElementFlags, PathFlags, PathMethod } from "./flags.js";

const state = flags("u16", PathFlags);
const CODES = ["Zero", "One", "Stored"];
/** Every byte that the game writes, named by its code for x and then for y. */
const CODE_PAIRS = Object.fromEntries(CODES.flatMap((y, high) => CODES.map((x, low) => [x + y, (high << 4) | low])));

/** Whether the half of the byte at `shift` is this code, which has a single bit. */
const codeIs = (shift: number, code: 1 | 2): Condition => ({
  all: [{ field: "codes", anyBit: code << shift }, { not: { field: "codes", anyBit: (0xf ^ code) << shift } }],
});
const delta = (shift: number) =>
  ({
    type: "f32",
    when: codeIs(shift, 2),
    absent: [{ when: codeIs(shift, 1), readsAs: { value: 1 } }, { readsAs: "default" }],
  }) as const;

/** `Game.Pathfind.PathElement`. `codes` says whether each end of the delta is 0, 1 or stored. */
export const PathElementLayout = defineLayout(
  "Game.Pathfind.PathElement",
  {
    target: "entity",
    codes: {
      type: enumOf("u8", CODE_PAIRS),
      expect: {
        that: { field: "codes", oneOf: Object.keys(CODE_PAIRS) },
        code: "bad-delta-code",
        reason: "the game never writes this delta code",
      },
    },
    x: delta(0),
    y: delta(4),
    flags: { type: flags("u8", PathElementFlags), when: { from: PATH_GATES.flags }, absent: "default" },
  },
  { kind: "buffer" },
);

/** `Game.Pathfind.PathOwner`. */
export const PathOwnerLayout = defineLayout("Game.Pathfind.PathOwner", { elementIndex: "i32", state });

/** `Game.Pathfind.PathInformation`. */
export const PathInformationLayout = defineLayout("Game.Pathfind.PathInformation", {
  origin: "entity",
  destination: "entity",
  distance: "f32",
  duration: "f32",
  totalCost: { type: "f32", when: { from: PATH_GATES.totalCost }, absent: "default" },
  methods: { type: flags("u16", PathMethod), when: { from: PATH_GATES.methods }, absent: "default" },
  state: { type: state, when: { from: PATH_GATES.state }, absent: "default" },
});

/** `Game.Pathfind.PathInformations`: a buffer of the same record, with no gates. */
export const PathInformationsLayout: typeof PathInformationLayout = {
  name: "Game.Pathfind.PathInformations",
  kind: "buffer",
  fields: PathInformationLayout.fields.map(({ name, type }) => ({ name, type })),
};

/** `Game.Pathfind.PathNode`, which is no component but a part of `Game.Net.Lane`. */
export const PathNodeLayout = defineLayout("Game.Pathfind.PathNode", { owner: "entity", key: "u32" });
