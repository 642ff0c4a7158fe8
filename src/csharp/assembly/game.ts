// What Game.dll says about its own build.

import { Version } from "../../serialization/version.js";
import type { Run } from "../run/run.js";
import { constantOf } from "../symbolic/values.js";
import type { LoadedAssembly } from "./declarations.js";
import type { CompiledFrontEnd } from "./front-end.js";

export interface GameFacts {
  /** Such as `1.4.2f1 (1382.37156) [5996.32957]`. */
  readonly build?: string;
  /** The version that it writes into a save. */
  readonly version?: Version;
  /** The members of `Game.Version`, packed as in `Version`. */
  readonly constants: Readonly<Record<string, bigint>>;
  /** The members of `Game.FormatTags`, all of which it writes into a save. */
  readonly formatTags: readonly string[];
}

export const GAME_ASSEMBLY = "Game";

export function gameFactsOf(home: LoadedAssembly, frontEnd: CompiledFrontEnd, run: Run): GameFacts {
  const { metadata } = home;
  const [versions, tags] = ["Game.Version", "Game.FormatTags"].map((name) => {
    const token = metadata.findType(name);
    return token === undefined ? undefined : frontEnd.types.declared(home, token);
  });
  const constants = (versions?.allFields ?? []).flatMap(({ name, token }): [string, bigint][] => {
    const type = frontEnd.types.of(metadata.fieldAt(token).type, { metadata });
    const value = versions && type.name === "Version" ? frontEnd.fixedValue(versions, name, type, run) : undefined;
    const packed = value && constantOf(value);
    return typeof packed === "bigint" && packed > 0n ? [[name, packed]] : [];
  });
  const current = constants.find(([name]) => name === "current");
  const [build] = metadata.attributesOf(metadata.token, "VersionInternal");
  return {
    ...(build !== undefined && { build }),
    ...(current && { version: new Version(current[1]) }),
    constants: Object.fromEntries(constants),
    formatTags: tags?.enumMembers.map(([name]) => name) ?? [],
  };
}
