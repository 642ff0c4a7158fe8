// Set PATHPACK_LISTING to the folder of a decompiled Game.dll.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { importCSharp, type SourceFile } from "../../src/csharp/index.js";
import { newParser } from "../../src/csharp/source/grammar.js";
import type { Result } from "../harness.js";

const WORK = "importing a listing, over parsing its files that name a serializable or declare an enum";
const MATTERS = /I(Empty)?Serializable|\benum /;
/** Most of that text is in systems, which the import does not parse. */
const NARROW_WORK = "the same, over parsing only the files whose outermost type is a serializable struct or an enum";
const OUTERMOST_TYPE = /\b(class|struct|enum|interface) \w.*/;
const ROUNDS = 3;

export default async function csharp(): Promise<Result[]> {
  const folder = process.env.PATHPACK_LISTING;
  if (!folder) return [{ work: WORK, value: undefined, atMost: 2 }];
  const files: SourceFile[] = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".cs"))
    .map((path) => ({ path, text: readFileSync(join(folder, path), "utf8") }));
  const relevant = files.filter(({ text }) => MATTERS.test(text));
  const narrow = relevant.filter(({ text }) =>
    /^(struct .*Serializable|enum )/.test(OUTERMOST_TYPE.exec(text)?.[0] ?? ""),
  );
  const parser = await newParser();
  const parse = (chosen: readonly SourceFile[]): void => {
    for (const { text } of chosen) parser.parse(text)?.delete();
  };

  let components = 0;
  const parsing = await quickest(() => parse(relevant));
  const parsingNarrow = await quickest(() => parse(narrow));
  const importing = await quickest(async () => {
    components = (await importCSharp(files)).layouts.length;
  });
  console.error(`  parsing ${relevant.length} of ${files.length} files: ${parsing.toFixed(0)} ms`);
  console.error(`  parsing ${narrow.length} of them: ${parsingNarrow.toFixed(0)} ms`);
  console.error(`  importing ${components} components: ${importing.toFixed(0)} ms`);
  return [
    { work: WORK, value: components > 0 ? importing / parsing : Number.NaN, atMost: 2 },
    { work: NARROW_WORK, value: importing / parsingNarrow },
  ];
}

async function quickest(work: () => void | Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}
