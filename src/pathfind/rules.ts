// Every rule of the checks on saves and raw files. A new rule is a row here, and a call of `pathFinding` where it is judged.

import type { Finding, Rule, Severity } from "../base/finding.js";

/** Why a repair leaves these alone. */
export const LEFT_TO_GAME = {
  stuck: "the game clears a blockage itself, and a new path would only postpone that",
  failed: "the game deals with a failed search itself",
};

const NEW_PATH = "A repair has the game find this path anew after loading.";
const EARLIER_COPY = "The file is damaged and cannot be repaired: use an earlier copy or an autosave.";

/** `needsCity`: it is about paths, but judging it takes the save's lanes or lines too. */
type SaveRule = Rule & { readonly needsCity?: true };

const RULES = {
  "target-out-of-range": {
    severity: "error",
    mend: "repair",
    remedy: "A repair has the game find this path anew, or sets a bad origin or destination to none.",
  },
  "delta-not-finite": { severity: "error", mend: "repair", remedy: NEW_PATH },
  "index-past-end": { severity: "error", mend: "repair", remedy: NEW_PATH },
  "size-mismatch": {
    severity: "error",
    remedy: "A newer game or a mod may store this data in another way. If the city loads, leave it.",
  },
  "bad-checksum": { severity: "error", remedy: EARLIER_COPY },
  unreadable: { severity: "error", remedy: EARLIER_COPY },
  "entity-out-of-range": { severity: "error", remedy: "The game loads such a number as none, so a repair leaves it." },
  "bad-reference": {
    severity: "error",
    remedy:
      "The game may crash while loading this. Use an earlier copy, or put the right entity back by editing the row.",
  },
  "missing-target": {
    severity: "warning",
    mend: "repair",
    remedy: `This is normal after a road is demolished. ${NEW_PATH}`,
  },
  "delta-out-of-range": { severity: "warning", mend: "repair", remedy: NEW_PATH },
  "broken-path": {
    severity: "warning",
    needsCity: true,
    remedy: "A repair leaves it, since the gap may be meant. Rebuilding the road there makes traffic find new paths.",
  },
  stuck: { severity: "warning", remedy: `A repair leaves it: ${LEFT_TO_GAME.stuck}.` },
  failed: { severity: "warning", remedy: `A repair leaves it: ${LEFT_TO_GAME.failed}.` },
  "broken-line": {
    severity: "warning",
    remedy:
      "The game finds no way for this part of the line. Look there for a missing, one-way or closed road or track.",
  },
  "stuck-boarding": {
    severity: "warning",
    needsCity: true,
    remedy: "The vehicle waits for somebody who cannot reach it, and holds up those behind. Delete it in the game.",
  },
  "missing-asset": {
    severity: "warning",
    remedy: "These things stay as placeholders until you subscribe to the asset again, or bulldoze them.",
  },
  "non-canonical": {
    severity: "warning",
    mend: "canonicalize",
    remedy: "It is harmless: the game reads this form, and saves it in its own.",
  },
} satisfies Record<string, SaveRule>;

export type PathRule = keyof typeof RULES;
export const SAVE_RULES: Readonly<Record<PathRule, SaveRule>> = RULES;

function byRule<Key extends keyof Rule>(key: Key): Readonly<Record<PathRule, Rule[Key]>> {
  const entries = Object.entries(SAVE_RULES).map(([name, rule]) => [name, rule[key]]);
  return Object.fromEntries(entries);
}

/** Each rule's usual severity. */
export const PATH_RULES: Readonly<Record<PathRule, Severity>> = byRule("severity");
/** For each rule, a plain sentence on what a repair does about it, or on what else a player can do. */
export const RULE_REMEDIES: Readonly<Record<PathRule, string>> = byRule("remedy");

export function pathFinding(rule: PathRule, message: string, where: Partial<Finding> = {}): Finding {
  return { rule, severity: SAVE_RULES[rule].severity, message, ...where };
}

export function isRepaired({ rule }: Finding): boolean {
  return SAVE_RULES[rule as PathRule].mend === "repair";
}
