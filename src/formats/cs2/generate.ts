import { PathpackError } from "../../base/errors.js";
import { generateRaw, generateSave } from "../../generate/generate.js";
import { GENERATE_LIMITS, type GenerateOptions } from "../../generate/options.js";
import { SAVE_NAME } from "../endings.js";
import type { Host, OutputFile } from "../format.js";
import { type Options, parseInteger } from "../options.js";
import { framingFrom, rawTypeFrom } from "./raw/context.js";
import { versionFrom } from "./versions.js";

const MEGABYTE = 1_000_000;

/** The output's name decides what is made: a package with its id file, a bare stream, or else a raw file. */
export function generateFiles(output: string, options: Options, host: Host): OutputFile[] {
  const isPackage = /\.cok$/i.test(output);
  const isSave = SAVE_NAME.test(output);
  const misplaced = (isSave ? ["framing", "type"] : ["terrain", "entities", "archetypes"]).find((name) =>
    options.has(name),
  );
  if (misplaced) {
    throw new PathpackError("usage", `--${misplaced} does not apply to ${isSave ? "a save" : "a raw file"}`, {
      hint: "an output that ends in .cok, .SaveGameData or .MapData is a save, and any other a raw file",
    });
  }
  const city = cityFrom(options, host);
  if (!isSave) {
    // Made only once the output is known to be free.
    const content = function* (): Generator<Uint8Array> {
      yield generateRaw({ ...city, type: rawTypeFrom(options), framing: framingFrom(options) });
    };
    return [{ path: output, content: content() }];
  }
  const save = generateSave({ ...city, container: isPackage ? "package" : "stream", codecs: host.codecs });
  return [{ path: output, content: save }, ...(isPackage ? [{ path: `${output}.cid`, content: save.packageId }] : [])];
}

function cityFrom(options: Options, host: Host): GenerateOptions {
  const number = (name: string, max: number): number | undefined => {
    const text = options.text(name);
    return text === undefined ? undefined : parseInteger(name, text, 0, max);
  };
  return {
    seed: number("seed", GENERATE_LIMITS.seed),
    paths: number("paths", GENERATE_LIMITS.paths),
    elements: number("elements", GENERATE_LIMITS.elements),
    lanes: number("lanes", GENERATE_LIMITS.lanes),
    entities: number("entities", GENERATE_LIMITS.entities),
    archetypes: number("archetypes", GENERATE_LIMITS.archetypes),
    terrainBytes: (number("terrain", GENERATE_LIMITS.terrainBytes / MEGABYTE) ?? 0) * MEGABYTE,
    version: versionFrom(options.text("game-version"), host),
    progress: host.progress("Generating"),
  };
}
