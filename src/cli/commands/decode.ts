import { type Command, Option } from "commander";
import { type Content, type Dataset, DECODE_FORMS, type DecodeForm } from "../../formats/format.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { addOutputOptions, refuseBytesOnTerminal, write } from "../outputs.js";

const FORM_BY_ENDING: [RegExp, DecodeForm][] = [
  [/\.json$/i, "json"],
  [/\.(ndjson|jsonl)$/i, "ndjson"],
  [/\.csv$/i, "csv"],
  [/\.geojson$/i, "geojson"],
  [/\.(bin|raw)$/i, "raw"],
];

export function define(command: Command): void {
  command
    .argument("<INPUT...>", INPUT_HELP)
    .addOption(new Option("--format <FORM>", "default: by the output's ending, else table").choices(DECODE_FORMS));
  addOutputOptions(command, "write to a file", false);
  const options = addFormatOptions(command);
  addExamples(command, "city.cok --owner car --format ndjson -o cars.ndjson", "dump.txt --hex --game-version 1.4.2f1");
  command.action((paths: string[], flags: { format?: DecodeForm; output?: string; force?: boolean }) =>
    withInput(command, paths, options(), async ({ dataset, cannot }) => {
      const { output = "-", force } = flags;
      const form = flags.format ?? FORM_BY_ENDING.find(([ending]) => ending.test(output))?.[1] ?? "table";
      const decode =
        dataset.decode[form] ?? (form === "geojson" ? graphDecoder(dataset) : undefined) ?? cannot(`--format ${form}`);
      if (form === "raw") refuseBytesOnTerminal(output);
      await write([{ path: output, content: await decode() }], { output, force, form });
    }),
  );
}

function graphDecoder(dataset: Dataset): (() => Promise<Content>) | undefined {
  const graph = dataset.graph?.bind(dataset);
  return graph && (async () => (await import("../../view/geojson.js")).graphToGeoJson(await graph()));
}
