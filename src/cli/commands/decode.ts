import { type Command, Option } from "commander";
import { formByEnding, isBinaryForm } from "../../formats/endings.js";
import { type Content, type Dataset, DECODE_FORMS, type DecodeForm } from "../../formats/format.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { addOutputOptions, refuseBytesOnTerminal, write } from "../outputs.js";
import { withGaps } from "../verdict.js";

export function define(command: Command): void {
  command
    .argument("<INPUT...>", INPUT_HELP)
    .addOption(new Option("--format <FORM>", "default: by the output's ending, else table").choices(DECODE_FORMS));
  addOutputOptions(command, "write to a file", false);
  const options = addFormatOptions(command);
  addExamples(
    command,
    "city.cok --owner car --format ndjson -o cars.ndjson",
    "city.cok -o paths.parquet",
    "dump.txt --hex --game-version 1.4.2f1",
  );
  command.action((paths: string[], flags: { format?: DecodeForm; output?: string; force?: boolean }) =>
    withInput(command, paths, options(), async ({ dataset, cannot }) => {
      const { output = "-", force } = flags;
      const form = chosenForm(flags.format, output);
      const decode =
        dataset.decode[form] ?? (form === "geojson" ? graphDecoder(dataset) : undefined) ?? cannot(`--format ${form}`);
      if (isBinaryForm(form)) refuseBytesOnTerminal(output);
      await write([{ path: output, content: withGaps(await decode(), form, output) }], { output, force, form });
    }),
  );
}

/** The form that was asked for, else the one that the output's ending promises. CSV in a .tsv file gets tabs. */
export function chosenForm(format: DecodeForm | undefined, output: string): DecodeForm {
  const promised = DECODE_FORMS.find((form) => form === formByEnding(output));
  return format === "csv" && promised === "tsv" ? promised : (format ?? promised ?? "table");
}

function graphDecoder(dataset: Dataset): (() => Promise<Content>) | undefined {
  const graph = dataset.graph?.bind(dataset);
  return graph && (async () => (await import("../../view/geojson.js")).graphToGeoJson(await graph()));
}
