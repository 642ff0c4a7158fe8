import { decodePathBuffers } from "../../pathfind/decode.js";
import { layoutOf } from "../../pathfind/layouts.js";
import type { PathBuffers } from "../../pathfind/path-buffers.js";
import { walkPathBuffers } from "../../pathfind/plain-buffers.js";
import { selectBuffers } from "../../pathfind/select.js";
import type { Content, Dataset, Report, Request } from "../format.js";
import { figureLines } from "../report.js";
import { type DecodeSource, rowDecoders } from "./decode-rows.js";
import { explainRaw } from "./raw-explain.js";
import type { RawInput } from "./raw-input.js";
import { selectionFrom } from "./selection.js";

/** A raw file of path buffers. */
export class RawBuffers implements Dataset {
  readonly decode: Dataset["decode"];
  private decoded: PathBuffers | undefined;

  constructor(
    readonly input: RawInput,
    private readonly request: Request,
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

  private rows(): DecodeSource {
    const { buffers } = this;
    const layout = this.input.layout();
    const selected = selectBuffers(buffers, selectionFrom(this.request.options));
    return { buffers, selected, layout, heading: { format: "cs2-raw", version: layout.version.toString() } };
  }
}
