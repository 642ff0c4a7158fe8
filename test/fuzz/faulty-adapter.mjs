// node faulty-adapter.mjs NAME [FILE]: a fault of encoders.mjs, or one of the manners below.
// With FILE, it starts a helper process that never ends, and adds both process ids to that file.

import { spawn } from "node:child_process";
import { appendFileSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { encoderWith } from "./encoders.mjs";

const [name, idFile] = process.argv.slice(2);
const answer = encoderWith(name);
const isOld = (line) => BigInt(line.split(" ")[1]) < 49558292154051845n;
/** Encodes of three or more elements: the corpus's first has nine, so there is something to shrink. */
const provokes = (line) => line.startsWith("encode") && Number(line.split(" ")[2]) >= 3;
const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
let remembered = 0;

const when = (act) => (line) => (provokes(line) ? act(line) : answer(line));
const MANNERS = {
  crash: when(() => {
    writeSync(2, `${"early noise\n".repeat(1000)}\x1b[31mlast words\n`);
    process.exit(3);
  }),
  hang: when(hang),
  junk: when(() => "\x1b]0;title\x07hello"),
  "extra line": when((line) => `${answer(line)}\ndone`),
  "late extra line": when((line) => {
    remembered = 1;
    return answer(line);
  }),
  flood: when(() => {
    const more = () => process.stdout.write("0".repeat(65536), more);
    more();
  }),
  "never answers": hang,
  "skips all": () => "skip",
  "skips old": (line) => (isOld(line) ? "skip" : answer(line)),
  "windows manners": (line) =>
    `${remembered++ ? "" : "\ufeff"}${answer(line).replace(/ .*/, (s) => s.toUpperCase())}\r`,
  "chatty on stderr": (line) => {
    process.stderr.write(`${line}\n`);
    return answer(line);
  },
  "slow start": (line) => {
    if (!remembered++) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
    return answer(line);
  },
  // As a reader that reuses its element does: the old layout does not overwrite the flags.
  "stale flags": (line) => {
    const reply = answer(line);
    if (!line.startsWith("decode") || !reply.startsWith("ok 1 ")) return reply;
    if (isOld(line)) return reply.replace(/\d+$/, remembered);
    remembered = reply.split(" ").at(-1);
    return reply;
  },
};

if (idFile) {
  const helper = spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { stdio: "inherit" });
  appendFileSync(idFile, `${process.pid}\n${helper.pid}\n`);
}
createInterface({ input: process.stdin }).on("line", (line) => {
  if (name === "late extra line" && remembered) console.log("done");
  const reply = (MANNERS[name] ?? answer)(line);
  if (reply !== undefined) console.log(reply);
});
