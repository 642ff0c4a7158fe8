import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { pathpack, scratchFolder } from "../support/command.js";
import { component } from "./source.js";

const TOLL = { members: "short m_Price;", write: "writer.Write(m_Price);", read: "reader.Read(out m_Price);" };

function project(files) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return { cwd, run: (...args) => pathpack(args, { cwd }) };
}

it("lists a folder's components, and saves layouts that decode as the source does", () => {
  const { cwd, run } = project({
    "Mod/Components/Toll.CS": Buffer.from(`\ufeff${component(TOLL)}`, "utf16le"),
    "Mod/obj/Debug/Toll.cs": component(TOLL),
    "Mod/Models/Obj/Mesh.cs": Buffer.from(`// caf\xe9\n${component(TOLL).replace("Toll", "Mesh")}`, "latin1"),
    "Mod/Tool/Tool.csproj": "<Project />",
    "Mod/Tool/bin/Toll.cs": component(TOLL),
    "tolls.bin": Buffer.from([7, 0]),
  });
  expect(JSON.parse(run("info", "Mod", "--json").stdout)).toMatchObject({
    components: [{ name: "Mod.Mesh" }, { name: "Mod.Toll", kind: "component", fields: ["price"], line: 3 }],
    problems: [],
  });
  expect(run("convert", "Mod", "-o", "layouts.json").status).toBe(0);
  expect(readFileSync(join(cwd, "layouts.json"), "utf8")).not.toContain("Toll.CS");
  for (const layouts of ["Mod", "layouts.json"]) {
    const { stdout } = run("decode", "tolls.bin", "--component", "Toll", "--layouts", layouts, "--format", "ndjson");
    expect(JSON.parse(stdout)).toEqual({ value: { price: 7 } });
  }
});

it("check fails on a slip, and does not pass what it cannot follow", () => {
  const { run } = project({
    "Slip.cs": component({ ...TOLL, read: "" }),
    "Beta.cs": component({ ...TOLL, read: `${TOLL.read}\n#if BETA\nreader.Read(out byte b);\n#endif` }),
  });
  const slip = run("check", "Slip.cs", "--json");
  expect(slip.status).toBe(1);
  expect(JSON.parse(slip.stdout).findings).toMatchObject([
    { rule: "not-read", severity: "error", component: "Mod.Toll", file: "Slip.cs", line: 6 },
  ]);
  expect(run("check", "Beta.cs")).toMatchObject({ status: 2, stdout: expect.stringMatching(/Beta.cs:11.*--define/) });
  expect(run("check", "Beta.cs", "--define", "BETA").status).toBe(1);
});
