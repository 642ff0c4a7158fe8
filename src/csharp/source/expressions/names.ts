// What a name stands for: a variable, a member, or a constant of the source, the catalogue or the engine.

import { PathpackError } from "../../../base/errors.js";
import { catalogueConstant, engineConstant } from "../../run/engine.js";
import type { Operand } from "../../run/operand.js";
import { constantIfAll } from "../../run/operators.js";
import { computedPart, foreignPart, load, reload } from "../../run/variables.js";
import { cast } from "../../symbolic/arithmetic.js";
import { leaf } from "../../symbolic/decision.js";
import { ALWAYS } from "../../symbolic/guards.js";
import { computedFrom, constant, constantOf, type Symbolic, unknown } from "../../symbolic/values.js";
import { type CSharpType, primitiveOf, typeOfDeclaration } from "../../types/types.js";
import { invoke } from "../calls/invoke.js";
import { dispatch } from "../calls/overloads.js";
import { accessorOf, bodyOf, isStatic, type SourceMember } from "../declarations.js";
import { type Caller, Frame } from "../frame.js";
import { childOfType, identifierOf, initializerOf, modifiersOf, type Node, nameOf, required } from "../syntax.js";

export function evaluateName(node: Node, frame: Frame): Operand {
  const name = identifierOf(node);
  const local = frame.locals.get(name);
  if (local) return load(local);
  const [member] = visibleMembers(name, frame);
  if (member && (isStatic(member) || !frame.self)) return staticValue(member, frame);
  if (member && frame.self) return instanceMember(thisOf(frame), name, frame);
  const imported = frame.scope.usings.statics.map((owner) =>
    constantIn(frame.types.named(owner, frame.scope), name, frame),
  );
  return imported.find(Boolean) ?? { value: foreignConstant(frame.scope.usings.statics, name), dotted: name };
}

/** With the type whose code this is, which may be a base of the object's own. */
export function thisOf({ self, owner }: Frame): Operand {
  return self ? { ...reload(self), type: typeOfDeclaration(owner), isBase: false } : { value: computedFrom() };
}

export function baseOf(frame: Frame): Operand {
  const classes = frame.types.ancestors(frame.owner).filter(({ declaration }) => declaration?.kind === "class");
  if (classes.some(({ declaration }) => declaration === frame.owner)) {
    throw new PathpackError("unsupported", `${frame.owner.name} is its own base`, frame.owner.place);
  }
  const [type] = classes;
  return { ...thisOf(frame), type, isBase: true };
}

export function evaluateMemberAccess(node: Node, frame: Frame): Operand {
  const whole = frame.evaluate(node.childForFieldName("expression") ?? required(node, "qualifier"));
  const name = identifierOf(required(node, "name"));
  if (whole.dotted === undefined) {
    // A variable may have the name of its own type.
    const [member] = frame.types.membersOf(whole.type?.declaration, name);
    if (member && isStatic(member)) return staticValue(member, frame);
    return catalogueConstant(whole.type, name) ?? instanceMember(whole, name, frame);
  }
  const found = constantIn(frame.types.named(whole.dotted, frame.scope), name, frame);
  return found ?? { value: foreignConstant([whole.dotted], name), dotted: `${whole.dotted}.${name}` };
}

/** Purposes and format tags go by their names, so their enums need not be in the source. */
function foreignConstant(owners: readonly string[], name: string): Symbolic {
  const isNamed = owners.some((owner) => /\b(Purpose|FormatTags)$/.test(owner));
  return leaf({ ...unknown(), label: isNamed ? name : undefined });
}

/** The members that a bare name can mean: of this type, of those around it, or from `using static`. */
export function visibleMembers(name: string, { owner, scope, types }: Frame): readonly SourceMember[] {
  const own = types.membersOf(owner, name);
  if (own.length > 0) return own;
  const outer = [...scope.enclosing, ...scope.usings.statics].map((dotted) => types.project.find(dotted));
  return outer.map((declaration) => types.membersOf(declaration, name)).find((found) => found.length > 0) ?? [];
}

export function instanceMember(whole: Operand, name: string, frame: Frame): Operand {
  const members = dispatch(whole, name, frame);
  if (!members) return { ...frame.run.part(whole, name), value: computedFrom(frame.run.part(whole, name).value) };
  const [member] = members;
  if (!member) return foreignPart(whole, name, frame.run);
  const getter = accessorOf(member, "get");
  const isOverlaid = /\bFieldOffset\b/.test(childOfType(member.declaration, "attribute_list")?.text ?? "");
  if (!getter) return isOverlaid ? computedPart(whole, name, frame.run) : frame.run.part(whole, name);
  const type = frame.types.ofMember(member);
  const { value } = invoke({ ...member, node: getter }, { self: whole, arguments: [] }, frame);
  const setter = (assigned: Operand): void => {
    const node = accessorOf(member, "set") ?? accessorOf(member, "init");
    const declareValue = (inner: Frame): unknown => inner.declare("value", type, assigned.value);
    if (node) invoke({ ...member, node }, { self: whole, arguments: [] }, frame, declareValue);
  };
  return { value, type, setter };
}

export function initializerOfMember({ node }: SourceMember): Node | undefined {
  if (node.type === "variable_declarator") return initializerOf(node);
  return bodyOf(node) ? undefined : (node.childForFieldName("value") ?? undefined);
}

const staticValues = new WeakMap<SourceMember, Operand>();

export function staticValue(member: SourceMember, caller: Caller): Operand {
  const known = staticValues.get(member);
  if (known) return known;
  const frame = new Frame(caller, member.scope, member.owner);
  const type = frame.types.ofMember(member);
  const getter = accessorOf(member, "get");
  if (getter) return { ...invoke({ ...member, node: getter }, { arguments: [] }, frame), type };
  const isFixed =
    modifiersOf(member.declaration).some((word) => word === "const" || word === "readonly") ||
    (member.node.type === "property_declaration" && !/\bset\b/.test(member.node.text));
  // A list or an object that is `readonly` can still be changed.
  const isMutable =
    type?.declaration?.kind === "class" || (type?.name !== "[]" && Boolean(type?.typeArguments?.length));
  const isSetLater = (member.owner.members.get("new") ?? []).some(
    (other) => isStatic(other) && new RegExp(`\\b${nameOf(member.node)}\\s*\\W?=[^=]`).test(other.node.text),
  );
  const initializer = isFixed && !isMutable && !isSetLater ? initializerOfMember(member) : undefined;
  // The value is kept for all later uses, so it must not hang on when this one is reached.
  const { live } = frame.run;
  frame.run.live = ALWAYS;
  let value = initializer ? frame.evaluate(initializer, type).value : computedFrom();
  frame.run.live = live;
  if (member.owner.kind === "enum") value = enumValue(member, frame);
  const converted = { value: cast(value, primitiveOf(type), false), type };
  const result = modifiersOf(member.declaration).includes("const") ? constantIfAll(converted) : converted;
  staticValues.set(member, member.owner.kind === "enum" ? { ...result, value } : result);
  return staticValues.get(member) ?? result;
}

function enumValue(member: SourceMember, frame: Frame): Symbolic {
  const written = member.node.childForFieldName("value");
  let number = written ? constantOf(frame.evaluate(written).value) : 0n;
  if (!written) {
    const all = [...member.owner.members.values()].map(([first]) => first);
    const index = all.indexOf(member);
    const anchor = all.findLastIndex(
      (other, at) => at < index && (staticValues.has(other) || other.node.childForFieldName("value")),
    );
    const start = anchor < 0 ? -1n : constantOf(staticValue(all[anchor], frame).value);
    number = typeof start === "bigint" ? start + BigInt(index - anchor) : undefined;
  }
  const label = identifierOf(required(member.node, "name"));
  return leaf(typeof number === "bigint" ? constant(number, label) : { ...unknown(), label });
}

function constantIn(type: CSharpType, name: string, frame: Frame): Operand | undefined {
  const [member] = frame.types.membersOf(type.declaration, name);
  return member ? staticValue(member, frame) : (catalogueConstant(type, name) ?? engineConstant(type, name));
}
