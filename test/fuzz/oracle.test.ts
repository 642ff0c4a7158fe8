import { readdirSync, readFileSync } from "node:fs";
import {
  adapterOf,
  corpusCases,
  expectedReply,
  formatRequest,
  fromSavedCases,
  fuzzAdapter,
  parseRequest,
} from "pathpack/fuzz";
import { describe, expect, it } from "vitest";
import { projectFile } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { encoderWith } from "./encoders.mjs";

const GATE = 49558292154051845n;
const files = readdirSync(projectFile("corpus/vectors")).map((name) =>
  JSON.parse(readFileSync(projectFile(`corpus/vectors/${name}`), "utf8")),
);
const ofType = (wanted) => files.filter(({ type }) => type === wanted);
const wordsOf = (elements) => [elements.length, ...elements.flat()].join(" ");

it("the oracle gives the bytes of the format's worked example", () => {
  const elements = "3 300 3e800000 3f800000 2 301 00000000 3f800000 0 70000 3f800000 3f000000 1";
  const hex = "03000000 2c010000 12 0000803e 02 2d010000 10 00 70110100 21 0000003f 01".replaceAll(" ", "");
  expect(expectedReply(parseRequest(`encode ${GATE} ${elements}`))).toBe(`ok ${hex}`);
  expect(expectedReply(parseRequest(`decode ${GATE} ${hex}`))).toBe(`ok ${elements}`);
  expect(expectedReply(parseRequest(`decode ${GATE - 1n} ${hex}`))).toMatch(/^error /);
});

describeWithData("the game's transcript", () => {
  it("is what the oracle expects, and passes as an adapter", async () => {
    const lines = readFileSync(outsideData("cs2", "game-transcript.txt"), "utf8").trim().split(/\r?\n/);
    const pairs = lines.map((line) => line.split(" => "));
    for (const [request, reply] of pairs) {
      expect(formatRequest(parseRequest(request))).toBe(request);
      expect(expectedReply(parseRequest(request)), request).toBe(reply);
      // The reference that the corpus is held against below.
      expect(encoderWith()(request), request).toBe(reply);
    }
    const replies = new Map(pairs);
    const replay = [pairs.map(([request]) => parseRequest(request))];
    const report = await fuzzAdapter(() => adapterOf((line) => replies.get(line) ?? "skip"), { replay });
    expect(report).toMatchObject({ ok: true, passed: 946 });
  });
});

describe("the vectors", () => {
  it("cover every layout, with valid and invalid bytes", () => {
    expect([ofType("path-element").length, ofType("path-information").length]).toEqual([2, 4]);
    for (const { format, version, valid, invalid } of files) {
      expect([format, version, valid.length > 0, invalid.length > 0]).toEqual(["pathpack-vectors", 1, true, true]);
    }
  });

  it("of PathElement agree with an independent encoder, and are what the command replays", () => {
    const answer = encoderWith();
    const requests = [];
    const ask = (request) => requests.push(request.trim()) && answer(request);
    for (const { valid, invalid } of ofType("path-element")) {
      for (const { name, gameVersion, hex, elements, canonical, encodedFrom = elements } of valid) {
        const encode = `encode ${gameVersion} ${wordsOf(encodedFrom)}`;
        if (canonical) expect(ask(encode), name).toBe(`ok ${hex}`);
        else expect(answer(encode), name).not.toBe(`ok ${hex}`);
        expect(ask(`decode ${gameVersion} ${hex}`), name).toBe(`ok ${wordsOf(elements)}`);
      }
      for (const { name, gameVersion, hex } of invalid)
        expect(ask(`decode ${gameVersion} ${hex}`), name).toMatch(/^error/);
    }
    expect(requests.sort()).toEqual(corpusCases().map(formatRequest).sort());
  });

  it("of PathInformation have the offsets and sizes of the format", () => {
    const gates = [58600680123748496n, 58600675820522683n, 54061891801142605n, 0n];
    const sizeIn = (version) => [24, 22, 20, 16][gates.findIndex((gate) => BigInt(version) >= gate)];
    for (const { valid, invalid } of ofType("path-information")) {
      for (const { gameVersion, hex, record } of valid) {
        expect(hex.length / 2).toBe(sizeIn(gameVersion));
        const bytes = Buffer.from(hex.padEnd(48, "0"), "hex");
        const floats = [8, 12, 16].map((at) => bytes.readUInt32LE(at).toString(16).padStart(8, "0"));
        expect(record).toEqual([
          bytes.readInt32LE(0),
          bytes.readInt32LE(4),
          ...floats,
          bytes.readUInt16LE(20),
          bytes.readUInt16LE(22),
        ]);
      }
      for (const { gameVersion, hex } of invalid) expect(hex.length / 2).not.toBe(sizeIn(gameVersion));
    }
  });
});

describe("saved cases", () => {
  const saved = (cases, version = 1) => JSON.stringify({ format: "pathpack-fuzz-cases", version, cases });

  it("of version 1 stay readable", () => {
    const requests = [`encode ${GATE} 1 -1 80000000 3f800000 255`, `decode ${GATE}`];
    expect(fromSavedCases(saved([{ requests }])).map((run) => run.map(formatRequest))).toEqual([requests]);
  });

  it.each([
    ["{", "not valid JSON"],
    ["null", "not a file of saved cases"],
    [saved([], 2), "newer pathpack"],
    [saved([]), "something to replay"],
    [saved([null]), "cases[0]"],
    [saved([{ requests: [7] }]), "cases[0].requests[0]"],
    [saved([{ requests: [`encode ${GATE} 1 2147483648 00000000 00000000 0`] }]), "fits an i32"],
  ])("%s is refused", (text, message) => {
    expect(() => fromSavedCases(text)).toThrow(message);
  });
});
