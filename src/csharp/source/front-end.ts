// What the core asks of C# source.

import { PathpackError } from "../../base/errors.js";
import type { FrontEnd } from "../run/run.js";
import { constantOf } from "../symbolic/values.js";
import { invoke } from "./calls/invoke.js";
import { isOverridable, methodOf } from "./calls/overloads.js";
import { inSource, placeOf, type SourceDeclaration } from "./declarations.js";
import { construct } from "./expressions/creation.js";
import { evaluate } from "./expressions/evaluate.js";
import { staticValue } from "./expressions/names.js";
import { type Caller, Frame } from "./frame.js";
import type { SourceTypes } from "./source-types.js";
import { execute } from "./statements/execute.js";
import { childOfType, childrenOf, firstError, lastToken, modifiersOf, syntaxError } from "./syntax.js";

export function sourceFrontEnd(types: SourceTypes): FrontEnd {
  const code = { types, evaluate, execute };
  return {
    types,
    methodOf(declaration, name) {
      const member = methodOf(declaration, name, types);
      return {
        place: placeOf(member),
        isOverridable: isOverridable(member),
        invoke: (self, argument, run) => invoke(member, { self, arguments: [argument] }, { run, code }),
      };
    },
    construct(self, run) {
      const owner = self.type?.declaration && inSource(self.type.declaration);
      if (owner) construct(self, [], owner.parts[0].node, new Frame({ run, code }, owner.parts[0].scope, owner));
    },
    enumMembersOf: (declaration, run) =>
      [...inSource(declaration).members].flatMap(([name, [member]]): [string, bigint][] => {
        const value = constantOf(staticValue(member, { run, code }).value);
        return typeof value === "bigint" ? [[name, value]] : [];
      }),
    formerNamesOf: (declaration, run) => formerNamesOf(inSource(declaration), { run, code }),
    refuseDoubtful: (declaration) => refuseDoubtful(inSource(declaration)),
  };
}

function formerNamesOf(declaration: SourceDeclaration, caller: Caller): string[] {
  return declaration.attributes("FormerlySerializedAs").map(({ node, scope }) => {
    const frame = new Frame(caller, scope, declaration);
    const [argument] = childrenOf(childOfType(node, "attribute_argument_list"));
    const name = argument && constantOf(frame.evaluate(lastToken(argument)).value);
    if (typeof name === "string") return name;
    throw frame.cannotFollow(node, "this former name is not a constant in the source");
  });
}

function refuseDoubtful({ parts }: SourceDeclaration): void {
  const whole = parts.find(({ node }) => !modifiersOf(node).includes("partial"));
  if (whole && parts.length > 1) {
    const { file, line } = placeOf(parts[whole === parts[0] ? 1 : 0]);
    throw new PathpackError("ambiguous", `it is declared again at ${file}:${line}`, placeOf(whole));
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
