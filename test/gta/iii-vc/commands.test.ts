import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { pathpack, scratchFolder } from "../../support/command.js";
import { IDE, IPL, rulesOf, sample, section, stub, textOf, VC } from "./support.js";

const json = (args, options = {}) => JSON.parse(pathpack([...args, "--json"], options).stdout);

function gameFolder() {
  const folder = scratchFolder();
  cpSync(sample("iii"), folder, { recursive: true });
  return folder;
}

it("builds one world from files, a folder or a level list", () => {
  const figures = { format: "gta-iii-vc", game: "iii", groups: 4, vehicle: { nodes: 12, links: 12 } };
  expect(json(["info", IPL, IDE])).toMatchObject(figures);
  expect(json(["info", sample("iii/data/maps")])).toMatchObject(figures);
  expect(json(["info", "gta3.dat"], { cwd: sample("iii/data") })).toMatchObject(figures);
});

it("follows default.dat, object.dat and EXIT, and warns of a missing file", () => {
  const cwd = gameFolder();
  writeFileSync(join(cwd, "data/DEFAULT.DAT"), "IDE data/maps/town/TOWN.IDE\n");
  writeFileSync(join(cwd, "data/object.dat"), "; name\nCorner 1.0\n*\nstraight 1.0\n");
  writeFileSync(
    join(cwd, "data/gta3.dat"),
    "IPL DATA\\MAPS\\TOWN\\TOWN.IPL\nIPL DATA\\gone.ipl\nEXIT\nIPL DATA\\after.ipl\n",
  );
  expect(json(["info", "."], { cwd }).vehicle.nodes).toBe(8);
  expect(rulesOf(json(["check", "."], { cwd }).findings).slice(0, 2)).toEqual([
    "warning missing-file 2",
    "warning dynamic-model 34",
  ]);
});

it("takes --game for text that could be either, and refuses a wrong one", () => {
  expect(json(["info", "-", "--game", "iii"], { input: "path\nend\n" }).limits[0]).toMatchObject({
    name: "nodes",
    headroom: 4930,
  });
  expect(pathpack(["info", VC, IDE])).toMatchObject({ status: 2, stderr: expect.stringContaining("another game's") });
});

it("checks against the limits that are given", () => {
  expect(pathpack(["check", VC, "--limit", "nodes=12"]).status).toBe(0);
  expect(pathpack(["check", VC, "--limit", "nodes=11"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/over-limit.*\n.*paths.ipl:92: 12 graph nodes/),
  });
});

it.each(["input-size=100", "input-lines=10", "input-groups=6"])("refuses input past %s", (limit) => {
  expect(pathpack(["info", VC, "--limit", limit])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`--limit ${limit.split("=")[0]}=`),
  });
});

it("lists a short group in check, and refuses it elsewhere", () => {
  const input = textOf(VC).replace(/\t0.*\r\n/, "");
  expect(rulesOf(json(["check", "-"], { input }).findings)).toEqual(["error group-size 19"]);
  expect(pathpack(["decode", "-"], { input })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("line 19"),
  });
});

it.each(["json", "ndjson", "csv"])("encodes what it decoded as %s", (form) => {
  const output = join(scratchFolder(), "new.ide");
  const input = pathpack(["decode", IDE, "--format", form]).bytes;
  expect(pathpack(["encode", "-", "-o", output], { input }).status).toBe(0);
  expect(textOf(output)).toBe(/^path.*?^end\n/ms.exec(textOf(IDE).replaceAll("\r", ""))[0]);
});

it("patches one word, which diff then finds", () => {
  const output = join(scratchFolder(), "new.ipl");
  pathpack(["patch", VC, "--paths", sample("vc/edited.json"), "-o", output]);
  expect(textOf(output)).toBe(textOf(VC).replace("640, 640", "648.5, 640"));
  expect(pathpack(["diff", VC, output])).toMatchObject({
    status: 1,
    stdout: `${output}:35: group 2 (road), node 0: x 640 -> 648.5\n`,
  });
});

it("patches in place only the files of a level that change", () => {
  const cwd = gameFolder();
  const second = textOf(IDE).replaceAll(", 10", ", 20");
  writeFileSync(join(cwd, "data/maps/second.ide"), second);
  appendFileSync(join(cwd, "data/gta3.dat"), "IDE DATA\\MAPS\\SECOND.IDE\n");
  const input = pathpack(["decode", ".", "--format", "json"], { cwd }).stdout.replace('"modelId":201', '"modelId":202');
  expect(pathpack(["patch", "data/gta3.dat", "--paths", "-", "--in-place"], { cwd, input }).status).toBe(0);
  expect(readFileSync(join(cwd, "data/maps/second.ide"), "latin1")).toBe(second.replace("car, 201", "car, 202"));
  expect(["second.ide.bak-1", "town/town.ide.bak-1"].map((name) => existsSync(join(cwd, "data/maps", name)))).toEqual([
    true,
    false,
  ]);
});

it("drops no edits for a file that the input lacks", () => {
  const cwd = gameFolder();
  writeFileSync(join(cwd, "data/maps/town/more.ide"), readFileSync(IDE));
  pathpack(["decode", "data/maps", "-o", "all.json"], { cwd });
  const patch = ["patch", "data/maps/town/town.ide", "--paths", "all.json", "--dry-run"];
  expect(pathpack(patch, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("more.ide") });
  expect(pathpack([...patch, "--allow-loss"], { cwd }).status).toBe(0);
});

it("says in its verdict that groups which nothing places were not joined", () => {
  expect(json(["check", IDE]).unread).toMatchObject([{ rule: "not-given", name: "placements" }]);
});

it("keeps the names of an export inside the output folder", () => {
  const cwd = scratchFolder();
  const input = JSON.stringify({
    format: "gta-iii-vc-paths",
    version: 1,
    game: "vc",
    files: ["a.ipl", "../b.ipl"],
    groups: [],
  });
  expect(pathpack(["encode", "-", "-o", "out"], { cwd, input }).stderr).toContain("inside the output folder");
  expect(existsSync(join(cwd, "b.ipl"))).toBe(false);
});

it("converts a placed world, and refuses an unplaced one", () => {
  const { bytes, stderr } = pathpack(["convert", sample("iii"), "-o", "-"]);
  expect(stderr).toMatch(/not carried over:\n.*width of 76 nodes/);
  expect(json(["info", "-"], { input: bytes })).toMatchObject({ game: "vc", groups: 16, pedestrian: { links: 20 } });
  expect(pathpack(["convert", IDE, "-o", "-"])).toMatchObject({ status: 2, stdout: "" });
});

it.each([
  [2, 1, false],
  [7, 4, true],
  [30, 10, false],
  [30, 11, true],
])("of %i groups, an export that lacks %i needs --allow-loss: %s", (total, lacking, isRefused) => {
  const cwd = scratchFolder();
  const groups = Array.from({ length: total }, (_, index) => stub(index * 20, 0));
  writeFileSync(join(cwd, "a.ipl"), section(...groups));
  const rows = pathpack(["decode", "a.ipl", "--format", "ndjson"], { cwd }).stdout.split("\n");
  const input = rows.slice(lacking).join("\n");
  const patch = (...flags) => pathpack(["patch", "a.ipl", "--paths", "-", "--in-place", ...flags], { cwd, input });
  if (isRefused) {
    expect(patch()).toMatchObject({ status: 2, stderr: expect.stringContaining(`lack ${lacking} of this file's`) });
    expect(textOf(join(cwd, "a.ipl"))).toBe(section(...groups));
  }
  expect((isRefused ? patch("--allow-loss") : patch()).stdout).toMatch(`1 file changed, ${lacking} group`);
  expect(textOf(join(cwd, "a.ipl"))).toBe(section(...groups.slice(lacking)));
});

it.each([section(stub(0, 0)), "path\nold junk\nend\n"])("lets GTA III skip the paths of an .ipl (%#)", (paths) => {
  const cwd = gameFolder();
  appendFileSync(join(cwd, "data/maps/town/town.ipl"), paths);
  expect(json(["info", "."], { cwd }).vehicle.nodes).toBe(12);
  const own = json(["check", "."], { cwd }).findings.filter(({ file }) => file.endsWith(".ipl"));
  expect(rulesOf(own)).toEqual(["warning ignored-section 14"]);
});

it("loads a file once, however it is spelt and also if a level list has it", () => {
  const cwd = gameFolder();
  const ipl = "./data/maps/../maps/town/town.ipl";
  for (const inputs of [
    ["data/maps", ipl],
    ["data/gta3.dat", ipl, "./data/gta3.dat"],
    [ipl, "data/gta3.dat"],
  ]) {
    expect(json(["info", ...inputs], { cwd })).toMatchObject({ files: 2, vehicle: { nodes: 12 } });
  }
});
