import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { link, node, pathsXml } from "../../corpus/generators/gta-v.js";
import {
  type GtaVPathList,
  readYnd,
  writeYnd,
  type YndNetwork,
  yndFromPathList,
  yndNetworks,
} from "../../dist/gta/index.js";
import { nodeCodecs, writeFiles } from "../../dist/node/index.js";
import { outsideData } from "../../test/support/outside-data.js";
import { inScratchFolder, runCommand } from "../command.js";
import { type Contender, type Result, race, ratio } from "../harness.js";

const WHOLE_MAP = outsideData("gta5", "ynd", "mh-npctrafficbehavior");
const HEADER_SIZE = 16;
/** Nodes along each side of a lattice whose paths.xml is as large as the game's, about 142 MB. */
const XML_SIDE = 302;

function filesOf(input: string): [name: string, bytes: Uint8Array][] {
  if (input === "synthetic map")
    return yndFromPathList(lattice(280)).network.squares.map((square) => [square.fileName, writeYnd(square)]);
  return readdirSync(WHOLE_MAP).map((name) => [name, readFileSync(join(WHOLE_MAP, name))]);
}

function loader(finish: (networks: YndNetwork[]) => unknown): Contender {
  return (input) => {
    const files = filesOf(input);
    const load = (): YndNetwork[] =>
      yndNetworks(files.map(([file, bytes]) => readYnd(bytes, { file, codecs: nodeCodecs })));
    return { digest: `${load().flatMap(({ squares }) => squares).length}`, run: () => finish(load()) };
  };
}

export const contenders: Record<string, Contender> = {
  inflate(input) {
    const files = filesOf(input);
    return {
      digest: `${files.length}`,
      run: () => files.map(([, bytes]) => inflateRawSync(bytes.subarray(HEADER_SIZE))),
    };
  },
  load: loader((networks) => networks),
  unpack: loader((networks) => networks.flatMap(({ squares }) => squares.map(({ content }) => content))),
};

export default async function gtaV(): Promise<Result[]> {
  const input = existsSync(WHOLE_MAP) ? "whole map" : "synthetic map";
  const times = race(new URL(import.meta.url), Object.keys(contenders), input, `${filesOf(input).length}`);
  await streamPathsXml();
  return [{ work: `load the ${input}, against inflating it`, value: ratio(times.load, times.inflate), atMost: 3 }];
}

/** Prints its figures, which have no target. The heap is smaller than the file, so a reader that held it would fail. */
function streamPathsXml(): Promise<void> {
  return inScratchFolder(async (file) => {
    const [path, list] = [file("paths.xml"), lattice(XML_SIDE)];
    await writeFiles([{ path, content: pathsXml(list) }]);
    const { stdout, milliseconds, megabytes } = runCommand(["info", path, "--json"], ["--max-old-space-size=128"]);
    const { vehicle } = JSON.parse(stdout);
    if (vehicle.nodes !== list.nodes.length || vehicle.links !== list.links.length)
      throw new Error("paths.xml was misread");
    const size = (statSync(path).size / 1e6).toFixed(0);
    console.error(
      `  paths.xml of ${size} MB, info: ${(milliseconds / 1000).toFixed(1)} s, peak memory ${megabytes.toFixed(0)} MB`,
    );
  });
}

function lattice(side: number): GtaVPathList {
  const indices = [...Array(side * side).keys()];
  const place = (step: number, index: number): number => 25 * step - 4000 + ((index * 7919) % 1000) / 128;
  return {
    nodes: indices.map((index) =>
      node(place(index % side, index), place(Math.floor(index / side), index + 1), index % 300, {
        speed: index % 4,
        density: index % 16,
        streetLabel: `Street${index % 220}`,
      }),
    ),
    links: indices.flatMap((index) => [
      ...((index + 1) % side > 0 ? [link(index, index + 1, { lanesForward: 2, lanesBack: index % 3 })] : []),
      ...(index >= side ? [link(index, index - side)] : []),
    ]),
  };
}
