import { describeValue } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
import { KNOWN_BUILDS, VERSION_CONSTANTS } from "./version-data.js";

export type VersionName = keyof typeof VERSION_CONSTANTS;
/** A version, its packed value, or any text that `Version.parse` takes. */
export type VersionLike = Version | bigint | string;

/** The constants that change a path layout, oldest first. */
export const PATH_GATES = {
  flags: "taxiDispatchCenter",
  totalCost: "totalPathfindCost",
  methods: "usedPathfindMethods",
  state: "pathfindState",
} as const;

const RELEASE_LETTERS = ["", "a", "b", "f"];
const LABEL = /^v?(\d+)\.(\d+)\.(\d+)([abf])(\d+)(?:\s*\((\d+)\.([0-9a-f]+)\))?(?:\s*\[(\d+)\.(\d+)\])?$/i;
const LABEL_FIELD_WIDTHS = [6, 6, 8, 4, 8];

/** `Colossal.Version`. `valueOf` is the packed value, so `a >= b` works as in C#; use `equals` for equality. */
class GameVersion {
  // The halves of `packed`: gates are tested once an element, and comparing bigints is slow.
  private readonly high: number;
  private readonly low: number;

  constructor(
    readonly packed: bigint,
    /** Build-farm number and changeset. It plays no part in comparison. */
    readonly extra = 0,
  ) {
    if (typeof packed !== "bigint") throw badVersion(packed, "a bigint");
    if (BigInt.asIntN(64, packed) !== packed) throw badVersion(String(packed), "a signed 64-bit integer");
    if (!Number.isInteger(extra)) throw badVersion(extra, "a whole number as the build's extra");
    this.high = Number(packed >> 32n);
    this.low = Number(packed & 0xffffffffn);
  }

  /** Takes a constant's name, a label such as `1.4.2f1` or `0.11.1a1 [3972.27909]`, or the packed decimal. */
  static parse(text: string): Version {
    if (typeof text !== "string") return GameVersion.from(text);
    const trimmed = text.trim();
    if (/^\d{1,19}$/.test(trimmed)) return new GameVersion(BigInt(trimmed));
    return constantsByLowerName.get(trimmed.toLowerCase()) ?? parseLabel(trimmed);
  }

  /** Takes a version in any of its forms. */
  static from(version: VersionLike): Version {
    if (version instanceof GameVersion) return version;
    if (typeof version === "bigint") return new GameVersion(version);
    if (typeof version === "string") return GameVersion.parse(version);
    throw badVersion(version, "a Version, a bigint or text; a JavaScript number cannot hold 64 bits");
  }

  get major(): number {
    return this.high >>> 26;
  }
  get minor(): number {
    return (this.high >>> 20) & 0x3f;
  }
  get build(): number {
    return (this.high >>> 12) & 0xff;
  }
  /** 1 is `a`, 2 is `b`, 3 is `f`. */
  get releaseType(): number {
    return (this.high >>> 8) & 0xf;
  }
  get increment(): number {
    return this.high & 0xff;
  }
  get buildDay(): number {
    return this.low >>> 16;
  }
  get buildTime(): number {
    return this.low & 0xffff;
  }

  /** The short form, such as `1.4.2f1`. */
  get label(): string {
    const letter = RELEASE_LETTERS[this.releaseType] || `?${this.releaseType}?`;
    return `${this.major}.${this.minor}.${this.build}${letter}${this.increment}`;
  }

  isAtLeast(gate: VersionLike): boolean {
    const { high, low } = gate instanceof GameVersion ? gate : GameVersion.from(gate);
    return this.high > high || (this.high === high && this.low >= low);
  }

  equals(other: VersionLike): boolean {
    return this.packed === GameVersion.from(other).packed;
  }

  compare(other: VersionLike): -1 | 0 | 1 {
    if (this.equals(other)) return 0;
    return this.isAtLeast(other) ? 1 : -1;
  }

  valueOf(): bigint {
    return this.packed;
  }

  /** The game's own form, such as `1.4.2f1 (1382.9124) [5996.32957]`. */
  toString(): string {
    const extra = this.extra === 0 ? "" : ` (${this.extra >>> 16}.${(this.extra & 0xffff).toString(16)})`;
    return `${this.label}${extra} [${this.buildDay}.${this.buildTime}]`;
  }

  toJSON(): string {
    return this.toString();
  }
}

const constantEntries = Object.entries(VERSION_CONSTANTS).map(
  ([name, packed]) => [name, new GameVersion(packed)] as const,
);
const constants = Object.fromEntries(constantEntries) as Readonly<Record<VersionName, GameVersion>>;
const constantsByLowerName = new Map(constantEntries.map(([name, version]) => [name.toLowerCase(), version]));
const builds: readonly GameVersion[] = KNOWN_BUILDS.map(({ packed, extra }) => new GameVersion(packed, extra));

export type Version = GameVersion;
/**
 * A version of the game. Each of the game's named constants is a member.
 * @example
 * Version.parse("1.4.2f1").isAtLeast(Version.taxiDispatchCenter); // true
 */
export const Version = Object.assign(GameVersion, constants, {
  /** Every named constant. */
  constants,
  /** Released builds whose full version is known, oldest first. */
  builds,
  /** The newest known build, and the default wherever a version is optional. */
  current: builds[builds.length - 1],
});

// Options name their version anew for each reader, and resolving a label looks at every constant.
const shortLabels = new Map<bigint, Version>();

function parseLabel(text: string): Version {
  const match = LABEL.exec(text);
  if (!match) throw badVersion(text, "a constant's name, a label such as 1.4.2f1, or the packed decimal");
  const [, major, minor, build, letter, increment, farm = "0", changeset = "0", day, time] = match;
  const fields = [major, minor, build, RELEASE_LETTERS.indexOf(letter.toLowerCase()), increment].map(Number);
  const label = pack(text, fields, LABEL_FIELD_WIDTHS) << 32n;
  if (day === undefined) {
    const version = shortLabels.get(label) ?? resolveShortLabel(label);
    if (shortLabels.size < 1000) shortLabels.set(label, version);
    return version;
  }
  const extra = Number(pack(text, [Number(farm), Number.parseInt(changeset, 16)], [16, 16])) | 0;
  return new GameVersion(label | pack(text, [Number(day), Number(time)], [16, 16]), extra);
}

function pack(text: string, fields: number[], widths: number[]): bigint {
  return fields.reduce((packed, field, index) => {
    if (field >= 2 ** widths[index])
      throw badVersion(text, `a number below ${2 ** widths[index]} in place of ${field}`);
    return (packed << BigInt(widths[index])) | BigInt(field);
  }, 0n);
}

/** A short label stands for the newest known version that bears it, so that all gates of that release hold. */
function resolveShortLabel(label: bigint): Version {
  const bearsLabel = (version: Version): boolean => version.packed >> 32n === label >> 32n;
  const sharing = constantEntries.filter(([, version]) => bearsLabel(version)).sort(([, a], [, b]) => a.compare(b));
  for (const gate of Object.values(PATH_GATES)) {
    const before = sharing.findLast(([, version]) => !version.isAtLeast(constants[gate]));
    if (before && bearsLabel(constants[gate])) {
      throw new PathpackError("ambiguous", `version ${before[1].label} lies on both sides of the gate ${gate}`, {
        hint: `name a constant: ${before[0]} for the layout before it, ${gate} for the one from it on`,
      });
    }
  }
  return builds.find(bearsLabel) ?? sharing.at(-1)?.[1] ?? new GameVersion(label);
}

function badVersion(value: unknown, expected: string): PathpackError {
  return new PathpackError("bad-version", "this is not a game version", { expected, found: describeValue(value) });
}
