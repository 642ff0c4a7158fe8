import { Version, type VersionLike } from "../serialization/version.js";
import { FORMAT_TAGS } from "../serialization/version-data.js";

/** By the first build that is known to write them. 1.6.0f1 has five more, whose names are unknown. */
const TAGS_BY_BUILD: readonly [string, readonly string[]][] = [
  ["1.6.0f1", [...FORMAT_TAGS, "EasyModeDeathRateFix", "HouseholdPetLimit", "PrefabIDHash", "TripPriority"]],
  ["1.4.2f1", FORMAT_TAGS],
  ["1.3.3f1", FORMAT_TAGS.slice(0, 12)],
];

/** The format tags that a version of the game is known to write. */
export function formatTagsOf(version: VersionLike): readonly string[] {
  const { packed } = Version.from(version);
  // By the label alone, since builds of one release differ in their day.
  return TAGS_BY_BUILD.find(([label]) => packed >> 32n >= Version.parse(label).packed >> 32n)?.[1] ?? [];
}
