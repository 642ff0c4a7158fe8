import type { Description, Listing, TrafficCell } from "../tables/table.js";

/** A row's thing in each save that has it, and its figure there. */
export interface MatchedPair<Item> {
  readonly earlier?: Item;
  readonly later?: Item;
  readonly before: number | null;
  readonly after: number | null;
}

/** What a row about something that is gone still says of it. Its numbers would be taken for the later save's. */
const LASTING_KEYS = new Set([
  "name",
  "label",
  "length",
  "x",
  "y",
  "network",
  "gridlock",
  "cause",
  "heldBy",
  "number",
  "mode",
]);

/** `before` and `after` follow `figureKey`, whose values they are. `earlier` is the earlier save's `entityKey`. */
export function listPairs<Item>(
  pairs: MatchedPair<Item>[],
  former: Description<Item>,
  current: Description<Item>,
  figureKey: string,
  entityKey?: string,
): Listing<MatchedPair<Item>> {
  const formerly = (key: string, { earlier }: MatchedPair<Item>): unknown =>
    earlier === undefined ? null : former.cells[key][1](earlier);
  const own = Object.entries(current.cells).map(([key, [type, value]]): [string, TrafficCell<MatchedPair<Item>>] => {
    const ifGone = LASTING_KEYS.has(key) ? formerly : () => null;
    return [key, [type, (pair) => (pair.later === undefined ? ifGone(key, pair) : value(pair.later))]];
  });
  const afterFigure = 1 + own.findIndex(([key]) => key === figureKey);
  return {
    items: pairs.sort((a, b) => (b.after ?? 0) - (a.after ?? 0) || (b.before ?? 0) - (a.before ?? 0)),
    cells: {
      ...Object.fromEntries(own.slice(0, afterFigure)),
      before: ["i32", ({ before }) => before],
      after: ["i32", ({ after }) => after],
      change: ["i32", ({ before, after }) => (after ?? 0) - (before ?? 0)],
      ...Object.fromEntries(own.slice(afterFigure)),
      ...(entityKey ? { earlier: ["entity", (pair) => formerly(entityKey, pair)] } : {}),
    },
    geometryOf: ({ earlier, later }) =>
      later === undefined ? former.geometryOf?.(earlier as Item) : current.geometryOf?.(later),
  };
}
