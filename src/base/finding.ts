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
  /** In the world, where one line of a file can stand for several places. */
  position?: [x: number, y: number, z: number];
}

export function describePlace({ file, line, node, entity, buffer, record, element }: Finding): string {
  const parts = Object.entries({ node, entity, buffer, record, element }).filter(([, value]) => value !== undefined);
  const inFile = file && line !== undefined ? `${file}:${line}` : file;
  return [inFile, ...parts.map(([name, value]) => `${name} ${value}`)].filter(Boolean).join(", ");
}
