// The last entities: the citizens who are out, their households and employers, and then what makes up the numbers of a real city.

import type { PlannedCity } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { onGround, span } from "../town/geometry.js";
import { prefabNamed } from "../town/town.js";
import { DUMMY } from "../trips/travellers.js";
import { type ComponentColumn, component, type EntityGroup, placement, reference } from "./components.js";

// The first are the most common.
const PURPOSES = ["GoingHome", "GoingToWork", "Shopping", "Leisure", "GoingToSchool"];
const SHARE_AT_HOME = 0.1;

const PEOPLE_PER = { household: 2, company: 12 };
const SHARE_WORKING = 0.7;

export function crowdGroups(city: PlannedCity, firstEntity: number, { seed, entities }: Settings): EntityGroup[] {
  const { town } = city;
  const people = city.cohorts
    .filter(({ kind }) => kind !== DUMMY && (kind?.role === "walker" || kind?.role === "rider"))
    .flatMap(({ firstEntity: first, paths }) => span(first, first + paths.length - 1));
  const workers = Math.floor(people.length * SHARE_WORKING);
  const [households, companies] = Object.values(PEOPLE_PER).map((size) => Math.ceil(people.length / size));
  const firstHousehold = firstEntity + people.length;
  const wanting = Math.max(0, entities - firstHousehold - households - companies);
  const atHome = Math.floor(wanting * SHARE_AT_HOME);
  const pick = <T>(items: readonly T[], share: number): T => items[Math.floor(items.length * share)];
  const reach = town.districts[0].from.x;
  const scatter = (row: number, axis: number): number => reach * (2 * noise(seed, row, axis) - 1);
  const tree = prefabNamed(town, "Tree");
  const citizensFrom = (first: number): ComponentColumn[] => [
    component("Citizens.Citizen"),
    component("Citizens.TravelPurpose", ["purpose"], (row) => [
      pick(PURPOSES, Math.min(noise(seed, first + row, 0), noise(seed, first + row, 1))),
    ]),
    reference("Citizens.CurrentTransport", "currentTransport", (row) => people[first + row]),
    reference(
      "Citizens.HouseholdMember",
      "household",
      (row) => firstHousehold + Math.floor((first + row) / PEOPLE_PER.household),
    ),
  ];
  const workplaces = reference(
    "Citizens.Worker",
    "workplace",
    (row) => firstHousehold + households + Math.floor(companies * noise(seed, row, 6)),
  );
  const renting = (salt: number): ComponentColumn =>
    reference("Buildings.PropertyRenter", "property", (row) => pick(town.buildings, noise(seed, row, salt))?.entity);
  return [
    { count: workers, columns: [...citizensFrom(0), workplaces] },
    { count: people.length - workers, columns: citizensFrom(workers) },
    { count: households, columns: [component("Citizens.Household"), renting(7)] },
    { count: companies, columns: [component("Companies.CompanyData"), renting(8)] },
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
