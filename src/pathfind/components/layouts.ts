// The bytes of the path components. The classes beside this file read and write through these layouts, all but
// PathElement, which mirrors the game's code and is held equal to its layout by property tests. The catalogue
// has them too, but reading paths must not wait for it to load.

import { bits, defineLayout, flags } from "../../layout/builder.js";
import type { Condition } from "../../layout/definition.js";
import { PathElementFlags, PathFlags, PathMethod } from "./flags.js";

const state = flags("u16", PathFlags);
const codeIs = (axis: string, value: number): Condition => ({ field: `codes.${axis}`, is: "==", value });
const isKnownCode = (axis: string): Condition => ({ field: `codes.${axis}`, is: "<=", value: 2 });
const delta = (axis: string) =>
  ({
    type: "f32",
    when: codeIs(axis, 2),
    absent: [{ when: codeIs(axis, 1), readsAs: { value: 1 } }, { readsAs: "default" }],
  }) as const;

/** `Game.Pathfind.PathElement`. Each code says whether that end of the delta is 0, 1 or (code 2) stored. */
export const PathElementLayout = defineLayout(
  "Game.Pathfind.PathElement",
  {
    target: "entity",
    codes: {
      type: bits("u8", { x: 4, y: 4 }),
      expect: {
        that: { all: [isKnownCode("x"), isKnownCode("y")] },
        code: "bad-delta-code",
        reason: "the game never writes this delta code",
      },
    },
    x: delta("x"),
    y: delta("y"),
    flags: { type: flags("u8", PathElementFlags), when: { from: "taxiDispatchCenter" }, absent: "default" },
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
  totalCost: { type: "f32", when: { from: "totalPathfindCost" }, absent: "default" },
  methods: { type: flags("u16", PathMethod), when: { from: "usedPathfindMethods" }, absent: "default" },
  state: { type: state, when: { from: "pathfindState" }, absent: "default" },
});

/** `Game.Pathfind.PathInformations`: a buffer of the same record, with no gates. */
export const PathInformationsLayout: typeof PathInformationLayout = {
  name: "Game.Pathfind.PathInformations",
  kind: "buffer",
  fields: PathInformationLayout.fields.map(({ name, type }) => ({ name, type })),
};

/** `Game.Pathfind.PathNode`, which is no component but a part of `Game.Net.Lane`. */
export const PathNodeLayout = defineLayout("Game.Pathfind.PathNode", { owner: "entity", key: "u32" });
