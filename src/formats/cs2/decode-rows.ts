import type { PathpackError } from "../../base/errors.js";
import { pickBuffers } from "../../pathfind/edit/select.js";
import { type EncodeOptions, encodePathBuffers } from "../../pathfind/raw/encode.js";
import type { Heading, PathRows } from "../../pathfind/text/rows.js";
import { tableOfPaths } from "../../pathfind/text/to-columns.js";
import { sheetBytes } from "../../pathfind/text/to-csv.js";
import { jsonBytes } from "../../pathfind/text/to-json.js";
import { toTable } from "../../pathfind/text/to-table.js";
import { tableToParquet } from "../../text/write/table-to-parquet.js";
import { bytesOf } from "../content.js";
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
  type Render = (rows: PathRows, source: DecodeSource) => Content;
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
    async function* content(): AsyncGenerator<Uint8Array> {
      yield* bytesOf(render({ ...source, selected: counted() }, source));
      if (failure) throw failure;
    }
    return content();
  };
  const note = (text: string): void => host.note(text);
  return {
    table: decoder(toTable),
    json: decoder((rows, { heading }) => jsonBytes(rows, heading)),
    ndjson: decoder((rows) => jsonBytes(rows)),
    csv: decoder((rows) => sheetBytes(rows, ",", note)),
    tsv: decoder((rows) => sheetBytes(rows, "\t", note)),
    parquet: decoder((rows) => tableToParquet(tableOfPaths(rows))),
    raw: decoder((_, { buffers, selected, layout }) => [encodePathBuffers(pickBuffers(buffers, selected), layout)]),
  };
}
