// Which of the game's own overloads of `Read` and `Write` a call means. A mod's extension method applies only if none does.

import type { Argument } from "../../run/operand.js";
import { implicitly } from "../../run/operators.js";
import type { CallSite } from "../../run/run.js";
import { bestOverloads, converts, isFamiliar, isSameType } from "../../types/conversions.js";
import { WIRE_TYPES } from "../../types/engine-types.js";
import { type CSharpType, isEnum, type Types } from "../../types/types.js";

const collectionsOf = (name: string, elements: readonly string[]): CSharpType[] =>
  elements.map((element) => ({ name, typeArguments: [{ name: element }] }));

const VALUES: readonly CSharpType[] = [...WIRE_TYPES.keys()].map((name) => ({ name }));
const COLLECTIONS = [
  ...collectionsOf("NativeArray", ["Entity", "int", "int2", "ushort", "byte", "float2", "float4"]),
  ...collectionsOf("NativeList", ["Entity", "int"]),
];

/** The call with its argument as the game's overload takes it. `none` if there is no such, and undefined if that cannot be told. */
export function withGameOverload(site: CallSite): CallSite | "none" | undefined {
  const { run, typeArguments } = site;
  const [first, second, third] = site.arguments;
  const type = first?.type ?? typeArguments?.[0];
  if (!first || third || first.passing === "ref") return "none";
  if (!type) return undefined;
  if (second) {
    const [entity, bytes] = [type.name === "Entity" && run.verb === "Write", isSameType(type, COLLECTIONS[4])];
    const isTaken = (entity || bytes) && converts(second, { name: entity ? "bool" : "int" }) !== false;
    return isTaken && !second.passing ? site : "none";
  }
  const isRecord = recordKind(type, first, site);
  if (isRecord !== false) return isRecord && site;
  const isOut = first.passing === "out";
  const offered = run.verb === "Write" ? [...VALUES, ...COLLECTIONS] : isOut ? VALUES : COLLECTIONS;
  const argument = { ...first, type };
  // A nullable converts to nothing that the game takes.
  const isPlain = !type.isNullable || type.name === "string";
  const fitting = offered.filter((to) => isPlain && (isOut ? isSameType(type, to) : converts(argument, to, run.types)));
  const best = bestOverloads(fitting, (to) => [to], [argument], { types: run.types });
  if (best.length !== 1) return best.length === 0 ? "none" : undefined;
  return isSameType(type, best[0])
    ? site
    : { ...site, arguments: [{ ...implicitly(argument, best[0]), type: best[0] }] };
}

/** Whether one of the overloads for an `ISerializable`, or a `NativeArray` of them, applies. */
function recordKind(type: CSharpType, { passing }: Argument, { run }: CallSite): boolean | undefined {
  const element = type.name === "NativeArray" ? type.typeArguments?.[0] : undefined;
  const isRecord = isSerializable(element ?? type, run.types);
  if (!isRecord || run.verb === "Write") return isRecord;
  const isStruct = !element && (type.declaration?.kind ?? "struct") === "struct";
  return isStruct === (passing === "out");
}

export function isSerializable(type: CSharpType, types: Types): boolean | undefined {
  const { declaration, catalogued } = type;
  if (isEnum(type)) return false;
  if (declaration) return types.isSerializable(declaration) || (types.hasForeignBase(declaration) && undefined);
  return catalogued ? true : isFamiliar(type) ? false : undefined;
}
