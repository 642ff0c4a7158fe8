// The parsers that no format leads to.

import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { PathpackError } from "../../../dist/base/errors.js";
import { BorshReader } from "../../../dist/borsh.js";
import {
  adapterOf,
  corpusCases,
  describeFailure,
  expectedReply,
  formatRequest,
  fromSavedCases,
  fuzzAdapter,
  parseRequest,
  toSavedCases,
} from "../../../dist/fuzz/index.js";
import { JOURNAL_NAME, rollBack } from "../../../dist/node/write/journal.js";
import { readPathBuffers } from "../../../dist/pathfind/raw/plain-buffers.js";
import { Version } from "../../../dist/serialization/version.js";
import { decodeText } from "../../../dist/text/decode-text.js";
import { corpusFiles, textOf, utf8 } from "../corpus.js";
import { damageBytes, repeatedly } from "../damage-bytes.js";
import { damageJson, damageLines, inFile } from "../damage-text.js";
import { expectPrintable, Violation } from "../inert-text.js";
import { libraryTarget } from "./target.js";

const cases = corpusCases().filter((request, index) => index % 7 === 0 && formatRequest(request).length < 200);
const requests = cases.map(formatRequest);

/** A file holds a request, and below it the reply. */
async function judgeReply(bytes) {
  const [request, ...reply] = decodeText(bytes).split("\n");
  const answer = (line) => (line === request ? reply.join(" ") : "skip");
  const { failure } = await fuzzAdapter(() => adapterOf(answer), { replay: [[parseRequest(request)]], shrinkTime: 0 });
  if (failure) expectPrintable(describeFailure(failure).join("\n"));
}

function damageReply(bytes, random) {
  const [request, reply] = textOf(bytes).split("\n");
  return utf8(`${request}\n${repeatedly(damageLines)(reply, random)}`);
}

function replayCases(bytes) {
  for (const request of fromSavedCases(decodeText(bytes)).flat()) expectedReply(request);
}

const NEW_CONTENT_DIGEST = "11507a0e2f5e69d5dfa40a62a1bd7b6ee57e6bcd85c67c9b8431b36fff21c437";
const journalFor = (...paths) =>
  utf8(
    JSON.stringify(
      paths.map((path) => ({ path, staged: `${path}.1.tmp`, digest: NEW_CONTENT_DIGEST, backup: `${path}.bak-1` })),
    ),
  );

/** Rolls back in `mod`, a folder that has a file beside it and a link to there. That file must stay as it is. */
async function rollBackIn(scratch, journal) {
  const root = join(scratch, "journal");
  const folder = join(root, "a", "b", "mod");
  // Should the product's own guard fail, nothing but this scratch folder may be at stake.
  if (stringsIn(journal).some((text) => !(resolve(folder, text) + sep).startsWith(root + sep))) {
    throw new PathpackError("refused", "not run");
  }
  if (mkdirSync(folder, { recursive: true })) symlinkSync(join(folder, ".."), join(folder, "link"), "junction");
  for (const name of ["one.ynd", "../up"]) {
    writeFileSync(join(folder, name), "new");
    writeFileSync(join(folder, `${name}.bak-1`), "old");
  }
  writeFileSync(join(folder, JOURNAL_NAME), journal);
  try {
    await rollBack(folder);
  } finally {
    expectUntouched(join(folder, "../up"));
    rmSync(join(folder, JOURNAL_NAME), { force: true });
  }
}

function expectUntouched(path) {
  if (readFileSync(path, { encoding: "utf8", flag: "a+" }) !== "new")
    throw new Violation("a file outside the folder changed");
}

function stringsIn(journal) {
  const strings = [];
  try {
    const pending = [JSON.parse(decodeText(journal))];
    for (const value of pending) {
      if (typeof value === "string") strings.push(value, value.replaceAll("\\", "/"));
      else pending.push(...Object.values(value ?? {}));
    }
  } catch {}
  return strings;
}

const lines = inFile(damageLines);
const savedCases = requests.map((request) => utf8(toSavedCases([{ before: [requests[0]], request }])));
const versions = ["1.4.2f1", "0.10.0a1", "taxiDispatchCenter", `${Version.current}`, `${Version.current.packed}`];
const rawBuffers = [corpusFiles("samples").get("path-element-1.6.0f1.bin")];

export const OTHER_TARGETS = [
  libraryTarget("version", 10, versions.map(utf8), inFile(damageVersion), (bytes) =>
    expectPrintable(`${Version.parse(decodeText(bytes))}`),
  ),
  libraryTarget("borsh", 14, rawBuffers, repeatedly(damageBytes), (bytes) => readPathBuffers(new BorshReader(bytes))),
  libraryTarget("adapter-request", 10, requests.map(utf8), lines, (bytes) =>
    expectedReply(parseRequest(decodeText(bytes))),
  ),
  libraryTarget(
    "adapter-reply",
    8,
    cases.map((request) => utf8(`${formatRequest(request)}\n${expectedReply(request)}`)),
    damageReply,
    judgeReply,
  ),
  libraryTarget("saved-cases", 8, savedCases, inFile(damageJson), replayCases),
  libraryTarget(
    "journal",
    1,
    [journalFor("one.ynd", "two.ynd"), journalFor("link/up"), journalFor("../up")],
    inFile(damageJson),
    (bytes) => rollBackIn(process.env.PATHPACK_DAMAGE_SCRATCH, bytes),
  ),
];

/** A label is one word, so its numbers are parted for the damage. */
function damageVersion(text, random) {
  return damageLines(text.replace(/\d+/g, "~$&~"), random).replaceAll("~", "");
}
