import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { versionsSource } from "../../src/fuzz/kit/game-source.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { describeWithCompiler, edited, hasDotnet, hasMono, TOLL_BOOTH } from "./tools.js";

it("the kit has the versions and tags that pathpack knows", () =>
  expect(versionsSource()).toMatchFileSnapshot(projectFile("kit/Engine/Game.cs")));

for (const [compiler, isInstalled] of Object.entries({ dotnet: hasDotnet, mono: hasMono })) {
  describe.skipIf(!isInstalled && !process.env.PATHPACK_REQUIRE_TOOLS)(`with ${compiler}`, () => {
    it("runs a mod's components unchanged, says which need the game, and leaves nothing behind", () => {
      const temporary = scratchFolder();
      const env = { ...process.env, TMPDIR: temporary, TEMP: temporary, DOTNET_EnableDiagnostics: "0" };
      const flags = ["--compiler", compiler, "--json", "--seed", "1", "--runs", "100"];
      const { status, stdout, stderr } = pathpack(["fuzz", "Everything.cs", ...flags], {
        cwd: projectFile("test/kit"),
        env,
      });
      expect([status, stderr]).toEqual([0, expect.stringContaining("not covered: not-run (1)")]);
      expect(JSON.parse(stdout).components).toMatchObject([
        {
          component: "Everything.NeedsTheGame",
          passed: 0,
          skipReason: expect.stringMatching(/^Everything.cs:98: .*World/),
        },
        { component: "Everything.Route", skipped: 0, failure: null, warnings: [{ field: "timer", line: 84 }] },
        { component: "Everything.Values", skipped: 0, failure: null, warnings: [] },
      ]);
      expect(readdirSync(temporary)).toEqual([]);
    });

    it("tells a null that the game would have filled from the component's own", () => {
      const flags = ["--compiler", compiler, "--json", "--seed", "1", "--runs", "10"];
      const { stdout } = pathpack(["fuzz", "Statics.cs", ...flags], { cwd: projectFile("test/kit") });
      expect(JSON.parse(stdout).components).toMatchObject([
        { component: "Péage.Logs", skipped: 0, failure: null },
        { component: "Péage.Registers", skipReason: "Statics.cs:35: Mod.Loaded is null without the running game" },
        { component: "Péage.Unnamed", failure: { message: expect.stringContaining("Statics.cs:46: NullReference") } },
      ]);
    });
  });
}

describeWithCompiler("fuzz SOURCE", () => {
  it("gives the failure that the guide shows", () => {
    const [, shown] = /```text\n(.*?)```/s.exec(readFileSync(projectFile("docs/mod-authors.md"), "utf8"));
    const args = ["fuzz", "spec/examples/tolls-1.1", "--earlier", "spec/examples/tolls-1.0"];
    const { status, stdout } = pathpack(args, { cwd: projectFile("") });
    expect([status, stdout.replaceAll("\\", "/")]).toEqual([1, expect.stringContaining(shown)]);
  });

  it("names the line that fails on an earlier release's record, and replays it until it is mended", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "old.cs"), TOLL_BOOTH);
    writeFileSync(join(cwd, "Toll.cs"), edited(TOLL_BOOTH, ["public uint m_Takings", "public ulong m_Takings"]));
    const first = pathpack(
      ["fuzz", "Toll.cs", "--component", "tollbooth", "--earlier", "old.cs", "--save", "case.json"],
      { cwd },
    );
    expect(first.status).toBe(1);
    expect(first.stdout).toContain("Tolls.TollBooth: a valid record fails: Toll.cs:67: reads 8 more at byte");
    expect(first.stdout).toContain("from the earlier release");

    const replay = () => pathpack(["fuzz", "--replay", "case.json", "Toll.cs", "--earlier", "old.cs"], { cwd });
    expect(replay().status).toBe(1);
    writeFileSync(join(cwd, "Toll.cs"), TOLL_BOOTH);
    expect(replay()).toMatchObject({ status: 0, stdout: expect.stringContaining("1 case passed") });
  });
});

it("says what to install when there is no compiler", () => {
  const { status, stderr } = pathpack(["fuzz", projectFile("test/kit/TollBooth.cs")], {
    env: { PATH: scratchFolder() },
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("neither the .NET SDK nor Mono was found")]);
});

it("asks for the folder when it is given a project file", () => {
  const { status, stderr } = pathpack(["fuzz", "MyMod.csproj"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("give the mod's folder")]);
});
