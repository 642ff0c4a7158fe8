const PROTOCOL_FAULTS = ["junk", "flood", "crash", "timeout"] as const;

/** A wrong answer about a path buffer, one about a component's record, or a breach of the protocol. */
export type FaultKind =
  | ("wrong-bytes" | "wrong-elements" | "refused-valid" | "accepted-damaged")
  | ("left-over" | "wrong-value" | "unreadable-output" | "unstable")
  | (typeof PROTOCOL_FAULTS)[number];

export interface FieldDifference {
  /** Such as `elements[0].codes`. */
  field: string;
  /** Where the field starts, when bytes were compared. */
  offset?: number;
  expected: string;
  actual: string;
}

export interface Fault {
  kind: FaultKind;
  message: string;
  /** What the adapter printed. Not yet safe for a terminal. */
  actual?: string;
  difference?: FieldDifference;
}

export type Outcome = "passed" | "skipped";

export function isWrongAnswer({ kind }: Fault): boolean {
  return !PROTOCOL_FAULTS.some((breach) => breach === kind);
}
