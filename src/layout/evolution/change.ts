import type { SourcePlace } from "../definition.js";

/** Stable: programs may switch on these. */
export const CHANGE_RULES = [
  "added-field",
  "removed-field",
  "renamed-field",
  "changed-type",
  "changed-order",
  "changed-enum",
  "changed-default",
  "dropped-branch",
  "changed-kind",
  "changed-stride",
  "changed-layout",
  "added-component",
  "removed-component",
  "renamed-component",
  "shared-former-name",
  "not-compared",
] as const;
export type ChangeRule = (typeof CHANGE_RULES)[number];

/** Old data that shows a break. */
export interface ExampleRecord {
  readonly hex: string;
  /** Its values under the old layout, and under the new one, as text. */
  readonly saved: string;
  readonly read: string;
  /** The packed version, as a decimal. */
  readonly gameVersion: string;
  readonly formatTags: readonly string[];
}

export interface LayoutChange {
  /** Its name in the new layouts, if it is there. */
  readonly component: string;
  /** Its name in the old layouts, if that was another. */
  readonly oldComponent?: string;
  /** Whether old data would be misread or lost. For `not-compared`, it may be. */
  readonly breaking: boolean;
  readonly rule: ChangeRule;
  readonly message: string;
  readonly field?: string;
  /** In the new source. */
  readonly source?: SourcePlace;
  readonly oldSource?: SourcePlace;
  readonly record?: ExampleRecord;
}

/** A change of a component that is not named yet. */
export type Change = Omit<LayoutChange, "component">;

export function removalOf(oldSource: SourcePlace | undefined): Change {
  return {
    breaking: true,
    rule: "removed-component",
    message: "it is gone, and the game will skip its data",
    oldSource,
  };
}
