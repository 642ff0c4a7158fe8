import { checkOptions, type Shape } from "../base/arguments.js";
import type { Codecs } from "../base/bytes.js";
import type { Framing } from "../layout/definition.js";
import { checkFraming } from "../layout/raw.js";
import { PathBuffers } from "../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../pathfind/components/records.js";
import { encodePathBuffers } from "../pathfind/raw/codec.js";
import { encodePathInformation, type RawType } from "../pathfind/raw/records.js";
import { gameLayouts } from "../save/game-layouts.js";
import { saveCodecs } from "../save/stream/codecs.js";
import { planCity } from "./city.js";
import { GENERATE_OPTIONS, type GenerateOptions, settingsFrom } from "./options.js";
import { assetId, packageOf } from "./package.js";
import { checkTerrain, headerFor, streamOf } from "./stream.js";

export interface GenerateSaveOptions extends GenerateOptions {
  /** A `.cok` package, which is the default, or a bare `.SaveGameData` stream. */
  container?: "package" | "stream";
  /** There is no choice of zstd: its versions compress differently, so the bundled one is always used. */
  codecs?: Pick<Codecs, "crc32">;
}

/** The file's bytes in pieces, made as they are read. */
export interface GeneratedSave extends AsyncIterable<Uint8Array> {
  /** The content of the `.cok.cid` file that belongs beside a package. */
  readonly packageId: string;
}

/** `entities` and `archetypes` do not change the paths. */
export interface GenerateRawOptions extends Omit<GenerateOptions, "terrainBytes"> {
  type?: RawType;
  /** With `elements`, a file of path elements holds one path. */
  framing?: Framing;
}

// One object can serve all three functions, so that they make the same city.
const OPTIONS: Shape<GenerateSaveOptions & GenerateRawOptions> = {
  ...GENERATE_OPTIONS,
  container: ["package", "stream"],
  codecs: "object",
  type: ["path-element", "path-information"],
  framing: "string",
};

/**
 * A synthetic city without faults. It is test data: it lacks most of what the game needs to load it.
 *
 * @example
 * await writeFile("town.cok", generateSave({ seed: 7, paths: 2000 }));
 */
export function generateSave(options: GenerateSaveOptions = {}): GeneratedSave {
  checkOptions(options, OPTIONS);
  const settings = settingsFrom(options);
  checkTerrain(settings, headerFor(settings.version));
  return {
    packageId: assetId(settings, "package"),
    async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
      const { zstd, crc32 } = await saveCodecs({ crc32: options.codecs?.crc32 });
      const layouts = await gameLayouts();
      const data = streamOf(planCity(settings), settings, layouts, zstd, options.progress);
      yield* options.container === "stream" ? data() : packageOf(data, settings, crc32);
    },
  };
}

/** The paths of the city that `generateSave` makes from the same options, with every flag and field. */
export function generatePaths(options: Omit<GenerateOptions, "terrainBytes" | "version"> = {}): {
  buffers: PathBuffers;
  information: PathInformation[];
} {
  checkOptions(options, OPTIONS);
  const settings = settingsFrom(options);
  const { cohorts } = planCity(settings);
  const buffers = new PathBuffers();
  buffers.reserve(settings.paths, settings.elements);
  const information = cohorts.flatMap(({ paths, information: records }, index) => {
    for (let buffer = 0; buffer < paths.length; buffer++) buffers.addBufferFrom(paths, buffer);
    options.progress?.(index + 1, cohorts.length);
    return records;
  });
  return { buffers, information };
}

/** The same paths as a raw file, without what the version's layout has no place for. */
export function generateRaw(options: GenerateRawOptions = {}): Uint8Array {
  checkOptions(options, OPTIONS);
  const { type = "path-element", framing = "buffers" } = options;
  const onePath = type === "path-element" && framing === "elements";
  const settings = settingsFrom({ ...options, paths: options.paths ?? (onePath ? 1 : undefined) });
  checkFraming(framing, onePath ? settings.paths : 0);
  const { buffers, information } = generatePaths({ ...settings, progress: options.progress });
  const layout = { version: settings.version, framing, allowLoss: true };
  return type === "path-element" ? encodePathBuffers(buffers, layout) : encodePathInformation(information, layout);
}
