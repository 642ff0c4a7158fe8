// `decode --component all`: a folder with a file for each table of a city.

import { PathpackError } from "../../../base/errors.js";
import { joinPath } from "../../../base/file-names.js";
import { formatCount, listSome, plural } from "../../../base/wording.js";
import { cityTablesOf } from "../../../save/city-tables.js";
import { storageOf } from "../../../save/ecs/blocks.js";
import type { Save } from "../../../save/save.js";
import { noLayoutGap } from "../../../save/unread.js";
import { type TableForm, writeTables } from "../../../text/write/forms.js";
import { spellFlag } from "../../flag-advice.js";
import type { Edit, Host, OutputFile, Request } from "../../format.js";
import { openInputs } from "../../open.js";
import { type Options, optionName } from "../../options.js";
import { saveFormat } from "../formats.js";
import { coverMisfits } from "../rows.js";
import { layoutsOfSave } from "./layouts.js";

const FLAGS = ["component", "as", "limit", "lenient", "layouts", "no-installed"];
const OWN_TABLES = ["entities", "archetypes"];
const LONGEST_NAME = 120;
/** Windows takes these for devices, whatever follows the first dot. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export async function wholeCity(
  paths: readonly string[],
  { options, host }: { options: Options; host: Host },
  folder: string,
  form: TableForm,
): Promise<Edit> {
  const stray = options.names.find((name) => !FLAGS.includes(name));
  if (stray) throw new PathpackError("usage", `--${stray} does not go with --component all`);
  const others = saveFormat.options.filter((option) => optionName(option) !== "component");
  const { format, dataset } = await openInputs(paths, options.takenBy("decode", others), host);
  if (format !== saveFormat)
    throw new PathpackError("usage", `--component all is for a save, and this is ${format.title}`);
  // Only a save too damaged to open is something else, and its `info` throws the reason.
  if (!("save" in dataset)) await dataset.info();
  const { save, request } = dataset as typeof dataset & { save: Save; request: Request };

  const { library } = await layoutsOfSave(save, request, "all");
  const { tables, problems, withoutLayout } = await cityTablesOf(save, library, {
    progress: host.progress("Reading components"),
  });
  coverMisfits(host, { save, layouts: library }, problems);
  for (const [type, bytes] of withoutLayout)
    host.coverage.add(noLayoutGap(type, { asked: false, spell: spellFlag }, bytes));

  const ending = form === "table" ? ".txt" : `.${form}`;
  const names = fileNamesOf(tables.map(({ name, component }) => (component ? name : undefined)));
  const progress = host.progress("Writing tables");
  const files = tables.map(({ name, component, batches }, index): OutputFile => {
    const heading = {
      format: "cs2-save",
      version: `${save.version}`,
      ...(component ? { component: name } : { table: name }),
    };
    const isBuffer = component !== undefined && storageOf(component) === "list";
    const listName = !component ? "rows" : isBuffer ? "buffers" : "records";
    async function* content(): AsyncGenerator<Uint8Array> {
      yield* writeTables(batches(form), form, { heading, listName, note: (text) => host.note(`${name}: ${text}`) });
      progress(index + 1, tables.length);
    }
    return { path: joinPath(folder, (names[index] ?? name) + ending), content: content(), hasFixedName: true };
  });

  const written = tables.filter(({ component }) => component).length;
  const used = new Set(save.archetypes.flatMap(({ entityCount, components }) => (entityCount > 0 ? components : [])));
  const share =
    written < used.size ? `${formatCount(written)} of ${plural(used.size, "component")}` : plural(written, "component");
  host.coverage.count("components", written, used.size);
  const supersedes = await earlierTables(folder, ending, [...save.components, ...library.game], host);
  return {
    files,
    supersedes,
    report: [`${plural(save.entityCount, "entity", "entities")}, and a table each for ${share}`],
  };
}

/** A type's name comes from the save, so it could hold a slash, or differ from another only in case. */
function fileNamesOf(types: readonly (string | undefined)[]): (string | undefined)[] {
  const taken = new Set(OWN_TABLES);
  return types.map((type) => {
    if (type === undefined) return undefined;
    const plain = type
      .replace(/[^\w.+]+/g, "_")
      .replace(/^\./, "_")
      .slice(0, LONGEST_NAME);
    const stem = plain === "" || DEVICE.test(plain) ? `_${plain}` : plain;
    let name = stem;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** Entity numbers differ between saves, so a table that an earlier export left would join with the wrong rows. */
async function earlierTables(
  folder: string,
  ending: string,
  types: readonly { name: string }[],
  host: Host,
): Promise<string[]> {
  const known = new Set(
    [...OWN_TABLES, ...types.map(({ name }) => fileNamesOf([name])[0])].map((stem) => stem + ending),
  );
  const present = ((await host.list(folder)) ?? []).filter((name) => name.endsWith(ending));
  const others = present.filter((name) => !known.has(name));
  if (others.length > 0) host.note(`${folder} also holds ${listSome(others, 3)}, which this export leaves alone`);
  return present.filter((name) => known.has(name)).map((name) => joinPath(folder, name));
}
