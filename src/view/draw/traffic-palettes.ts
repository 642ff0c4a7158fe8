// Colours by the paths of a save.

import type { Scene, SceneChanges, ScenePaths, SceneRoads } from "../scene.js";
import { COLOURS, NETWORK_STYLES, RAMPS } from "./colours.js";
import { largestOf, NETWORK_ORDER, NETWORK_RANKS, type Palette, type Steps, type Style, stepsUpTo } from "./palette.js";
import { flowsOf, linkUsage, type Passing } from "./usage.js";

const unusedStyles = (label: string): Style[] =>
  NETWORK_ORDER.map((name) => ({
    label: name === "vehicle" ? label : "",
    colour: NETWORK_STYLES[name].unused,
    width: 0.7,
  }));

export function byUsage({ graph: { links } }: Scene, paths: ScenePaths, counted: readonly number[]): Palette {
  const usage = linkUsage(paths, counted, links.count);
  const steps = stepsUpTo(largestOf(usage), RAMPS.usage, (range, isTop) =>
    isTop ? `${range} ${range === "1" ? "trip" : "trips"}` : range,
  );
  const unused = unusedStyles("unused");
  return {
    styles: [...unused, ...steps.styles],
    ofLink: (link) => (usage[link] ? unused.length + steps.of(usage[link]) : NETWORK_RANKS[links.networks[link]]),
  };
}

/** Where the paths through a place come from, and where they go. */
export function byFlow({ graph: { links } }: Scene, paths: ScenePaths, through: Passing): Palette {
  const { coming, going } = flowsOf(paths, through, links.count);
  const most = Math.max(largestOf(coming), largestOf(going));
  const unused = unusedStyles("");
  const sides = twoSided(
    stepsUpTo(most, RAMPS.coming, (range) => `${range} coming`),
    stepsUpTo(most, RAMPS.going, (range) => `${range} going`),
  );
  return {
    styles: [...unused, ...sides.styles],
    ofLink: (link) => {
      const signed = coming[link] > going[link] ? -coming[link] : going[link];
      return signed ? unused.length + sides.of(signed) : NETWORK_RANKS[links.networks[link]];
    },
  };
}

export function byChange(
  { graph: { links } }: Scene,
  { ofLink }: SceneRoads,
  { before, after }: SceneChanges,
): Palette {
  const most = largestOf(after.map((trips, road) => (before[road] < 0 ? 0 : Math.abs(trips - before[road]))));
  const unused = unusedStyles("no change");
  const sides = twoSided(
    stepsUpTo(most, RAMPS.coming, (range) => `${range} fewer`),
    stepsUpTo(most, RAMPS.going, (range) => `${range} more`),
  );
  const styles = [...unused, ...sides.styles, { label: "new road", colour: COLOURS.added, width: 1.5, group: 3 }];
  return {
    styles,
    ofLink: (link) => {
      const road = ofLink[link] < after.length ? ofLink[link] : -1;
      if (road >= 0 && before[road] < 0) return styles.length - 1;
      const change = road < 0 ? 0 : after[road] - before[road];
      return change ? unused.length + sides.of(change) : NETWORK_RANKS[links.networks[link]];
    },
  };
}

/** For counts of either sign. The two alternate, so that a large one is drawn over a small one of the other. */
function twoSided(below: Steps, above: Steps): Steps {
  return {
    styles: below.styles.flatMap((style, step) => [
      { ...style, group: 1 },
      { ...above.styles[step], group: 2 },
    ]),
    of: (count) => 2 * above.of(Math.abs(count)) + (count > 0 ? 1 : 0),
  };
}
