// Whatever the command tells its user to do is done here, as printed, and must help.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildStream, hex, i32, join as joined } from "../save/build.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

const component = (name, kind, content) => [`Game.${name}`, kind, content];
const pathOwners = (...records) => joined(...records.map(([index, state]) => joined(i32(index), [state, 0])));
const [FAILED, STUCK] = [0x02, 0x40];
// One element each: to entity 99, to none, with a NaN, with a delta of 2, and with 1 stored as a float.
const BAD_PATHS = [
  "63000000 10 00",
  "FFFFFFFF 10 00",
  "00000000 12 0000C07F 00",
  "00000000 12 00000040 00",
  "00000000 20 0000803F 00",
];
const GOOD_PATH = "00000000 10 00";
const pathsOf = (elements) => joined(...elements.map((element) => hex(`01000000 ${element}`)));

const FILES = {
  "faults.SaveGameData": buildStream([
    { count: 1, components: [component("Objects.Tree", 1)] },
    {
      count: 8,
      components: [
        component("Vehicles.Car", 1),
        component("Pathfind.PathElement", 4, pathsOf([...BAD_PATHS, GOOD_PATH, GOOD_PATH, GOOD_PATH])),
        component("Pathfind.PathOwner", 2, pathOwners(...BAD_PATHS.map(() => [0, 0]), [7, 0], [0, STUCK], [0, FAILED])),
      ],
    },
  ]),
  "segment.SaveGameData": buildStream(
    [
      {
        count: 1,
        components: [component("Routes.Segment", 1), component("Pathfind.PathElement", 4, pathsOf([BAD_PATHS[0]]))],
      },
    ],
    { systems: { "Game.Routes.RoutePathSystem": i32(0) } },
  ),
  "faults.bin": pathsOf(BAD_PATHS),
  "faults.txt": Buffer.from(pathsOf(BAD_PATHS)).toString("hex"),
  "old.bin": hex("01000000 00000000 20 0000803F"),
  "flagged.bin": pathsOf(["00000000 10 01"]),
};

function scratch() {
  const cwd = scratchFolder();
  cpSync(projectFile("corpus/samples"), cwd, { recursive: true });
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
  const list = join(cwd, "gta-v/paths.ipl");
  writeFileSync(list, readFileSync(list, "utf8").replace(/^(link\s+)\d+/m, "$1999"));
  return { cwd, run: (words) => pathpack(words, { cwd }) };
}

const wordsOf = (line) => [...line.matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(([, a, b, bare]) => a ?? b ?? bare);

/** Each printed command, with the rules that it stands under. */
function mendsIn(report) {
  const mends = new Map();
  for (const section of report.split("\n\n")) {
    const command = /^ {2}to mend: pathpack (.*)$/m.exec(section)?.[1];
    if (command) mends.set(command, [...(mends.get(command) ?? []), section.split(" ")[1]]);
  }
  return mends;
}

describe("the command that check prints", () => {
  it.each([
    ["faults.SaveGameData", ""],
    ["faults.SaveGameData", "--deep"],
    ["segment.SaveGameData", ""],
    ["faults.bin", ""],
    ["faults.txt", "--hex"],
    ["old.bin", ""],
    ["old.bin", "--game-version 0.10.0a1"],
    ["gta-v/map gta-v/mod", ""],
    ["gta-v/paths.ipl", ""],
  ])("mends %s %s", (input, flags) => {
    const { run } = scratch();
    const mends = mendsIn(run(["check", ...wordsOf(`${input} ${flags}`)]).stdout);
    expect(mends.size).toBeGreaterThan(0);
    for (const [index, [command, rules]] of [...mends].entries()) {
      const isLayer = command.includes("FOLDER");
      const output = `mended-${index}${isLayer ? "" : extname(input).replace(".txt", ".bin")}`;
      const patched = run(wordsOf(command).map((word) => (/^(OUT|FOLDER)\b/.test(word) ? output : word)));
      expect(patched.status, `${command}\n${patched.stderr}`).toBe(0);

      const again = ["check", ...wordsOf(`${isLayer ? input : ""} ${output} ${flags.replace("--hex", "")}`)];
      const left = JSON.parse(run([...again, "--json"]).stdout).findings.filter(({ rule }) => rules.includes(rule));
      expect(
        left.filter(({ message }) => !/\bgame\b/.test(message)),
        command,
      ).toEqual([]);
      expect(
        [...mendsIn(run(again).stdout).values()].flat().filter((rule) => rules.includes(rule)),
        command,
      ).toEqual([]);
    }
  });
});

describe("the flags that a refusal names", () => {
  it.each([
    "info faults.txt",
    "info city.cok --limit entities=10",
    "info faults.bin --limit raw-size=10",
    "diff city.cok faults.bin --limit entities=10",
    "diff city.cok faults.bin --limit raw-size=10",
    "info gta-v/map --limit ynd-size=10",
    "info gta-v/paths.ipl --limit text-size=10",
    "info gta-iii-vc/vc/paths.ipl --limit input-size=10",
    "patch old.bin --canonicalize -o out.bin",
    "migrate old.bin -o out.bin",
    "migrate flagged.bin --to 0.10.0a1 -o out.bin",
    "decode city.cok -o faults.txt",
  ])("get %s through", (line) => {
    const { run } = scratch();
    const refused = run(wordsOf(line));
    expect(refused.status).toBe(2);
    const hint = refused.stderr.split("; ").at(-1);
    const advised = hint.match(/--limit \S+|--(game-version|from) \w+|--[a-z-]+/g) ?? [];
    expect(advised, refused.stderr).not.toEqual([]);
    const followed = run(wordsOf([line.replace(/ --limit \S+/, ""), ...advised].join(" ")));
    expect(followed.status, `${hint}${followed.stderr}`).toBeLessThan(2);
  });

  it("are ones that the input takes, when patch is given no edit", () => {
    const { run } = scratch();
    const values = { "--set-flags": ["1"], "--clear-flags": ["1"], "--retarget": ["1=2"], "--paths": ["none"] };
    for (const input of ["faults.bin", "faults.SaveGameData", "gta-v/map", "gta-iii-vc/vc/paths.ipl"]) {
      const flags = run(["patch", input, "--dry-run"]).stderr.match(/--[a-z-]+/g);
      const all = [...new Set(flags)].filter((flag) => flag !== "--game-version");
      const words = all.flatMap((flag) => [flag, ...(values[flag] ?? [])]);
      expect(run(["patch", input, "--dry-run", ...words]).stderr).not.toMatch(/does not apply|unknown option/);
    }
  });
});

it("the columns that the error for a sheet asks for are enough", () => {
  const { cwd, run } = scratch();
  const encode = (sheet) => {
    writeFileSync(join(cwd, "rows.csv"), sheet);
    return run(["encode", "rows.csv", "-o", "rows.bin"]);
  };
  const { stderr } = encode("a,b\n1,1\n");
  const asked = [...new Set(stderr.match(/\b(buffer|entity|element|target|x|y|flags)\b/g))];
  expect(encode(`${asked}\n${asked.map(() => 0)}\n`), stderr).toMatchObject({ status: 0 });
});

it("every flag that the source names is one that some command has", () => {
  const source = (folder) =>
    readdirSync(projectFile(`src/${folder}`), { recursive: true })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => readFileSync(projectFile(`src/${folder}/${name}`), "utf8"));
  const flagsIn = (text, pattern) => new Set(text.match(pattern));
  const commands = pathpack(["--help"])
    .stdout.split("Commands:")[1]
    .match(/^ {2}(?!help|pathpack)[a-z]+/gm);
  const help = commands.map((command) => pathpack([command.trim(), "--help"]).stdout).join("");
  const offered = flagsIn(`  --version\n${help}`, /(?<=^ {2}(-\w, )?)--[a-z-]+/gm);
  const named = flagsIn([...source("formats"), ...source("cli")].join(""), /(?<=[\s"`])--[a-z][a-z-]*[a-z]\b(?!-)/g);
  expect(named.size).toBeGreaterThan(40);
  expect([...named].filter((flag) => !offered.has(flag))).toEqual([]);
});
