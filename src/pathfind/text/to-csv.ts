import { formatFloatBits } from "../../base/float.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import { pathElementFlagSet } from "../components/flags.js";
import { CSV_COLUMNS, type PathRows } from "./rows.js";

/** One element a row; an empty buffer is one row without an element. No cell holds text from a file. */
export function* toCsv({ buffers, selected, detailsOf, save = "" }: PathRows): Generator<string> {
  const { offsets, targets, xBits, yBits, flags } = buffers;
  const flagTexts = Array.from({ length: 256 }, (_, value) => pathElementFlagSet.names(value).join("|"));
  yield `${CSV_COLUMNS.join(",")}\n`;
  for (const buffer of selected) {
    const { entity = "", owner = "" } = detailsOf?.(buffer) ?? {};
    const prefix = `${buffer},${entity},${owner},`;
    const start = offsets[buffer];
    if (start === offsets[buffer + 1]) yield `${prefix},,,,,${save}\n`;
    for (let at = start; at < offsets[buffer + 1]; at++) {
      const delta = `${formatFloatBits(xBits[at])},${formatFloatBits(yBits[at])}`;
      yield `${prefix}${at - start},${entityToCell(targets[at])},${delta},${flagTexts[flags[at]]},${save}\n`;
    }
  }
}

export function entityToCell(entity: EntityRef): string {
  return entity === NO_ENTITY ? "" : `${entity}`;
}
