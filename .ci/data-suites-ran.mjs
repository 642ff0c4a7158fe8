// Given vitest's JSON results, fails unless every suite that needs the outside data ran.

import { readFileSync } from "node:fs";

const { testResults } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const tests = testResults.flatMap(({ name, assertionResults }) => {
  const titles = [...readFileSync(name, "utf8").matchAll(/describeWithData\(\s*"([^"]*)"/g)].map(([, title]) => title);
  return assertionResults.filter(({ ancestorTitles }) => ancestorTitles.some((title) => titles.includes(title)));
});
const skipped = tests.filter(({ status }) => status !== "passed");
for (const { fullName } of skipped) console.error(`skipped although the data is there: ${fullName}`);
console.error(`${tests.length - skipped.length} tests ran on the outside data`);
if (tests.length === 0 || skipped.length > 0) process.exitCode = 1;
