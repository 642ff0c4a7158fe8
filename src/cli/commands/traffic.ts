import { type Command, Option } from "commander";
import { compareSaves, gapsOfTable, type TrafficForm, trafficContent } from "../../formats/cs2/save/traffic.js";
import { comparisonSummary, trafficSummary } from "../../formats/cs2/save/traffic-summary.js";
import { isBinaryForm } from "../../formats/endings.js";
import { type Content, DECODE_FORMS } from "../../formats/format.js";
import { parseChoice, parseInteger } from "../../formats/options.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import type { TrafficComparison } from "../../traffic/compare/comparison.js";
import { comparisonTable } from "../../traffic/compare/comparison-table.js";
import { TABLE_KINDS, type Traffic } from "../../traffic/model.js";
import { type TableOptions, trafficTable } from "../../traffic/tables/traffic-table.js";
import { addExamples, addFormatOptions, host, withInput } from "../inputs.js";
import { addOutputOptions, type OutputFlags, refuseBytesOnTerminal, sayWritten, write } from "../outputs.js";
import { withGaps } from "../verdict.js";
import { chosenForm } from "./decode.js";

interface Flags extends Partial<OutputFlags> {
  by?: string;
  through?: string;
  owner?: string;
  top?: string;
  format?: TrafficForm;
  json?: boolean;
}

const FORMS = DECODE_FORMS.filter((form) => form !== "raw");

export function define(command: Command): void {
  command
    .argument("<SAVE>", "a Cities: Skylines II save, or - for standard input")
    .argument("[AFTER]", "a later save of the same city, to compare with")
    .option("--by <WHAT>", `one table instead of the summary: ${TABLE_KINDS.join(", ")}`)
    .option("--through <ENTITY|NAME>", "count only those who use this road, street, line, stop, district or building")
    .option("--owner <KIND,...>", "count only these kinds of traveller, such as car or pedestrian")
    .option("--top <N>", "only the first N rows")
    .addOption(new Option("--format <FORM>", "default: by the output's ending, else table").choices(FORMS))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"));
  addOutputOptions(command, "write to a file", false);
  const options = addFormatOptions(command, ["cs2-save"]);
  addExamples(
    command,
    "city.cok",
    'city.cok --through "High Street" --by purpose',
    "city.cok --by line",
    "city.cok -o roads.geojson",
    "before.cok after.cok",
  );
  command.action(async (path: string, laterPath: string | undefined, flags: Flags) => {
    const { output = "-", force, through } = flags;
    const chosen = chosenForm(flags.json ? "json" : flags.format, output);
    // An ending that promises raw bytes is refused on writing.
    const form = chosen === "raw" ? "table" : chosen;
    if (isBinaryForm(form)) refuseBytesOnTerminal(output);
    const by = flags.by === undefined ? undefined : parseChoice("by", flags.by, TABLE_KINDS);
    const top = flags.top === undefined ? undefined : parseInteger("top", flags.top, 1);
    const owners = flags.owner?.split(",").map((kind) => parseChoice("owner", kind.trim(), OWNER_KINDS));
    const trafficIn = (save: string): Promise<Traffic> =>
      withInput(command, [save], options(), ({ dataset, cannot }) => dataset.traffic?.() ?? cannot());
    const first = await trafficIn(path);
    const subject = laterPath === undefined ? first : compareSaves(first, await trafficIn(laterPath), host);
    const table = by ?? (form === "table" ? undefined : form === "geojson" ? "road" : "street");
    const choice = { by: table, through, owners, top };
    const paths = laterPath === undefined ? [] : [path, laterPath];
    for (const [at, traffic] of ("journeys" in subject ? [subject] : [subject.before, subject.after]).entries()) {
      for (const gap of gapsOfTable(traffic, choice, paths[at])) host.coverage.add(gap);
    }
    const content = withGaps(await contentOf(subject, form, choice), form, output);
    sayWritten(await write([{ path: output, content }], { output, force, form }));
  });
}

function contentOf(
  subject: Traffic | TrafficComparison,
  form: TrafficForm,
  { by, ...choice }: TableOptions,
): Promise<Content> {
  const isOne = "journeys" in subject;
  if (!by) return isOne ? trafficSummary(subject, choice) : comparisonSummary(subject, choice);
  const options = { by, ...choice };
  const table = isOne ? trafficTable(subject, options) : comparisonTable(subject, options);
  const { version, hash } = (isOne ? subject : subject.after).save;
  return trafficContent(table, form, host, {
    version: version.toString(),
    save: hash,
    through: choice.through,
    owners: choice.owners,
  });
}
