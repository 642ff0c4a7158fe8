import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { projectFile, scratchFolder } from "../support/command.js";

const PROGRAM = `
import type { EntityRef } from "pathpack";
import { bits, block, bytes, defineLayout, enumOf, flags, fromBinary, list, ownVersion, struct, switchOn, toBinary, type ValueOf } from "pathpack/layout";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const Stop = defineLayout("Stop", { at: "entity" });
const Line = defineLayout("Line", {
  version: ownVersion("u8", 2),
  id: "u64",
  mode: enumOf("u8", { Bus: 0, Tram: 1 }),
  wait: [{ type: "u8", until: 2 }, { type: "u16", since: 2 }],
  fare: [
    { type: "u8", when: { before: "taxiFee" } },
    { type: "u16", when: { all: [{ from: "taxiFee" }, { before: "1.4.2f1" }] } },
    { type: "i64", when: { from: "1.4.2f1" } },
  ],
  gap: [{ type: "u8", until: 1 }, { type: "u16", since: 2 }],
  price: { type: "f32", since: 2, absent: { value: 1 } },
  name: { type: "string", since: 2 },
  stops: list(Stop),
  packed: block(struct({ both: bits("u8", { a: 4, b: 4 }), rest: bytes() })),
});
export const inferred: Same<ValueOf<typeof Line>, {
  version: number;
  id: bigint;
  mode: number;
  wait: number;
  fare: number | bigint;
  gap?: number;
  price: number;
  name?: string;
  stops: { at: EntityRef }[];
  packed: { both: Record<"a" | "b", number>; rest: Uint8Array };
}> = true;
export const id: bigint = fromBinary(Line, new Uint8Array()).id;
export const doubled = fromBinary(Line, new Uint8Array()).price * 2;
toBinary(Line, fromBinary(Line, new Uint8Array()));

export const Toll = defineLayout("Toll", {
  version: ownVersion("u8", 2),
  road: "entity",
  mode: enumOf("u8", { Bus: 0, Tram: 1, Free: 2 }),
  price: switchOn("mode", { Bus: "f32", Tram: "i64" }),
  exempt: { type: flags("u8", { Taxi: 1, Bike: 2 }), since: 2, absent: "default" },
});
const toll = fromBinary(Toll, new Uint8Array());
export const price: number = toll.mode === 0 ? toll.price : toll.mode === 1 ? Number(toll.price + 1n) : 0;
// @ts-expect-error
export const unnarrowed: number | bigint = toll.price;
toBinary(Toll, { ...toll, road: 3 });
toBinary(Toll, { road: null, mode: "Tram", price: 7n, exempt: ["Taxi"] });
toBinary(Toll, { road: 1, mode: "Free" });
// @ts-expect-error
toBinary(Toll, {});
// @ts-expect-error
toBinary(Toll, { road: 1, mode: "Train" });
// @ts-expect-error
toBinary(Toll, { road: 1, mode: "Bus", price: 7n });
// @ts-expect-error
toBinary(Toll, { road: 1, mode: "Bus" });
// @ts-expect-error
toBinary(Toll, { road: 1, mode: "Free", exempt: ["Tram"] });
const Plain = defineLayout("Plain", { kind: "u8", data: switchOn("kind", { 1: "string" }), none: struct({}) });
toBinary(Plain, { kind: 0, none: {} });
toBinary(Plain, { kind: 1, data: "", none: {} });
// @ts-expect-error
toBinary(Stop, { at: "7" });
// @ts-expect-error
defineLayout("Bad", { a: "u24" });
`;

it("a record's type is inferred from its layout", () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(projectFile(""), join(cwd, "node_modules", "pathpack"), "junction");
  writeFileSync(join(cwd, "use.mts"), PROGRAM);
  const flags = [
    "use.mts",
    "--declaration",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2023",
  ];
  const { status, stdout } = spawnSync(process.execPath, [projectFile("node_modules/typescript/bin/tsc"), ...flags], {
    cwd,
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([0, ""]);
});
