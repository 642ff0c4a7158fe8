import type { Finding, Rule } from "../../base/finding.js";

const EDIT_LINE = "Correct that line in a text editor.";

export const GROUP_RULES = {
  syntax: { severity: "error", remedy: EDIT_LINE },
  "group-size": { severity: "error", remedy: "Give the group exactly 12 node lines, padded with null nodes." },
  "slot-order": {
    severity: "error",
    remedy: "Put the internal nodes first, then the externals, then the nulls, and correct each next to match.",
  },
  "bad-next": { severity: "error", remedy: "Make next name another node of the group, or −1 for none." },
  "untied-external": { severity: "error", remedy: "Link the external with exactly one internal node of its group." },
  "bad-lanes": { severity: "error", remedy: "Give the externals at the ends of this road at least one lane." },
  "bad-model": { severity: "error", remedy: EDIT_LINE },
  "over-limit": { severity: "error", remedy: "Remove or move some nodes, or run the game with a limit adjuster." },
  "bad-placement": { severity: "warning", remedy: EDIT_LINE },
  "duplicate-group": { severity: "warning", remedy: "Delete one of the two groups." },
  "dynamic-model": {
    severity: "warning",
    remedy: "Attach the group to a model that an .ide defines and object.dat does not list.",
  },
  "external-links": { severity: "warning", remedy: "Link the external with exactly one internal node of its group." },
  "extra-fields": { severity: "warning", remedy: EDIT_LINE },
  "game-misreads": { severity: "warning", remedy: "Save the file as plain text, without what the message names." },
  "group-shape": { severity: "warning", remedy: "Give the group two externals, or leave it: the game only logs this." },
  "height-gap": { severity: "warning", remedy: "If these two should not join, move their externals apart." },
  "ignored-section": { severity: "warning", remedy: "Move the groups to an .ide file." },
  island: {
    severity: "warning",
    remedy: "If traffic should reach these nodes, join them to the network with a pair of externals.",
  },
  "lane-mismatch": {
    severity: "warning",
    remedy: "Give one side of the join the other's lanes, with left and right swapped.",
  },
  "laneless-link": { severity: "warning", remedy: "Give the externals at the ends of this road at least one lane." },
  "missing-end": { severity: "warning", remedy: EDIT_LINE },
  "missing-fields": { severity: "warning", remedy: EDIT_LINE },
  "missing-file": {
    severity: "warning",
    remedy: "Choose the folder that holds this file too, or take it off the list.",
  },
  "mixed-join": { severity: "warning", remedy: "If these two should not join, move their externals apart." },
  "model-name": {
    severity: "warning",
    remedy: "Correct the model's id or its name, so that both mean the same model.",
  },
  "odd-value": { severity: "warning", remedy: "If the value is a slip, set one within the usual range." },
  "open-external": {
    severity: "warning",
    remedy: "If the way should go on, move the external onto that of the next group. A dead end needs nothing.",
    mend: "join",
  },
  "same-position": { severity: "warning", remedy: "Move or delete one of the two nodes." },
  "self-link": { severity: "warning", remedy: "Remove the link." },
  "stray-lines": { severity: "warning", remedy: EDIT_LINE },
  "too-many-lanes": { severity: "warning", remedy: "Lower the value to what the game stores." },
  "undefined-model": {
    severity: "warning",
    remedy: "Attach the group to a model that an .ide defines and object.dat does not list.",
  },
  "unknown-type": { severity: "warning", remedy: EDIT_LINE },
  "width-capped": { severity: "warning", remedy: "Lower the value to what the game stores." },
} as const satisfies Record<string, Rule>;
export type GroupRule = keyof typeof GROUP_RULES;

/** A line of a file. Groups that were not read from a file have no line. */
export interface SourceLine {
  readonly file: string;
  readonly line?: number;
}

export function finding(rule: GroupRule, { file, line }: SourceLine, message: string): Finding {
  return { rule, severity: GROUP_RULES[rule].severity, message, file, line };
}

/** What reading one file has to say. */
export class ReadLog {
  readonly findings: Finding[] = [];
  private readonly said = new Set<string>();

  constructor(private readonly file: string) {}

  add(rule: GroupRule, line: number, message: string): void {
    this.findings.push(finding(rule, { file: this.file, line }, message));
  }

  /** For a habit of the file's writer, which would otherwise be reported on every line. */
  addOnce(rule: GroupRule, line: number, message: string): void {
    if (!this.said.has(message)) this.add(rule, line, message);
    this.said.add(message);
  }

  misread(line: number, what: string, remedy: string): void {
    this.addOnce("game-misreads", line, `${what}: read here as meant, but the game will not read it so; ${remedy}`);
  }
}
