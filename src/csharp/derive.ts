// From the types of a front end to their layouts and findings.

import { attempt, PathpackError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import type { ComponentLayout, FieldType, LayoutKind } from "../layout/definition.js";
import { checkLayout } from "../layout/resolve.js";
import { formerNameFaults, rejections, unsavedData } from "./check/rejections.js";
import { conditionFrom, isExpressible } from "./fields/conditions.js";
import { type ImportedLayouts, type ImportProblem, type NotKept, problemOf } from "./imported.js";
import type { ImportedRecord, Records } from "./records.js";
import { followGetStride } from "./run/follow.js";
import { Run } from "./run/run.js";
import { casesOf } from "./symbolic/guards.js";
import { type Declaration, PLAIN_INTERFACE, SERIALIZABLE } from "./types/types.js";

/** `failures` are the files that could not be read whole. Following the candidates may add to them. */
export function deriveLayouts(
  records: Records,
  candidates: readonly Declaration[],
  failures: readonly PathpackError[],
): ImportedLayouts {
  const saved = new Map<Declaration, ComponentLayout>();
  const problems: ImportProblem[] = [];
  for (const declaration of candidates.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const result = attempt(() => {
      if (declaration.kind === "enum") return records.namesOf({ name: "", declaration });
      const role = roleOf(declaration, records);
      if (role?.isJobSystem) return problems.push(jobSystemProblem(declaration));
      if (role?.kind) return saved.set(declaration, componentOf(declaration, role, records));
      if (!role || role.interfaces.includes("IEmptySerializable") || declaration.isGeneric) return undefined;
      const { struct } = records.recordOf(declaration);
      // A class has no layout of its own, since its owner may prepare it. Its two methods can still be compared.
      return declaration.kind === "struct" && struct;
    });
    if (result instanceof PathpackError) problems.push(problemOf(result, declaration.place, declaration.name));
  }
  for (const failure of failures) {
    const { file = "", line = 1 } = failure;
    if (!problems.some((problem) => problem.file === file)) problems.push(problemOf(failure, { file, line }));
  }

  const types: Record<string, FieldType> = Object.fromEntries(
    [...records.enums].map(([{ name }, type]) => [name, type]),
  );
  const layouts = [...saved.values()];
  const components = new Set(layouts.map(({ name }) => name));
  const findings = new Map<string, Finding>();
  const notKept = new Map<string, readonly NotKept[]>();
  const isPart = ({ name, kind }: Declaration): boolean => kind !== "struct" && !components.has(name);
  // Classes come first. Their owners meet the same lines again, as does whatever calls a helper twice.
  const followed = [...records.records].sort(([a], [b]) => Number(isPart(b)) - Number(isPart(a)));
  for (const [declaration, record] of followed) {
    const { name } = declaration;
    // A class may implement the interface only for `Serialize`, and be read by a method of its own.
    if (!record || (isPart(declaration) && readsNothing(record))) continue;
    if (!isPart(declaration) && !components.has(name) && !(record.struct instanceof PathpackError))
      types[name] = record.struct;
    for (const finding of record.findings) {
      const { rule, file, line, within, severity } = finding;
      if (isPart(declaration) && severity !== "error") continue;
      const keyFor = (owner: string): string => JSON.stringify([owner, rule, file, line, within]);
      const key = keyFor(isPart(declaration) ? "" : `${name} ${finding.message}`);
      if (!findings.has(keyFor(""))) findings.set(key, { ...finding, component: name });
    }
    notKept.set(name, record.notKept);
  }
  const rejected = [...saved].flatMap(([declaration, layout]) => {
    const { written } = records.records.get(declaration) ?? {};
    // The game runs with its own types, so it never makes such a one, or rebuilds its data.
    const isOfGame = records.types.catalogued(layout.name) !== undefined;
    const faults = layout.kind === "empty" ? unsavedData(declaration) : written && rejections(layout, written);
    return [...(faults ?? []), ...formerNameFaults(layout, layouts)].map((fault) => ({
      ...fault,
      ...(isOfGame && { severity: "warning" as const }),
      component: layout.name,
    }));
  });
  return { layouts, types, problems, findings: [...findings.values(), ...rejected], notKept };
}

function readsNothing({ struct }: ImportedRecord): boolean {
  return !(struct instanceof PathpackError) && struct.fields.length === 0;
}

function jobSystemProblem({ name, place }: Declaration): ImportProblem {
  const error = new PathpackError("unsupported", "it is a job system (IJobSerializable), and those are not followed");
  return { ...problemOf(error, place, name), isJobSystem: true };
}

// What a type's interfaces and attributes say about it.

const KINDS: readonly [name: RegExp, kind: LayoutKind][] = [
  [/^I(Cleanup)?BufferElementData$/, "buffer"],
  [/^I(Cleanup)?SharedComponentData$/, "shared"],
  [/^I(Cleanup)?ComponentData$/, "component"],
];

interface Role {
  /** Undefined for a type that is stored only inside others. */
  readonly kind?: LayoutKind;
  /** A system that saves through `IJobSerializable`, whose reading is done by a job that it schedules. */
  readonly isJobSystem?: boolean;
  readonly interfaces: readonly string[];
}

/** Undefined for a type that is not saved. Throws for one that looks saved, if its interfaces do not bear that out. */
function roleOf(declaration: Declaration, { types }: Records): Role | undefined {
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

function componentOf(declaration: Declaration, { kind, interfaces }: Role, records: Records): ComponentLayout {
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
