// From the types of a front end to their layouts and findings.

import { attempt, PathpackError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import type { ComponentLayout, FieldType } from "../layout/definition.js";
import { formerNameFaults, rejections, unsavedData } from "./check/rejections.js";
import { componentOf, roleOf } from "./component.js";
import { type ImportedLayouts, type ImportProblem, type NotKept, problemOf } from "./imported.js";
import type { ImportedRecord, Records } from "./records.js";
import type { Declaration } from "./types/types.js";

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
