// Remakes the corpus: `npm run corpus`. With `-- --check` it writes nothing, and fails if a file is stale.
// Each module in generators/ has a default export that gives its files, so a new one needs no change here.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export interface CorpusFile {
  /** Below corpus/, with forward slashes. */
  path: string;
  content: Uint8Array | string;
}

interface GeneratorModule {
  default(): Iterable<CorpusFile> | AsyncIterable<CorpusFile>;
}

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
const root = fileURLToPath(new URL(".", import.meta.url));

for (const name of readdirSync(join(root, "generators")).filter((file) => file.endsWith(".ts"))) {
  const generator: GeneratorModule = await import(`./generators/${name}`);
  for await (const { path, content } of generator.default()) {
    const file = join(root, path);
    if (existsSync(file) && readFileSync(file).equals(Buffer.from(content))) continue;
    if (check) {
      console.error(`corpus/${path} is stale; run \`npm run corpus\``);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      console.log(`wrote corpus/${path}`);
    }
  }
}
