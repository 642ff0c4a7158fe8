import { execFileSync } from "node:child_process";
import { BIN } from "../../test/support/command.js";
import { type Contender, type Result, race } from "../harness.js";

const starting =
  (...args: string[]): Contender =>
  () => ({ digest: "exits with 0", run: () => execFileSync(process.execPath, args) });

export const contenders = { "node -e 0": starting("-e", "0"), "pathpack --version": starting(BIN, "--version") };

export default function start(): Result[] {
  const times = race(new URL(import.meta.url), Object.keys(contenders), "start", "exits with 0");
  return [
    {
      work: "pathpack --version, time over node -e 0",
      value: times["pathpack --version"] / times["node -e 0"],
      atMost: 2,
    },
  ];
}
