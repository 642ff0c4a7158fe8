export type Severity = "error" | "warning";

/** One row of a game's table of rules, which is the only home of these facts. */
export interface Rule {
  /** The usual one. A finding may be milder, as where the game will mend the fault itself. */
  readonly severity: Severity;
  /** For a player: a plain sentence on what a repair does about it, or on what else can be done. */
  readonly remedy: string;
  /** The option of a patch that usually mends it, such as `repair`. */
  readonly mend?: string;
}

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
  /** The assembly of the mod whose data does not fit. */
  mod?: string;
  file?: string;
  line?: number;
  /** In an assembly, whose `line` is 0: the type or the method. */
  within?: string;
  node?: number | string;
  /** In the world, where one line of a file can stand for several places. */
  position?: [x: number, y: number, z: number];
  /** The flags of `patch` that mend this very finding, where that was tried and does no harm. */
  mendWith?: string;
  /** The arguments of another command that mends it. */
  mendCommand?: string[];
}

export function describePlace({ file, line, within, node, entity, buffer, record, element }: Partial<Finding>): string {
  const parts = Object.entries({ node, entity, buffer, record, element }).filter(([, value]) => value !== undefined);
  const inFile = file && line ? `${file}:${line}` : file;
  return [inFile, within, ...parts.map(([name, value]) => `${name} ${value}`)].filter(Boolean).join(", ");
}
