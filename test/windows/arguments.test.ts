// The words are those that Windows makes of each command line, by the rules of CommandLineToArgvW.

import { join } from "node:path";
import { expect, it } from "vitest";
import { withFolderQuotesMended, withWildcardsExpanded } from "../../src/cli/windows-arguments.js";
import { workshop } from "../gta/v/workshop.js";

it.each([
  ['check "my mod\\"', ["check", 'my mod"'], ["check", "my mod\\"]],
  ['"my mod\\"  --json ', ['my mod"  --json '], ["my mod\\", "--json"]],
  ['"a b\\" "c d\\" -o e', ['a b" c', 'd"', "-o", "e"], ["a b\\", "c d\\", "-o", "e"]],
  ['"a b\\" -o "c d" --force', ['a b" -o c', "d --force"], ["a b\\", "-o", "c d", "--force"]],
  ['"C:\\"', ['C:"'], ["C:\\"]],
])("gives the words of %s", (_, words, meant) => {
  expect(withFolderQuotesMended(words)).toEqual(meant);
});

it.each(['The "Big" Road', 'name=""', 'name=" "', '"', "no quote"])("leaves the quotes of %s", (word) => {
  expect(withFolderQuotesMended(["--set", word, "a b"])).toEqual(["--set", word, "a b"]);
});

it("expands * and ? in any case, but not brackets, hidden names or the value of a flag", () => {
  const { path, write } = workshop();
  for (const name of [
    "[maps]/b/stream/x",
    "[maps]/a/stream/x",
    "[maps]/.git/stream/x",
    "[maps]/c/x",
    "[maps]/x",
    "m/d/stream/x",
  ])
    write(name, "");
  const expand = (...words) => withWildcardsExpanded(words, (flag) => flag === "-o");
  expect(expand(path("map/NODES4??.*"))).toEqual([495, 496].map((number) => path(`map/nodes${number}.ynd`)));
  expect(expand(path("[maps]/*/stream"))).toEqual(["a", "b"].map((name) => join(path("[maps]"), name, "stream")));
  const kept = ["-o", path("map/*"), path("map/*.cok"), path("nowhere/*")];
  expect(expand(...kept)).toEqual(kept);
});
