import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { nodeFromJson } from "../../layout/json.js";
import { parseInteger } from "../../text/read/cells.js";
import { FloatReader } from "../../text/read/floats.js";
import { readRows } from "../../text/read/read-rows.js";
import { fieldOf } from "../../text/read/sink.js";
import type { TextInput } from "../../text/text-stream.js";
import { assignInformation, type InformationValue, PathInformation } from "../components/path-information.js";
import { INFORMATION, INFORMATION_FIELDS } from "./information-to-text.js";

/** PathInformation records from JSON, NDJSON or CSV. A table is ordered by its `record` column, if it has one. */
export async function parseInformationRows(input: TextInput, progress?: Progress): Promise<PathInformation[]> {
  const floats = new FloatReader();
  const records = new Map<number, PathInformation>();
  await readRows(
    input,
    {
      listName: "records",
      rowField: "origin",
      requiredColumns: INFORMATION_FIELDS,
      floats,
      addJson: ({ value }) =>
        void records.set(
          records.size,
          informationFrom((name) => fieldOf(value, name), floats),
        ),
      addCsv: (row) => {
        const number = parseInteger(row("record") ?? records.size, "record", 0);
        if (records.has(number)) throw new PathpackError("ambiguous", `record ${number} is given twice`);
        records.set(number, informationFrom(row, floats));
      },
    },
    progress,
  );
  return [...records].sort(([a], [b]) => a - b).map(([, record]) => record);
}

export function informationFrom(field: (name: string) => unknown, floats: FloatReader): PathInformation {
  const fields = Object.fromEntries(INFORMATION_FIELDS.map((name) => [name, field(name)]));
  return assignInformation(
    new PathInformation(),
    nodeFromJson(INFORMATION, fields, undefined, floats) as InformationValue,
  );
}
