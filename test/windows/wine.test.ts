// The built command in Node's own Windows build, under Wine. PATHPACK_WINDOWS_NODE is the path of that node.exe.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { EDITS, workshop } from "../gta/v/workshop.js";
import { BIN, pathpack, projectFile, scratchFolder } from "../support/command.js";

const NODE = process.env.PATHPACK_WINDOWS_NODE;
const CITY = projectFile("corpus/samples/city.cok");
const onDriveZ = (path) => `Z:${path.replaceAll("/", "\\")}`;
const urlOf = (file) => `file:///Z:${pathToFileURL(projectFile(file)).pathname}`;

describe.skipIf(!NODE)("under Wine", () => {
  let env;
  beforeAll(() => {
    env = {
      ...process.env,
      WINEPREFIX: mkdtempSync(join(tmpdir(), "pathpack-wine-")),
      WINEDEBUG: "-all",
      // Wine must neither fetch its .NET and its browser, nor add to the desktop's menus.
      WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
      LC_ALL: "C.UTF-8",
    };
    const version = ["reg", "add", "HKCU\\Software\\Wine", "/v", "Version", "/d", "win10", "/f"];
    expect(spawnSync("wine", version, { env, stdio: "ignore" }).status).toBe(0);
  }, 600_000);
  afterAll(() => {
    spawnSync("wineserver", ["--kill"], { env });
    rmSync(env.WINEPREFIX, { recursive: true, force: true, maxRetries: 5 });
  });

  /**
   * Runs a line as cmd does, from a .bat file with redirected output, since Node cannot use Wine's pipes.
   * The line comes in a variable, so that no code page has a say.
   */
  async function node(line, cwd, settings = {}) {
    const own = scratchFolder();
    writeFileSync(join(own, "run.bat"), '@"%NODE%" %LINE% <nul >"%OWN%\\out" 2>"%OWN%\\err"\r\n@exit %ERRORLEVEL%\r\n');
    const child = spawn("wine", ["cmd", "/c", onDriveZ(join(own, "run.bat"))], {
      cwd,
      env: { ...env, ...settings, NODE: onDriveZ(NODE), LINE: line, OWN: onDriveZ(own) },
      stdio: "ignore",
    });
    const [status] = await once(child, "exit");
    const [stdout, stderr] = ["out", "err"].map((name) => readFileSync(join(own, name), "utf8"));
    return { status, stdout, stderr };
  }

  /** The GTA samples, in a folder whose own name has a space and an accent. `disk` names a helper in test/support. */
  function shop() {
    const own = workshop();
    const run = (line, disk?, settings?) =>
      node(
        `${disk ? `--import "${urlOf(`test/support/${disk}.mjs`)}"` : ""} "${onDriveZ(BIN)}" ${line}`,
        own.path(""),
        settings,
      );
    return { ...own, here: own.run, run };
  }

  it("reads a save as elsewhere, and edits it in place", async () => {
    const { run, write, path } = shop();
    write("São Paulo.cok", readFileSync(CITY));
    const expected = pathpack(["decode", CITY, "--format", "ndjson"]).stdout;
    expect(await run('decode "São Paulo.cok" --format ndjson')).toMatchObject({ status: 0, stdout: expected });
    expect((await run('patch "São Paulo.cok" --owner train --repath --in-place')).status).toBe(0);
    expect(readFileSync(path("São Paulo.cok.bak-1")).equals(readFileSync(CITY))).toBe(true);
    expect(pathpack(["diff", CITY, path("São Paulo.cok")]).status).toBe(1);
  });

  it("expands wildcards, takes a folder as PowerShell completes it, and prints one kind of slash", async () => {
    const { run, here, path } = shop();
    renameSync(path("mod"), path("café road"));
    const { status, stdout } = await run('check map\\*.ynd ".\\café road\\" --json');
    expect(status).toBe(1);
    const { findings } = JSON.parse(stdout);
    expect(findings).toHaveLength(4);
    expect(findings.find(({ rule }) => rule === "dangling-link")).toMatchObject({
      file: ".\\café road\\stream\\nodes528.ynd",
    });
    const repair = await run('patch map "./café road" --repair --in-place');
    expect(repair).toMatchObject({ status: 0, stderr: expect.stringContaining("road\\stream\\nodes527.ynd") });
    expect(repair.stderr).not.toContain("/");
    renameSync(path("café road"), path("mod"));
    expect(here("check map mod").stdout).toBe("no findings\n");
  });

  it("merges a server, and never writes into its map", async () => {
    const { run, here, ship, write } = shop();
    for (const name of ["close", "hurry", "quarry"]) ship(`server/resources/[maps]/${name}/stream`, EDITS[name]);
    write("server/server.cfg", "exec cfg/maps.cfg\r\n");
    write("server/cfg/maps.cfg", "ensure [maps]\r\nstop quarry\r\n");
    expect((await run("merge map server/ -o server/resources/zz/stream")).status).toBe(0);
    expect(here("diff --layered map server/resources/zz").stdout.match(/^node \S+/gm)).toEqual([
      "node 528:1:",
      "node 528:2:",
    ]);
    expect(await run("patch map mod --repair -o MAP/new")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a lower layer"),
    });
  });

  it("refuses a second writer while the first holds the lock", async () => {
    const { run, here, path } = shop();
    const hold = join(scratchFolder(), "hold");
    const edit = (flag) => `patch map --node 528:1 --set-flags ${flag} --in-place`;
    const first = run(edit("Disabled"), "odd-disk", { HOLD: onDriveZ(hold) });
    try {
      await vi.waitUntil(() => existsSync(hold), { timeout: 60_000 });
      expect(await run(edit("Tunnel"))).toMatchObject({ status: 2, stderr: expect.stringContaining("nothing was") });
    } finally {
      rmSync(hold, { force: true });
    }
    expect((await first).status).toBe(0);
    expect(here("diff nodes528.ynd.xml map/nodes528.ynd").stdout).toMatch(/-> Disabled\|Junction\|HeightMap\n$/);
    expect(existsSync(path("map/nodes528.ynd.bak-2"))).toBe(false);
  });

  it("rolls back a write that was killed, whose lock is then void", async () => {
    const { run, snapshot } = shop();
    const before = snapshot("map");
    await run("patch map --remove-node 528:0 --in-place", "dying-disk", { SQUARES_REPLACED: "1" });
    expect(await run("convert map -o out")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("interrupted"),
    });
    expect((await run("rollback .")).stdout.match(/^undid/gm)).toHaveLength(1);
    expect(snapshot("map")).toEqual(before);
  });

  it("finds the game in another Steam library, and by the log above a save", async () => {
    const onC = (name, content = "") => {
      const path = join(env.WINEPREFIX, "drive_c", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    };
    onC("Program Files (x86)/Steam/steamapps/libraryfolders.vdf", '"1" { "path"\t\t"C:\\\\Jeux vidéo" }');
    onC("Jeux vidéo/steamapps/common/Cities Skylines II/Cities2_Data/Managed/Game.dll");
    onC("Zoë/Player.log", "Mono path[0] = 'C:/My Games/Cities2_Data/Managed'\r\n");
    onC("My Games/Cities2_Data/Managed/Game.dll");
    const { path, write } = workshop();
    write(
      "find.mjs",
      `import { findInstallation } from "${urlOf("dist/node/index.js")}";
      for (const save of [undefined, "C:/Zoë/Saves/1/city.cok"]) console.log(findInstallation(save).gameDll);`,
    );
    expect((await node("find.mjs", path(""))).stdout.trim().split("\n")).toEqual([
      "C:\\Jeux vidéo\\steamapps\\common\\Cities Skylines II\\Cities2_Data\\Managed\\Game.dll",
      "C:\\My Games\\Cities2_Data\\Managed\\Game.dll",
    ]);
  });
});
