// The last entities: the citizens who are out, and then what makes up the numbers of a real city.

import { type City, cohortOf } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { onGround } from "../town/geometry.js";
import { prefabNamed } from "../town/town.js";
import { RIDER, WALKER } from "../trips/travellers.js";
import { component, type EntityGroup, placement, reference } from "./components.js";

// The first are the most common.
const PURPOSES = ["GoingHome", "GoingToWork", "Shopping", "Leisure", "GoingToSchool"];
const SHARE_AT_HOME = 0.1;

export function crowdGroups(city: City, { seed, entities }: Settings): EntityGroup[] {
  const { town } = city;
  const [walkers, riders] = [WALKER, RIDER].map((kind) => cohortOf(city, kind));
  const walking = walkers.paths.length;
  const out = walking + riders.paths.length;
  const wanting = Math.max(0, entities - city.entityCount - out);
  const atHome = Math.floor(wanting * SHARE_AT_HOME);
  const pick = <T>(items: readonly T[], share: number): T => items[Math.floor(items.length * share)];
  const reach = town.districts[0].from.x;
  const scatter = (row: number, axis: number): number => reach * (2 * noise(seed, row, axis) - 1);
  const tree = prefabNamed(town, "Tree");
  return [
    {
      count: out,
      columns: [
        component("Citizens.Citizen"),
        component("Citizens.TravelPurpose", ["purpose"], (row) => [
          pick(PURPOSES, Math.min(noise(seed, row, 0), noise(seed, row, 1))),
        ]),
        reference("Citizens.CurrentTransport", "currentTransport", (row) =>
          row < walking ? walkers.firstEntity + row : riders.firstEntity + row - walking,
        ),
      ],
    },
    {
      count: atHome,
      columns: [
        component("Citizens.Citizen"),
        reference(
          "Citizens.CurrentBuilding",
          "currentBuilding",
          (row) => pick(town.buildings, noise(seed, row, 2))?.entity,
        ),
      ],
    },
    {
      count: wanting - atHome,
      columns: [
        ...["Objects.Object", "Objects.Static", "Objects.Tree"].map((name) => component(name)),
        placement("Objects.Transform", (row) => onGround({ x: scatter(row, 3), z: scatter(row, 4) })),
        reference("Prefabs.PrefabRef", "prefab", () => tree),
      ],
    },
  ];
}
