import { type Command, Option } from "commander";
import { PathpackError } from "../../base/errors.js";
import { CS2_FLAGS } from "../../formats/cs2/flags.js";
import { formByEnding, isBinaryForm } from "../../formats/endings.js";
import { type Content, type Dataset, DECODE_FORMS, type DecodeForm } from "../../formats/format.js";
import type { Options } from "../../formats/options.js";
import { addExamples, addFormatOptions, host, INPUT_HELP, naming, withInput } from "../inputs.js";
import { addOutputOptions, type OutputFlags, refuseBytesOnTerminal, write, writeEdit } from "../outputs.js";
import { withGaps } from "../verdict.js";

interface DecodeFlags extends Partial<OutputFlags> {
  format?: DecodeForm;
}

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
    "city.cok --component all -o tables",
    "dump.txt --hex --game-version 1.4.2f1",
  );
  command.action((paths: string[], flags: DecodeFlags) =>
    options().of(CS2_FLAGS).component?.toLowerCase() === "all"
      ? decodeCity(paths, options(), flags)
      : withInput(command, paths, options(), async ({ dataset, cannot }) => {
          const { output = "-", force } = flags;
          const form = chosenForm(flags.format, output);
          const decode =
            dataset.decode[form] ??
            (form === "geojson" ? graphDecoder(dataset) : undefined) ??
            cannot(`--format ${form}`);
          if (isBinaryForm(form)) refuseBytesOnTerminal(output);
          await write([{ path: output, content: withGaps(await decode(), form, output) }], { output, force, form });
        }),
  );
}

async function decodeCity(paths: string[], options: Options, flags: DecodeFlags): Promise<void> {
  const { output = "-", format: form = "parquet", force } = flags;
  if (output === "-")
    throw new PathpackError("usage", "--component all makes a file for each table, so it needs -o FOLDER");
  if (form === "raw" || form === "geojson")
    throw new PathpackError("usage", `--format ${form} does not go with --component all`);
  const { wholeCity } = await import("../../formats/cs2/save/whole-city.js");
  await naming(paths, async () => {
    const edit = await wholeCity(paths, { options, host }, output, form);
    const files = edit.files.map((file) => ({ ...file, content: withGaps(file.content, form, file.path) }));
    await writeEdit({ ...edit, files }, { output, force, form });
  });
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
