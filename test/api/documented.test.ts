import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { projectFile } from "../support/command.js";
import { EXPORTS } from "./exports.js";

const filesIn = (folder, ending) =>
  readdirSync(projectFile(folder), { recursive: true })
    .map((name) => `${folder}/${name}`.replaceAll("\\", "/"))
    .filter((name) => ending.test(name));
const read = (file) => readFileSync(projectFile(file), "utf8");
const listed = (exports) => exports.map(({ file, name }) => `${file}: ${name}`);

it("every public function and class has a doc comment", () => {
  const functions = EXPORTS.filter(({ value }) => typeof value === "function");
  expect(functions.length).toBeGreaterThan(100);
  expect(listed(functions.filter(({ comment }) => !/\w/.test(comment)))).toEqual([]);
});

it("the library names options, and leaves flags to formats/, app/ and cli/", () => {
  // The map's page is a program of its own, whose style sheet has --variables.
  // The flags in csharp-tools.ts are those of dotnet and Mono.
  const library = filesIn("src", /\.tsx?$/).filter(
    (file) => !/^src\/(formats|app|cli|view\/page)\/|csharp-tools\.ts$/.test(file),
  );
  const flags = library.flatMap((file) => {
    const code = read(file).replace(/\/\*.*?\*\/|(?<=^|\s)\/\/[^\n]*/gms, "");
    const texts = code.match(/"[^"\n]*"|`[^`]*`/g)?.join(" ") ?? "";
    return [...texts.matchAll(/(?<=[\s"'`])--(\$\{|[a-z][a-z-]+(?=[\s"'`.,;)=]))/g)].map(
      ([flag]) => `${file}: ${flag}`,
    );
  });
  expect(library.length).toBeGreaterThan(100);
  expect(flags).toEqual([]);
});
