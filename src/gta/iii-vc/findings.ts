import type { Finding, Severity } from "../../base/finding.js";

export const GROUP_RULES = [
  "bad-lanes",
  "bad-model",
  "bad-next",
  "bad-placement",
  "duplicate-group",
  "dynamic-model",
  "external-links",
  "extra-fields",
  "game-misreads",
  "group-shape",
  "group-size",
  "height-gap",
  "ignored-section",
  "island",
  "lane-mismatch",
  "laneless-link",
  "missing-end",
  "missing-fields",
  "missing-file",
  "mixed-join",
  "model-name",
  "odd-value",
  "open-external",
  "over-limit",
  "same-position",
  "self-link",
  "slot-order",
  "stray-lines",
  "syntax",
  "too-many-lanes",
  "undefined-model",
  "unknown-type",
  "untied-external",
  "width-capped",
] as const;
export type GroupRule = (typeof GROUP_RULES)[number];

/** A line of a file. Groups that were not read from a file have no line. */
export interface SourceLine {
  readonly file: string;
  readonly line?: number;
}

export function finding(severity: Severity, rule: GroupRule, { file, line }: SourceLine, message: string): Finding {
  return { rule, severity, message, file, line };
}

/** What reading one file has to say. */
export class ReadLog {
  readonly findings: Finding[] = [];
  private readonly said = new Set<string>();

  constructor(private readonly file: string) {}

  error(rule: GroupRule, line: number, message: string): void {
    this.findings.push(finding("error", rule, { file: this.file, line }, message));
  }

  warn(rule: GroupRule, line: number, message: string): void {
    this.findings.push(finding("warning", rule, { file: this.file, line }, message));
  }

  /** For a habit of the file's writer, which would otherwise be reported on every line. */
  warnOnce(rule: GroupRule, line: number, message: string): void {
    if (!this.said.has(message)) this.warn(rule, line, message);
    this.said.add(message);
  }

  misread(line: number, what: string, remedy: string): void {
    this.warnOnce("game-misreads", line, `${what}: read here as meant, but the game will not read it so; ${remedy}`);
  }
}
