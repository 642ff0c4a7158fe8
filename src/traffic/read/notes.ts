import { spellOption } from "../../base/errors.js";
import type { ComponentProblem } from "../../save/ecs/problems.js";
import { ComponentKind } from "../../save/ecs/tables.js";
import { CAR_LANE, EDGE, NODE, STREET_ROADS } from "../../save/lanes/lanes.js";
import { CURVE, LANE, OWNER, PATH_ELEMENT, TRANSFORM } from "../../save/paths/names.js";
import type { Save } from "../../save/save.js";
import * as names from "./components.js";

const CURRENT_LANES = names.CURRENT_LANES.map(([name]) => name);

/** What follows if a component cannot be read, and whether a city with travellers always has one of these. */
const NEEDS: [components: readonly string[], consequence: string, isAlwaysThere?: true][] = [
  [CURRENT_LANES, "journeys lack the lane that the traveller is on, and `now` misses them", true],
  [names.LOOK_AHEADS, "journeys lack the next few lanes"],
  [[PATH_ELEMENT], "journeys end after the next few lanes", true],
  [[LANE], "journeys cannot be put on roads", true],
  [[OWNER], "lanes cannot be put on their roads and junctions", true],
  [[CURVE], "lengths and places are unknown", true],
  [[STREET_ROADS], "roads cannot be put on their streets", true],
  [[names.ROAD], "the flow is unknown", true],
  [[names.TARGET], "most destinations are unknown", true],
  [[TRANSFORM], "it is unknown where travellers are", true],
  [[names.BLOCKER], "jams cannot be found", true],
  [[names.TRAVEL_PURPOSE, names.CURRENT_TRANSPORT], "purposes are unknown", true],
  [[CAR_LANE], "two-way lanes count as one-way"],
  [[EDGE, NODE], "junctions are described without their streets or their place"],
  [[names.CURRENT_VEHICLE], "riders and the purposes of cars are unknown"],
  [[names.OUTLINE], "it is unknown which district a traveller is in"],
  [[names.CURRENT_DISTRICT], "a destination's district is told by its position"],
  [[names.CARRIAGES], "a queue behind a trailer or a carriage counts as a jam of its own"],
  [["Game.UI.NameSystem"], "streets and districts have no names"],
  [[names.PREFAB_REF, "Game.Prefabs.PrefabSystem"], "kinds of road are told only roughly"],
];

export function notesOn(
  save: Save,
  problems: readonly ComponentProblem[],
  travellers: number,
  spell = spellOption,
): string[] {
  const misfits = problems.map(({ component, error }) => {
    const consequence = NEEDS.find(([components]) => components.includes(component))?.[1];
    return `${component} was left out where it does not fit${consequence ? `, so ${consequence}` : ""}: ${error.respelt(spell).message}`;
  });
  if (travellers === 0) return ["nobody is travelling in this save", ...misfits];
  const used = new Set(save.archetypes.flatMap(({ components }) => components));
  const stored = new Set([...used].filter(({ kind }) => !(kind & ComponentKind.Empty)).map(({ name }) => name));
  const absent = NEEDS.filter(([components, , always]) => always && !components.some((name) => stored.has(name)));
  return [...absent.map(([[name], consequence]) => `the save holds no ${name}, so ${consequence}`), ...misfits];
}
