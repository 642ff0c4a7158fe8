// A record inside another is mostly a struct of its own. It is followed in place where its bytes hang on what the
// caller made of it first: an instance of a class, or a struct whose `Deserialize` tests members that it has not read.

import type { Declaration } from "../../source/declarations.js";
import { modifiersOf, type Node } from "../../source/syntax.js";
import { typeOfDeclaration } from "../../source/types.js";
import { casesOf } from "../../symbolic/guards.js";
import { handle, partOf } from "../../symbolic/values.js";
import type { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { invoke } from "./invoke.js";
import { methodOf } from "./overloads.js";

/** The part of an object that names the class that it was made as. */
export const CLASS_PART = "(class)";

export function followInPlace(operand: Operand, node: Node, frame: Frame): void {
  const { run, types } = frame;
  for (const [when, made] of casesOf(partOf(operand.value, CLASS_PART), run.live)) {
    const isKnown = made.kind === "constant" && typeof made.value === "string";
    const declaration = isKnown ? types.project.find(String(made.value)) : operand.type?.declaration;
    if (!declaration || isAbstract(declaration)) {
      throw frame.cannotFollow(node, `it is not plain which class this ${operand.type?.name} is`);
    }
    const method = methodOf(declaration, run.verb === "Read" ? "Deserialize" : "Serialize", types);
    const self = { ...operand, type: typeOfDeclaration(declaration) };
    run.branch(when, () => void invoke(method, { self, arguments: [{ value: handle("stream") }] }, frame));
  }
}

function isAbstract({ kind, parts }: Declaration): boolean {
  return kind === "interface" || parts.some(({ node }) => modifiersOf(node).includes("abstract"));
}
