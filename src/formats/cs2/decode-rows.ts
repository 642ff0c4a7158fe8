import type { PathpackError } from "../../base/errors.js";
import { PathInformationLayout, PathOwnerLayout } from "../../pathfind/components/layouts.js";
import { pickBuffers } from "../../pathfind/edit/select.js";
import { type EncodeOptions, encodePathBuffers } from "../../pathfind/raw/encode.js";
import { RecordJson } from "../../pathfind/text/record-json.js";
import type { Heading, StoredRows } from "../../pathfind/text/rows.js";
import { tableOfPaths } from "../../pathfind/text/to-columns.js";
import { sheetBytes } from "../../pathfind/text/to-csv.js";
import { jsonBytes } from "../../pathfind/text/to-json.js";
import { toTable } from "../../pathfind/text/to-table.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { tableToParquet } from "../../text/write/table-to-parquet.js";
import { bytesOf } from "../content.js";
import type { Content, Dataset, Host } from "../format.js";

export interface DecodeSource extends Omit<StoredRows, "selected"> {
  selected: number[];
  heading: Heading;
  layout: EncodeOptions;
  /** Thrown after the rows that could be read. */
  failure?: PathpackError;
}

/** What a save knows about its paths besides their elements. */
export function detailsOfPaths(paths: SavePaths): Pick<StoredRows, "detailsOf" | "labelOf" | "writeState"> {
  const { version } = paths.save;
  const owners = new RecordJson("pathOwner", PathOwnerLayout, version, { elementIndex: "index" });
  const results = new RecordJson("information", PathInformationLayout, version);
  return {
    detailsOf: (buffer) => paths.detailsOf(buffer),
    labelOf: (buffer) => ({ entity: paths.entityOf(buffer), owner: paths.groupOf(buffer).owner }),
    writeState(out, buffer): void {
      const { pathOwners, information, rows, firstBuffer } = paths.groupOf(buffer);
      const entity = rows.entityAt(buffer - firstBuffer);
      if (pathOwners) owners.write(out, pathOwners.data, pathOwners.rows.positionOf(entity));
      if (information) results.write(out, information.data, information.rows.positionOf(entity));
    },
  };
}

/** The forms that saves and raw files share. */
export function rowDecoders(load: () => Promise<DecodeSource>, host: Host): Dataset["decode"] {
  type Render = (rows: StoredRows, source: DecodeSource) => Content;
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
