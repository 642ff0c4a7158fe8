// A server of road mods that overlap: `check` against `merge`, and ten times as many mods.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readYnd, writeYnd, YndEditor, yndNetworks } from "../../dist/gta/index.js";
import { nodeCodecs } from "../../dist/node/index.js";
import { outsideData } from "../../test/support/outside-data.js";
import { type Cost, inScratchFolder, inTurns, runCommand } from "../command.js";
import { type Result, ratio } from "../harness.js";

const WHOLE_MAP = outsideData("gta5", "ynd", "mh-npctrafficbehavior");
const [FEW, MANY] = [20, 200];
const BUSY_SQUARES = 12;

export default async function gtaServer(): Promise<Result[]> {
  const { merge, few, many } = existsSync(WHOLE_MAP) ? await inScratchFolder(measure) : ({} as Record<string, Cost>);
  return [
    {
      work: `check ${FEW} mods, against merging them`,
      value: ratio(few?.milliseconds, merge?.milliseconds),
      atMost: 1,
    },
    { work: `check ${MANY} mods, against ${FEW}`, value: ratio(many?.milliseconds, few?.milliseconds), atMost: 12 },
    { work: `check ${MANY} mods, peak memory`, value: many?.megabytes, atMost: 1000, unit: " MB" },
  ];
}

function measure(file: (name: string) => string): Promise<Record<string, Cost>> {
  writeServers(file("few"), file("many"));
  let merges = 0;
  return inTurns<string>({
    merge: () => runCommand(["merge", WHOLE_MAP, file("few"), "-o", file(`merged${++merges}`)]),
    // Such mods break links, and a check that says so has not failed.
    few: () => runCommand(["check", WHOLE_MAP, file("few")], [], 1),
    many: () => runCommand(["check", WHOLE_MAP, file("many")], [], 1),
  });
}

/** Each mod removes another node from one of the same few large squares, and ships every square that this changes. */
function writeServers(few: string, many: string): void {
  const read = (file: string) => readYnd(readFileSync(join(WHOLE_MAP, file)), { file, codecs: nodeCodecs });
  const [map] = yndNetworks(readdirSync(WHOLE_MAP).map(read));
  const large = map.squares.filter(({ content }) => content.nodes.length > 400);
  for (let mod = 0; mod < MANY; mod++) {
    const editor = new YndEditor(map);
    editor.removeNode({ area: large[mod % BUSY_SQUARES].area, id: 5 + 15 * Math.floor(mod / BUSY_SQUARES) });
    const { changed } = editor.finish();
    for (const server of mod < FEW ? [few, many] : [many]) {
      const folder = join(server, `mod${mod}`, "stream");
      mkdirSync(folder, { recursive: true });
      for (const square of changed)
        writeFileSync(join(folder, square.fileName), writeYnd(square, { codecs: nodeCodecs }));
    }
  }
}
