import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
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
import { type Contender, type Result, race, ratio } from "../harness.js";

const WHOLE_MAP = outsideData("gta5", "ynd", "mh-npctrafficbehavior");
const HEADER_SIZE = 16;
/** Nodes along each side of a lattice whose paths.xml is as large as the game's, about 142 MB. */
const XML_SIDE = 302;
const BIN = fileURLToPath(new URL("../../dist/cli/bin.js", import.meta.url));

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
async function streamPathsXml(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "pathpack-bench-"));
  try {
    const [path, list] = [join(folder, "paths.xml"), lattice(XML_SIDE)];
    await writeFiles([{ path, content: pathsXml(list) }]);
    const reportPeak = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
    const start = performance.now();
    const lines = execFileSync(
      process.execPath,
      ["--max-old-space-size=128", "--import", reportPeak, BIN, "info", path, "--json"],
      {
        encoding: "utf8",
      },
    )
      .trim()
      .split("\n");
    const [seconds, megabytes] = [(performance.now() - start) / 1000, statSync(path).size / 1e6];
    const peak = (Number(lines.pop()) * 1024) / 1e6;
    const { vehicle } = JSON.parse(lines.join(""));
    if (vehicle.nodes !== list.nodes.length || vehicle.links !== list.links.length)
      throw new Error("paths.xml was misread");
    console.error(
      `  paths.xml of ${megabytes.toFixed(0)} MB, info: ${seconds.toFixed(1)} s, peak memory ${peak.toFixed(0)} MB`,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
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
