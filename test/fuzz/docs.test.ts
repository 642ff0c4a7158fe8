import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { adapterOf, describeFailure, expectedReply, fromSavedCases, fuzzAdapter, parseRequest } from "pathpack/fuzz";
import { afterAll, describe, expect, it } from "vitest";
import { projectFile } from "../support/command.js";
import { encoderWith } from "./encoders.mjs";

const [guide, reference] = ["fuzzing", "csharp"].map((page) => readFileSync(projectFile(`docs/${page}.md`), "utf8"));
const spec = readFileSync(projectFile("spec/adapter-protocol.md"), "utf8");
const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, code]) => code);

// Inside the project, so that the examples' imports resolve. Each is a test file, and adds its own tests.
const folder = mkdtempSync(projectFile("test/fuzz/guide-"));
afterAll(() => rmSync(folder, { recursive: true }));

const examples = blocks(guide + reference, "ts").filter((code) => code.includes('from "vitest"'));

describe.each(examples.map((code, index) => [index, code]))("example %i of the guide", async (index, code) => {
  const file = join(folder, `example-${index}.ts`);
  writeFileSync(file, code);
  await import(file);
});

it("the failure in the guide and the saved case in the specification are real", async () => {
  const replay = fromSavedCases(blocks(spec, "json")[0]);
  const { failure } = await fuzzAdapter(() => adapterOf(encoderWith("-0 stored")), { replay });
  expect(blocks(guide, "text")).toEqual([[`failed: ${failure.message}`, ...describeFailure(failure), ""].join("\n")]);
});

it("the exchanges in the specification are right", () => {
  const exchanges = [...spec.matchAll(/^(\w+code \d+ .*?) +-> +(ok .*|error)/gm)];
  expect(exchanges).toHaveLength(3);
  for (const [, request, reply] of exchanges)
    expect(expectedReply(parseRequest(request)).replace(/^error.*/, "error")).toBe(reply);
});
