// Set PATHPACK_LISTING to the folder of a decompiled Game.dll.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { importCSharp, type SourceFile } from "../../src/csharp/index.js";
import { newParser } from "../../src/csharp/source/grammar.js";
import type { Result } from "../harness.js";

const WORK = "importing a listing, over parsing its files that name a serializable or declare an enum";
const MATTERS = /I(Empty)?Serializable|\benum /;
const ROUNDS = 3;

export default async function csharp(): Promise<Result[]> {
  const folder = process.env.PATHPACK_LISTING;
  if (!folder) return [{ work: WORK, value: undefined, atMost: 2 }];
  const files: SourceFile[] = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".cs"))
    .map((path) => ({ path, text: readFileSync(join(folder, path), "utf8") }));
  const relevant = files.filter(({ text }) => MATTERS.test(text));
  const parser = await newParser();

  let components = 0;
  const parsing = await quickest(() => {
    for (const { text } of relevant) parser.parse(text)?.delete();
  });
  const importing = await quickest(async () => {
    components = (await importCSharp(files)).layouts.length;
  });
  console.error(`  parsing ${relevant.length} of ${files.length} files: ${parsing.toFixed(0)} ms`);
  console.error(`  importing ${components} components: ${importing.toFixed(0)} ms`);
  return [{ work: WORK, value: components > 0 ? importing / parsing : Number.NaN, atMost: 2 }];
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
