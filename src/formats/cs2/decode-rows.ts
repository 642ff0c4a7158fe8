import type { PathpackError } from "../../base/errors.js";
import { pickBuffers } from "../../pathfind/edit/select.js";
import { type EncodeOptions, encodePathBuffers } from "../../pathfind/raw/encode.js";
import type { Heading, PathRows } from "../../pathfind/text/rows.js";
import { toCsv } from "../../pathfind/text/to-csv.js";
import { toJson, toNdjson } from "../../pathfind/text/to-json.js";
import { toTable } from "../../pathfind/text/to-table.js";
import type { Content, Dataset, Host } from "../format.js";

export interface DecodeSource extends Omit<PathRows, "selected"> {
  selected: number[];
  heading: Heading;
  layout: EncodeOptions;
  /** Thrown after the rows that could be read. */
  failure?: PathpackError;
}

/** The forms that saves and raw files share. */
export function rowDecoders(load: () => Promise<DecodeSource>, host: Host): Dataset["decode"] {
  type Render = (rows: PathRows, source: DecodeSource) => Iterable<string | Uint8Array>;
  const decoder = (render: Render) => async (): Promise<Content> => {
    const source = await load();
    const { selected, buffers, failure } = source;
    if (selected.length === 0 && buffers.length > 0) host.note("no path matches the selection");
    function* counted(): Generator<number> {
      const progress = host.progress("Writing paths");
      for (const [index, buffer] of selected.entries()) {
        yield buffer;
        progress(index + 1, selected.length);
      }
    }
    function* content(): Generator<string | Uint8Array> {
      yield* render({ ...source, selected: counted() }, source);
      if (failure) throw failure;
    }
    return content();
  };
  return {
    table: decoder(toTable),
    json: decoder((rows, { heading }) => toJson(rows, heading)),
    ndjson: decoder(toNdjson),
    csv: decoder(toCsv),
    raw: decoder((_, { buffers, selected, layout }) => [encodePathBuffers(pickBuffers(buffers, selected), layout)]),
  };
}
