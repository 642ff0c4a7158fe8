import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { projectFile } from "../../support/command.js";
import { sample } from "./support.js";
import { workshop } from "./workshop.js";

describe("reading", () => {
  it("layers its inputs, reports Cayo Perico apart, and passes over other files", () => {
    const { run, path } = workshop();
    writeFileSync(path("mod/stream/nodes528.ynd.bak-1"), "RSC7 old");
    writeFileSync(path("mod/stream/bridge.ydr"), "FXAP model");
    writeFileSync(path("mod/paths.rpf"), "7FPR");
    expect(JSON.parse(run("info map --json").stdout)).toMatchObject({
      format: "gta-v",
      vehicle: { nodes: 17, links: 26 },
      pedestrian: { nodes: 3, links: 2 },
      linkRecords: 56,
      junctions: 5,
      island: { vehicle: { nodes: 3, links: 2 } },
    });
    expect(run("check map mod")).toMatchObject({ status: 1, stdout: expect.stringContaining("dangling-link") });
    expect(run("check mod map")).toMatchObject({ status: 0, stdout: "no findings\n" });
  });

  it.each([
    ["mod/stream/nodes1.ynd", "FXAP", "mod", /nodes1.ynd: .*FXAP/],
    ["mod/stream/nodes1.ynd", "RSC8", "mod", /nodes1.ynd: .*RSC8/],
    ["map/paths.rpf", "7FPR", "map", /paths.rpf: this is an .rpf archive; extract/],
    ["x64e.rpf", "anything", "x64e.rpf", /x64e.rpf: this is an .rpf archive/],
    ["nodes1.ynd", "", "nodes1.ynd", /not a .ynd .*an empty file/],
  ])("refuses %s starting %s", (name, content, input, message) => {
    const { run, path } = workshop();
    writeFileSync(path(name), content);
    expect(run(`info ${input}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  it("refuses two files for one square in one input, and a limit that is passed", () => {
    const { run } = workshop();
    expect(run("info .").stderr).toMatch(/are both square 528/);
    expect(run("info map --limit ynd-size=8000").stderr).toMatch(/--limit ynd-size=8192/);
  });

  it("decodes to rows, and reads standard input", () => {
    const { run } = workshop();
    const csv = run("decode - --format csv", { input: readFileSync(sample("map/nodes528.ynd")) }).stdout.split("\n");
    expect(csv[0]).toBe("square,id,kind,x,y,z,speed,special,density,street,links,flags");
    expect(csv[3]).toBe("528,2,vehicle,220,50,24,0,0,8,0,1,OffRoad|NoBigVehicles");
    expect(run("decode paths.ipl --links --format csv").stdout).toContain("\n10,15,1,1,0,Shortcut\n");
    const { stdout } = run("decode map --format ndjson");
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).square),
    ).toHaveLength(23);
    expect(run("encode - -o out", { input: stdout }).stderr).toMatch(
      /cannot be read back; edit the output of decode --format json/,
    );
  });
});

describe("patch", () => {
  it("writes only the changed squares, and diff tells the change in a few lines", () => {
    const { run, names } = workshop();
    expect(run("patch map --remove-node 528:2 --remove-node 1177:0 -o out").status).toBe(0);
    expect(names("out")).toEqual(["nodes1177.ynd", "nodes527.ynd", "nodes528.ynd"]);
    expect(run("check map out").stdout).toBe("no findings\n");
    run("convert map out --form ynd -o merged");
    expect(run("diff map merged --network mainland")).toMatchObject({
      status: 1,
      stdout:
        "square 528: vehicleNodes 5 -> 4\nnode 528:1: link to 528:2 removed\nnode 528:2: removed, at (220, 50, 24)\nsquare 528: 4 nodes renumbered\n",
    });
  });

  it("in place, puts a lower layer's squares into the last layer", () => {
    const { run, names, snapshot } = workshop();
    const map = snapshot("map");
    expect(run("patch map mod --repair --in-place").stdout).toContain("deleted the dangling link 528:2 -> 528:40\n");
    expect(names("mod/stream")).toEqual(["nodes496.ynd", "nodes527.ynd", "nodes528.ynd", "nodes528.ynd.bak-1"]);
    expect(snapshot("map")).toEqual(map);
    expect(run("check map mod").stdout).toBe("no findings\n");
  });

  it("never writes into a lower layer, even with --force", () => {
    const { run, path, snapshot } = workshop();
    symlinkSync(path("map"), path("alias"), "junction");
    const map = snapshot("map");
    for (const line of [
      "patch map mod --repair -o map",
      "patch map mod --repair -o alias/new",
      "convert map mod -o mod/../map",
    ]) {
      expect(run(`${line} --force`)).toMatchObject({ status: 2, stderr: expect.stringMatching(/a lower layer/) });
    }
    expect(snapshot("map")).toEqual(map);
  });

  it("does not replace a file that it was not given", () => {
    const { run, path } = workshop();
    cpSync(path("map/nodes527.ynd"), path("mod/stream/nodes527.ynd"));
    expect(run("patch map mod/stream/nodes528.ynd --repair --in-place").stderr).toMatch(
      /nodes527.ynd: the edit would replace this file/,
    );
  });

  it.each([1, 2, 3])("is rolled back after it dies before replacing file %i", (count) => {
    const { run, path, snapshot } = workshop();
    const before = snapshot("map");
    const env = {
      ...process.env,
      NODE_OPTIONS: `--import ${pathToFileURL(projectFile("test/support/dying-disk.mjs"))}`,
      SQUARES_REPLACED: `${count - 1}`,
    };
    expect(run("patch map --remove-node 528:0 --in-place", { env }).status).not.toBe(0);
    for (const line of ["patch map --repair --in-place", "convert map -o out"])
      expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(/interrupted/) });
    expect(existsSync(path("out"))).toBe(false);
    // The journal is in a folder below.
    expect(run("rollback .").stdout.match(/^undid/gm) ?? []).toHaveLength(count - 1);
    expect(snapshot("map")).toEqual(before);
  });

  it("closes a road in each form", () => {
    const { run } = workshop();
    for (const [input, output, node] of [
      ["map/nodes528.ynd", "a.ynd", "528:2"],
      ["nodes528.ynd.xml", "a.ynd.xml", "528:2"],
      ["paths.ipl", "a.ipl", "16"],
    ]) {
      run(`patch ${input} --region 230,60,200,-10 --set-flags disabled --clear-flags OFFROAD -o ${output}`);
      expect(run(`diff ${input} ${output}`).stdout).toBe(
        `node ${node}: flags OffRoad|NoBigVehicles -> Disabled|NoBigVehicles\n`,
      );
    }
  });

  it("takes edited squares from an export, unless they break a link", () => {
    const { run, path, names } = workshop();
    const json = run("decode map --format json").stdout;
    writeFileSync(path("good.json"), json.replace('"special":15', '"special":16'));
    writeFileSync(path("bad.json"), json.replace('{"area":495,"id":1,"lanes', '{"area":495,"id":9,"lanes'));
    run("patch map --paths good.json -o out");
    expect(names("out")).toEqual(["nodes495.ynd"]);
    expect(run("patch map --paths bad.json --dry-run").stderr).toMatch(/new error, dangling-link at 495:0/);
  });

  it("refuses an export that changes a link into a square that was not given", () => {
    const { run, path } = workshop();
    const document = JSON.parse(run("decode map/nodes528.ynd --format json").stdout);
    const node = document.squares[0].nodes.find(({ links }) => links.some(({ area }) => area === 496));
    node.links = node.links.filter(({ area }) => area !== 496);
    writeFileSync(path("cut.json"), JSON.stringify(document));
    expect(run("patch map/nodes528.ynd --paths cut.json -o out")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/removes or renumbers the link 528:\d -> 496:\d, and nodes496.ynd was not given/),
    });
  });

  it("does not delete or renumber links when a node was cut out by hand, or a file renamed", () => {
    const { run, path } = workshop();
    const xml = readFileSync(path("nodes528.ynd.xml"), "utf8");
    writeFileSync(path("nodes528.ynd.xml"), xml.replace(/\n {2}<Item>.*?\n {2}<\/Item>/s, ""));
    cpSync(path("map/nodes528.ynd"), path("nodes500.ynd"));
    for (const [line, message] of [
      ["nodes528.ynd.xml --repair", "nodes528.ynd.xml: node 0 of area 528 calls itself 528:1"],
      ["nodes528.ynd.xml --remove-node 528:3", "nodes528.ynd.xml: node 0 of area 528 calls itself 528:1"],
      ["nodes500.ynd --repair", "nodes500.ynd: node 0 of area 500 calls itself 528:0"],
    ]) {
      expect(run(`patch map ${line} -o out`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
  });

  it("says when the output gives the input a square twice", () => {
    const { run } = workshop();
    for (const line of [
      "patch map mod --repair -o out",
      "convert map -o map",
      "patch map --remove-node 528:0 --in-place",
    ])
      expect(run(line)).toMatchObject({ status: 0, stderr: expect.not.stringContaining("inside the input") });
    expect(run("patch mod --repair -o mod").stderr).toMatch(/inside the input.*stream.nodes528.ynd and mod.nodes528/);
  });

  it.each([
    ["paths.ipl --remove-node 1", "out.ynd", /keeps a paths.ipl as text/],
    ["map --remove-node 528:6", "out.json", /named like JSON/],
    ["map/nodes528.ynd --remove-node 528:6", "paths.xml", /can only be read/],
  ])("does not write %s under the name %s", (line, output, message) => {
    const { run, path } = workshop();
    expect(run(`patch ${line} -o new/${output}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(existsSync(path("new"))).toBe(false);
  });

  it.each([
    ["mod --remove-node 528:0", /not given: nodes496.ynd, nodes527.ynd/],
    ["map --remove-node 528", /expected AREA:ID/],
    ["map --set-flags Disabled", /--region/],
    ["map --region 1,2,3 --set-flags Disabled", /two corners/],
    ["map --region 1,2,3,4 --set-flags Closed", /one of Disabled, Water/],
    ["paths.xml --repair", /can only be read/],
  ])("refuses %s, and writes nothing", (line, message) => {
    const { run, path } = workshop();
    expect(run(`patch ${line} -o out`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(existsSync(path("out"))).toBe(false);
  });
});

describe("convert and encode", () => {
  it("goes through .ynd.xml and JSON without loss, and copies an unchanged .ynd", () => {
    const { run, path, snapshot } = workshop();
    mkdirSync(path("xml"));
    for (const line of [
      "convert map -o xml",
      "decode xml -o map.json",
      "encode map.json -o back",
      "convert map --form ynd -o copy",
    ]) {
      expect(run(line).status).toBe(0);
    }
    expect(snapshot("xml")["nodes528.ynd.xml"]).toBe(readFileSync(sample("nodes528.ynd.xml"), "hex"));
    expect(run("diff map back")).toMatchObject({ status: 0, stdout: "" });
    expect(snapshot("copy")).toEqual(snapshot("map"));
  });

  it("tells of a typed coordinate that a .ynd cannot hold", () => {
    const { run, path } = workshop();
    const [xml, json] = [readFileSync(path("nodes528.ynd.xml"), "utf8"), run("decode map --format json").stdout];
    expect(run("convert nodes528.ynd.xml -o same").stderr).not.toContain("cut");
    writeFileSync(path("nodes528.ynd.xml"), xml.replace('x="220"', 'x="220.2"'));
    writeFileSync(path("map.json"), json.replace('"x":220,', '"x":220.2,'));
    const line = xml.split('x="220"')[0].split("\n").length;
    expect(run("convert nodes528.ynd.xml -o a").stderr).toContain(
      `cut 1 coordinate, such as at nodes528.ynd.xml:${line}:`,
    );
    expect(run("encode map.json -o b").stderr).toContain("cut 1 coordinate, such as at squares[3].nodes[2].x:");
    expect([run("diff same a").status, run("diff map b").status]).toEqual([0, 0]);
  });

  it("says that paths.ipl forgets which network it is", () => {
    const { run, names } = workshop();
    expect(run("convert map --network island -o island.ipl").stderr).toMatch(/lost: that this is Cayo Perico/);
    run("convert island.ipl --network island -o back");
    expect(names("back")).toEqual(["nodes1177.ynd"]);
  });

  it("says what it lost or could not derive", () => {
    const { run, path } = workshop();
    expect(run("convert map -o out.ipl")).toMatchObject({ status: 2, stderr: expect.stringContaining("--allow-loss") });
    expect(existsSync(path("out.ipl"))).toBe(false);
    expect(run("convert map -o out.ipl --allow-loss").stderr).toMatch(
      /lost: height maps \(5 junctions\)\nlost: Cayo Perico/,
    );
    expect(run("convert paths.xml -o grid").stderr).toMatch(
      /lost: street labels.*\ncould not derive: junction height maps/,
    );
    expect(run("diff out.ipl grid").status).toBe(0);
    run("convert paths.xml -o text.ipl");
    expect(readFileSync(path("text.ipl"))).toEqual(readFileSync(sample("paths.ipl")));
    expect(run("convert map/nodes528.ynd -o nodes529.ynd.xml").stderr).toMatch(/this is square 528/);
  });
});
