// The references that the game follows without a test while it loads a city. Each must name an entity that has a
// certain component, or the lookup is invalid.

import { PathpackError } from "../../base/errors.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { isOutOfRange } from "../../pathfind/edit/check.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { Block } from "../ecs/blocks.js";
import { blockColumns } from "../ecs/layout-block.js";
import { type Archetype, type ComponentType, hasComponent } from "../ecs/tables.js";
import { EntityRows } from "../lanes/entity-rows.js";
import type { Save } from "../save.js";

interface FollowedReference {
  readonly component: string;
  readonly fields: readonly string[];
  /** The game follows it only on entities that also have these. */
  readonly beside?: readonly string[];
  /** What the target must have. */
  readonly needs: string;
  /** Where no entity of the save has that, any of these will do. Without them, the reference is then not judged. */
  readonly otherwise?: readonly string[];
  readonly mayBeNone?: boolean;
}

const OWNER = { component: "Game.Common.Owner", fields: ["owner"] };
const FLOW_EDGE = { fields: ["start", "end"], needs: "Game.Simulation.ConnectedFlowEdge" };
const ROUTES = ["Game.Routes.Route", "Game.Routes.TransportLine", "Game.Routes.WorkRoute"];
const EDGES = ["Game.Net.Edge"];

const FOLLOWED: readonly FollowedReference[] = [
  { ...OWNER, beside: ["Game.Routes.Waypoint"], needs: "Game.Routes.RouteWaypoint", otherwise: ROUTES },
  { ...OWNER, beside: ["Game.Routes.Segment"], needs: "Game.Routes.RouteSegment", otherwise: ROUTES },
  { ...OWNER, beside: ["Game.Zones.Block"], needs: "Game.Zones.SubBlock", otherwise: EDGES },
  {
    ...OWNER,
    beside: ["Game.Buildings.ServiceUpgrade", "Game.Objects.Object"],
    needs: "Game.Buildings.InstalledUpgrade",
  },
  { component: "Game.Creatures.GroupMember", fields: ["leader"], needs: "Game.Creatures.GroupCreature" },
  { component: "Game.Simulation.ElectricityFlowEdge", ...FLOW_EDGE },
  { component: "Game.Simulation.WaterPipeEdge", ...FLOW_EDGE },
  {
    component: "Game.Buildings.Building",
    fields: ["roadEdge"],
    needs: "Game.Buildings.ConnectedBuilding",
    otherwise: EDGES,
    mayBeNone: true,
  },
  { component: "Game.Prefabs.PrefabRef", fields: ["prefab"], needs: "Game.Prefabs.PrefabData", mayBeNone: true },
];

export interface BadReference {
  readonly entity: number;
  readonly field: string;
  readonly target: number;
  /** What is wrong, beginning with the field. */
  readonly reason: string;
}

export interface ValidTargets {
  readonly rows: EntityRows;
  readonly mayBeNone: boolean;
}

export function isValidTarget(target: number, { rows, mayBeNone }: ValidTargets): boolean {
  return target === NO_ENTITY ? mayBeNone : rows.rowOf(target) >= 0;
}

export class FollowedReferences {
  /** The valid targets, or undefined where the reference cannot be judged. */
  private readonly targets = new Map<FollowedReference, ValidTargets | undefined>();

  constructor(private readonly save: Save) {}

  /** Of the block's one followed reference. Undefined if it has none, or several. */
  soleTargetsOf({ archetype, type }: Block): ValidTargets | undefined {
    const all = FOLLOWED.filter((followed) => appliesTo(followed, archetype, type.name));
    return all.length === 1 ? this.targetsOf(all[0]) : undefined;
  }

  /** The block must fit the layout. A number that is no entity of the save is left to the rule for those. */
  *badIn(block: Block, layout: ComponentLayout): Generator<BadReference> {
    const { entityCount } = this.save;
    for (const followed of FOLLOWED) {
      const valid = appliesTo(followed, block.archetype, block.type.name) && this.targetsOf(followed);
      if (!valid) continue;
      const { rows, columns } = blockColumns(this.save, block, layout, { only: "entities" });
      for (const [field, targets] of columns.entityColumns()) {
        for (let row = 0; followed.fields.includes(field) && row < targets.length; row++) {
          const target = targets[row];
          if (isValidTarget(target, valid) || isOutOfRange(target, entityCount)) continue;
          const found = target === NO_ENTITY ? "is none" : `${target} has no ${followed.needs}`;
          const reason = `${field} ${found}, and the game looks up ${target === NO_ENTITY ? `its ${followed.needs}` : "that"} without a test while loading`;
          yield { entity: rows.entityAt(row), field, target, reason };
        }
      }
    }
  }

  /** One that the block had before may stay. */
  refuseNew(block: Block, old: Block | undefined, layout: ComponentLayout): void {
    const keyOf = ({ entity, field, target }: BadReference): string => `${entity} ${field} ${target}`;
    const bad = [...this.badIn(block, layout)];
    const known = new Set(old && bad.length > 0 ? Array.from(this.badIn(old, layout), keyOf) : []);
    const fresh = bad.find((reference) => !known.has(keyOf(reference)));
    if (fresh)
      throw new PathpackError("refused", `the edit would make a bad reference: ${fresh.reason}`, {
        entity: fresh.entity,
      });
  }

  private targetsOf(followed: FollowedReference): ValidTargets | undefined {
    if (this.targets.has(followed)) return this.targets.get(followed);
    const holders = (names: readonly string[]): Archetype[] =>
      this.save.archetypes.filter((one) => one.entityCount > 0 && names.some((name) => hasComponent(one, name)));
    const exact = holders([followed.needs]);
    const archetypes = exact.length > 0 ? exact : holders(followed.otherwise ?? []);
    const { mayBeNone = false } = followed;
    const valid = archetypes.length > 0 ? { rows: new EntityRows(archetypes), mayBeNone } : undefined;
    this.targets.set(followed, valid);
    return valid;
  }
}

/** Without such a component, every reference to its entities would be a bad one. */
export function refuseRemovingTargets(save: Save, removed: readonly ComponentType[]): void {
  const isRemoved = (name: string): boolean => removed.some((type) => type.name === name);
  for (const followed of FOLLOWED) {
    const { component, beside = [], needs } = followed;
    if (!isRemoved(needs) || [component, ...beside].some(isRemoved) || save.archetypesWith(needs).length === 0)
      continue;
    if (!save.archetypesWith(component).some((archetype) => appliesTo(followed, archetype, component))) continue;
    const reason = `the game follows ${component} to a ${needs} without a test while loading, so that must stay`;
    throw new PathpackError("refused", `the removal would make bad references: ${reason}`);
  }
}

function appliesTo({ component, beside = [] }: FollowedReference, archetype: Archetype, name: string): boolean {
  return name === component && beside.every((other) => hasComponent(archetype, other));
}
