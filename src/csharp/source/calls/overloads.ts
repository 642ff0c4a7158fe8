// Finding the code that a call means, and its arguments.

import { PathpackError } from "../../../base/errors.js";
import type { Argument, Operand } from "../../run/operand.js";
import { implicitly, NULL_TYPE } from "../../run/operators.js";
import type { CallSite } from "../../run/run.js";
import { assuming } from "../../symbolic/guards.js";
import { CLASS_PART, computedFrom, constantOf, holdsStream, partOf } from "../../symbolic/values.js";
import { bestOverloads, converts, isFamiliar, isSameType } from "../../types/conversions.js";
import { WIRE_TYPES } from "../../types/engine-types.js";
import {
  type CSharpType,
  type Declaration,
  isEnum,
  isReference,
  lastName,
  primitiveOf,
  type Types,
} from "../../types/types.js";
import { bodyOf, type Located, type SourceDeclaration, type SourceMember, type TypeBindings } from "../declarations.js";
import type { Frame } from "../frame.js";
import type { SourceTypes } from "../source-types.js";
import {
  childOfType,
  childrenOf,
  initializerOf,
  lastToken,
  modifiersOf,
  type Node,
  nameOf,
  required,
} from "../syntax.js";

/** A method, a constructor, an accessor or a local function. */
export interface Callee extends Located {
  readonly owner: SourceDeclaration;
}

export interface Arguments {
  readonly arguments: readonly Argument[];
  readonly typeArguments?: readonly (CSharpType | undefined)[];
}

export function parametersOf(callee: Node): Node[] {
  return childrenOf(callee.childForFieldName("parameters")).filter((child) => child.type === "parameter");
}

export function argumentsOf(list: Node | null | undefined, frame: Frame): Argument[] {
  return childrenOf(list).map((argument) => {
    const name = argument.childForFieldName("name")?.text;
    const passing = argument.children.map(({ type }) => type).find((type) => type === "ref" || type === "out");
    const expression = lastToken(argument);
    if (expression.type !== "declaration_expression") return { ...frame.evaluate(expression), name, passing };
    const local = nameOf(expression);
    const variable = frame.declare(local, frame.typeOf(expression.childForFieldName("type")));
    const declare = (type?: CSharpType): void => void frame.locals.set(local, { ...variable, type });
    return { ...variable, value: computedFrom(), name, passing, declare: variable.type ? undefined : declare };
  });
}

/** The argument for each parameter. One that is left out has none. */
export function argumentsFor(callee: Node, given: readonly Argument[]): (Argument | undefined)[] {
  return parametersOf(callee).map((parameter, index) => {
    const positional = given[index]?.name ? undefined : given[index];
    return positional ?? given.find(({ name }) => name === nameOf(parameter));
  });
}

/** What a method's type parameters stand for: as the call says, or else as its arguments show. */
export function bindingsFor({ node, scope }: Callee, call: Arguments, types: SourceTypes): TypeBindings {
  const names = childrenOf(node.childForFieldName("type_parameters")).map(nameOf);
  const bindings = new Map(names.map((name, at) => [name, call.typeArguments?.[at]]));
  const open = new Map(names.map((name) => [name, { name }]));
  const infer = (wanted: CSharpType | undefined, given: CSharpType | undefined): void => {
    if (wanted && bindings.has(wanted.name) && given !== NULL_TYPE)
      bindings.set(wanted.name, bindings.get(wanted.name) ?? given);
    for (const [at, inner] of wanted?.typeArguments?.entries() ?? []) infer(inner, given?.typeArguments?.[at]);
  };
  const given = names.length > 0 ? argumentsFor(node, call.arguments) : [];
  for (const [at, argument] of given.entries())
    infer(types.of(required(parametersOf(node)[at], "type"), scope, open), argument?.type);
  return bindings;
}

/** The overloads that a call may mean. There is just one where the types of the arguments tell. */
export function overloadsFor<T extends Callee>(callees: readonly T[], call: Arguments, frame: Frame): T[] {
  // The code compiles, so a method without rivals takes its arguments, also by a conversion that is not known here.
  const possible = callees.filter(({ node }) => takesAsMany(node, call.arguments));
  return possible.length > 1 ? applicableOverloads(possible, call, frame) : possible;
}

function takesAsMany(callee: Node, given: readonly Argument[]): boolean {
  const passed = argumentsFor(callee, given);
  const isComplete = parametersOf(callee).every((parameter, at) => passed[at] ?? initializerOf(parameter));
  return (
    isComplete && given.every((each) => passed.includes(each)) && !isExplicit(callee) && bodyOf(callee) !== undefined
  );
}

/** The best of those that take the arguments' types. */
export function applicableOverloads<T extends Callee>(callees: readonly T[], call: Arguments, { types }: Frame): T[] {
  const given = call.arguments;
  const candidates = callees.flatMap((callee) => {
    const { node, scope } = callee;
    const [parameters, passed] = [parametersOf(node), argumentsFor(node, given)];
    if (!takesAsMany(node, given)) return [];
    const bindings = bindingsFor(callee, call, types);
    if (call.typeArguments?.length && call.typeArguments.length !== bindings.size) return [];
    const wanted = given.map((argument) => parameters[passed.indexOf(argument)]);
    const taken = wanted.map((parameter) => types.of(required(parameter, "type"), scope, bindings));
    const fits = given.map((argument, at) => takes(wanted[at], taken[at], argument, types));
    fits.push(meetsConstraints(callee, bindings, types));
    // Of equal ones, the compiler takes that without type parameters, without defaults, and with fewer bare ones.
    const bare = wanted.filter((parameter) => bindings.has(required(parameter, "type").text)).length;
    const rank = (bindings.size > 0 ? 1000 : 0) + (parameters.length > given.length ? 100 : 0) + bare;
    return fits.includes(false) ? [] : [{ callee, taken, rank, isSure: !fits.includes(undefined) }];
  });
  const best = bestOverloads(candidates, ({ taken }) => taken, given, { types, tieBreak: (a, b) => b.rank - a.rank });
  // One that may not apply at all cannot rule out the others.
  return (best.every(({ isSure }) => isSure) ? best : candidates).map(({ callee }) => callee);
}

/** Undefined if that cannot be told. */
function takes(
  parameter: Node,
  type: CSharpType | undefined,
  argument: Argument,
  types: SourceTypes,
): boolean | undefined {
  const modifiers = modifiersOf(parameter);
  const passing = modifiers.find((word) => word === "out" || word === "ref");
  if (passing !== argument.passing && !modifiers.includes("this")) return false;
  // The stream has the type of whatever parameter it came by.
  if (holdsStream(argument.value)) return !type || (type.name !== "string" && !primitiveOf(type));
  if (!type || !argument.type) return undefined;
  return passing ? isSameType(argument.type, type) : converts(argument, type, types);
}

function meetsConstraints({ node, scope }: Callee, bindings: TypeBindings, types: SourceTypes): boolean | undefined {
  const clauses = childrenOf(node).filter(({ type }) => type === "type_parameter_constraints_clause");
  const results = clauses.flatMap((clause) => {
    const [name, ...constraints] = childrenOf(clause);
    const type = bindings.get(name.text);
    return constraints.map((constraint): boolean | undefined => {
      const word = lastName(constraint.text);
      if (/^(IReader|IWriter|notnull|new\s*\(\))$/.test(word)) return true;
      if (!type || !isFamiliar(type)) return undefined;
      const isClass = type.name === "string" || (isReference(type) && !type.name.startsWith("Native"));
      if (/^(class|struct|unmanaged)$/.test(word)) return isClass === (word === "class");
      if (word === "Enum") return isEnum(type);
      if (word === "ISerializable") return isSerializable(type, types);
      const base = types.of(required(constraint, "type"), scope, bindings);
      return base && (base.declaration ? converts({ type }, base, types) : undefined);
    });
  });
  return results.includes(false) ? false : results.includes(undefined) ? undefined : true;
}

/** One of the methods of `ISerializable` and its kin, which all take one argument. */
export function methodOf(declaration: Declaration, name: string, types: SourceTypes): SourceMember {
  const overloads = types.membersOf(declaration, name);
  const fitting = overloads.filter(({ node }) => node.hasError || (parametersOf(node).length === 1 && bodyOf(node)));
  const generic = fitting.filter(({ node }) => node.childForFieldName("type_parameters"));
  const method = fitting.find(({ node }) => isExplicit(node)) ?? generic[0] ?? fitting[0];
  if (!method) throw new PathpackError("not-found", `the source has no ${name} for it`, declaration.place);
  return method;
}

/** Such as `void ISerializable.Deserialize`, which only a call through the interface reaches. */
function isExplicit(method: Node): boolean {
  return childOfType(method, "explicit_interface_specifier") !== undefined;
}

export function isOverridable({ declaration, owner }: SourceMember): boolean {
  const isMarked = (word: string): boolean => word === "virtual" || word === "abstract" || word === "override";
  return owner.kind === "interface" || (owner.kind !== "struct" && modifiersOf(declaration).some(isMarked));
}

/** The members of this name that `self` has. Undefined if that hangs on its class, and the class is not known. */
export function dispatch(self: Operand, name: string, { types, run }: Frame): readonly SourceMember[] | undefined {
  const declared = types.membersOf(self.type?.declaration, name);
  if (self.isBase || !declared.some(isOverridable)) return declared;
  const made = constantOf(assuming(partOf(self.value, CLASS_PART), run.live));
  return typeof made === "string" ? types.membersOf(types.find(made), name) : undefined;
}

// Which of the game's own overloads of `Read` and `Write` a call means. A mod's extension method applies only if none does.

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

function isSerializable(type: CSharpType, types: Types): boolean | undefined {
  const { declaration, catalogued } = type;
  if (isEnum(type)) return false;
  if (declaration) return types.isSerializable(declaration) || (types.hasForeignBase(declaration) && undefined);
  return catalogued ? true : isFamiliar(type) ? false : undefined;
}
