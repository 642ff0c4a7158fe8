import { pickBuffers } from "../../pathfind/edit/edit.js";
import { type EncodeOptions, encodePathBuffers } from "../../pathfind/raw/codec.js";
import {
  type Heading,
  type StoredDetails,
  type StoredRows,
  tablesOfPaths,
  toTable,
} from "../../pathfind/text/to-tables.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { writeTables } from "../../text/write/forms.js";
import { inTableForms } from "../content.js";
import type { Dataset, Host } from "../format.js";

export interface DecodeSource extends Omit<StoredRows, "selected"> {
  selected: number[];
  heading: Heading;
  layout: EncodeOptions;
}

/** What a save knows about its paths besides their elements. */
export function detailsOfPaths(paths: SavePaths): Pick<StoredRows, "detailsOf" | "stored"> {
  const storedDetailsOf = (buffer: number, withRecords: boolean): StoredDetails => {
    const { owner, pathOwners, information, rows, firstBuffer } = paths.groupOf(buffer);
    const entity = rows.entityAt(buffer - firstBuffer);
    if (!withRecords) return { entity, owner };
    return { entity, owner, pathOwner: pathOwners?.bytesOf(entity), information: information?.bytesOf(entity) };
  };
  return {
    detailsOf: (buffer) => paths.detailsOf(buffer),
    stored: { context: paths.save.context, detailsOf: storedDetailsOf },
  };
}

/** The forms that saves and raw files share. */
export function pathDecoders(load: () => Promise<DecodeSource>, host: Host): Dataset["decode"] {
  const selection = async (): Promise<DecodeSource> => {
    const source = await load();
    if (source.selected.length === 0 && source.buffers.length > 0) host.note("no path matches the selection");
    return source;
  };
  function* counted(selected: readonly number[]): Generator<number> {
    const progress = host.progress("Writing paths");
    for (const [index, buffer] of selected.entries()) {
      yield buffer;
      progress(index + 1, selected.length);
    }
  }
  return {
    ...inTableForms(async (form) => {
      const { heading, selected, ...source } = await selection();
      const rows = { ...source, selected: counted(selected) };
      if (form === "table") return toTable(rows);
      return writeTables(tablesOfPaths(rows, form), form, {
        heading,
        listName: "buffers",
        note: (text) => host.note(text),
      });
    }),
    raw: () =>
      selection().then(({ buffers, selected, layout }) => encodePathBuffers(pickBuffers(buffers, selected), layout)),
  };
}
