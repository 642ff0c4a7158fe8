import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineLayout, layoutsToJson } from "pathpack/layout";
import { describe, expect, it } from "vitest";
import { buildStream, cars, HEADERS, i32 } from "../save/build.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";

const CITY = projectFile("corpus/samples/city.cok");
const parseLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const essence = (rows) => rows.map(({ entity, owner, elements }) => ({ entity, owner, elements }));
const decode = (file, ...flags) => parseLines(pathpack(["decode", file, "--format", "ndjson", ...flags]).stdout);
const findings = (file) =>
  JSON.parse(pathpack(["check", file, "--json"]).stdout).findings.map(({ rule, entity }) => ({ rule, entity }));

describeWithData("the stand-in saves", () => {
  const saveFile = (name) => outsideData("cs2", "saves", name);
  const expected = (name) => JSON.parse(readFileSync(saveFile("expected.json"), "utf8"))[name];

  describe.each(["town-1.4.cok", "town-1.1-modded.cok", "town-1.3-faults.cok", "town-alpha.SaveGameData"])(
    "%s",
    (name) => {
      const file = saveFile(name);

      it("decodes to the expected rows and figures", () => {
        expect(essence(decode(file))).toEqual(parseLines(readFileSync(`${file}.ndjson`, "utf8")));
        const { entities, buffers, elements } = expected(name);
        expect(JSON.parse(pathpack(["info", file, "--json"]).stdout)).toMatchObject({ entities, buffers, elements });
      });

      it("has exactly the planted faults", () => {
        expect(findings(file)).toEqual(expected(name).findings);
      });

      it("takes edited rows back, and its own rows unchanged", () => {
        const output = join(scratchFolder(), name);
        const patch = (input) =>
          pathpack(["patch", file, "--paths", "-", "-o", output, "--keep-ids", "--force"], { input });
        expect(patch(pathpack(["decode", file, "--format", "csv"]).stdout).stdout).toBe("nothing changed\n");
        expect(readFileSync(output).equals(readFileSync(file))).toBe(true);

        const rows = decode(file);
        rows[20].elements.push({ target: 7, delta: [0.125, 1], flags: [] });
        rows[30].elements.splice(1);
        expect(patch(rows.map((row) => JSON.stringify(row)).join("\n")).status).toBe(0);
        expect(decode(output)).toEqual(rows);
        expect(findings(output)).toEqual(expected(name).findings);
      });

      it("queues a route segment", () => {
        const output = join(scratchFolder(), name);
        pathpack(["patch", file, "--owner", "route-segment", "--repath", "-o", output]);
        const { differences } = JSON.parse(pathpack(["diff", file, output, "--json"]).stdout);
        expect(new Set(differences.map(({ message }) => message.split(": ")[1]))).toEqual(
          new Set(["queued for a new path"]),
        );
      });
    },
  );

  it("lose each planted fault, and no other, to --repath", () => {
    const name = "town-1.3-faults.cok";
    const output = join(scratchFolder(), name);
    for (const { rule } of expected(name).findings) {
      pathpack(["patch", saveFile(name), "--finding", rule, "--repath", "-o", output, "--force"]);
      expect(findings(output)).toEqual(expected(name).findings.filter((finding) => finding.rule !== rule));
    }
    expect(pathpack(["check", saveFile(name)]).status).toBe(1);
  });

  it("refuse flags where the layout has none", () => {
    const run = pathpack(["patch", saveFile("town-alpha.SaveGameData"), "--set-flags", "Leader", "--dry-run"]);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("no place for flags") });
  });

  it("warn when they number their entities differently", () => {
    const run = pathpack(["diff", saveFile("town-1.4.cok"), saveFile("town-alpha.SaveGameData")]);
    expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining("number their entities differently") });
  });

  it("do not include an asset package", () => {
    expect(pathpack(["decode", outsideData("cs2", "asset-package.cok")])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("holds no city"),
    });
  });
});

describe("the sample city", () => {
  it("is selected by owner, entity and target together", () => {
    const all = decode(CITY);
    const [
      {
        entity,
        elements: [{ target }],
      },
    ] = all.filter(({ owner, elements }) => owner === "car" && elements.length > 0);
    expect(decode(CITY, "--entity", `${entity}`)).toEqual(all.filter((row) => row.entity === entity));
    expect(decode(CITY, "--owner", "car,train", "--target", `${target}`)).toEqual(
      all.filter((row) => ["car", "train"].includes(row.owner) && row.elements.some((step) => step.target === target)),
    );
  });

  it("gives the same bytes as raw and through each text form", () => {
    const raw = pathpack(["decode", CITY, "--format", "raw"]).bytes;
    for (const form of ["json", "ndjson", "csv"]) {
      const input = pathpack(["decode", "-", "--format", form], { input: readFileSync(CITY) }).stdout;
      expect(pathpack(["encode", "-", "-o", "-"], { input }).bytes.equals(raw)).toBe(true);
    }
    expect(pathpack(["diff", CITY, "-"], { input: raw }).status).toBe(0);
  });

  it("is not migrated, and says why", () => {
    const { status, stderr } = pathpack(["migrate", CITY, "--from", "1.3.3f1", "--to", "1.4.2f1", "-o", "-"]);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/header.*every released game has the same path layout/),
    ]);
  });

  it("has its checksum checked even when its tables are too damaged to open", () => {
    const damaged = readFileSync(CITY);
    damaged[damaged.indexOf(Buffer.from("28b52ffd", "hex"))] ^= 1;
    const file = join(scratchFolder(), "city.cok");
    writeFileSync(file, damaged);
    expect(findings(file).map(({ rule }) => rule)).toEqual(["bad-checksum", "unreadable"]);
    expect(pathpack(["decode", file])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("checksum is wrong too"),
    });
  });
});

it("check names a command only if that can mend the finding", () => {
  const checkBroken = (owner) => {
    const row = decode(CITY, "--owner", owner).find(({ elements }) => elements.length > 0);
    const edit = ["--entity", `${row.entity}`, "--retarget", `${row.elements[0].target}=none`];
    return pathpack(["check", "-"], { input: pathpack(["patch", CITY, ...edit, "-o", "-"]).bytes }).stdout;
  };
  expect(checkBroken("car")).toContain("to mend: pathpack patch - --repair -o OUT");
  expect(checkBroken("request")).toMatch(/^warning missing-target \(1\)\n.*\n\n/);
});

it("selects a road's lanes by the road, and broken paths by their rule, which a repair leaves", () => {
  const owned = pathpack(["decode", CITY, "--component", "Game.Common.Owner", "--format", "ndjson"])
    .stdout.trim()
    .split("\n");
  const ownerOf = new Map(owned.map((line) => JSON.parse(line)).map(({ entity, value }) => [entity, value.owner]));
  const all = decode(CITY);
  const [car] = all.filter(({ owner, elements }) => owner === "car" && elements.length > 20);
  const [near, far] = [car.elements[1].target, car.elements[15].target];
  const road = ownerOf.get(near);
  expect(decode(CITY, "--target", `${road}`)).toEqual(
    all.filter(({ elements }) => elements.some(({ target }) => ownerOf.get(target) === road)),
  );

  const broken = join(scratchFolder(), "broken.cok");
  pathpack(["patch", CITY, "--entity", `${car.entity}`, "--retarget", `${near}=${far}`, "-o", broken]);
  expect(decode(broken, "--finding", "broken-path").map(({ entity }) => entity)).toEqual([car.entity]);
  expect(pathpack(["patch", broken, "--repair", "--dry-run"]).stdout).toBe("nothing changed\n");
  expect(pathpack(["patch", broken, "--finding", "broken-path", "--repath", "--dry-run"]).stdout).toMatch(
    /emptied.*\n1 path changed/,
  );
});

describe("a mod's data", () => {
  const modded = buildStream([{ count: 2, components: [["Tolls.Toll, Tolls", 2, i32(1, 2, 3)]] }]);
  const run = (...words) => pathpack(words, { input: modded });

  it("is checked by the layouts that are given", () => {
    const layouts = join(scratchFolder(), "layouts.json");
    writeFileSync(layouts, layoutsToJson({ layouts: [defineLayout("Tolls.Toll", { road: "entity" })] }));
    expect(run("check", "-", "--deep")).toMatchObject({ status: 0, stdout: expect.stringContaining("with --layouts") });
    expect(run("check", "-", "--deep", "--layouts", layouts)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Tolls.Toll"),
    });
  });

  it("leaves the entity numbers as they were when it is removed, as diff knows", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "a"), buildStream([cars(["Tolls.Toll, Tolls", 2, i32(1, 2, 3)])]));
    const without = (component) => {
      pathpack(["patch", "a", "--remove-component", component, "--allow-loss", "-o", "b", "--force"], { cwd });
      return pathpack(["diff", "b", "a"], { cwd });
    };
    expect(without("Toll")).toMatchObject({ status: 1, stderr: "1 difference\n" });
    expect(without("PathElement")).toMatchObject({ status: 1, stderr: "4 differences\n" });
  });

  it("is removed only with consent, and never in part", () => {
    const remove = (...flags) => run("patch", "-", "--remove-mod", "Tolls", "-o", "-", ...flags);
    expect(remove()).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/12 bytes.*--allow-loss/) });
    expect(remove("--allow-loss", "--entity", "0")).toMatchObject({ status: 2, stdout: "" });
    const info = pathpack(["info", "-", "--json"], { input: remove("--allow-loss").bytes });
    expect(JSON.parse(info.stdout)).toMatchObject({ entities: 2, mods: [] });
  });
});

it.each([
  ["--paths", []],
  ["--rows", ["--component", "PathElement"]],
])("a sheet for %s from which a filter took a line needs --allow-loss", (flag, component) => {
  const { entity, elements } = decode(CITY, "--owner", "car").find((row) => row.elements.length > 3);
  const lines = pathpack(["decode", CITY, ...component, "--entity", `${entity}`, "--format", "csv"]).stdout.split("\n");
  const input = lines.toSpliced(2, 1).join("\n");
  const output = join(scratchFolder(), "edited.cok");
  const patch = (...more) => pathpack(["patch", CITY, ...component, flag, "-", "-o", output, ...more], { input });
  expect(patch()).toMatchObject({ status: 2, stderr: expect.stringMatching(`entity ${entity}\\b.*--allow-loss`) });
  expect(patch("--allow-loss").status).toBe(0);
  expect(decode(output, "--entity", `${entity}`)[0].elements).toEqual(elements.toSpliced(1, 1));
});

it("diff names the system whose last byte differs, wherever it stands in the table, and no other", () => {
  const terrain = (last) => new Uint8Array(2 ** 20 + 9).fill(last, -1);
  const saved = (systems) => {
    const file = join(scratchFolder(), "city.SaveGameData");
    // Not compressed, so that both buffers have one size.
    writeFileSync(file, buildStream([cars()], { header: HEADERS["untagged and raw"], systems }));
    return file;
  };
  const first = saved({ "Mod.Terrain, Mod": terrain(1), "Mod.Water, Mod": i32(7) });
  const differing = (systems) =>
    JSON.parse(pathpack(["diff", first, saved(systems), "--json"]).stdout).differences.map(({ message }) => message);
  expect(differing({ "Mod.Water, Mod": i32(7), "Mod.Terrain, Mod": terrain(1) })).toEqual([]);
  expect(differing({ "Mod.Water, Mod": i32(7), "Mod.Terrain, Mod": terrain(2) })).toEqual([
    "Mod.Terrain: this system's data differs",
  ]);
});
