import type { ImportProblem } from "../../csharp/imported.js";
import { spellFlag } from "../flag-advice.js";

/** Without its place. */
export function explainProblem({ component, reason, error }: ImportProblem): string {
  const { hint } = error.respelt(spellFlag);
  return `${component ? `${component} has no layout: ` : ""}${reason}${hint ? `; ${hint}` : ""}`;
}

export function describeProblem(problem: ImportProblem): string {
  return `${problem.file}:${problem.line}: ${explainProblem(problem)}`;
}
