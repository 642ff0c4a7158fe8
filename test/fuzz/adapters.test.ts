import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { projectFile, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { fuzzJson } from "./run-fuzz.js";

const works = (program) => spawnSync(program, ["--version"]).status === 0;
const python = ["python3", "python"].find(works);
const example = (name) => projectFile(`spec/adapters/${name}`);

function compiled() {
  const program = join(scratchFolder(), "Adapter.exe");
  expect(spawnSync("mcs", ["-warnaserror", `-out:${program}`, example("Adapter.cs")]).status).toBe(0);
  return ["mono", program];
}

const EXAMPLES = [
  ["TypeScript", true, () => [process.execPath, "--import", "tsx", example("adapter.ts")]],
  ["Python", python !== undefined, () => [python ?? "python3", example("adapter.py")]],
  ["C#", works("mcs") && works("mono"), compiled],
];

for (const [language, installed, command] of EXAMPLES) {
  // CI must not pass by skipping.
  describe.skipIf(!installed && !process.env.PATHPACK_REQUIRE_TOOLS)(`the ${language} example`, () => {
    it("passes with default settings", () => {
      expect(fuzzJson(["--seed", "1"], command())).toMatchObject({ status: 0, ok: true, skipped: 0, failure: null });
    });

    describeWithData("beside the game", () => {
      it("gives its replies, or refuses a delta code above 2", () => {
        const text = readFileSync(outsideData("cs2", "game-transcript.txt"), "utf8");
        const pairs = text
          .trim()
          .split(/\r?\n/)
          .map((line) => line.split(" => "));
        const [program, ...args] = command();
        const { stdout } = spawnSync(program, args, { input: pairs.map(([request]) => `${request}\n`).join("") });
        const replies = stdout.toString().toLowerCase().trim().split(/\r?\n/);
        expect(replies).toHaveLength(946);
        const refused = replies.filter((reply) => /^error delta code/.test(reply));
        expect(refused).toHaveLength(language === "C#" ? 0 : 2 * (256 - 9));
        expect(replies.filter((reply, at) => reply !== pairs[at][1])).toEqual(refused);
      });
    });
  });
}
