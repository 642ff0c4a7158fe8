// What a type's interfaces and attributes say about it.

import { PathpackError } from "../base/errors.js";
import type { ComponentLayout, LayoutKind } from "../layout/definition.js";
import { checkLayout } from "../layout/resolve.js";
import { conditionFrom, isExpressible } from "./fields/conditions.js";
import type { Records } from "./records.js";
import { followGetStride } from "./run/follow.js";
import { Run } from "./run/run.js";
import { casesOf } from "./symbolic/guards.js";
import { type Declaration, PLAIN_INTERFACE, SERIALIZABLE } from "./types/types.js";

const KINDS: readonly [name: RegExp, kind: LayoutKind][] = [
  [/^I(Cleanup)?BufferElementData$/, "buffer"],
  [/^I(Cleanup)?SharedComponentData$/, "shared"],
  [/^I(Cleanup)?ComponentData$/, "component"],
];

export interface Role {
  /** Undefined for a type that is stored only inside others. */
  readonly kind?: LayoutKind;
  /** A system that saves through `IJobSerializable`, whose reading is done by a job that it schedules. */
  readonly isJobSystem?: boolean;
  readonly interfaces: readonly string[];
}

/** Undefined for a type that is not saved. Throws for one that looks saved, if its interfaces do not bear that out. */
export function roleOf(declaration: Declaration, { types }: Records): Role | undefined {
  const { place } = declaration;
  const readers = declaration.aritiesOf("Deserialize");
  // .NET has an ISerializable of its own.
  if (declaration.isAbstract || (declaration.aritiesOf("GetObjectData").length > 0 && readers.length === 0))
    return undefined;
  const ancestors = types.ancestors(declaration);
  const interfaces = ancestors.map(({ name }) => name);
  if (types.isSystem(declaration)) {
    if (interfaces.includes("IJobSerializable")) return { kind: "system", isJobSystem: true, interfaces };
    return interfaces.some((name) => SERIALIZABLE.includes(name)) ? { kind: "system", interfaces } : undefined;
  }
  const kind = KINDS.find(([pattern]) => interfaces.some((name) => pattern.test(name)))?.[1];
  const foreign = ancestors.find((base) => !base.declaration && !isKnownInterface(base.name))?.name;
  const undecided = (question: string): PathpackError =>
    new PathpackError(
      "unsupported",
      `whether ${question} depends on ${foreign}, which is not in ${types.origin}`,
      place,
    );
  if (!interfaces.some((name) => SERIALIZABLE.includes(name))) {
    if (!readers.some((arity) => arity > 0)) return undefined;
    if (foreign) throw undecided("it is saved");
    if (!kind) return undefined;
    throw new PathpackError("unsupported", "it has Deserialize but is no ISerializable, so it is not saved", place);
  }
  if (!kind && foreign && declaration.kind === "struct") throw undecided("it is a component");
  return { kind: kind && interfaces.includes("IEmptySerializable") ? "empty" : kind, interfaces };
}

function isKnownInterface(name: string): boolean {
  return SERIALIZABLE.includes(name) || PLAIN_INTERFACE.test(name) || KINDS.some(([pattern]) => pattern.test(name));
}

export function componentOf(declaration: Declaration, { kind, interfaces }: Role, records: Records): ComponentLayout {
  const { frontEnd } = records;
  frontEnd.refuseDoubtful?.(declaration);
  if (declaration.isGeneric) {
    throw new PathpackError(
      "unsupported",
      "a generic component is saved under the names of its type arguments",
      declaration.place,
    );
  }
  const struct = kind === "empty" ? { fields: [] } : records.recordOf(declaration).struct;
  if (struct instanceof PathpackError) throw struct;
  const formerNames = frontEnd.formerNamesOf(declaration, new Run(records, {}));
  const isEnableable =
    kind !== "system" && interfaces.includes("IEnableableComponent") && !interfaces.includes("ISerializeAsEnabled");
  const isFiltered = interfaces.includes("IStrideSerializable") && (kind === "component" || kind === "buffer");
  const layout = {
    name: declaration.name,
    ...(declaration.assembly !== undefined && { assembly: declaration.assembly }),
    ...(formerNames.length > 0 && { formerNames }),
    ...(kind !== "component" && { kind }),
    ...(isEnableable && { enableable: true }),
    ...(isFiltered && { stride: strideOf(declaration, records) }),
    ...struct,
    source: declaration.place,
  };
  checkLayout(layout);
  return layout;
}

function strideOf(declaration: Declaration, records: Records): ComponentLayout["stride"] {
  const noField = (): undefined => undefined;
  const cases = casesOf(followGetStride(declaration, records)).map(([when, value]) => {
    if (value.kind !== "constant" || !isExpressible(when, noField)) {
      throw new PathpackError("unsupported", "the result of GetStride is not a constant", declaration.place);
    }
    return { when: conditionFrom(when, noField), bytes: Number(value.value) };
  });
  return cases.length === 1 ? cases[0].bytes : cases;
}
