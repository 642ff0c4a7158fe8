import type { Finding, Severity } from "../../base/finding.js";

/** A line of a file. Groups that were not read from a file have no line. */
export interface SourceLine {
  readonly file: string;
  readonly line?: number;
}

export function finding(severity: Severity, rule: string, { file, line }: SourceLine, message: string): Finding {
  return { rule, severity, message, file, line };
}

/** What reading one file has to say. */
export class ReadLog {
  readonly findings: Finding[] = [];
  private readonly said = new Set<string>();

  constructor(private readonly file: string) {}

  error(rule: string, line: number, message: string): void {
    this.findings.push(finding("error", rule, { file: this.file, line }, message));
  }

  warn(rule: string, line: number, message: string): void {
    this.findings.push(finding("warning", rule, { file: this.file, line }, message));
  }

  /** For a habit of the file's writer, which would otherwise be reported on every line. */
  warnOnce(rule: string, line: number, message: string): void {
    if (!this.said.has(message)) this.warn(rule, line, message);
    this.said.add(message);
  }

  misread(line: number, what: string, remedy: string): void {
    this.warnOnce("game-misreads", line, `${what}: read here as meant, but the game will not read it so; ${remedy}`);
  }
}
