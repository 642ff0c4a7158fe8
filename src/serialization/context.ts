import { checkSharedOptions, listOf, type Shape } from "../base/arguments.js";
import { Version, type VersionLike } from "./version.js";

/** Why data is being written or read. */
export const Purpose = {
  SaveGame: "SaveGame",
  NewGame: "NewGame",
  LoadGame: "LoadGame",
  SaveMap: "SaveMap",
  NewMap: "NewMap",
  LoadMap: "LoadMap",
  Cleanup: "Cleanup",
} as const;
export type Purpose = keyof typeof Purpose;

export interface ContextOptions {
  /** Default: the newest known build. */
  version?: VersionLike;
  /** Default: `LoadGame` for a reader, otherwise `SaveGame`. */
  purpose?: Purpose;
  formatTags?: Iterable<string>;
}

export const CONTEXT_OPTIONS: Shape<ContextOptions> = {
  version: "any",
  purpose: Object.values(Purpose),
  formatTags: "iterable",
};

/** What a layout may branch on. A Context is itself valid wherever ContextOptions are. */
export class Context implements ContextOptions {
  readonly version: Version;
  readonly purpose: Purpose;
  readonly formatTags: ReadonlySet<string>;

  constructor(options: ContextOptions = {}) {
    checkSharedOptions(options, CONTEXT_OPTIONS);
    const { version = Version.current, purpose = Purpose.SaveGame, formatTags } = options;
    this.version = Version.from(version);
    this.purpose = purpose;
    this.formatTags = ownSetOf(formatTags);
  }

  /** Whether the data was written with this format tag. */
  hasTag(tag: string): boolean {
    return this.formatTags.has(tag);
  }
}

const ownSets = new WeakSet<Iterable<string>>();

/** Another context's set is shared, since each of a save's many blocks gets a reader. */
function ownSetOf(tags: Iterable<string> | undefined): ReadonlySet<string> {
  if (tags && ownSets.has(tags)) return tags as ReadonlySet<string>;
  const set = new Set(tags && listOf(tags, "string", ["options", "formatTags"]));
  if (tags) ownSets.add(set);
  return set;
}
