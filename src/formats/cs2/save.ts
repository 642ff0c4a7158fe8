import { hasElementFlags } from "../../pathfind/path-element.js";
import { readPaths, type SavePaths } from "../../save/paths.js";
import { openSave, type Save } from "../../save/save.js";
import { selectPaths } from "../../save/select.js";
import { DEFAULT_MAX_BUFFER_SIZE } from "../../save/stream.js";
import { plural } from "../../serialization/text.js";
import type { Content, Dataset, Report, Request } from "../format.js";
import { type DecodeSource, rowDecoders } from "./decode-rows.js";
import { explainEntities } from "./save-explain.js";
import { saveReport } from "./save-info.js";
import { selectionFrom } from "./selection.js";
import { noteIfNewer } from "./versions.js";

export async function open(request: Request): Promise<Dataset> {
  const { inputs, options, host } = request;
  const save = await openSave(inputs[0].files[0], {
    codecs: host.codecs,
    lenient: options.has("lenient"),
    maxBufferSize: options.limits({ "buffer-size": DEFAULT_MAX_BUFFER_SIZE })["buffer-size"],
  });
  noteIfNewer(save.version, host);
  if (save.trailingSize > 0)
    host.note(`the last buffer is followed by ${plural(save.trailingSize, "byte")} that the game ignores`);
  return new SaveDataset(save, request);
}

export class SaveDataset implements Dataset {
  readonly decode: Dataset["decode"];

  constructor(
    readonly save: Save,
    private readonly request: Request,
  ) {
    const decoders = rowDecoders(() => this.rows(), request.host);
    const raw = (): Content | Promise<Content> => {
      if (!hasElementFlags(save.version)) request.host.note("writing the save's own layout, before taxiDispatchCenter");
      return decoders.raw?.() ?? [];
    };
    this.decode = { ...decoders, raw };
  }

  /** Components that cannot be read are noted. With `keepGoing`, the caller must report `incomplete`. */
  async paths(keepGoing = false): Promise<SavePaths> {
    const paths = await readPaths(this.save, { keepGoing });
    for (const { error } of paths.problems) if (error !== paths.incomplete) this.request.host.note(error.message);
    return paths;
  }

  async info(): Promise<Report> {
    return saveReport(await this.paths(true), this.request.host);
  }

  explain(): Content {
    return explainEntities(this.save, selectionFrom(this.request.options).entities);
  }

  private async rows(): Promise<DecodeSource> {
    const selection = selectionFrom(this.request.options);
    const paths = await this.paths(true);
    const { version, hash } = this.save;
    return {
      buffers: paths.buffers,
      selected: selectPaths(paths, selection),
      save: hash,
      detailsOf: (buffer) => paths.detailsOf(buffer),
      heading: { format: "cs2-save", version: version.toString() },
      layout: { version },
      failure: paths.incomplete,
    };
  }
}
