export type Severity = "error" | "warning";

/** One result of a check. Where it is depends on the format. */
export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  entity?: number;
  /** In a raw file, which has no entities. */
  buffer?: number;
  record?: number;
  element?: number;
  component?: string;
  file?: string;
  line?: number;
  node?: number | string;
}
