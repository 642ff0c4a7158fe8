import { PathpackError } from "../../base/errors.js";
import { generateRaw, generateSave } from "../../generate/generate.js";
import { GENERATE_LIMITS } from "../../generate/options.js";
import { SAVE_NAME } from "../endings.js";
import type { Host, OutputFile } from "../format.js";
import { type Flag, type Options, parseInteger, single } from "../options.js";
import { CS2_FLAGS } from "./flags.js";
import { versionFrom } from "./versions.js";

const MEGABYTE = 1_000_000;

const upTo = (flags: string, description: string, max: number): Flag<number | undefined> =>
  single(flags, description, [], (option, text) => parseInteger(option, text, 0, max));

const FOR_SAVES = {
  entities: upTo(
    "--entities <N>",
    "at least this many entities in a save, by adding trees and citizens",
    GENERATE_LIMITS.entities,
  ),
  archetypes: upTo("--archetypes <N>", "at least this many archetypes in a save", GENERATE_LIMITS.archetypes),
  terrain: upTo(
    "--terrain <MB>",
    "megabytes of incompressible data in a save (default: 0)",
    GENERATE_LIMITS.terrainBytes / MEGABYTE,
  ),
};
const FOR_TOWNS = {
  paths: upTo("--paths <N>", "the number of paths; the town grows with it (default: 500)", GENERATE_LIMITS.paths),
  elements: upTo("--elements <N>", "the number of elements in all (default: 24 a path)", GENERATE_LIMITS.elements),
  lanes: upTo("--lanes <N>", "at least this many lanes; the town grows with it", GENERATE_LIMITS.lanes),
  ...FOR_SAVES,
};
const { framing, type, layouts, formatTags } = CS2_FLAGS;
const count = upTo("--count <N>", "for a component's raw file: the number of rows (default: 100)", 1_000_000);
export const GENERATE_FLAGS = {
  seed: upTo("--seed <N>", "the same seed gives the same bytes, within one release (default: 1)", GENERATE_LIMITS.seed),
  ...FOR_TOWNS,
  gameVersion: single(
    "--game-version <V>",
    "a constant's name, a label such as 1.4.2f1, or the packed decimal (default: 1.4.2f1)",
    [],
  ),
  framing,
  type,
  component: single(
    "--component <NAME>",
    "random rows of this component: as a raw file, or on a save's travellers",
    [],
  ),
  layouts,
  formatTags,
  count,
};

/** Refuses the flags that would do nothing for this output. */
export function checkGenerateFlags(output: string, options: Options): void {
  const hasComponent = options.of(GENERATE_FLAGS).component !== undefined;
  if (!hasComponent && options.firstOf({ count })) throw new PathpackError("usage", "--count needs --component NAME");
  const isSave = SAVE_NAME.test(output);
  const stray = options.firstOf(isSave ? { framing, type, count, formatTags } : hasComponent ? FOR_TOWNS : FOR_SAVES);
  if (!stray) return;
  throw new PathpackError(
    "usage",
    `${stray} does not apply to ${isSave ? "a save" : hasComponent ? "a component's raw file" : "a raw file"}`,
    {
      hint: "an output that ends in .cok, .SaveGameData or .MapData is a save, and any other a raw file",
    },
  );
}

/** The output's name decides what is made: a package with its id file, a bare stream, or else a raw file. */
export function generateFiles(output: string, options: Options, host: Host): OutputFile[] {
  const isPackage = /\.cok$/i.test(output);
  const flags = options.of(GENERATE_FLAGS);
  const { seed, paths, elements, lanes, entities, archetypes, terrain = 0 } = flags;
  const sizes = { paths, elements, lanes, entities, archetypes, terrainBytes: terrain * MEGABYTE };
  const city = { ...sizes, seed, version: versionFrom(flags.gameVersion, host), progress: host.progress("Generating") };
  if (!SAVE_NAME.test(output)) {
    // Made only once the output is known to be free.
    const content = function* (): Generator<Uint8Array> {
      yield generateRaw({ ...city, type: flags.type, framing: flags.framing });
    };
    return [{ path: output, content: content() }];
  }
  const save = generateSave({ ...city, container: isPackage ? "package" : "stream", codecs: host.codecs });
  return [{ path: output, content: save }, ...(isPackage ? [{ path: `${output}.cid`, content: save.packageId }] : [])];
}
