import type { Operand } from "../../run/operand.js";
import { literal, NULL_TYPE } from "../../run/operators.js";
import { computedFrom, DEFAULT } from "../../symbolic/values.js";
import type { Node } from "../syntax.js";

export function evaluateLiteral({ type, text }: Node): Operand {
  switch (type) {
    case "integer_literal":
      return integerLiteral(text.toLowerCase().replaceAll("_", ""));
    case "real_literal": {
      const value = Number.parseFloat(text.replaceAll("_", ""));
      return /f$/i.test(text) ? literal(Math.fround(value), "float") : literal(value, "double");
    }
    case "boolean_literal":
      return literal(text === "true", "bool");
    case "null_literal":
      return { value: DEFAULT, type: NULL_TYPE };
  }
  const name = type === "character_literal" ? "char" : "string";
  const plain = /^@?["']([^"\\]*)["']$/.exec(text);
  return plain ? literal(plain[1], name) : { value: computedFrom(), type: { name } };
}

/** Its type is the first that holds it, of those that its suffix allows. */
function integerLiteral(text: string): Operand {
  const digits = text.replace(/[ul]+$/, "");
  const suffix = text.slice(digits.length);
  const value = BigInt(digits);
  const [mayBeSigned, mayBeShort] = [!suffix.includes("u"), !suffix.includes("l")];
  if (mayBeShort && value < 2n ** 32n) return literal(value, mayBeSigned && value < 2n ** 31n ? "int" : "uint");
  return literal(value, mayBeSigned && value < 2n ** 63n ? "long" : "ulong");
}

export function evaluateNameof({ text }: Node): Operand {
  return literal(text.match(/\w+/g)?.at(-1) ?? "", "string");
}
