import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { projectFile, scratchFolder } from "../support/command.js";

const PROGRAM = `
import type { EntityRef } from "pathpack";
import { bits, block, bytes, defineLayout, enumOf, type Float, fromBinary, list, ownVersion, struct, switchOn, toBinary, type ValueOf } from "pathpack/layout";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const Stop = defineLayout("Stop", { at: "entity" });
const Line = defineLayout("Line", {
  version: ownVersion("u8", 2),
  id: "u64",
  mode: enumOf("u8", { Bus: 0, Tram: 1 }),
  length: switchOn("mode", { Bus: "u8", Tram: "i64" }),
  price: { type: "f32", since: 2, absent: { value: 1 } },
  name: { type: "string", since: 2 },
  stops: list(Stop),
  packed: block(struct({ both: bits("u8", { a: 4, b: 4 }), rest: bytes() })),
});
export const inferred: Same<ValueOf<typeof Line>, {
  version: number;
  id: bigint;
  mode: number;
  length?: number | bigint;
  price: Float;
  name?: string;
  stops: { at: EntityRef }[];
  packed: { both: Record<"a" | "b", number>; rest: Uint8Array };
}> = true;
export const id: bigint = fromBinary(Line, new Uint8Array()).id;
// @ts-expect-error
toBinary(Line, { id: "7" });
// @ts-expect-error
defineLayout("Bad", { a: "u24" });
`;

it("a record's type is inferred from its layout", () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(projectFile(""), join(cwd, "node_modules", "pathpack"), "junction");
  writeFileSync(join(cwd, "use.mts"), PROGRAM);
  const flags = ["use.mts", "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023"];
  const { status, stdout } = spawnSync(process.execPath, [projectFile("node_modules/typescript/bin/tsc"), ...flags], {
    cwd,
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([0, ""]);
});
