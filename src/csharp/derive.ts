// From the types of a front end to their layouts and findings.

import { attempt, PathpackError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import type { ComponentLayout, FieldType } from "../layout/definition.js";
import { componentOf, roleOf } from "./component.js";
import { type ImportedLayouts, type ImportProblem, type NotKept, problemOf } from "./imported.js";
import type { Records } from "./records.js";
import type { Declaration } from "./types/types.js";

/** `failures` are the files that could not be read whole. Following the candidates may add to them. */
export function deriveLayouts(
  records: Records,
  candidates: readonly Declaration[],
  failures: readonly PathpackError[],
): ImportedLayouts {
  const layouts: ComponentLayout[] = [];
  const problems: ImportProblem[] = [];
  for (const declaration of candidates.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const result = attempt(() => {
      if (declaration.kind === "enum") return records.namesOf({ name: "", declaration });
      const role = roleOf(declaration, records);
      if (role?.kind) return layouts.push(componentOf(declaration, role, records));
      return role && !role.interfaces.includes("IEmptySerializable") && records.recordOf(declaration).struct;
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
  const components = new Set(layouts.map(({ name }) => name));
  const findings: Finding[] = [];
  const notKept = new Map<string, readonly NotKept[]>();
  for (const [{ name }, record] of records.records) {
    if (!record) continue;
    if (!components.has(name) && !(record.struct instanceof PathpackError)) types[name] = record.struct;
    // A helper that is called twice gives its finding twice.
    const distinct = new Map(record.findings.map((finding) => [JSON.stringify(finding), finding]));
    for (const finding of distinct.values()) findings.push({ ...finding, component: name });
    notKept.set(name, record.notKept);
  }
  return { layouts, types, problems, findings, notKept };
}
