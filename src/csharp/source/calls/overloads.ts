// Finding the code that a call means, and its arguments.

import { PathpackError } from "../../../base/errors.js";
import type { Argument, Operand } from "../../run/operand.js";
import { assuming } from "../../symbolic/guards.js";
import { CLASS_PART, computedFrom, constantOf, partOf } from "../../symbolic/values.js";
import { type CSharpType, type Declaration, integerOf, isEnum } from "../../types/types.js";
import { bodyOf, type Located, type Member, type SourceDeclaration } from "../declarations.js";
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

/** The overloads that these arguments may mean, narrowed by their types where those are known. */
export function overloadsFor<T extends Callee>(callees: readonly T[], given: readonly Argument[], frame: Frame): T[] {
  const possible = callees.filter(({ node }) => {
    const parameters = parametersOf(node);
    if (isExplicit(node)) return false;
    return given.length <= parameters.length && parameters.slice(given.length).every(initializerOf) && bodyOf(node);
  });
  if (possible.length < 2) return possible;
  const scores = possible.map(({ node, scope }) =>
    parametersOf(node).reduce((score, parameter, index) => {
      const [wanted, type] = [frame.types.of(required(parameter, "type"), scope), given[index]?.type];
      if (type && wanted?.name === type.name) return score + 2;
      return [wanted, type].every((side) => integerOf(side) && !isEnum(side)) ? score + 1 : score;
    }, 0),
  );
  return possible.filter((_, index) => scores[index] === Math.max(...scores));
}

/** One of the methods of `ISerializable` and its kin, which all take one argument. */
export function methodOf(declaration: Declaration, name: string, types: SourceTypes): Member {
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

export function isOverridable({ declaration, owner }: Member): boolean {
  const isMarked = (word: string): boolean => word === "virtual" || word === "abstract" || word === "override";
  return owner.kind === "interface" || (owner.kind !== "struct" && modifiersOf(declaration).some(isMarked));
}

/** The members of this name that `self` has. Undefined if that hangs on its class, and the class is not known. */
export function dispatch(self: Operand, name: string, { types, run }: Frame): readonly Member[] | undefined {
  const declared = types.membersOf(self.type?.declaration, name);
  if (self.isBase || !declared.some(isOverridable)) return declared;
  const made = constantOf(assuming(partOf(self.value, CLASS_PART), run.live));
  return typeof made === "string" ? types.membersOf(types.project.find(made), name) : undefined;
}
