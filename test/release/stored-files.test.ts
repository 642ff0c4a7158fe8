import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodePathBuffers } from "pathpack";
import { formatRequest, fromSavedCases } from "pathpack/fuzz";
import { describe, expect, test } from "vitest";
import { copyOfFixtures, FIXTURES, fixture, run } from "./support.js";

const FORMS = ["json", "ndjson", "csv"];
const rowsOf = (text) =>
  String(text)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function succeed(line, cwd?) {
  const result = run(line, cwd);
  expect(result.status, result.stderr + result.stdout).toBe(0);
  return result;
}

describe("a generated save", () => {
  test("holds the paths that the release read from it", () => {
    const rows = rowsOf(succeed("decode town.cok --format ndjson").stdout);
    expect(rows).toMatchObject(rowsOf(fixture("town.ndjson")));
    expect(rows).toHaveLength(12);
    expect(rows[0]).toMatchObject({ entity: 3013, owner: "car", save: "s9c33888c" });
  });

  test.each(FORMS)("takes its paths back from %s", (form) => {
    const cwd = copyOfFixtures();
    const elementsOf = (rows) => rows.map(({ entity, elements }) => ({ entity, elements }));
    succeed(`patch flagged.cok --paths town.${form} -o restored.cok`, cwd);
    const restored = rowsOf(succeed("decode restored.cok --format ndjson", cwd).stdout);
    expect(elementsOf(restored)).toMatchObject(elementsOf(rowsOf(fixture("town.ndjson"))));
  });
});

describe("raw data", () => {
  test("keeps its elements", () => {
    const paths = decodePathBuffers(fixture("paths.bin"), { version: "1.6.0f1" });
    expect([...paths.targets]).toEqual([1511, 1391, 1391, 1868, 1979, 1157, 957, 957]);
    expect([...paths.flags]).toEqual([2, 0, 0, 0, 0, 1, 1, 1]);
  });

  test.each(FORMS)("paths as %s encode to the same bytes", (form) => {
    expect(succeed(`encode paths.${form} --game-version 1.6.0f1 -o -`).bytes).toEqual(fixture("paths.bin"));
  });

  test.each(FORMS)("path information as %s encodes to the same bytes", (form) => {
    const { bytes } = succeed(`encode information.${form} --type path-information --game-version 1.6.0f1 -o -`);
    expect(bytes).toEqual(fixture("information.bin"));
  });
});

describe.each(FORMS)("a component's rows as %s", (form) => {
  test.each([
    ["Toll", "components/Toll.bin"],
    ["Stop", "components/Stop.bin"],
    ["PathElement", "paths.bin"],
    ["PathInformation", "information.bin"],
  ])("of %s encode to the same bytes", (name, raw) => {
    const flags = `--component ${name} --layouts components/layouts.json --game-version 1.6.0f1`;
    expect(succeed(`encode components/${name}.${form} ${flags} -o -`).bytes).toEqual(fixture(raw));
  });

  test("go back into a save", () => {
    const cwd = copyOfFixtures();
    const owners = (save) => rowsOf(succeed(`decode ${save} --component PathOwner --format ndjson`, cwd).stdout);
    succeed("patch town.cok --repath --owner car -o stale.cok", cwd);
    expect(owners("stale.cok")).not.toMatchObject(rowsOf(fixture("components/PathOwner.ndjson")));
    succeed(`patch stale.cok --component PathOwner --rows components/PathOwner.${form} -o restored.cok`, cwd);
    expect(owners("restored.cok")).toMatchObject(rowsOf(fixture("components/PathOwner.ndjson")));
  });
});

describe("GTA exports", () => {
  test.each(FORMS)("Vice City groups as %s encode to the same groups", (form) => {
    const cwd = copyOfFixtures();
    succeed(`encode vc.${form} -o encoded.ipl`, cwd);
    expect(JSON.parse(succeed("diff vc.ipl encoded.ipl --json", cwd).stdout).differences).toEqual([]);
  });

  test.each([
    ["map.json", "map", "encoded"],
    ["v.json", "v.ipl", "encoded.ipl"],
  ])("GTA V's %s encodes to the content of %s", (stored, source, output) => {
    const cwd = copyOfFixtures();
    succeed(`encode ${stored} -o ${output}`, cwd);
    expect(JSON.parse(succeed(`diff ${source} ${output} --json`, cwd).stdout).differences).toEqual([]);
    expect(JSON.parse(succeed(`decode ${source} --format json`).stdout)).toMatchObject(
      JSON.parse(fixture(stored).toString()),
    );
  });
});

test("a saved fuzz case is read and replayed", () => {
  const request = "encode 315255277153176524 0";
  const cases = fromSavedCases(fixture("fuzz-cases.json").toString());
  expect(cases.map((requests) => requests.map((one) => formatRequest(one)))).toEqual([[request]]);

  const { status, stdout } = run("fuzz --json --replay fuzz-cases.json -- node wrong-adapter.mjs");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).failure).toMatchObject({ kind: "wrong-bytes", request, expected: "ok 00000000" });
});

test("a write that was killed after two of five files is rolled back", () => {
  const cwd = copyOfFixtures();
  const folder = join(cwd, "interrupted");
  expect(existsSync(join(folder, ".pathpack-journal.json"))).toBe(true);
  expect(fixture("interrupted/nodes495.ynd")).not.toEqual(fixture("map/nodes495.ynd"));

  succeed("rollback interrupted", cwd);
  const names = readdirSync(join(FIXTURES, "map")).sort();
  expect(readdirSync(folder).sort()).toEqual(names);
  for (const name of names) expect(readFileSync(join(folder, name)), name).toEqual(fixture(`map/${name}`));
});
