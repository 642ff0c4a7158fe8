import { readWhole } from "../../../base/byte-source.js";
import { fromHex } from "../../../base/bytes.js";
import { attempt, PathpackError } from "../../../base/errors.js";
import { FRAMINGS, type Framing } from "../../../pathfind/raw/framing.js";
import { type DetectedLayout, detectLayout, RAW_TYPES, type RawType } from "../../../pathfind/raw/layouts.js";
import type { Version } from "../../../serialization/version.js";
import { decodeText, peekText } from "../../../text/decode-text.js";
import type { Request } from "../../format.js";
import type { Options } from "../../options.js";
import { versionFrom } from "../versions.js";

const LIMITS = { "raw-size": 2 ** 30 };
// Hex text is held as one string, which Node caps at just under 2 ** 29 characters.
const MAX_HEX_SIZE = 2 ** 29 - 2 ** 10;

export interface RawShape {
  readonly type: RawType;
  readonly framing: Framing;
  readonly lenient: boolean;
  readonly hex: boolean;
}

export interface RawLayout extends RawShape {
  readonly version: Version;
}

export function rawShapeFrom(options: Options): RawShape {
  return {
    type: options.choice("type", RAW_TYPES) ?? "path-element",
    framing: options.choice("framing", FRAMINGS) ?? "buffers",
    lenient: options.has("lenient"),
    hex: options.has("hex"),
  };
}

/** A raw file's bytes, and how to read them. */
export class RawInput {
  private found: RawLayout | undefined;
  private fitting: DetectedLayout | undefined;

  private constructor(
    readonly bytes: Uint8Array,
    readonly shape: RawShape,
    readonly givenVersion: Version | undefined,
    private readonly request: Request,
    private readonly versionFlag = "game-version",
  ) {}

  static async load(request: Request): Promise<RawInput> {
    const { inputs, options, host } = request;
    const shape = rawShapeFrom(options);
    const version = versionFrom(options.text("game-version"), host);
    const limit = Math.min(options.limits(LIMITS)["raw-size"], shape.hex ? MAX_HEX_SIZE : Number.POSITIVE_INFINITY);
    const stored = await readWhole(inputs[0].files[0], { name: "raw-size", bytes: limit });
    return new RawInput(shape.hex ? fromHex(decodeText(stored)) : stored, shape, version, request);
  }

  /** The same bytes, with the version that another flag gives. */
  versionedBy(flag: string): RawInput {
    const version = versionFrom(this.request.options.text(flag), this.request.host) ?? this.givenVersion;
    return new RawInput(this.bytes, this.shape, version, this.request, flag);
  }

  /** The given version, or else the one layout that fits. */
  layout(): RawLayout {
    this.found ??= { ...this.shape, version: this.givenVersion ?? this.detect() };
    return this.found;
  }

  /** A cut-off new file can fit an old layout, so nothing is written on that guess. */
  layoutForWriting(): RawLayout {
    if (this.givenVersion) return this.layout();
    const { description, versionName, newest } = this.fittingLayout();
    if (newest) return this.layout();
    throw new PathpackError("refused", `these bytes fit the layout ${description}, but so can new data cut short`, {
      hint: `if they really are that old, say so with --${this.versionFlag} ${versionName}`,
    });
  }

  private detect(): Version {
    const { description, version, immaterial } = this.fittingLayout();
    if (!immaterial)
      this.request.host.note(
        `no --${this.versionFlag} given; reading the layout ${description}, the only one that fits`,
      );
    return version;
  }

  private fittingLayout(): DetectedLayout {
    const layout = attempt(() => {
      this.fitting ??= detectLayout(this.bytes, this.shape);
      return this.fitting;
    });
    if (!(layout instanceof PathpackError)) return layout;
    if (layout.code !== "ambiguous") throw (!this.shape.hex && notPathData(this.bytes)) || layout;
    throw layout.respelt(() => `--${this.versionFlag}`);
  }
}

/** Raw is the last resort of detection, so any stray file ends up here, and deserves a plainer answer. */
function notPathData(bytes: Uint8Array): PathpackError | undefined {
  const text = peekText(bytes.subarray(0, 512));
  if (text.length < 4 || /[^\P{Cc}\t\r\n]/u.test(text) || /\ufffd./.test(text)) return undefined;
  let hint = "it is not a save or any other known format";
  if (/^[\s\da-fx,;:-]+$/i.test(text)) hint = "it looks like hex, which --hex reads";
  else if (/^\s*[{[]|\b(target|modelId)\b/i.test(text))
    hint = "if `decode` wrote it, `encode` and `patch --paths` take it back";
  return new PathpackError("not-a-save", "this is text, not path data", { offset: 0, hint });
}
