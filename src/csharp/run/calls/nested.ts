// A record inside another is mostly a struct of its own. It is followed in place where its bytes hang on what the
// caller made of it first: an instance of a class, or a struct whose `Deserialize` tests members that it has not read.

import { isAbstract } from "../../source/declarations.js";
import type { Node } from "../../source/syntax.js";
import { typeOfDeclaration } from "../../source/types.js";
import { casesOf } from "../../symbolic/guards.js";
import { CLASS_PART, handle, partOf } from "../../symbolic/values.js";
import type { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { invoke } from "./invoke.js";
import { isOverridable, methodOf } from "./overloads.js";

export function followInPlace(operand: Operand, node: Node, frame: Frame): void {
  const { run, types } = frame;
  for (const [when, made] of casesOf(partOf(operand.value, CLASS_PART), run.live)) {
    const isKnown = made.kind === "constant" && typeof made.value === "string";
    const declaration = isKnown ? types.project.find(String(made.value)) : operand.type?.declaration;
    const name = run.verb === "Read" ? "Deserialize" : "Serialize";
    const method = declaration && !isAbstract(declaration) ? methodOf(declaration, name, types) : undefined;
    if (!declaration || !method || (!isKnown && isOverridable(method))) {
      throw frame.cannotFollow(node, `it is not plain which class this ${operand.type?.name} is`);
    }
    const self = { ...operand, type: typeOfDeclaration(declaration) };
    run.branch(when, () => void invoke(method, { self, arguments: [{ value: handle("stream") }] }, frame));
  }
}
