import type { Finding } from "../../../base/finding.js";
import type { PathBuffers } from "../../../pathfind/columnar/path-buffers.js";
import { checkPathBuffers } from "../../../pathfind/edit/check.js";
import { patchPathBuffers } from "../../../pathfind/edit/patch.js";
import { selectBuffers } from "../../../pathfind/edit/select.js";
import { decodePathBuffers } from "../../../pathfind/raw/decode.js";
import { layoutOf } from "../../../pathfind/raw/layouts.js";
import { walkPathBuffers } from "../../../pathfind/raw/plain-buffers.js";
import type { PathRule } from "../../../pathfind/rules.js";
import { Version } from "../../../serialization/version.js";
import type { Content, Dataset, Destination, Differences, Edit, Report, Request } from "../../format.js";
import { figureLines } from "../../report.js";
import { type DecodeSource, rowDecoders } from "../decode-rows.js";
import { type Comparable, diffDatasets } from "../diff.js";
import { describePatch, editsFrom, requireEdit } from "../edits.js";
import { bufferSelectionFrom } from "../selection.js";
import { explainRaw } from "./explain.js";
import type { RawInput } from "./input.js";
import { hexLines, migrate } from "./write.js";

/** A raw file of path buffers. */
export class RawBuffers implements Comparable {
  readonly decode: Dataset["decode"];
  readonly rules = ["target-out-of-range", "delta-not-finite", "missing-target", "non-canonical"] satisfies PathRule[];
  private decoded: PathBuffers | undefined;

  constructor(
    readonly input: RawInput,
    readonly request: Request,
  ) {
    const decoders = rowDecoders(async () => this.rows(), request.host);
    const raw = (): Content | Promise<Content> => {
      input.layoutForWriting();
      return decoders.raw?.() ?? [];
    };
    this.decode = { ...decoders, raw };
  }

  get buffers(): PathBuffers {
    this.decoded ??= decodePathBuffers(this.input.bytes, this.input.layout());
    return this.decoded;
  }

  async info(): Promise<Report> {
    const { version, type, framing } = this.input.layout();
    const json = {
      format: "cs2-raw",
      type,
      framing,
      version: version.toString(),
      layout: layoutOf(type, version).description,
      bytes: this.input.bytes.length,
      buffers: this.buffers.length,
      elements: this.buffers.elementCount,
    };
    const { layout, bytes, buffers, elements } = json;
    return { json, lines: ["Raw path buffers", ...figureLines({ layout, framing, bytes, buffers, elements })] };
  }

  explain(): Content {
    return explainRaw(this.input, walkPathBuffers, () => this.buffers);
  }

  async check(): Promise<Finding[]> {
    return this.findings();
  }

  remedy(rule: string): string | undefined {
    if (rule !== "non-canonical") return undefined;
    // Nothing is written on the guess of an old layout, so the advice must say the version outright.
    const { type, version } = this.input.layout();
    const { versionName } = layoutOf(type, version);
    const isGuess = !this.input.givenVersion && versionName !== layoutOf(type, Version.current).versionName;
    return `${isGuess ? `--game-version ${versionName} ` : ""}--canonicalize -o OUT`;
  }

  compared(versionFlag: string): PathBuffers {
    return decodePathBuffers(this.input.bytes, this.input.versionedBy(versionFlag).layout());
  }

  diff(other: Dataset): Promise<Differences> {
    return diffDatasets(this, other);
  }

  async patch({ output }: Destination): Promise<Edit> {
    const { input, request } = this;
    requireEdit(request.options);
    const patch = { ...(await editsFrom(request)), select: bufferSelectionFrom(request.options) };
    const result = patchPathBuffers(input.bytes, patch, input.layoutForWriting());
    const report = describePatch(result, request.host);
    if (output !== undefined) return { report, files: [{ path: output, content: result.bytes }] };
    const content = input.shape.hex ? hexLines(result.bytes) : result.bytes;
    return { report, files: result.changes.length > 0 ? [{ path: request.inputs[0].path, content }] : [] };
  }

  async migrate(output: string): Promise<Edit> {
    return migrate(this.input, this.request, output);
  }

  private findings(): Finding[] {
    return checkPathBuffers(this.input.bytes, this.input.layout());
  }

  private rows(): DecodeSource {
    const { buffers } = this;
    const layout = this.input.layout();
    const selected = selectBuffers(buffers, bufferSelectionFrom(this.request.options), () => this.findings());
    return { buffers, selected, layout, heading: { format: "cs2-raw", version: layout.version.toString() } };
  }
}
