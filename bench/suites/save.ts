import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { nodeCodecs, openSaveFile } from "../../dist/node/index.js";
import { encodePathBuffers } from "../../dist/pathfind/raw/codec.js";
import { readPaths } from "../../dist/save/paths/paths.js";
import { saveCodecs } from "../../dist/save/stream/codecs.js";
import { digestOf } from "../codec/workload.js";
import { generateLargeSave, inScratchFolder, runCommand } from "../command.js";
import { type Contender, type Result, race } from "../harness.js";

const SMALL_HEAP = ["--max-old-space-size=128"];
const { zstd } = await saveCodecs(nodeCodecs);

const decode = async (path: string, codecs = nodeCodecs): Promise<string> =>
  digestOf(encodePathBuffers((await readPaths(await openSaveFile(path, { codecs }))).buffers));

export const contenders: Record<string, Contender> = {
  "open and decode": async (path) => ({
    digest: await decode(path),
    run: async () => readPaths(await openSaveFile(path)),
  }),
  /** The very frames that the other decompresses, through the same codec. */
  "zstd alone": async (path) => {
    const frames: [Uint8Array, number][] = [];
    const decompress = (frame: Uint8Array, size: number): Uint8Array => {
      frames.push([frame, size]);
      return zstd.decompress(frame, size);
    };
    const digest = await decode(path, { ...nodeCodecs, zstd: { ...zstd, decompress } });
    return { digest, run: () => frames.map(([frame, size]) => zstd.decompress(frame, size)) };
  },
};

export default function saveSuite(): Promise<Result[]> {
  return inScratchFolder(async (file) => {
    const time = async (path: string, ...names: string[]): Promise<Record<string, number>> =>
      race(new URL(import.meta.url), ["open and decode", ...names], path, await decode(path));
    const large = generateLargeSave(file("large.cok"));
    const [moreTerrain, morePaths] = [
      generateLargeSave(file("terrain.cok"), 1, 10),
      generateLargeSave(file("paths.cok"), 10),
    ];
    const base = await time(large, "zstd alone");
    const overBase = async (path: string): Promise<number> =>
      (await time(path))["open and decode"] / base["open and decode"];

    async function throughText(path: string): Promise<number[]> {
      const exported = runCommand(["decode", path, "-o", file("rows.ndjson"), "--force"], SMALL_HEAP);
      const imported = runCommand(["encode", file("rows.ndjson"), "-o", file("rows.bin"), "--force"], SMALL_HEAP);
      if (digestOf(readFileSync(file("rows.bin"))) !== (await decode(path)))
        throw new Error("NDJSON changed the paths");
      console.error(
        `  ${basename(path)}: export ${exported.milliseconds.toFixed(0)} ms, import ${imported.milliseconds.toFixed(0)} ms`,
      );
      return [exported.milliseconds, imported.milliseconds];
    }
    const [once, tenfold] = [await throughText(large), await throughText(morePaths)];
    return [
      {
        work: "open and decode 120 MB, time over zstd",
        value: base["open and decode"] / base["zstd alone"],
        atMost: 1.5,
      },
      ...["info", "check"].map((name) => ({
        work: `${name}, peak memory`,
        value: runCommand([name, large]).megabytes,
        atMost: 250,
        unit: " MB",
      })),
      // "The same" and "linear", with a fifth allowed for noise.
      { work: "ten times the terrain, time to decode", value: await overBase(moreTerrain), atMost: 1.2 },
      { work: "ten times the paths, time to decode", value: await overBase(morePaths), atMost: 12 },
      { work: "ten times the paths, NDJSON export in a 128 MB heap", value: tenfold[0] / once[0], atMost: 12 },
      { work: "ten times the paths, NDJSON import in a 128 MB heap", value: tenfold[1] / once[1], atMost: 12 },
    ];
  });
}
