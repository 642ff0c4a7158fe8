import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { TextInput } from "../../text/text-stream.js";
import { pathFlagSet, pathMethodSet } from "../components/flags.js";
import { PathInformation } from "../components/path-information.js";
import { fieldOf, readRows } from "./from-text.js";
import { INFORMATION_FIELDS } from "./information-to-text.js";
import { FloatReader, parseEntity, parseFlags, parseInt32 } from "./values.js";

/** PathInformation records from JSON, NDJSON or CSV. A table is ordered by its `record` column, if it has one. */
export async function parseInformationRows(input: TextInput, progress?: Progress): Promise<PathInformation[]> {
  const floats = new FloatReader();
  const records = new Map<number, PathInformation>();
  await readRows(
    input,
    {
      listName: "records",
      rowField: "origin",
      requiredColumns: INFORMATION_FIELDS.map((name) => name.toLowerCase()),
      floats,
      addJson: ({ value }) =>
        void records.set(
          records.size,
          informationFrom((name) => fieldOf(value, name), floats),
        ),
      addCsv: (row) => {
        const number = parseInt32(row("record") ?? records.size, "record", 0);
        if (records.has(number)) throw new PathpackError("ambiguous", `record ${number} is given twice`);
        records.set(
          number,
          informationFrom((name) => row(name.toLowerCase()), floats),
        );
      },
    },
    progress,
  );
  return [...records].sort(([a], [b]) => a - b).map(([, record]) => record);
}

export function informationFrom(field: (name: string) => unknown, floats: FloatReader): PathInformation {
  const record = new PathInformation();
  record.origin = parseEntity(field("origin"), "origin");
  record.destination = parseEntity(field("destination"), "destination");
  record.distanceBits = floats.bits(field("distance"), "distance");
  record.durationBits = floats.bits(field("duration"), "duration");
  record.totalCostBits = floats.bits(field("totalCost"), "totalCost");
  record.methods = parseFlags(pathMethodSet, field("methods"), "methods");
  record.state = parseFlags(pathFlagSet, field("state"), "state");
  return record;
}
