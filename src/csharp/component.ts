// What a type's interfaces and attributes say about it.

import { PathpackError } from "../base/errors.js";
import type { ComponentLayout, LayoutKind } from "../layout/definition.js";
import { checkLayout } from "../layout/resolve.js";
import { conditionOf, isExpressible } from "./fields/conditions.js";
import type { Records } from "./records.js";
import { constantExpression, followGetStride } from "./run/follow.js";
import { type Declaration, isAbstract, placeOf } from "./source/declarations.js";
import { PLAIN_INTERFACE, SERIALIZABLE } from "./source/project.js";
import { childOfType, childrenOf, firstError, lastToken, modifiersOf, syntaxError } from "./source/syntax.js";
import { casesOf } from "./symbolic/guards.js";
import { constantOf } from "./symbolic/values.js";

const KINDS: readonly [name: RegExp, kind: LayoutKind][] = [
  [/^I(Cleanup)?BufferElementData$/, "buffer"],
  [/^I(Cleanup)?SharedComponentData$/, "shared"],
  [/^I(Cleanup)?ComponentData$/, "component"],
];

export interface Role {
  /** Undefined for a type that is stored only inside others. */
  readonly kind?: LayoutKind;
  readonly interfaces: readonly string[];
}

/** Undefined for a type that is not saved. Throws for one that looks saved, if its interfaces do not bear that out. */
export function roleOf(declaration: Declaration, { types }: Records): Role | undefined {
  const { members, place } = declaration;
  // .NET has an ISerializable of its own.
  if (isAbstract(declaration) || (members.has("GetObjectData") && !members.has("Deserialize"))) return undefined;
  const ancestors = types.ancestors(declaration);
  const interfaces = ancestors.map(({ name }) => name);
  const kind = KINDS.find(([pattern]) => interfaces.some((name) => pattern.test(name)))?.[1];
  const foreign = ancestors.find((base) => !base.declaration && !isKnownInterface(base.name))?.name;
  const undecided = (question: string): PathpackError =>
    new PathpackError("unsupported", `whether ${question} depends on ${foreign}, which is not in the source`, place);
  if (!interfaces.some((name) => SERIALIZABLE.includes(name))) {
    if (!members.get("Deserialize")?.some(({ node }) => childOfType(node, "type_parameter_list"))) return undefined;
    if (foreign) throw undecided("it is saved");
    if (!kind) return undefined;
    throw new PathpackError("unsupported", "it has Deserialize but is no ISerializable, so it is not saved", place);
  }
  if (!kind && declaration.kind !== "struct") return undefined;
  if (!kind && foreign) throw undecided("it is a component");
  return { kind: kind && interfaces.includes("IEmptySerializable") ? "empty" : kind, interfaces };
}

function isKnownInterface(name: string): boolean {
  return SERIALIZABLE.includes(name) || PLAIN_INTERFACE.test(name) || KINDS.some(([pattern]) => pattern.test(name));
}

export function componentOf(declaration: Declaration, { kind, interfaces }: Role, records: Records): ComponentLayout {
  refuseDoubtful(declaration);
  const struct = kind === "empty" ? { fields: [] } : records.recordOf(declaration).struct;
  if (struct instanceof PathpackError) throw struct;
  const formerNames = formerNamesOf(declaration, records);
  const isEnableable = interfaces.includes("IEnableableComponent") && !interfaces.includes("ISerializeAsEnabled");
  const isFiltered = interfaces.includes("IStrideSerializable") && (kind === "component" || kind === "buffer");
  const layout = {
    name: declaration.name,
    ...(formerNames.length > 0 && { formerNames }),
    ...(kind !== "component" && { kind }),
    ...(isEnableable && { enableable: true }),
    ...(isFiltered && { stride: strideOf(declaration, records) }),
    ...struct,
    source: declaration.place,
  };
  checkLayout(layout);
  return layout;
}

function refuseDoubtful({ parts }: Declaration): void {
  const whole = parts.find(({ node }) => !modifiersOf(node).includes("partial"));
  if (whole && parts.length > 1) {
    const { file, line } = placeOf(parts[whole === parts[0] ? 1 : 0]);
    throw new PathpackError("ambiguous", `it is declared again at ${file}:${line}`, placeOf(whole));
  }
  if (childOfType(parts[0].node, "type_parameter_list")) {
    throw new PathpackError(
      "unsupported",
      "a generic component is saved under the names of its type arguments",
      placeOf(parts[0]),
    );
  }
  // An error within a method that plays no part does no harm.
  for (const { node, scope } of parts.filter((part) => part.node.hasError)) {
    const pieces = [...node.children, ...(node.childForFieldName("body")?.children ?? [])];
    const broken = pieces.find(
      (piece) => piece.hasError && !/^(declaration_list|(method|constructor|operator)_declaration)$/.test(piece.type),
    );
    if (broken) throw syntaxError(placeOf({ node: firstError(broken), scope }));
  }
}

function formerNamesOf(declaration: Declaration, records: Records): string[] {
  return declaration.attributes("FormerlySerializedAs").map(({ node, scope }) => {
    const [argument] = childrenOf(childOfType(node, "attribute_argument_list"));
    const name = argument && constantOf(constantExpression({ node: lastToken(argument), scope }, declaration, records));
    if (typeof name === "string") return name;
    throw new PathpackError(
      "unsupported",
      "this former name is not a constant in the source",
      placeOf({ node, scope }),
    );
  });
}

function strideOf(declaration: Declaration, records: Records): ComponentLayout["stride"] {
  const noField = (): undefined => undefined;
  const cases = casesOf(followGetStride(declaration, records)).map(([when, value]) => {
    if (value.kind !== "constant" || !isExpressible(when, noField)) {
      throw new PathpackError("unsupported", "the result of GetStride is not a constant", declaration.place);
    }
    return { when: conditionOf(when, noField), bytes: Number(value.value) };
  });
  return cases.length === 1 ? cases[0].bytes : cases;
}
