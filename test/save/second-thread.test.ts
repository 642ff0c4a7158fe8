import { checkSave, generateSave, openSave, patchSave, readPaths, saveToBytes } from "pathpack/save";
import { beforeAll, expect, it } from "vitest";
// The built one, since a worker cannot load TypeScript.
import { nodeCodecs } from "../../dist/node/codecs.js";
import { bytesOf, hex, refusal, zstdFrame } from "./build.js";

const alone = { ...nodeCodecs, zstdThread: undefined };
const probe = { bytes: zstdFrame(hex("01 02 03")), size: 3 };
let city;

beforeAll(async () => {
  const sizes = { paths: 40_000, elements: 1_000_000, lanes: 5000, entities: 150_000, archetypes: 300 };
  city = await bytesOf(generateSave({ ...sizes, container: "stream" }));
}, 120_000);

/** Node's thread once it has started, with a count of the jobs that it has done. */
async function started() {
  await expect.poll(() => nodeCodecs.zstdThread.run([probe]), { timeout: 20_000 }).toHaveLength(1);
  const codecs = { ...nodeCodecs, done: 0 };
  codecs.zstdThread = {
    async run(jobs) {
      const results = await nodeCodecs.zstdThread.run(jobs);
      codecs.done += results.filter(Boolean).length;
      return results;
    },
  };
  return codecs;
}

it("answers each job in its place, and leaves out one that fails", async () => {
  const { zstdThread } = await started();
  expect(await zstdThread.run([{ ...probe, size: 4 }, probe])).toEqual([undefined, hex("01 02 03")]);
});

it("reads the same paths, and writes the same bytes, as one thread", async () => {
  const work = async (codecs) => {
    const save = await openSave(city, { codecs });
    const { targets } = (await readPaths(save)).buffers;
    const read = codecs.done;
    const bytes = await saveToBytes((await patchSave(save, { setFlags: 0x40 })).save);
    return { read, bytes: Buffer.concat([bytes, Buffer.from(targets.slice().buffer)]) };
  };
  const expected = await work(alone);
  const codecs = await started();
  const { read, bytes } = await work(codecs);
  expect(bytes.equals(expected.bytes)).toBe(true);
  expect(read).toBeGreaterThan(0);
  expect(codecs.done).toBeGreaterThan(read);
});

it("reports a damaged buffer as one thread does", async () => {
  const save = await openSave(city);
  const { index } = save.archetypesWith("Game.Pathfind.PathElement").at(-2);
  const damaged = Buffer.from(city);
  damaged[save.archetypeBuffers[index].dataOffset] ^= 1;
  const outcome = async (codecs) => {
    const opened = await openSave(damaged, { codecs });
    return [(await refusal(readPaths(opened))).message, await checkSave(opened, { deep: true })];
  };
  const expected = await outcome(alone);
  expect(expected).toMatchObject([expect.stringContaining(`archetype ${index}`), [{ rule: "unreadable" }]]);
  expect(await outcome(await started())).toEqual(expected);
});
