import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { yndNetworks } from "pathpack/gta";
import { describe, expect, it } from "vitest";
import { ruleCounts, squaresIn, town } from "./support.js";
import { at, workshop } from "./workshop.js";

/** Two resources that both set the speed of 528:1, and an escrowed one. */
function server() {
  const shop = workshop();
  shop.run("patch map --node 528:1 --set-values speed=3 --set-flags Disabled -o resources/fast/stream");
  shop.run("patch map --street Mill --set-values speed=0 -o resources/slow/stream");
  mkdirSync(shop.path("resources/[maps]/paid/stream"), { recursive: true });
  writeFileSync(shop.path("resources/[maps]/paid/stream/nodes495.ynd"), "FXAP".padEnd(64, "x"));
  return shop;
}

describe("a server", () => {
  it("is checked past an escrowed file and a shared square", () => {
    const { run } = server();
    const { findings } = JSON.parse(run("check map resources --json").stdout);
    expect(findings).toMatchObject([{ rule: "sealed-file" }, { rule: "square-conflict", severity: "warning" }]);
    expect(findings[1].message).toMatch(
      /resources.slow ships square 528 .* resources.fast loses the flag Disabled of 1 node, the speed of 1 node/,
    );
    const alone = run("check resources --ignore sealed-file");
    expect(alone.stdout).toContain("warning square-conflict (1)");
    expect(alone.stdout).toContain("4 links went unchecked");
  });

  it("is merged only once its clashes are settled, and without the escrowed resource", () => {
    const { run, path, names } = server();
    const open = run("merge map resources -o merged");
    expect(open).toMatchObject({ status: 2, stdout: expect.stringMatching(/^node 528:1: .*1 -> 3; .*1 -> 0\n$/) });
    expect(run("merge map resources --prefer slow --dry-run").status).toBe(0);
    expect(names("").filter((name) => name.startsWith("merged"))).toEqual([]);
    expect(run("merge map resources --prefer slow -o merged").stderr).toContain("paid is left out of the merge");
    expect(names("merged")).toEqual(["nodes527.ynd", "nodes528.ynd", "pathpack-merge.json"]);
    expect(run("diff --layered map merged").stdout).toContain("528:1: Disabled off -> on\nnode 528:1: speed 1 -> 0");
    expect(ruleCounts(town().with(squaresIn(path("merged"))))).toEqual({});
  });

  it.each([
    ["merge map mod", "-o FOLDER or --dry-run"],
    ["merge map mod mod -o out", "given twice"],
    ["merge map mod --prefer other -o out", "one of mod"],
    ["merge map mod -o map --force", "an input of the merge"],
  ])("refuses %s", (line, text) => {
    expect(workshop().run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
  });
});

describe("patch", () => {
  function patched(flags, shop = workshop()) {
    expect(shop.run(`patch map ${flags} -o out`)).toMatchObject({ status: 0 });
    const [network] = yndNetworks([...town().squares, ...squaresIn(shop.path("out"))]);
    expect(ruleCounts(network)).toEqual({});
    return network;
  }

  it("adds a road of three nodes, like the node that it starts from", () => {
    const nodes = "--add-node 260,50,24 --add-node 300,50,24 --add-node 340,80,24";
    const network = patched(`${nodes} --link 528:2,new:1,new:2,new:3 --lanes 2,0`);
    expect(network.node(at(528, 6))).toMatchObject({
      x: 300,
      speed: 0,
      links: [
        { id: 5, lanesForward: 0, lanesBack: 2, length: 40 },
        { id: 7, lanesForward: 2, lanesBack: 0, length: 50 },
      ],
    });
  });

  it("continues a footpath over several --link flags", () => {
    const network = patched("--add-node 60,60,24 --add-node 80,60,24 --link new:1,new:2 --link 528:6,new:1");
    expect(network.node(at(528, 8))).toMatchObject({ x: 80, special: 10 });
  });

  it("moves and unlinks", () => {
    const network = patched("--move-node 528:2=240,50,23.75 --unlink 528:0,528:1");
    expect(network.node(at(528, 2))).toMatchObject({ x: 240, links: [{ length: 90 }] });
    expect(network.node(at(528, 1)).links.map((link) => network.nameOf(link))).toEqual(["496:3", "528:4", "528:2"]);
  });

  it("selects the nodes that pass every kind of selection", () => {
    const { stdout } = workshop().run("patch map --street mill --height 23.2,23.6 --set-flags NoGps --dry-run");
    expect(stdout.match(/^node \S+/gm)).toEqual(["node 527:1:", "node 528:0:"]);
  });

  it("measures the links of a node that an export has moved, at both ends", () => {
    const shop = workshop();
    writeFileSync(shop.path("moved.json"), shop.run("decode map --format json").stdout.replace('"x":220', '"x":250'));
    const network = patched("--paths moved.json", shop);
    expect(network.node(at(528, 2)).links[0].length).toBe(100);
    expect(network.node(at(528, 1)).links.find(({ area, id }) => area === 528 && id === 2).length).toBe(100);
  });

  it("knows Cayo Perico's square by a name that a browser has added to", () => {
    const { run, path, names } = workshop();
    writeFileSync(path("nodes1177(1).ynd"), readFileSync(path("map/nodes1177.ynd")));
    run("patch nodes1177(1).ynd --height 0,99 --set-flags NoGps -o out");
    expect(names("out")).toEqual(["nodes1177.ynd"]);
  });

  it("keeps a street's name and the comments of a .ynd.xml", () => {
    const { run, path } = workshop();
    const xml = readFileSync(path("nodes528.ynd.xml"), "utf8")
      .replace(/hash_\w+/, "Grove St")
      .replace("<Nodes>", "<Nodes><!-- mine -->");
    writeFileSync(path("nodes528.ynd.xml"), xml);
    run("patch nodes528.ynd.xml --node 528:0 --set-flags NoGps -o out");
    expect(readFileSync(path("out/nodes528.ynd.xml"), "utf8")).toBe(
      xml.replace('<Flags2 value="4"', '<Flags2 value="5"'),
    );
  });
});
