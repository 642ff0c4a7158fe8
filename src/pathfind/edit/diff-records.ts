// Differences in the records that go with a path.

import { formatFloatBits } from "../../base/float.js";
import type { EntityRef } from "../../serialization/entity.js";
import { describeFlags } from "../../text/flag-set.js";
import { pathFlagSet, pathMethodSet } from "../components/flags.js";
import type { PathInformation } from "../components/path-information.js";
import type { PathOwner } from "../components/path-owner.js";
import { entityText } from "../text/to-table.js";
import type { PathDifference } from "./diff-elements.js";

type Fields = Record<string, string>;
export type FieldChange = Pick<PathDifference, "kind" | "message">;

/** At most one change, which names every field that differs. */
export function diffFields(what: string, a: Fields | undefined, b: Fields | undefined): FieldChange[] {
  if (a && b) {
    const changes = Object.keys(a).flatMap((name) => (a[name] === b[name] ? [] : [`${name} ${a[name]} -> ${b[name]}`]));
    return changes.length > 0 ? [{ kind: "changed", message: changes.join(", ") }] : [];
  }
  const fields = Object.entries(a ?? b ?? {}).map((pair) => pair.join(" "));
  const kind = a ? "removed" : "added";
  return fields.length > 0 ? [{ kind, message: `${kind}${what && ` ${what}`} (${fields.join(", ")})` }] : [];
}

export function ownerFields(owner: PathOwner | undefined): Fields | undefined {
  return owner && { index: `${owner.elementIndex}`, state: describeFlags(pathFlagSet, owner.state) };
}

export function informationFields(record: PathInformation | undefined): Fields | undefined {
  return (
    record && {
      origin: referenceText(record.origin),
      destination: referenceText(record.destination),
      distance: formatFloatBits(record.distanceBits),
      duration: formatFloatBits(record.durationBits),
      totalCost: formatFloatBits(record.totalCostBits),
      methods: describeFlags(pathMethodSet, record.methods),
      state: describeFlags(pathFlagSet, record.state),
    }
  );
}

function referenceText(entity: EntityRef): string {
  return typeof entity === "number" ? entityText(entity) : `Entity(${entity.index}:${entity.version})`;
}
