import type { Gap } from "../../base/coverage.js";
import { describePlace } from "../../base/finding.js";
import type { ImportProblem } from "../../csharp/imported.js";
import { spellFlag } from "../flag-advice.js";

/** Without its place. */
export function explainProblem({ component, reason, error }: ImportProblem): string {
  const { hint } = error.respelt(spellFlag);
  return `${component ? `${component} has no layout: ` : ""}${reason}${hint ? `; ${hint}` : ""}`;
}

export function describeProblem(problem: ImportProblem): string {
  return `${describePlace(problem)}: ${explainProblem(problem)}`;
}

/** `asked` is whether the command is judging this source. */
export function gapOfProblem(problem: ImportProblem, asked: boolean): Gap {
  const name = problem.component ?? problem.file;
  if (problem.isJobSystem) return { rule: "job-system", name, message: describeProblem(problem), asked: false };
  const remedy = asked ? "write it so that it can be followed, or accept it with --ignore no-layout:NAME" : undefined;
  return { rule: "no-layout", name, message: describeProblem(problem), remedy, asked };
}
