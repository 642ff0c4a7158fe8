import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { corpusFiles } from "./corpus.js";
import { expectInertCsv, expectPrintable } from "./inert-text.js";
import { MIB, resultsOf } from "./watchdog.js";

const hostile = (path) => projectFile(`corpus/hostile/${path}`);
const FILES = [...corpusFiles("hostile").keys()].filter((file) => file !== "README.md" && !file.includes("/heavy-"));

describe("corpus/hostile", () => {
  let results;
  beforeAll(async () => {
    results = await resultsOf({ source: "hostileInputs", only: "/(?!heavy-)" });
  });

  it.each(FILES)("%s", (file) => {
    const own = results.filter((result) => result.file === file);
    expect(own.length).toBeGreaterThan(0);
    expect(own.filter(({ outcome }) => outcome === "fault")).toEqual([]);
    // `check` gives findings for damage that the other commands refuse.
    const { outcome } = own.find(({ command }) => !command.startsWith("check"));
    if (/\/(claims|refused)-/.test(file)) expect(outcome).not.toBe("ok");
    if (file.includes("/bomb-")) expect(own[0].outcome).toBe("limit");
    if (file.includes("/text-")) expect(outcome).toBe("ok");
  });

  it("stops listing findings before the heap is full", async () => {
    const caps = { heap: 1536 * MIB, buffers: 512 * MIB, resident: 2048 * MIB };
    const heavy = await resultsOf({
      source: "hostileInputs",
      only: "/heavy-findings",
      commands: "check",
      caps,
      hangSeconds: 100,
    });
    expect(heavy.map(({ outcome, fault }) => fault ?? outcome)).toEqual(["limit", "limit"]);
  });

  it("marks findings on a map in linear time", async () => {
    const [{ outcome, fault }] = await resultsOf({
      source: "hostileInputs",
      only: "/heavy-repeats",
      commands: "view",
      until: 1,
      hangSeconds: 20,
    });
    expect(fault ?? outcome).toBe("ok");
  });
});

describe("the command", () => {
  it.each([
    ["bomb-paths", "entities=8388608"],
    ["bomb-systems", "table-size=67108868"],
    ["bomb-buffers", "buffer-size=1342177440"],
    ["bomb-total", "total-size=4328522244"],
  ])("says which limit %s is over", (name, setting) => {
    const { status, stderr } = pathpack(["check", hostile(`save-stream/${name}.SaveGameData`)]);
    expect(stderr).toContain(`--limit ${setting}`);
    expect(status).toBe(2);
  });

  it("does not list a billion rows that take no bytes", () => {
    const { stderr } = pathpack([
      "decode",
      hostile("save-stream/rows-without-data.SaveGameData"),
      "--component",
      "PathInformations",
    ]);
    expect(stderr).toContain("--limit entities=1677721600");
  });

  it("takes a save's limits from --limit", () => {
    const check = (setting) => pathpack(["info", projectFile("corpus/samples/city.cok"), "--limit", setting]);
    expect(check("entities=600").status).toBe(0);
    for (const name of ["entities", "table-size", "buffer-size", "total-size"]) {
      expect(check(`${name}=599`).stderr).toContain(`--limit ${name}=`);
    }
  });

  it("explains a path of millions of elements in a small heap, and refuses to draw one", () => {
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=200" };
    const explain = ["explain", hostile("save-stream/heavy-findings.SaveGameData"), "--entity", "0"];
    expect(pathpack(explain, { env, maxBuffer: 10_000 }).stdout).toContain("elements[9].target");
    const draw = ["decode", hostile("save-stream/heavy-points.SaveGameData"), "--format", "geojson"];
    expect(pathpack(draw, { env }).stderr).toContain("one path has more than 1,000,000 points");
  });

  it("limits what the squares of all inputs inflate to", () => {
    const folders = [scratchFolder(), scratchFolder()];
    for (let square = 0; square < 33; square++) {
      copyFileSync(hostile("ynd/padded.ynd"), join(folders[square % 2], `nodes${square}.ynd`));
    }
    expect(pathpack(["info", ...folders]).stderr).toContain(`--limit total-size=${33 * 4 * MIB}`);
    expect(pathpack(["info", ...folders, "--limit", `total-size=${33 * 4 * MIB}`]).status).toBe(0);
  });

  it("shows text from a file as text", () => {
    const level = scratchFolder();
    cpSync(projectFile("corpus/samples/gta-iii-vc/iii/data"), level, { recursive: true });
    copyFileSync(hostile("level-dat/text-file.dat"), join(level, "gta3.dat"));
    const [save, model, street] = [
      "save-package/text-names.cok",
      "iii-ide/text-model.ide",
      "v-paths-xml/text-street.xml",
    ].map(hostile);
    for (const args of [
      ["info", save],
      ["info", save, "--json"],
      ["check", level],
      ["check", level, "--json"],
      ["diff", model, join(level, "maps/town/town.ide")],
      ["decode", model, "--format", "csv"],
      ["info", street],
      ["decode", street, "--format", "json"],
    ]) {
      const { stdout, stderr } = pathpack(args);
      expect(stdout + stderr, args.join(" ")).toContain("PLANTED");
      expectPrintable(stderr);
      (args.includes("csv") ? expectInertCsv : expectPrintable)(stdout);
    }
  });
});
