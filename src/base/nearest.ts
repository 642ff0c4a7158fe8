import { distance } from "fastest-levenshtein";

// Worse than any slip of typing.
const PART_SCORE = 100;

/** The candidates that `name` is most likely a slip for, best first: at most three, and none if nothing is close. */
export function nearestNames(name: string, candidates: Iterable<string>): string[] {
  const wanted = simplified(name.slice(0, 100));
  const scored = [...new Set(candidates)].flatMap((candidate) => {
    const known = simplified(candidate);
    const edits = fewEditsBetween(wanted, known);
    if (edits !== undefined) return [{ candidate, score: edits }];
    const isPart = Math.min(wanted.length, known.length) >= 3 && (known.includes(wanted) || wanted.includes(known));
    return isPart ? [{ candidate, score: PART_SCORE + Math.abs(wanted.length - known.length) }] : [];
  });
  scored.sort((a, b) => a.score - b.score);
  const close = scored.filter(({ score }) => score <= scored[0].score * 2);
  return close.slice(0, 3).map(({ candidate }) => candidate);
}

/** The hint for an unknown name: "did you mean …?", or else the choices where they are few. */
export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const choices = [...new Set(candidates)];
  const nearest = nearestNames(name, choices);
  if (nearest.length > 0) return `did you mean ${nearest.join(" or ")}?`;
  return choices.length > 0 && choices.length <= 40 ? `the choices are ${choices.join(", ")}` : undefined;
}

export function isSlipFor(name: string, known: string): boolean {
  return fewEditsBetween(simplified(name), simplified(known)) !== undefined;
}

function fewEditsBetween(wanted: string, known: string): number | undefined {
  const allowed = Math.min(Math.ceil(Math.max(wanted.length, known.length) / 3), known.length - 1);
  if (Math.abs(wanted.length - known.length) > allowed) return undefined;
  const edits = distance(wanted, known);
  return edits <= allowed ? edits : undefined;
}

function simplified(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
