import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { projectFile } from "../support/command.js";

// In a process of its own, since the package keeps one instance for all of its users.
it("reads saves in a program that has already started the zstd package itself", () => {
  const program = `
    import { readFileSync } from "node:fs";
    import { compress, decompress, init } from "@bokuweb/zstd-wasm";
    import { openSave, readPaths } from "pathpack/save";
    await init();
    decompress(compress(new Uint8Array(9)));
    const save = await openSave(readFileSync("corpus/samples/city.cok"));
    for (let round = 0; round < 20; round++) {
      process.stdout.write(\`\${(await readPaths(save)).length} \`);
      await new Promise((resolve) => setTimeout(resolve, 2));
    }`;
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: projectFile(""),
    encoding: "utf8",
  });
  expect([run.stderr, run.stdout]).toEqual(["", "600 ".repeat(20)]);
});
