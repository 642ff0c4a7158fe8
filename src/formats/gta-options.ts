// What the formats of all the GTA games share: some flags of `patch`, and the remedies on a map.

import type { Gap } from "../base/coverage.js";
import { attempt, PathpackError } from "../base/errors.js";
import type { Rule } from "../base/finding.js";
import type { GtaVRegion } from "../gta/v/model/grid.js";
import { parseDecimal } from "../gta/values.js";
import type { FlagSet } from "../text/flag-set.js";
import type { Mark } from "../view/scene.js";
import { badValue, type Flag, repeated } from "./options.js";

export function parseNumbers(option: string, text: string, count: number, expected: string): number[] {
  const numbers = attempt(() => text.split(",").map((part) => parseDecimal(part, option)));
  if (numbers instanceof PathpackError || numbers.length !== count) throw badValue(option, text, expected);
  return numbers;
}

/** One for each game, since the help lists a flag under the games that have that very declaration. */
export function regionFlag(): Flag<GtaVRegion[] | undefined> {
  return repeated("--region <X1,Y1,X2,Y2>", "select the nodes between two corners", ["patch"], (option, text) => {
    const [x1, y1, x2, y2] = parseNumbers(option, text, 4, "two corners, as X1,Y1,X2,Y2");
    return { minX: Math.min(x1, x2), minY: Math.min(y1, y2), maxX: Math.max(x1, x2), maxY: Math.max(y1, y2) };
  });
}

export function emptyRegion({ minX, minY, maxX, maxY }: GtaVRegion): string {
  return `the region ${minX},${minY},${maxX},${maxY} holds no nodes`;
}

export function flagChange(
  { setFlags: set, clearFlags: clear }: { setFlags: number; clearFlags: number },
  flagSet: FlagSet<string>,
): { set: number; clear: number } {
  if (set & clear)
    throw new PathpackError("usage", `${flagSet.names(set & clear).join(", ")} cannot be both set and cleared`);
  return { set, clear };
}

export function otherNetworkGap(title: string, name: string): Gap {
  const message = `${title} is a network of its own, and is left out`;
  return { rule: "other-network", name, message, remedy: `--network ${name} takes it instead`, asked: false };
}

export function remediesOf(marks: readonly Mark[], rules: Readonly<Record<string, Rule>>): Record<string, string> {
  return Object.fromEntries(marks.map(({ finding: { rule } }) => [rule, rules[rule].remedy]));
}
