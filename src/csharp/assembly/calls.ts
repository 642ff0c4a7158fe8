// Calls: to the reader or writer, to code in the assemblies, or to anything else.

import type { Instruction } from "../../dotnet/instructions.js";
import type { MethodSignature, TypeSignature } from "../../dotnet/signatures.js";
import type { Token } from "../../dotnet/tables.js";
import { entriesOf } from "../fields/enums.js";
import { engineCall } from "../run/engine.js";
import { foreignCall, foreignValue, tryToFollow } from "../run/foreign.js";
import type { Operand } from "../run/operand.js";
import { cannotFollow, type Run } from "../run/run.js";
import { forget, reload } from "../run/variables.js";
import { opaqueGuard } from "../symbolic/compare.js";
import { leaf } from "../symbolic/decision.js";
import { assuming } from "../symbolic/guards.js";
import {
  CLASS_PART,
  computedFrom,
  constant,
  constantOf,
  DEFAULT,
  holdsStream,
  objectOf,
  partOf,
} from "../symbolic/values.js";
import { isReference } from "../types/types.js";
import type { Activation } from "./activation.js";
import { keywordType } from "./compiled-types.js";
import { type CompiledDeclaration, type CompiledType, inAssembly } from "./declarations.js";
import { type Called, declaredMethod, implementation, signatureKey } from "./dispatch.js";
import { type CompiledCall, enumeration, platformCall } from "./platform.js";
import { coerced, created, isSameLocation, type StackValue } from "./stack-value.js";

/** What the type parameter of `Serialize` and `Deserialize` stands for. */
export const STREAM_TYPE = keywordType("the reader or writer");

interface Callee extends Called {
  readonly signature: MethodSignature;
  readonly typeArguments: readonly CompiledType[];
  readonly parameters: readonly CompiledType[];
  readonly returns: CompiledType;
}

function calleeAt(token: Token, activation: Activation): Callee {
  const { metadata, code } = activation;
  const signature = metadata.methodAt(token);
  const owner = code.types.of(signature.owner, activation);
  const typeArguments = signature.typeArguments.map((type) => code.types.of(type, activation));
  // A nullable stands for the type within it.
  const open = {
    metadata,
    typeArguments: owner.isNullable ? [withoutNull(owner, signature.owner, activation)] : owner.typeArguments,
  };
  const scope = { ...open, methodArguments: typeArguments };
  return {
    owner,
    name: signature.name,
    key: signatureKey(signature, open, code.types),
    signature,
    typeArguments,
    parameters: signature.parameters.map((type) => code.types.of(type, scope)),
    returns: code.types.of(signature.returns, scope),
  };
}

function withoutNull(owner: CompiledType, signature: TypeSignature, activation: Activation): CompiledType {
  const inner = signature.kind === "named" ? signature.typeArguments[0] : undefined;
  return inner ? activation.code.types.of(inner, activation) : owner;
}

export function methodAddress(token: Token, activation: Activation): StackValue {
  const callee = calleeAt(token, activation);
  const code = declaredMethod(callee, activation.code.types);
  return { value: computedFrom(), method: code?.hasCode ? { code, typeArguments: callee.typeArguments } : undefined };
}

export function performCall(activation: Activation, { name, operand }: Instruction): void {
  const { run, constraint } = activation;
  activation.constraint = undefined;
  const callee = calleeAt(operand, activation);
  const { signature, parameters, returns, owner } = callee;
  const given = activation
    .popSeveral(parameters.length)
    .map((item, at) => ({ ...coerced(item, parameters[at], run), method: item.method }));
  if (name === "newobj") {
    activation.push(constructed(callee, given, activation));
    return;
  }
  const self = signature.hasThis ? activation.pop() : undefined;
  if (self && callee.name === ".ctor") {
    // A struct is made in place. Otherwise one constructor calls another.
    const isChained = isSameLocation(self.location, activation.self?.location) && activation.isConstructor;
    if (isChained) initialize(callee, self, given, activation);
    else activation.store(self, constructed(callee, given, activation));
    return;
  }
  const result = called(
    callee,
    self && constraint && !isReference(self.type) ? { ...self, type: constraint } : self,
    given,
    name === "callvirt",
    activation,
  );
  if (returns.name === "void") return;
  const text = result?.text ?? `${owner.name}.${callee.name.replace(/^get_/, "")}`;
  const isAddress = signature.returns.kind === "ref";
  const item = result ?? { value: computedFrom() };
  activation.push({
    ...item,
    type: isReference(item.type) && item.type?.declaration ? item.type : returns,
    isAddress,
    text,
  });
}

function called(
  callee: Callee,
  self: StackValue | undefined,
  given: readonly StackValue[],
  isVirtual: boolean,
  activation: Activation,
): StackValue | undefined {
  const { run, place, code } = activation;
  const { name, owner, typeArguments, signature } = callee;
  const isThis = isSameLocation(self?.location, activation.self?.location);
  const site: CompiledCall = {
    run,
    place,
    method: name,
    owner,
    returns: callee.returns,
    target: self ? { ...self, isBase: isThis } : { value: computedFrom(), dotted: owner.name },
    arguments: given.map((item, at) => ({
      ...item,
      // What an address on the stack points to is not told from what is read into it.
      passing: signature.parameters[at].kind !== "ref" ? undefined : name === "Read" ? "out" : "ref",
      type: item.isAddress || !isReference(item.type) ? callee.parameters[at] : item.type,
    })),
    typeArguments,
  };
  const known = engineCall(withTagName(site)) ?? enumeration(site);
  if (known) return known;

  const hasStream = [...given, ...(self ? [self] : [])].some(({ value }) => holdsStream(value));
  const declared = declaredMethod(callee, code.types);
  const actual = self && isVirtual ? exactTypeOf(self, activation) : undefined;
  const isOpen = isVirtual && declared?.isVirtual && !declared.isSealed;
  if (isOpen && !actual && hasStream) throw cannotFollow(site, `it is not plain which class's ${name} this calls`);
  const method =
    actual && (isOpen || !declared) ? implementation(actual, callee, code.types) : isOpen ? undefined : declared;
  if (method?.hasCode) {
    const invoke = (): StackValue =>
      code.invoke({ method, self, arguments: given, typeArguments }, run) ?? { value: computedFrom() };
    if (hasStream) return invoke();
    const isWanted = self?.location?.cell === run.self || /^(<|[gs]et_)/.test(name) || code.isShort(method);
    const result = isWanted ? tryToFollow(invoke, self, run) : undefined;
    if (result) return result;
  }
  if (declared) return foreignCall(site);
  // What a foreign base class does is taken not to touch the members of this one.
  if (isThis && !self?.isAddress) return foreignCall({ ...site, target: undefined });
  if (name === "Invoke" && run.verb === "Read" && !hasStream) for (const object of capturedIn(run)) forget(object, run);
  return platformCall(site, activation);
}

/** Only an assembly that declares the tags, or the catalogue, says which one a number is. */
function withTagName(site: CompiledCall): CompiledCall {
  const [tag] = site.arguments;
  if (site.method !== "Has" || tag?.type?.name !== "FormatTags") return site;
  const { declaration, catalogued } = tag.type;
  const members = declaration
    ? inAssembly(declaration).enumMembers
    : catalogued && "enum" in catalogued
      ? entriesOf(catalogued)
      : [];
  const number = constantOf(tag.value);
  const name = members.find(([, value]) => value === number)?.[0];
  return number === undefined ? site : { ...site, arguments: [{ ...tag, value: leaf(constant(number, name)) }] };
}

function exactTypeOf(self: StackValue, { run, code }: Activation): CompiledDeclaration | undefined {
  const made =
    self.type?.declaration?.kind === "struct"
      ? undefined
      : constantOf(assuming(partOf(self.value, CLASS_PART), run.live));
  if (typeof made === "string") return code.types.find(made);
  const declaration = self.type?.declaration && inAssembly(self.type.declaration);
  const isRecord = self.location?.cell === run.self && self.location.path.length === 0;
  return declaration?.kind === "struct" || (isRecord && declaration?.kind === "class") ? declaration : undefined;
}

function constructed(callee: Callee, given: readonly StackValue[], activation: Activation): StackValue {
  const { owner } = callee;
  const { declaration } = owner;
  if (callee.parameters.length === 2 && callee.parameters[1].name === "nint")
    return delegateOf(given[0], given[1], owner, activation);
  if (owner.isNullable && given.length === 1) return { value: given[0].value, type: owner };
  const isNamed = declaration?.kind === "class" && !declaration.isMadeByCompiler;
  const name = isNamed && leaf(constant(activation.code.types.keyOf(declaration)));
  const object = created(name ? objectOf([[CLASS_PART, name]]) : DEFAULT, owner);
  if (initialize(callee, { ...object, isAddress: !isReference(owner) }, given, activation)) return reload(object);
  if (given.some(({ value }) => holdsStream(value))) {
    throw cannotFollow(
      activation,
      `the reader or writer goes to a constructor that is not in ${activation.code.types.origin}`,
    );
  }
  return created(foreignValue(owner, given), owner);
}

/** False if the constructor is not at hand. */
function initialize(
  callee: Callee,
  self: StackValue,
  given: readonly StackValue[],
  { run, code }: Activation,
): boolean {
  const method = declaredMethod(callee, code.types);
  if (!method?.hasCode) return false;
  const invoke = (): Operand => code.invoke({ method, self, arguments: given, typeArguments: [] }, run) ?? self;
  if (given.some(({ value }) => holdsStream(value))) invoke();
  else tryToFollow(invoke, self, run);
  return true;
}

const captured = new WeakMap<Run, Operand[]>();

/** The objects that the delegates so far can change. */
function capturedIn(run: Run): Operand[] {
  const objects = captured.get(run) ?? [];
  captured.set(run, objects);
  return objects;
}

/** Nobody knows whether a lambda is ever called, so all that it assigns is unknown from here on. */
function delegateOf(
  self: StackValue,
  { method }: StackValue,
  type: CompiledType,
  { run, code }: Activation,
): StackValue {
  if (holdsStream(self.value)) return { value: computedFrom(self.value), type };
  if (method && self.location) {
    const { length } = method.code.owner.metadata.methodAt(method.code.token).parameters;
    const given = Array.from({ length }, () => ({ value: computedFrom() }));
    const invoke = (): Operand =>
      code.invoke({ method: method.code, self, arguments: given, typeArguments: method.typeArguments }, run) ?? self;
    run.branch(opaqueGuard(), () => void tryToFollow(invoke, self, run));
    capturedIn(run).push(self);
  }
  return { value: computedFrom(), type };
}
