// Edits that a write, a conversion or a guess could lose.

import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { GtaVLinkFlags, GtaVNodeFlags, gtaVStreetHash, mergeYndMods, writeYndXml, YndEditor } from "pathpack/gta";
import { describe, expect, it } from "vitest";
import { NodeHost } from "../../../src/node/files/host.js";
import { writeFiles } from "../../../src/node/index.js";
import { sampleText, squaresIn, town } from "./support.js";
import { at, EDITS, workshop } from "./workshop.js";

const refusal = (text) => ({ status: 2, stderr: expect.stringMatching(text) });

describe("two writers that create one file", () => {
  it("do not both succeed", async () => {
    const path = workshop().path("mod/stream/nodes495.ynd");
    const results = await Promise.allSettled(
      ["a", "b"].map((content) => writeFiles([{ path, content }], { inPlace: true })),
    );
    const winner = results.findIndex(({ status }) => status === "fulfilled");
    expect(readFileSync(path, "utf8")).toBe("ab"[winner]);
    expect(results[1 - winner].reason.message).toContain("appeared after the input was read");
  });

  it("do not when one has ended while the other was still reading", async () => {
    const { path, ship } = workshop();
    const host = new NodeHost();
    await host.list(path("mod/stream"));
    host.assertNoNewInputs();
    ship("mod/stream", EDITS.farAway);
    expect(() => host.assertNoNewInputs()).toThrow("appeared after the input was read");
  });
});

describe("--in-place on a server", () => {
  it("puts new squares into the resource that was edited", () => {
    const { run, ship, names } = workshop();
    ship("resources/a/stream", EDITS.farAway);
    ship("resources/mine/stream", EDITS.close);
    expect(run("patch map resources --remove-node 528:0 --in-place").status).toBe(0);
    expect(names("resources/a/stream")).toEqual(["nodes495.ynd"]);
    expect(run("check map resources/mine").stdout).toBe("no findings\n");
  });

  it("refuses an edit that is no resource's, even if there is only one", () => {
    const { run, ship, names } = workshop();
    ship("resources/a/stream", EDITS.farAway);
    expect(run("patch map resources --node 528:1 --set-flags Disabled --in-place")).toMatchObject(
      refusal(/name the mod/),
    );
    expect(names("resources/a/stream")).toEqual(["nodes495.ynd"]);
  });
});

it("does not write beside the squares of an earlier edit whose ids differ", () => {
  const { run, ship, snapshot } = workshop();
  ship("out", EDITS.shorten);
  const before = snapshot("out");
  expect(run("patch map --node 528:1 --set-flags Disabled -o out --force")).toMatchObject(refusal(/from before/));
  expect(snapshot("out")).toEqual(before);
  expect(run("patch map --remove-node 1177:0 -o out").status).toBe(0);
});

describe("a .ynd and a .ynd.xml of one square", () => {
  it.each(["mod/stream", "mod/stream/export"])("are refused by both names if they differ, in %s", (folder) => {
    const { run, write } = workshop();
    write(`${folder}/nodes528.ynd.xml`, sampleText("nodes528.ynd.xml"));
    const both = /nodes528\.ynd\b.*nodes528\.ynd\.xml/;
    for (const line of ["convert mod -o out", "merge map mod -o out", "patch map mod --repair -o out"])
      expect(run(line)).toMatchObject(refusal(both));
    expect(run("check map mod")).toMatchObject({ status: 1, stdout: expect.stringMatching(both) });
  });

  it("are edited together if they agree", () => {
    const { run, write } = workshop();
    write("map/nodes528.ynd.xml", sampleText("nodes528.ynd.xml"));
    expect(run("patch map --node 528:1 --set-flags Disabled --in-place").status).toBe(0);
    for (const file of ["nodes528.ynd", "nodes528.ynd.xml"])
      expect(run(`diff nodes528.ynd.xml map/${file}`).stdout).toMatch(/^node 528:1: flags .*Disabled/);
  });
});

describe("a street's display name", () => {
  const MILL = gtaVStreetHash("Mill");
  const named = (name) => writeYndXml(town().square(528), { displayNames: new Map([[MILL, name]]) });
  const streetsOf = ({ content }) => content.nodes.map(({ street }) => street);

  it.each(["merge map xml", "convert map xml --form ynd", "patch map xml --remove-node 528:6 -o out/nodes528.ynd"])(
    "keeps the hash of the base in %s",
    (line) => {
      const { run, write, path } = workshop();
      write("xml/nodes528.ynd.xml", named("Mill St"));
      expect(run(line.includes("-o") ? line : `${line} -o out`).status).toBe(0);
      const square = squaresIn(path("out")).find(({ number }) => number === 528);
      expect(streetsOf(square).slice(0, 6)).toEqual(streetsOf(town().square(528)).slice(0, 6));
      expect(streetsOf(square)).toContain(MILL);
    },
  );

  it("is refused where the hash is unknown", () => {
    const { run, write, path } = workshop();
    write("xml/nodes528.ynd.xml", named("Mill St"));
    for (const line of ["convert xml -o out", "decode xml -o out.json"])
      expect(run(line)).toMatchObject(refusal(/Mill St/));
    // One word may be a new label as well.
    write("xml/nodes528.ynd.xml", named("Runway1"));
    expect(run("merge map xml -o out")).toMatchObject(refusal(/Runway1/));
    expect(existsSync(path("out"))).toBe(false);
  });
});

describe("Junction", () => {
  const FORK = at(528, 2);
  const branch = (editor, y, fields?) => editor.addLink(FORK, editor.addNode({ x: 260, y, z: 24 }), fields);
  const isSet = (network, address) => (network.node(address).flags & GtaVNodeFlags.Junction) !== 0;
  function edited(edit, base = town()) {
    const editor = new YndEditor(base);
    edit(editor);
    return editor.finish();
  }

  it("follows the number of neighbours, without shortcuts", () => {
    const two = edited((editor) => branch(editor, 20)).network;
    const three = edited((editor) => branch(editor, 80), two).network;
    const shortcut = edited((editor) => branch(editor, 80, { flags: GtaVLinkFlags.Shortcut }), two).network;
    const unlinked = edited((editor) => editor.removeLink(FORK, at(528, 1)), three).network;
    expect([two, three, shortcut, unlinked].map((network) => isSet(network, FORK))).toEqual([
      false,
      true,
      false,
      false,
    ]);
  });

  it("is set where only two mods together make one", () => {
    const mods = [20, 80].map((y) => ({ name: `${y}`, squares: edited((editor) => branch(editor, y)).changed }));
    expect(isSet(town().with(mergeYndMods(town(), mods).squares), FORK)).toBe(true);
  });
});

describe("Cayo Perico", () => {
  it("is not dropped by a conversion", () => {
    const { run, path } = workshop();
    for (const number of [495, 496, 527, 528]) rmSync(path(`map/nodes${number}.ynd`));
    run("convert paths.ipl -o map");
    expect(run("convert map -o out.ipl")).toMatchObject(refusal(/Cayo Perico.*--allow-loss/));
    expect(run("convert map --network mainland -o out.ipl").status).toBe(0);
  });

  it("has the route whose ends are on it", () => {
    const { stdout } = workshop().run("route map --from 4700,-5900 --to 4780,-5900 --json");
    expect(JSON.parse(stdout)).toMatchObject({ length: 80, nodes: ["1177:0", "1177:1", "1177:2"] });
  });

  it("is named in a verdict that leaves it out", () => {
    const { stdout } = workshop().run("diff map paths.ipl --json");
    expect(JSON.parse(stdout).unread).toMatchObject([{ rule: "other-network", name: "island" }]);
  });

  it("is not told from the mainland's sea by a guess", () => {
    const { run, path, names } = workshop();
    cpSync(path("map/nodes1177.ynd"), path("track.ynd"));
    expect(run("convert track.ynd -o out")).toMatchObject(refusal(/--network island/));
    run("convert track.ynd --network island -o out");
    expect(names("out")).toEqual(["nodes1177.ynd.xml"]);
  });
});
