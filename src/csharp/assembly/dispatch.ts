// Which code a call reaches.

import type { MethodSignature, TypeSignature } from "../../dotnet/signatures.js";
import type { CompiledTypes, SignatureScope } from "./compiled-types.js";
import type { CompiledDeclaration, CompiledMethod, CompiledType } from "./declarations.js";

/** A method as a call names it. */
export interface Called {
  readonly owner: CompiledType;
  readonly name: string;
  /** Equal for equal signatures. */
  readonly key: string;
}

/** `scope` has the type arguments of the method's owner. */
export function signatureKey(
  { arity, parameters, returns }: MethodSignature,
  scope: SignatureScope,
  types: CompiledTypes,
): string {
  const nameOf = (type: TypeSignature): string => types.of(type, scope).fullName + (type.kind === "ref" ? "&" : "");
  return `${arity} ${nameOf(returns)}(${parameters.map(nameOf)})`;
}

function ownMethod(
  owner: CompiledDeclaration,
  { name, key }: Omit<Called, "owner">,
  types: CompiledTypes,
): CompiledMethod | undefined {
  return owner.methods.find(
    (method) => method.name === name && signatureKey(owner.metadata.methodAt(method.token), owner, types) === key,
  );
}

/** Undefined if its declaration is not at hand. */
export function declaredMethod(called: Called, types: CompiledTypes): CompiledMethod | undefined {
  const { declaration } = called.owner;
  const owners = !declaration ? [] : called.name === ".ctor" ? [declaration] : types.classesOf(declaration);
  return owners.map((owner) => ownMethod(owner, called, types)).find(Boolean);
}

/** The method that runs for an object of exactly the type `actual`. Undefined if it is not at hand. */
export function implementation(
  actual: CompiledDeclaration,
  called: Called,
  types: CompiledTypes,
): CompiledMethod | undefined {
  const classes = types.classesOf(actual);
  const lists = (owner: CompiledDeclaration): boolean =>
    types.interfacesOf(owner).some(({ fullName }) => fullName === called.owner.fullName);
  const declared = declaredMethod(called, types);
  const start = classes.findIndex(lists);
  if (start < 0) {
    // A class's method, or an interface that a foreign base class implements. An override has its name.
    const below =
      declared && classes.includes(declared.owner) ? classes.slice(0, classes.indexOf(declared.owner)) : classes;
    return overriding(below, called, types) ?? (declared?.owner.kind === "interface" ? undefined : declared);
  }
  for (const [index, owner] of classes.entries()) {
    if (index < start) continue;
    const explicit = explicitMethod(owner, called, types);
    if (explicit) return explicit;
    const own = ownMethod(owner, called, types);
    if (own?.isVirtual) return overriding(classes.slice(0, index), called, types) ?? own;
  }
  const foreignBase = types.baseClassOf(classes[classes.length - 1]);
  const defaults = classes
    .flatMap((owner) => types.interfacesOf(owner))
    .flatMap(({ declaration }) => (declaration && explicitMethod(declaration, called, types)) ?? []);
  // A foreign base class may have the method. Of two default methods, the more specific would run.
  if (foreignBase || new Set(defaults).size > 1) return undefined;
  return defaults[0] ?? declared;
}

/** `classes` runs from the most derived. A `new virtual` method ends the line of overrides. */
function overriding(
  classes: readonly CompiledDeclaration[],
  called: Called,
  types: CompiledTypes,
): CompiledMethod | undefined {
  const namesakes = classes
    .flatMap((owner) => ownMethod(owner, called, types) ?? [])
    .filter(({ isVirtual }) => isVirtual);
  return namesakes[namesakes.findLastIndex(({ isNewSlot }) => isNewSlot) + 1];
}

function explicitMethod(owner: CompiledDeclaration, called: Called, types: CompiledTypes): CompiledMethod | undefined {
  const { metadata } = owner;
  const found = metadata.overridesOf(owner.token).find(({ implemented }) => {
    const method = metadata.methodAt(implemented);
    if (method.name !== called.name) return false;
    const { fullName, typeArguments } = types.of(method.owner, owner);
    return (
      fullName === called.owner.fullName && signatureKey(method, { metadata, typeArguments }, types) === called.key
    );
  });
  return found && owner.methods.find(({ token }) => token === found.body);
}
